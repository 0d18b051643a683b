import type { Vec2 } from '../math/vec2.ts';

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
  /** Laid out as the TERRAIN layer is. */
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
}

/** A vast world is saved and unloaded when nobody is in it, and has that save instead of a replay. */
export function isVast({ width, height }: Pick<GameMap, 'width' | 'height'>): boolean {
  return width * height > 512 * 512;
}
