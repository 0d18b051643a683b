import { hashText, hashToHex, hashValues } from '../math/hash.ts';
import { type Vec2, vec } from '../math/vec2.ts';

// These limits hold for a map of any mode. A mode's own check may allow less.

/** A generated map is only a size. One that lists its tiles or terrain is held to the smaller limits. */
export const MAX_SIDE_TILES = 4096;
export const MAX_DRAWN_SIDE_TILES = 1024;
/** A drawn map may have any shape, up to the area of a square with this side. */
export const MAX_SQUARE_TILES = 256;
export const MAX_THINGS = 2000;
/** It limits a map's settings, and the values of one thing. */
export const MAX_ENTRIES = 16;
/** It limits the characters in a name, an author or a setting. */
export const MAX_TEXT_LENGTH = 60;
export const MAX_VALUE = 1_000_000;
export const MAX_LEVELS = 500;
export const MIB = 1024 * 1024;
export const MAX_PICTURE_BYTES = 16 * MIB;
/** This is enough for the largest picture and the most ragged terrain, as text. */
export const MAX_FILE_BYTES = 32 * MIB;

/** Something placed on a map, such as a start or a lantern. Its position is in tiles. */
export interface Thing extends Vec2 {
  readonly kind: string;
  readonly values?: Readonly<Record<string, number>>;
}

/** A map of any mode. All that the laws need of it is copied into the world, so a client never loads one. */
export interface GameMap {
  readonly mode: string;
  readonly name: string;
  readonly author: string;
  /** In tiles. */
  readonly width: number;
  readonly height: number;
  /** `height` strings of `width` characters from the mode's legend, or none at all. */
  readonly rows: readonly string[];
  readonly things: readonly Thing[];
  readonly settings: Readonly<Record<string, string>>;
  /** It has a bit for each pixel, set where solid. Each tile's 16 rows of 16 pixels lie together. */
  readonly terrain?: Uint16Array;
  /** A PNG file to draw as the terrain. It is not playable content: the mask alone collides. */
  readonly picture?: Uint8Array;
}

export type Size = Pick<GameMap, 'width' | 'height'>;

export interface LegendEntry {
  readonly char: string;
  readonly label: string;
  /** The value that it puts in the mode's layer of tiles. */
  readonly tile: number;
}

/** What a mode's maps may hold. */
export interface Palette {
  readonly legend: readonly LegendEntry[];
  readonly things: readonly { readonly kind: string; readonly label: string; readonly max: number }[];
  readonly terrain: boolean;
}

export interface MapProblem {
  readonly message: string;
  readonly at?: Vec2;
  /** The key of the setting that it concerns. */
  readonly setting?: string;
  /** The line of the file, where its reader knows that. */
  readonly line?: number;
}

export function findChar(rows: readonly string[], char: string): Vec2[] {
  return rows.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === char ? [vec(x, y)] : [])));
}

/** Sorts by key, so that equal maps give equal text whatever order they were made in. */
export function sortedEntries<T>(record: Readonly<Record<string, T>> = {}): [string, T][] {
  return Object.entries(record).sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Maps that play the same have the same hash, whatever their names, authors, pictures and file formats. */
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
