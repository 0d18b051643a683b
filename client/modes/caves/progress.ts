// Which levels this browser has cleared, and how quickly.
import * as v from 'valibot';
import { TICKS_PER_SECOND } from '../../../shared/engine/world/units.ts';
import { defineStored } from '../../storage/stored.ts';

/** By map id: the best time in ticks, or null for a level that was only cleared with time paused or slowed. */
const stored = defineStored<Record<string, number | null>>({
  name: 'caves',
  version: 1,
  schema: v.record(v.string(), v.nullable(v.number())),
  fallback: {},
});

export const isCleared = (mapId: string): boolean => Object.hasOwn(stored.get(), mapId);
export const bestTicks = (mapId: string): number | null => (isCleared(mapId) ? stored.get()[mapId] : null);

/** Returns whether the time beats an earlier one. */
export function recordClear(mapId: string, ticks: number | null): boolean {
  const best = bestTicks(mapId);
  const isBetter = ticks !== null && best !== null && ticks < best;
  stored.set({ ...stored.get(), [mapId]: isBetter ? ticks : (best ?? ticks) });
  return isBetter;
}

export const formatTicks = (ticks: number): string => `${(ticks / TICKS_PER_SECOND).toFixed(1)} s`;
