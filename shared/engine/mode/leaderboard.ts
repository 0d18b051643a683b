// Leaderboards as both sides know them: what keeps one apart from another, and what their routes answer.
import type { Options } from '../world/world.ts';

export const LEADERBOARD_PAGE_SIZE = 20;

/** How a mode compares the runs on one map with one set of options. */
export interface LeaderboardSpec {
  /** The lowest of the outcome's `times` is best, or else the highest score. */
  readonly by: 'time' | 'score';
  /** The seats share one result, which counts only if the same people, and no bot, played from start to end. */
  readonly isShared?: boolean;
  /** The seed changes the task, so a match whose seed was chosen does not count. */
  readonly usesSeed?: boolean;
  /** Only a win counts. A mode needs this if losing early leaves a high score. */
  readonly needsWin?: boolean;
}

/** Two runs are compared only if all of this is the same. */
export interface Leaderboard {
  readonly mode: string;
  readonly map: string;
  /** Only those that have an effect. */
  readonly options: Options;
  /** The version of the mode's rules. */
  readonly rules: number;
  /** The UTC date of a daily challenge, such as 2027-01-31. */
  readonly day?: string;
}

/** A row of `GET /api/leaderboards/:mode/:map`. */
export interface BoardEntry {
  readonly id: string;
  /** It counts from 1. Of equal runs, the earlier is ahead. */
  readonly rank: number;
  readonly name: string;
  /** The finishing time. Where there is a `score`, that decides, and this is the length of the match. */
  readonly ticks: number;
  readonly score?: number;
  readonly replay: string;
  /** The player's seat in the replay. */
  readonly seat: number;
  readonly endedAt: string;
}

/** A row of `GET /api/runs`: a guest's entry, or a better run that they could list, with the rank that it would have. */
export interface OwnRun extends BoardEntry {
  readonly board: Leaderboard;
  readonly mapName: string;
  readonly listed: boolean;
}

/** What `GET /api/daily` answers. */
export interface DailyInfo {
  readonly day: string;
  readonly mode: string;
  readonly map: { readonly id: string; readonly name: string };
  readonly options: Options;
  readonly seed: number;
  /** The days in a row on which the guest has finished the challenge, up to today or yesterday. */
  readonly streak: number;
  readonly finished: boolean;
}
