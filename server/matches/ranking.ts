// Which runs of a match may go on a leaderboard, and why the others may not.
import type { Leaderboard, LeaderboardSpec } from '../../shared/engine/mode/leaderboard.ts';
import type { ChosenMap, Mode, Outcome } from '../../shared/engine/mode/mode.ts';
import { suits } from '../../shared/engine/mode/options.ts';
import type { Result, ResultRow } from '../../shared/engine/mode/result.ts';
import { TICK_MS } from '../../shared/engine/world/units.ts';
import type { Options } from '../../shared/engine/world/world.ts';
import type { RankedRun } from '../store/leaderboards.ts';
import { dateOf } from '../store/streaks.ts';
import type { MatchConfig } from './config.ts';
import type { Match } from './match.ts';
import type { MatchParticipant } from './participants.ts';
import { hasGap } from './recording.ts';

/** A world that falls further behind the real clock has given its players time to think. */
export const MAX_LAG_MS = 500;

export const UNRANKED = {
  left: 'You left before the end.',
  aided: 'The run was paused or slowed, or moves were taken back.',
  standIn: 'A bot stood in for you while you were away.',
  late: 'You joined after the start.',
  crewBots: 'A bot played in the crew. Only crews of people are ranked.',
  crewChanged: 'Someone joined or left the crew during the match.',
  resumed: 'The match was interrupted, and resumed from a save.',
  lagged: 'The server stalled or ran slowly during the match.',
  seeded: 'The seed of the match was chosen in advance.',
  noReplay: 'The match has no complete replay.',
};

/** What is known of a match that has a leaderboard. */
export interface Contest {
  readonly spec: LeaderboardSpec;
  /** The day on which it began, if it is that day's challenge. Midnight during the run changes nothing. */
  readonly day?: number;
  /** Why nobody in it can be ranked. */
  unranked?: string;
  /** The real time of tick 0, going by the tick that was least late. */
  originMs: number;
}

/** Every entry needs a replay, so a world that is too large for one has no leaderboard. */
export function leaderboardOf({
  mode,
  map,
  options,
  policy,
}: Omit<MatchConfig, 'map'> & { readonly map: ChosenMap }): LeaderboardSpec | undefined {
  return policy.hasReplay ? mode.leaderboard?.(options, map) : undefined;
}

export function boardOf(mode: Mode, map: string, options: Options): Leaderboard {
  const effective = (mode.options ?? []).filter(({ requires }) => suits(requires, options));
  return {
    mode: mode.rules.name,
    map,
    options: Object.fromEntries(effective.map(({ key }) => [key, options[key]])),
    rules: mode.rules.version,
  };
}

export function createContest(
  config: MatchConfig,
  start: { readonly isResumed: boolean; readonly isSeeded: boolean; readonly day?: number },
): Contest | undefined {
  const spec = leaderboardOf(config);
  if (!spec) return undefined;
  const contest: Contest = { spec, day: start.day, originMs: Infinity };
  if (start.isResumed) contest.unranked = UNRANKED.resumed;
  else if (spec.usesSeed && start.isSeeded && start.day === undefined) contest.unranked = UNRANKED.seeded;
  return contest;
}

/** Call it after every step. One long stall counts, and so does slowness that adds up. */
export function watchLag({ contest, owner: { services }, world }: Match): void {
  if (!contest) return;
  const originMs = services.realMs() - world.tick * TICK_MS;
  contest.originMs = Math.min(contest.originMs, originMs);
  if (originMs - contest.originMs > (services.maxLagMs ?? MAX_LAG_MS)) contest.unranked ??= UNRANKED.lagged;
}

/** Whoever sits down during the countdown joins with the first tick. */
const isLate = ({ from }: MatchParticipant): boolean => from > 1;

function whyUnranked(match: Match, outcome: Outcome, own: MatchParticipant): string | undefined {
  const { contest, participants, recording } = match;
  const crew = contest?.spec.isShared ? participants.filter(({ from }) => from <= match.world.tick) : [];
  if (own.left) return UNRANKED.left;
  if (own.isAssisted) return UNRANKED.standIn;
  if (outcome.aided?.includes(own.seat)) return UNRANKED.aided;
  if (isLate(own)) return UNRANKED.late;
  if (crew.some(({ bot, isAssisted }) => bot || isAssisted)) return UNRANKED.crewBots;
  if (crew.some((each) => each.left || isLate(each))) return UNRANKED.crewChanged;
  return contest?.unranked ?? (hasGap(match) || recording.firstTick > 0 ? UNRANKED.noReplay : undefined);
}

/** Whether the seat got as far as a time or a score, fairly or not. */
function hasRun({ by, needsWin }: LeaderboardSpec, outcome: Outcome, { seat, score }: ResultRow): boolean {
  if (by === 'score') return score > 0 && (!needsWin || outcome.winners.includes(seat));
  return !!outcome.aided?.includes(seat) || !!outcome.times?.some((time) => time.seat === seat);
}

/** Returns the runs to store, and the result with a reason in each row whose run is not among them. */
export function rankResult(
  match: Match,
  outcome: Outcome | null,
  result: Result,
): { result: Result; runs: RankedRun[] } {
  const { contest, mode, world, participants } = match;
  const runs: RankedRun[] = [];
  if (!contest || !outcome) return { result, runs };
  const { spec, day } = contest;
  const board = boardOf(mode, world.setup.map, world.setup.options);
  const boards = day === undefined ? [board] : [board, { ...board, day: dateOf(day) }];
  const ranking = result.ranking.map((row) => {
    const own = participants.find(({ member, left }) => member === row.member && !!left === row.left);
    if (!own || own.bot || !hasRun(spec, outcome, row)) return row;
    const unranked = whyUnranked(match, outcome, own);
    if (unranked) return { ...row, unranked };
    const { guestHash: guest, seat, name } = own;
    const figures =
      spec.by === 'score' ? { ticks: world.tick, score: row.score } : { ticks: row.ticks as number };
    if (guest) runs.push(...boards.map((each) => ({ board: each, guest, seat, name, ...figures })));
    return row;
  });
  return { result: { ...result, ranking }, runs };
}
