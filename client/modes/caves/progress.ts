// Which levels this browser has cleared.

import * as v from 'valibot';
import type { ResultRow } from '../../../shared/engine/mode/result.ts';
import { CAMPAIGN, type Level, levelId, TOGETHER } from '../../../shared/modes/caves/levels.ts';
import { styleOf } from '../../../shared/modes/caves/state.ts';
import { noteResult } from '../../net/best-times.ts';
import { packOf } from '../../net/uploads.ts';
import type { Frame } from '../../render/frame.ts';
import type { KeptLevels } from '../../render/progress.ts';
import { defineStored } from '../../storage/stored.ts';

/** By style. The other styles have no levels to clear. */
const LEVEL_LISTS: Record<string, readonly Level[]> = { campaign: CAMPAIGN, together: TOGETHER };

export interface ListedLevel {
  readonly id: string;
  readonly name: string;
  readonly author?: string;
  readonly rows?: readonly string[];
}

/** The levels among which a map is played in order: an uploaded pack's, or the style's own. */
export function levelsAround(mapId: string, style: string): readonly ListedLevel[] | undefined {
  const levels =
    packOf(mapId)?.maps ?? LEVEL_LISTS[style]?.map((level) => ({ ...level, id: levelId(level) }));
  return levels?.some(({ id }) => id === mapId) ? levels : undefined;
}

/** By map id. A number is the best time in ticks, at any pace, that release 0.1.0 stored. */
const stored = defineStored<Record<string, number | null>>({
  name: 'caves',
  version: 1,
  schema: v.record(v.string(), v.nullable(v.number())),
  fallback: {},
});

export const isCleared = (mapId: string): boolean => Object.hasOwn(stored.get(), mapId);

export const earlierTime = (mapId: string): number | undefined =>
  isCleared(mapId) ? (stored.get()[mapId] ?? undefined) : undefined;

/** Of two times for a level, the quicker stays. */
export function addCleared(levels: KeptLevels): void {
  const isBetter = ([id, ticks]: [string, number | null]): boolean =>
    !isCleared(id) || (ticks ?? Infinity) < (earlierTime(id) ?? Infinity);
  stored.set({ ...stored.get(), ...Object.fromEntries(Object.entries(levels).filter(isBetter)) });
}

export function onResult(row: ResultRow, { match, confirmed }: Pick<Frame, 'match' | 'confirmed'>): void {
  const { setup } = confirmed;
  noteResult(match, setup, row);
  if ((LEVEL_LISTS[styleOf(confirmed)] || packOf(setup.map)) && row.outcome === 'won')
    stored.set({ [setup.map]: null, ...stored.get() });
}
