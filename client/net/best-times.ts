// This browser's best times. Only the server stores them, so the game and the profile cannot disagree.
import { useEffect, useState } from 'preact/hooks';
import { type LevelSetup, levelKey } from '../../shared/engine/mode/level.ts';
import type { ResultRow } from '../../shared/engine/mode/result.ts';
import type { Records } from '../../shared/engine/net/protocol.ts';
import { callAsGuest } from './guest.ts';

const known = new Map<string, LevelSetup & { readonly ticks: number }>();
const refreshedFor = new WeakSet<object>();
const newBests = new WeakSet<object>();

export const fetchRecords = (): Promise<Records> => callAsGuest('records');

export const forgetBestTimes = (): void => known.clear();

/** The browser keeps its secret, since a new one would slip out of a room's ban. */
export async function eraseGuest(): Promise<void> {
  await callAsGuest('guest', 'DELETE');
  forgetBestTimes();
}

export const bestTime = (level: LevelSetup): number | undefined => known.get(levelKey(level))?.ticks;

/** The quicker time stays, since an answer from the server can be older than the last result. */
function learn(level: LevelSetup, ticks: number): void {
  if (ticks < (bestTime(level) ?? Infinity)) known.set(levelKey(level), { ...level, ticks });
}

/** If the server does not answer, the game shows the times that it has, and asks again with the next match. */
export async function refreshBestTimes(): Promise<void> {
  const records = await fetchRecords().catch(() => undefined);
  for (const { mode, map, options, ticks } of records?.bestTimes ?? [])
    learn({ mode, map: map.id, options }, ticks);
}

/** A scene calls it in every frame of the player's own match. Another tab may have set a time since the last. */
export function refreshOncePer(match: object): void {
  if (refreshedFor.has(match)) return;
  refreshedFor.add(match);
  void refreshBestTimes();
}

/** Renders a component again once the times have come. */
export function useBestTimes(): void {
  const [, setLoaded] = useState(false);
  useEffect(() => void refreshBestTimes().then(() => setLoaded(true)), []);
}

/** A row has a time exactly when the server keeps it. */
export function noteResult(match: object, level: LevelSetup, { ticks }: ResultRow): void {
  if (ticks === undefined) return;
  if (ticks < (bestTime(level) ?? 0)) newBests.add(match);
  learn(level, ticks);
}

/** Whether the match beat an earlier time. */
export const isNewBest = (match: object): boolean => newBests.has(match);

/**
 * Release 0.1.0 kept a time for each map in the browser, without its options. The server knows the options of those
 * that counted. This returns such a time only if no record on the map is as good, so that it is not lost from view.
 */
export function unrecordedTime(level: LevelSetup, ticks: number | undefined): number | undefined {
  const records = [...known.values()].filter(({ mode, map }) => mode === level.mode && map === level.map);
  return records.every((record) => record.ticks > (ticks ?? 0)) ? ticks : undefined;
}
