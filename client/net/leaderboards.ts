// The leaderboards and the daily challenge, as this browser's guest sees them.
import * as v from 'valibot';
import type { BoardEntry, DailyInfo, Leaderboard, OwnRun } from '../../shared/engine/mode/leaderboard.ts';
import { settings } from '../storage/settings.ts';
import { defineStored } from '../storage/stored.ts';
import { callApi } from './api.ts';
import { callAsGuest } from './guest.ts';

export const fetchDaily = (): Promise<DailyInfo> => callAsGuest('daily');

export function fetchBoard(
  { mode, map, options, rules, day }: Leaderboard,
  page: number,
): Promise<BoardEntry[]> {
  const query = new URLSearchParams({ ...options, rules: `${rules}`, page: `${page}`, ...(day && { day }) });
  return callApi(`leaderboards/${mode}/${map}?${query}`);
}

export const fetchOwnRuns = (map?: string): Promise<OwnRun[]> =>
  callAsGuest(map ? `runs?map=${map}` : 'runs');

/** `board` may have options that the run's lacks, because they have no effect. */
export function isOnBoard({ board: own }: OwnRun, board: Leaderboard): boolean {
  const keys = ['mode', 'map', 'rules', 'day'] as const;
  return (
    keys.every((key) => own[key] === board[key]) &&
    Object.entries(own.options).every(([key, value]) => board.options[key] === value)
  );
}

/** It goes under the name that the player has now. */
export const listRun = ({ id }: OwnRun): Promise<void> =>
  callAsGuest(`runs/${id}/listing`, 'PUT', { name: settings().name });

export const unlistRun = ({ id }: OwnRun): Promise<void> => callAsGuest(`runs/${id}/listing`, 'DELETE');

const CONSENT = v.object({
  /** It is null until the player has answered. */
  listsNewRuns: v.nullable(v.boolean()),
  /** The last match that the answer was applied to, so that a reload does not list again what they have unlisted. */
  appliedTo: v.optional(v.string()),
});

export const consent = defineStored<v.InferOutput<typeof CONSENT>>({
  name: 'leaderboards',
  version: 1,
  schema: CONSENT,
  fallback: { listsNewRuns: null },
});
