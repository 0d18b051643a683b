// A match's result is computed once, here. Every screen, table and command shows it and derives nothing.

import { find, SEAT } from '../world/entities.ts';
import type { World } from '../world/world.ts';
import type { Mode, Outcome } from './mode.ts';
import type { Outfit } from './outfit.ts';

/** Beyond this many, a match forgets the participants who left first. */
export const MAX_PARTICIPANTS = 128;

/** One member's time in one seat. Whoever takes the seat next is another participant, and starts from nothing. */
export interface Participant {
  readonly member: number;
  name: string;
  outfit?: Outfit;
  readonly bot: number;
  readonly seat: number;
  readonly team: number;
  /** The tick at which it joined the world. */
  from: number;
  /** It is set once the participant has left, and holds the tick and the score at that moment. */
  left?: { readonly tick: number; readonly score: number };
  /** By the names in the mode's `eventCounts`. */
  readonly counts: Record<string, number>;
  /** Whether a stand-in has pressed anything for it, after which a finishing time does not count. */
  isAssisted: boolean;
}

export type Verdict = 'won' | 'lost' | 'drew';

/** The unit agrees with the value, as in 1 heart and 2 hearts. */
export interface Figure {
  readonly value: number;
  readonly unit: string;
}

export interface ResultRow {
  /** It is -1 in a result from release 0.1.0. */
  readonly member: number;
  readonly name: string;
  readonly outfit?: Outfit;
  /** A bot's strength from 1 to 3, or 0 for a person. */
  readonly bot: number;
  readonly seat: number;
  readonly team: number;
  readonly score: number;
  /** It counts from 1. Teammates and tied players share a place, and those who left come last. */
  readonly place: number;
  /** Whoever left has lost, whatever became of their seat. */
  readonly outcome: Verdict;
  readonly left: boolean;
  /** The fraction of the match for which it held the seat. */
  readonly played: number;
  /** The score with its unit, and then what else the mode counts. */
  readonly figures: readonly Figure[];
  /** The finishing time, if it counts as a record. */
  readonly ticks?: number;
  /** Where there is a leaderboard: why this person's run cannot go on it, in a sentence for them. */
  readonly unranked?: string;
}

export interface TeamResult {
  readonly team: number;
  readonly score: number;
  /** The part of the score that is in no row, such as the points that a rival's fall gave away. */
  readonly bonus: number;
  readonly outcome: Verdict;
}

export interface Result {
  /** The winning seats as the world had them. `ranking` says which people won. */
  readonly winners: readonly number[];
  readonly title?: string;
  readonly detail?: string;
  /** Best first. */
  readonly ranking: readonly ResultRow[];
  /** From team 1. It is empty in a mode without teams. */
  readonly teams: readonly TeamResult[];
  /** The replay's id. It appears once the result is safely stored. */
  readonly replay?: string;
}

type UnplacedRow = Omit<ResultRow, 'place'>;

const RANKS: Record<Verdict, number> = { won: 0, drew: 1, lost: 2 };

export function createParticipant(
  { member, name, bot, seat, team }: Pick<Participant, 'member' | 'name' | 'bot' | 'seat' | 'team'>,
  from: number,
): Participant {
  return { member, name, bot, seat, team, from, counts: {}, isAssisted: false };
}

/** Call it after every step. */
export function countEvents({ eventCounts }: Mode, world: World, participants: readonly Participant[]): void {
  if (!eventCounts || world.events.length === 0) return;
  for (const key in eventCounts) {
    for (const { name, seat } of world.events) {
      const own =
        name === eventCounts[key].event.name && participants.find((each) => each.seat === seat && !each.left);
      if (own) own.counts[key] = (own.counts[key] ?? 0) + 1;
    }
  }
}

function verdictOf({ winners, isDraw }: Outcome, seat: number): Verdict {
  if (isDraw) return winners.length === 0 || winners.includes(seat) ? 'drew' : 'lost';
  return winners.includes(seat) ? 'won' : 'lost';
}

const figureOf = (value: number, unit: string): Figure => ({ value, unit: value === 1 ? unit : `${unit}s` });

function placed(rows: readonly UnplacedRow[]): ResultRow[] {
  const byOutcome = (a: UnplacedRow, b: UnplacedRow): number =>
    Number(a.left) - Number(b.left) || RANKS[a.outcome] - RANKS[b.outcome];
  const isAhead = (a: UnplacedRow, b: UnplacedRow): boolean =>
    (byOutcome(a, b) || (a.team ? 0 : b.score - a.score)) < 0;
  return rows
    .map((row) => ({ ...row, place: 1 + rows.filter((other) => isAhead(other, row)).length }))
    .sort((a, b) => a.place - b.place || a.team - b.team || b.score - a.score);
}

function teamResults(scores: readonly number[], rows: readonly UnplacedRow[]): TeamResult[] {
  const best = Math.max(...scores);
  const isTied = scores.filter((score) => score === best).length > 1;
  return scores.map((score, index) => {
    const earned = rows.reduce((sum, row) => sum + (row.team === index + 1 ? row.score : 0), 0);
    return {
      team: index + 1,
      score,
      bonus: score - earned,
      outcome: score < best ? 'lost' : isTied ? 'drew' : 'won',
    };
  });
}

function rowOf(mode: Mode, world: World, outcome: Outcome, participant: Participant): UnplacedRow {
  const { member, name, bot, seat, team, from, left, counts, isAssisted } = participant;
  const score = left?.score ?? find(world, SEAT, seat)?.score ?? 0;
  const counted = Object.entries(mode.eventCounts ?? {}).map(([key, { unit }]) =>
    figureOf(counts[key] ?? 0, unit),
  );
  const time = left || isAssisted ? undefined : outcome.times?.find((each) => each.seat === seat);
  return {
    ...{ member, name, bot, seat, team, score, left: left !== undefined },
    ...(participant.outfit && { outfit: participant.outfit }),
    outcome: left ? 'lost' : verdictOf(outcome, seat),
    played: Math.round((100 * ((left?.tick ?? world.tick) - from)) / Math.max(1, world.tick)) / 100,
    figures: [figureOf(score, mode.scoreUnit?.(world) ?? 'point'), ...counted],
    ...(time && { ticks: time.ticks }),
  };
}

/** Without an outcome, it describes a match that has not reached its end. */
export function resultOf(
  mode: Mode,
  world: World,
  outcome: Outcome | null,
  participants: readonly Participant[],
): Result {
  const ending = outcome ?? { winners: [], isDraw: true, title: 'Unfinished' };
  const rows = participants.map((participant) => rowOf(mode, world, ending, participant));
  const { winners, detail } = ending;
  const isWonByStandIn = winners.length > 0 && rows.every(({ outcome, team }) => outcome === 'lost' && !team);
  const title = ending.title ?? (isWonByStandIn ? 'A stand-in bot wins' : undefined);
  return {
    winners,
    title,
    detail,
    ranking: placed(rows),
    teams: teamResults(mode.teamScores?.(world) ?? [], rows),
  };
}

/** Release 0.1.0 stored only the winning seats, and each seat's name, team and score. */
export interface FirstResult extends Pick<Result, 'winners' | 'title' | 'detail' | 'replay'> {
  readonly ranking: readonly Pick<ResultRow, 'seat' | 'name' | 'team' | 'score'>[];
}

/** Takes a stored result of any release. In 0.1.0 a draw had that title, or several winners and no title. */
export function migrateResult(stored: Result | FirstResult): Result {
  if ('teams' in stored) return stored;
  const { winners, title, ranking } = stored;
  const isDraw = title === 'A draw' || (title === undefined && winners.length > 1);
  const rows = ranking.map((row) => ({
    ...{ ...row, member: -1, bot: 0, left: false, played: 1 },
    outcome: verdictOf({ winners, isDraw }, row.seat),
    figures: [{ value: row.score, unit: '' }],
  }));
  return { ...stored, ranking: placed(rows), teams: [] };
}
