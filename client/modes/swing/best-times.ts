// Each course's best run in this browser: its time, its splits, and its path, which races on as a ghost.
import * as v from 'valibot';
import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { mix, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { find } from '../../../shared/engine/world/entities.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { COURSE_LIST, isBuiltIn } from '../../../shared/modes/swing/course-list.ts';
import { ballOf, hasFinished, RACER, raceTicks } from '../../../shared/modes/swing/state.ts';
import type { Frame } from '../../render/frame.ts';
import { defineStored } from '../../storage/stored.ts';

export const MAX_COURSES_KEPT = 40;
const SAMPLE_TICKS = 6;
const SAMPLES_PER_TILE = 10;
/** If two checkpoints are passed in a longer gap between frames, a bot was standing in for the player. */
const AWAY_TICKS = seconds(5);
/** Two samples this far apart mean that the ball respawned between them. */
const JUMP_TILES = 8;
const MEDALS = [
  { name: 'Gold', colour: '#ffcb52', factor: 1 },
  { name: 'Silver', colour: '#d5daf0', factor: 1.4 },
  { name: 'Bronze', colour: '#cf8f55', factor: 2.2 },
] as const;

const BEST = v.object({
  map: v.string(),
  ticks: v.pipe(v.number(), v.minValue(1)),
  /** The time at each checkpoint after the start. */
  splits: v.array(v.number()),
  /** x, y, x, y and so on. */
  path: v.array(v.number()),
});

type BestRun = v.InferOutput<typeof BEST>;

// Newest first. One damaged entry costs none of the others.
const stored = defineStored<(BestRun | null)[]>({
  name: 'swing-best',
  version: 1,
  schema: v.array(v.fallback(v.nullable(BEST), null)),
  fallback: [],
});

export function bestOn(map: string): BestRun | undefined {
  return stored.get().find((best) => best?.map === map) ?? undefined;
}

/** Keeps a run if it beats the best so far. A built-in course's time is never dropped to make room. */
export function offerRun(run: BestRun): boolean {
  if (run.ticks >= (bestOn(run.map)?.ticks ?? Infinity)) return false;
  const others = stored.get().filter((best): best is BestRun => best !== null && best.map !== run.map);
  stored.set([run, ...others].filter((best, place) => place < MAX_COURSES_KEPT || isBuiltIn(best.map)));
  return true;
}

/** The times that earn a medal, best first. An uploaded course has none. */
export function medalsOn(map: string): { name: string; colour: string; ticks: number }[] {
  const gold = COURSE_LIST.find(({ id }) => id === map)?.goldSeconds;
  if (gold === undefined) return [];
  return MEDALS.map(({ factor, ...medal }) => ({ ...medal, ticks: seconds(Math.round(gold * factor)) }));
}

/** The player's attempt in one match. */
interface RaceAttempt {
  /** What there was to beat when it began. */
  readonly toBeat: BestRun | undefined;
  readonly splits: number[];
  readonly path: number[];
  seenAt: number;
  state: 'racing' | 'void' | 'slower' | 'best';
}

const runs = new WeakMap<object, RaceAttempt>();

export function runOf({ match, world }: Pick<Frame, 'match' | 'world'>): RaceAttempt {
  const { map } = world.setup;
  const run = runs.get(match) ?? { toBeat: bestOn(map), splits: [], path: [], seenAt: 0, state: 'racing' };
  runs.set(match, run);
  return run;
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
  const ball = ballOf(confirmed, seat);
  const { x, y } = ball ? positionOf(ball) : vec(0, 0);
  const sample = ball ? [x, y].map((tiles) => Math.round(tiles * SAMPLES_PER_TILE)) : run.path.slice(-2);
  while (sample.length > 0 && (run.path.length / 2) * SAMPLE_TICKS <= ticks) run.path.push(...sample);
  while (run.splits.length < racer.passed) run.splits.push(racer.passedAt - racer.startedAt);
  if (!hasFinished(confirmed, racer)) return;
  const isBest = offerRun({ map: confirmed.setup.map, ticks, splits: run.splits, path: run.path });
  run.state = isBest ? 'best' : 'slower';
}

/** Where the best run was after so many ticks. Nothing once it has finished. */
export function ghostAt({ path }: BestRun, ticks: number): Vec2 | undefined {
  const place = Math.max(0, ticks) / SAMPLE_TICKS;
  const first = Math.floor(place);
  if (2 * first + 3 >= path.length) return undefined;
  const [from, to] = [first, first + 1].map((i) =>
    vec(path[2 * i] / SAMPLES_PER_TILE, path[2 * i + 1] / SAMPLES_PER_TILE),
  );
  return Math.hypot(to.x - from.x, to.y - from.y) > JUMP_TILES ? from : mix(from, to, place - first);
}
