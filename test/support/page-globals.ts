// Stand-ins for what a page has and Node lacks. Undo them with `vi.unstubAllGlobals`.
import { vi } from 'vitest';

export function stubStorage(entries = []) {
  const items = new Map(entries);
  vi.stubGlobal('localStorage', { getItem: (key) => items.get(key) ?? null, setItem: items.set.bind(items) });
}

/** Answers `api/records` with these pairs of a level and its best time. */
export function stubRecords(pairs) {
  const bestTimes = pairs.map(([level, ticks]) => ({ ...level, map: { id: level.map }, ticks }));
  vi.stubGlobal('fetch', async () => Response.json({ history: [], bestTimes }));
}
