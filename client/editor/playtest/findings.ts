// Says in plain words what a playtest has shown.
import type { Vec2 } from '../../../shared/engine/math/vec2.ts';
import type { Outcome } from '../../../shared/engine/mode/mode.ts';
import type { BotMatches, Goal, Solution } from '../../../shared/engine/mode/playtest.ts';
import { formatTime, TICKS_PER_SECOND } from '../../../shared/engine/world/units.ts';

/** A map is lopsided only if a fair one would give so uneven a tally less often than this. */
const LOPSIDED_CHANCE = 0.01;
/** Its better side must also have this part of all points, since a slight edge is not worth mending. */
const LOPSIDED_SHARE = 0.6;
/** A tally that is less likely than this is worth a word, though it proves nothing. */
const LEANING_CHANCE = 0.1;
const MAX_NAMED_GOALS = 4;

export interface Finding {
  readonly text: string;
  readonly isWarning: boolean;
  /** The places to mark on the map. */
  readonly places?: readonly Vec2[];
}

export interface PlayedMatch {
  readonly firstScoreTick?: number;
  readonly missed: readonly Goal[];
  /** It is null if the match was stopped. */
  readonly outcome: Outcome | null;
  readonly teamScores: readonly number[];
}

const fact = (text: string): Finding => ({ text, isWarning: false });
const warning = (text: string): Finding => ({ text, isWarning: true });
const sum = (numbers: readonly number[]): number => numbers.reduce((total, each) => total + each, 0);
const duration = (ticks: number): string => `${Math.max(1, Math.round(ticks / TICKS_PER_SECOND))}\u00a0s`;

/** The two-sided sign test: how often a fair coin gives a tally at least as uneven as this. */
export function chanceIfFair(wins: number, losses: number): number {
  const games = wins + losses;
  let [ways, tail] = [1, 0];
  for (let fewer = 0; fewer <= Math.min(wins, losses); fewer++) {
    tail += ways;
    ways = (ways * (games - fewer)) / (fewer + 1);
  }
  return Math.min(1, (2 * tail) / 2 ** games);
}

function describeSides(names: readonly string[], played: readonly PlayedMatch[]): Finding {
  const [better, worse] = names
    .map((name, side) => ({
      name,
      wins: played.filter(({ teamScores }) => teamScores[side] > teamScores[1 - side]).length,
      points: sum(played.map(({ teamScores }) => teamScores[side])),
    }))
    .sort((a, b) => b.wins - a.wins);
  if (better.wins === 0) return fact('Every match was a draw, so nothing shows which side is better.');
  const chance = chanceIfFair(better.wins, worse.wins);
  const share = better.points / (better.points + worse.points);
  const tally = `${better.name} won ${better.wins} of ${played.length} matches and ${worse.name} ${worse.wins}`;
  const points = `The points were ${better.points} to ${worse.points}.`;
  if (chance < LOPSIDED_CHANCE && share >= LOPSIDED_SHARE)
    return warning(`The map is lopsided: ${tally}. ${points}`);
  const verdict = chance < LEANING_CHANCE ? 'One side may have an edge' : 'Neither side is clearly better';
  return fact(`${verdict}: ${tally}. ${points}`);
}

function describeFirstScore({ score: { name } }: BotMatches, played: readonly PlayedMatch[]): Finding {
  const ticks = played.flatMap(({ firstScoreTick }) => firstScoreTick ?? []).sort((a, b) => a - b);
  const without = played.length - ticks.length;
  if (ticks.length === 0) return warning(`There was no ${name} in any match.`);
  const median = `The first ${name} typically came after ${duration(ticks[ticks.length >> 1])}.`;
  const text = without > 0 ? `${median} ${without} of ${played.length} matches had none.` : median;
  return { text, isWarning: without > ticks.length };
}

function describeGoals(played: readonly PlayedMatch[]): Finding | undefined {
  const missed = played[0].missed.filter(({ id }) =>
    played.every((match) => match.missed.some((goal) => goal.id === id)),
  );
  if (missed.length === 0) return undefined;
  const names = missed.map(({ name }) => name);
  if (names.length > MAX_NAMED_GOALS)
    names.splice(MAX_NAMED_GOALS - 1, names.length, `${names.length - MAX_NAMED_GOALS + 1} more`);
  const list = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(names);
  return { ...warning(`Nobody reached ${list}.`), places: missed.map(({ at }) => at) };
}

function describeSuccess(success: string, played: readonly PlayedMatch[]): Finding {
  const won = played.filter(({ outcome }) => outcome?.winners.length).length;
  const stopped = played.filter(({ outcome }) => !outcome).length;
  const times = played.flatMap(({ outcome }) => outcome?.times ?? []).map(({ ticks }) => ticks);
  const sentences = [
    `${success} in ${won} of ${played.length} matches.`,
    stopped > 0 && `${stopped} had not ended in time.`,
    times.length > 0 && `The best time was ${formatTime(Math.min(...times))}.`,
  ];
  return { text: sentences.filter(Boolean).join(' '), isWarning: won === 0 && stopped < played.length };
}

export function describeMatches(plan: BotMatches, played: readonly PlayedMatch[]): Finding[] {
  const { sides, success, goals, bots, ticks, note = '' } = plan;
  return [
    sides && describeSides(sides, played),
    success && describeSuccess(success, played),
    describeFirstScore(plan, played),
    goals && (describeGoals(played) ?? fact(`Every ${plan.score.name} was reached.`)),
    fact(`${bots} fierce bots played ${played.length} matches of up to ${duration(ticks)}. ${note}`.trim()),
  ].filter((finding): finding is Finding => !!finding);
}

export function describePuzzle(name: string, solution: Solution | undefined): Finding {
  return solution
    ? fact(
        `${name} is solved. The solver’s way takes ${duration(solution.ticks)}, and there may be a shorter one.`,
      )
    : warning(`${name} is not known to have a solution. The solver found none, but a person still might.`);
}
