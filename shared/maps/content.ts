import { hashText, hashToHex, hashValues } from '../math/hash.ts';
import type { GameMap } from './map.ts';
import { sortedEntries } from './native/syntax.ts';

/** The same for maps that play the same, whatever their names, authors, pictures and file formats. */
export function contentHash({ mode, width, height, rows, things, settings, terrain }: GameMap): string {
  const placed = things.map(({ kind, x, y, values }) => [kind, x, y, sortedEntries(values)]);
  const text = JSON.stringify([mode, width, height, rows, placed, sortedEntries(settings)]);
  return [1, 2].map((seed) => hashToHex(hashValues(hashText(text, seed), terrain ?? []))).join('');
}

export function solidPixels(terrain: Uint16Array): number {
  let count = 0;
  for (const row of terrain) for (let bits = row; bits !== 0; bits &= bits - 1) count++;
  return count;
}
