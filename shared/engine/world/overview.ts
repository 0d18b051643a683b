// A coarse picture of a whole streamed world, for a client that holds only its surroundings. It follows from the
// world's cells, so it is never saved, hashed or recorded, and it costs nothing while nobody looks at it.
import { defineScratch, type World } from './world.ts';

/** The picture is sent in square patches, which have this many dots along a side. */
export const PATCH_SIDE = 16;
export const PATCH_DOTS = PATCH_SIDE * PATCH_SIDE;
const MAX_SIDE_DOTS = 257;

/**
 * Returns the byte for the square of tiles at `left` and `top`, which may reach beyond the map. The byte's two halves
 * are sent apart, so what changes often belongs in one of them.
 */
export type DotSurvey = (world: World, left: number, top: number, side: number, before: number) => number;

export interface Overview {
  /** It is a power of two. */
  readonly tilesPerDot: number;
  /** These count patches. */
  readonly columns: number;
  readonly rows: number;
  /** Patch by patch, and row by row within each. */
  readonly dots: Uint8Array;
  /**
   * A plane is the low or the high four bits of a patch's dots, and patch `n` has the planes `2n` and `2n + 1`. Each
   * one's version is 0 until it is known, and rises with every change.
   */
  readonly versions: Int32Array;
  nextSurveyed: number;
}

export const overviewOf = defineScratch(({ width, height }): Overview => {
  let tilesPerDot = 1;
  while (Math.max(width, height) > tilesPerDot * MAX_SIDE_DOTS) tilesPerDot *= 2;
  const [columns, rows] = [width, height].map((tiles) => Math.ceil(tiles / tilesPerDot / PATCH_SIDE));
  const dots = new Uint8Array(columns * rows * PATCH_DOTS);
  return { tilesPerDot, columns, rows, dots, versions: new Int32Array(2 * columns * rows), nextSurveyed: 0 };
});

function surveyPatch(world: World, overview: Overview, patch: number, survey: DotSurvey): void {
  const { tilesPerDot: side, columns, dots, versions } = overview;
  const left = (patch % columns) * PATCH_SIDE * side;
  const top = Math.floor(patch / columns) * PATCH_SIDE * side;
  let changedBits = versions[2 * patch] === 0 ? 0xff : 0;
  for (let row = 0, at = patch * PATCH_DOTS; row < PATCH_SIDE; row++) {
    for (let column = 0; column < PATCH_SIDE; column++, at++) {
      const dot = survey(world, (left + column * side) | 0, (top + row * side) | 0, side, dots[at]);
      changedBits |= dot ^ dots[at];
      dots[at] = dot;
    }
  }
  if (changedBits & 0x0f) versions[2 * patch]++;
  if (changedBits & 0xf0) versions[2 * patch + 1]++;
}

/** Brings the next patches in turn up to date, so that the cost is the same whatever happens in the world. */
export function surveyPatches(world: World, survey: DotSurvey, count: number): void {
  const overview = overviewOf(world);
  const patches = overview.columns * overview.rows;
  for (let left = Math.min(count, patches); left > 0; left--) {
    surveyPatch(world, overview, overview.nextSurveyed, survey);
    overview.nextSurveyed = (overview.nextSurveyed + 1) % patches;
  }
}
