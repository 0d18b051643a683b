// The best run on each course in this browser: its splits, and its path, which races on as a ghost.
import * as v from 'valibot';
import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { type LevelSetup, levelKey } from '../../../shared/engine/mode/level.ts';
import type { ResultRow } from '../../../shared/engine/mode/result.ts';
import { find } from '../../../shared/engine/world/entities.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { COURSE_LIST, isBuiltIn } from '../../../shared/modes/swing/course-list.ts';
import { ballOf, hasFinished, RACER, type Racer, raceTicks } from '../../../shared/modes/swing/state.ts';
import { noteResult } from '../../net/best-times.ts';
import { type Frame, perSeat } from '../../render/frame.ts';
import { extendPath, type RunPoint } from '../../render/ghost.ts';
import { defineStored } from '../../storage/stored.ts';

export const MAX_RUNS_KEPT = 40;
/** If two checkpoints are passed in a longer gap between frames, the page has missed part of the path. */
const AWAY_TICKS = seconds(5);
const MEDALS = [
  { name: 'Gold', colour: '#ffcb52', factor: 1 },
  { name: 'Silver', colour: '#d5daf0', factor: 1.4 },
  { name: 'Bronze', colour: '#cf8f55', factor: 2.2 },
] as const;

const BEST = v.object({
  map: v.string(),
  /** The key of the map with its options, which release 0.1.0 did not store. */
  level: v.optional(v.string()),
  ticks: v.pipe(v.number(), v.minValue(1)),
  /** The time at each checkpoint after the start. */
  splits: v.array(v.number()),
  /** x, y, x, y and so on. */
  path: v.array(v.number()),
});

type BestRun = v.InferOutput<typeof BEST>;

// Newest first. One damaged entry costs none of the others.
const RUNS = { name: 'swing-best', schema: v.array(v.fallback(v.nullable(BEST), null)), fallback: [] };
const stored = defineStored<(BestRun | null)[]>({ ...RUNS, version: 2 });
const storedEarlier = defineStored<(BestRun | null)[]>({ ...RUNS, version: 1 });

/** The run that release 0.1.0 stored for a course, under whatever options. */
export const earlierRun = (map: string): BestRun | undefined =>
  storedEarlier.get().find((run) => run?.map === map) ?? undefined;

/** Takes such a time from another browser, if it is quicker. The ghost of this browser's own run stays. */
export function addEarlierTime(map: string, ticks: number): void {
  const own = earlierRun(map);
  if (own && own.ticks <= ticks) return;
  storedEarlier.set([
    { splits: [], path: [], ...own, map, ticks },
    ...storedEarlier.get().filter((run) => run !== own),
  ]);
}

const keptRun = (setup: LevelSetup): BestRun | undefined =>
  stored.get().find((run) => run?.level === levelKey(setup)) ?? undefined;

/** An earlier run serves under all options, until a quicker one is made with them. */
export function bestRun(setup: LevelSetup): BestRun | undefined {
  const [kept, earlier] = [keptRun(setup), earlierRun(setup.map)];
  return earlier?.path.length && earlier.ticks < (kept?.ticks ?? Infinity) ? earlier : kept;
}

/** Keeps a run if it beats the one that is kept. A built-in course's run is never dropped to make room. */
export function offerRun(setup: LevelSetup, run: Omit<BestRun, 'map' | 'level'>): void {
  const kept = keptRun(setup);
  if (kept && kept.ticks <= run.ticks) return;
  const others = stored.get().filter((other): other is BestRun => other !== null && other !== kept);
  const runs = [{ ...run, map: setup.map, level: levelKey(setup) }, ...others];
  stored.set(runs.filter(({ map }, place) => place < MAX_RUNS_KEPT || isBuiltIn(map)));
}

/** The times that earn a medal, best first. An uploaded course has none. */
export function medalsOn(map: string): { name: string; colour: string; ticks: number }[] {
  const gold = COURSE_LIST.find(({ id }) => id === map)?.goldSeconds;
  if (gold === undefined) return [];
  return MEDALS.map(({ factor, ...medal }) => ({ ...medal, ticks: seconds(Math.round(gold * factor)) }));
}

/** One player's attempt in one match. */
interface RaceAttempt {
  /** What there was to beat when it began. */
  readonly toBeat: BestRun | undefined;
  readonly splits: number[];
  readonly path: number[];
  seenAt: number;
  state: 'racing' | 'void' | 'finished';
}

/** By match, and then by seat. */
const runs = new WeakMap<object, (seat: number) => RaceAttempt>();

export function runOf({ match, world, seat }: Pick<Frame, 'match' | 'world' | 'seat'>): RaceAttempt {
  const runAt =
    runs.get(match) ??
    perSeat(
      (): RaceAttempt => ({
        toBeat: bestRun(world.setup),
        splits: [],
        path: [],
        seenAt: 0,
        state: 'racing',
      }),
    );
  runs.set(match, runAt);
  return runAt(seat);
}

function pointOf(world: World, racer: Racer): RunPoint {
  const ball = ballOf(world, racer.id);
  return { ticks: raceTicks(world, racer), at: ball && positionOf(ball) };
}

export function runPoint(world: World, seat: number): RunPoint | undefined {
  const racer = find(world, RACER, seat);
  return racer && pointOf(world, racer);
}

/** Call it in every frame. It reads only the confirmed world. */
export function recordRun(frame: Pick<Frame, 'match' | 'world' | 'confirmed' | 'seat'>): void {
  const { confirmed, seat } = frame;
  const racer = find(confirmed, RACER, seat);
  const run = runOf(frame);
  if (!racer || run.state !== 'racing') return;
  const ticks = raceTicks(confirmed, racer);
  if (ticks - run.seenAt > AWAY_TICKS && racer.passed > run.splits.length + 1) {
    run.state = 'void';
    return;
  }
  run.seenAt = ticks;
  extendPath(run.path, pointOf(confirmed, racer));
  while (run.splits.length < racer.passed) run.splits.push(racer.passedAt - racer.startedAt);
  if (hasFinished(confirmed, racer)) run.state = 'finished';
}

/** A run is kept only if the server keeps its time, and this page saw it through. */
export function onResult(row: ResultRow, frame: Pick<Frame, 'match' | 'world'>): void {
  const { state, splits, path } = runOf({ ...frame, seat: row.seat });
  const { setup } = frame.world;
  noteResult(frame.match, setup, row);
  if (row.ticks !== undefined && state === 'finished') offerRun(setup, { ticks: row.ticks, splits, path });
}
