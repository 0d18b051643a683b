import { clamp, lowestBit } from '../../engine/math/scalar.ts';
import { distance, dot, hypot, mix, normalize, type Rect, type Vec2, vec } from '../../engine/math/vec2.ts';
import { occupancyOf, wordsPerRow } from '../../engine/world/layer.ts';
import { TILE_PIXELS } from '../../engine/world/units.ts';
import { isKnown, type World } from '../../engine/world/world.ts';
import { isSolidTile, type Tile } from '../grid/tiles.ts';
import { maskBit, maskIndex } from './mask.ts';

// Collision queries against terrain and tiles together. A solid tile counts as 16x16 solid pixels.
// Everything off the map is solid in a world that has tiles, and empty in one that has none.
// Positions are in tiles, except where a name says pixels.

const FULL_ROW = 0xffff;
/** A longer sweep stops here, so that no input makes a tick slow. */
const MAX_SWEEP_TILES = 128;
/** The gap left before a surface: wider than the rounding of a stored position, and too narrow to see. */
const SKIN_TILES = 1 / 1024;
const NORMAL_RADIUS_PIXELS = 4;
/** Up to this length, testing a line's bounding box first costs less than following the line. */
const SHORT_SWEEP_TILES = 8;

/** Where a moving point first meets something. */
export interface Impact {
  /** The part of the path that was free, from 0 to 1. */
  readonly fraction: number;
  readonly point: Vec2;
}

/** Its `point` is the last free position. */
export interface SweepHit extends Impact {
  /** A unit vector that points out of the side of the pixel that was hit. `normalOf` gives a smoother one. */
  readonly face: Vec2;
  /** A point inside what was hit. `tileAt(world, cellOf(inside))` says which tile, if it was one. */
  readonly inside: Vec2;
}

/** Returns the one that comes sooner on the path, or `first` on a tie. */
export function earlier<T extends Impact>(first: T | null, other: T | null): T | null {
  return other && (!first || other.fraction < first.fraction) ? other : first;
}

export const toPixel = (tiles: number): number => Math.floor(tiles * TILE_PIXELS);

const lastPixel = (edge: number): number => Math.ceil(edge * TILE_PIXELS) - 1;

const pixelCentre = (x: number, y: number): Vec2 => vec((x + 0.5) / TILE_PIXELS, (y + 0.5) / TILE_PIXELS);

/** Returns a bit for each column that is solid in any of the pixel rows `top` to `bottom` of one tile on the map. */
function solidColumns(world: World, column: number, top: number, bottom: number): number {
  const { tiles, terrain } = world.layers;
  if (tiles && isSolidTile(tiles.cells[(top >> 4) * world.width + column] as Tile)) return FULL_ROW;
  if (!terrain) return 0;
  const { cells } = terrain;
  const first = maskIndex(world.width, column << 4, top);
  let bits = 0;
  for (let index = first + bottom - top; index >= first; index--) bits |= cells[index];
  return bits;
}

export function isSolidPixel(world: World, x: number, y: number): boolean {
  if (!isKnown(world, x >> 4, y >> 4)) return world.layers.tiles !== undefined;
  return (solidColumns(world, x >> 4, y, y) & maskBit(x)) !== 0;
}

export function isSolidAt(world: World, { x, y }: Vec2): boolean {
  return isSolidPixel(world, toPixel(x), toPixel(y));
}

function isAllKnown(world: World, left: number, top: number, right: number, bottom: number): boolean {
  for (let row = top >> 4; row <= bottom >> 4; row++) {
    for (let column = left >> 4; column <= right >> 4; column++)
      if (!isKnown(world, column, row)) return false;
  }
  return true;
}

/** Whether no pixel of a box is solid, its edges included. It reads pixels only in the tiles that hold something. */
export function arePixelsFree(
  world: World,
  left: number,
  top: number,
  right: number,
  bottom: number,
): boolean {
  const { tiles, terrain } = world.layers;
  const { width, height } = world;
  if (!(left <= right && top <= bottom) || !(tiles || terrain)) return true;
  const mayBeUnknown = (left | top) < 0 || right >> 4 >= width || bottom >> 4 >= height || world.heldChunks;
  if (tiles && mayBeUnknown && !isAllKnown(world, left, top, right, bottom)) return false;

  const tileBits = occupancyOf(tiles ?? terrain);
  const terrainBits = occupancyOf(terrain ?? tiles);
  const firstColumn = Math.max(left >> 4, 0);
  const lastColumn = Math.min(right >> 4, width - 1);
  for (let start = firstColumn; start <= lastColumn; start = (start | 31) + 1) {
    const columns = (-1 << start) & ~(-2 << Math.min(lastColumn, start | 31));
    // The ground is the likeliest thing to be in the way, so the search starts at the bottom.
    for (let row = Math.min(bottom >> 4, height - 1); row >= Math.max(top >> 4, 0); row--) {
      const word = row * wordsPerRow(width) + (start >> 5);
      for (let bits = (tileBits[word] | terrainBits[word]) & columns; bits !== 0; bits &= bits - 1) {
        const column = (start & ~31) + lowestBit(bits);
        const wanted =
          2 * maskBit(Math.min(right, (column << 4) | 15)) - maskBit(Math.max(left, column << 4));
        const solid = solidColumns(world, column, Math.max(top, row << 4), Math.min(bottom, (row << 4) | 15));
        if (solid & wanted) return false;
      }
    }
  }
  return true;
}

export function isAreaFree(world: World, { x, y, width, height }: Rect): boolean {
  return arePixelsFree(world, toPixel(x), toPixel(y), lastPixel(x + width), lastPixel(y + height));
}

/** A cheap first test: whether a path's bounding box, widened by `margin`, is free. */
function isClearAround(world: World, from: Vec2, to: Vec2, margin: number): boolean {
  return arePixelsFree(
    world,
    toPixel(Math.min(from.x, to.x) - margin),
    toPixel(Math.min(from.y, to.y) - margin),
    toPixel(Math.max(from.x, to.x) + margin),
    toPixel(Math.max(from.y, to.y) + margin),
  );
}

type PixelTest = (x: number, y: number) => boolean;

/** Returns a unit vector out of the ground that a sweep along `heading` hit, with the pixels' steps smoothed. */
export function normalOf(world: World, { point, face }: SweepHit, heading: Vec2): Vec2 {
  const [centreX, centreY, reach] = [toPixel(point.x), toPixel(point.y), NORMAL_RADIUS_PIXELS];
  let [awayX, awayY] = [0, 0];
  for (let y = -reach; y <= reach; y++) {
    for (let x = -reach; x <= reach; x++) {
      if (x * x + y * y > reach * (reach + 1) || !isSolidPixel(world, centreX + x, centreY + y)) continue;
      awayX -= x;
      awayY -= y;
    }
  }
  const smooth = normalize(vec(awayX, awayY));
  return dot(smooth, heading) < 0 ? smooth : face;
}

/** Returns the fraction of a path at which it leaves a pixel, along one axis. */
const fractionAtEdge = (pixel: number, start: number, extent: number): number =>
  extent === 0 ? Infinity : ((extent > 0 ? pixel + 1 : pixel) / TILE_PIXELS - start) / extent;

const withinPixel = (tiles: number, pixel: number): number =>
  clamp(tiles, pixel / TILE_PIXELS + SKIN_TILES, (pixel + 1) / TILE_PIXELS - SKIN_TILES);

/**
 * Follows a line through any grid of pixels, such as a body's own. It changes one coordinate at a time,
 * so it cannot slip between two pixels that touch only at a corner.
 */
export function sweepPixels(isSolid: PixelTest, from: Vec2, to: Vec2): SweepHit | null {
  const pathX = to.x - from.x;
  const pathY = to.y - from.y;
  const maxFraction = Math.min(1, MAX_SWEEP_TILES / hypot(pathX, pathY));
  const stepX = Math.sign(pathX) | 0;
  const stepY = Math.sign(pathY) | 0;
  let x = toPixel(from.x);
  let y = toPixel(from.y);
  let fraction = 0;
  let acrossX = Math.abs(pathX) > Math.abs(pathY);
  while (!isSolid(x, y)) {
    const fractionX = fractionAtEdge(x, from.x, pathX);
    const fractionY = fractionAtEdge(y, from.y, pathY);
    acrossX = fractionX < fractionY;
    fraction = Math.min(fractionX, fractionY);
    if (!(fraction <= maxFraction)) return null;
    if (acrossX) x += stepX;
    else y += stepY;
  }

  const face = acrossX ? vec(-stepX, 0) : vec(0, -stepY || -1);
  const touch = mix(from, to, fraction);
  const point = fraction > 0 ? vec(withinPixel(touch.x, x + face.x), withinPixel(touch.y, y + face.y)) : from;
  return { fraction, point, face, inside: pixelCentre(x, y) };
}

/** Returns the first solid pixel on a straight line, or null. From inside a solid it hits at once. */
export function sweepPoint(world: World, from: Vec2, to: Vec2): SweepHit | null {
  if (distance(from, to) < SHORT_SWEEP_TILES && isClearAround(world, from, to, 0)) return null;
  return sweepPixels((x, y) => isSolidPixel(world, x, y), from, to);
}

interface Contact {
  /** A unit vector that points out of the surface, averaged over all the pixels that touch. */
  readonly normal: Vec2;
  /** How far the nearest solid pixel reaches into the circle. */
  readonly depth: number;
  /** The centre of that pixel. */
  readonly inside: Vec2;
}

/** Returns how a circle overlaps what is solid, or null if it does not. */
export function circleContact(world: World, centre: Vec2, radius: number): Contact | null {
  if (isClearAround(world, centre, centre, radius)) return null;
  const centreX = centre.x * TILE_PIXELS;
  const centreY = centre.y * TILE_PIXELS;
  const reach = radius * TILE_PIXELS;
  let awayX = 0;
  let awayY = 0;
  let nearest = reach;
  let inside = centre;
  for (let y = Math.floor(centreY - reach); y <= centreY + reach; y++) {
    const gapY = centreY - clamp(centreY, y, y + 1);
    const halfChord = Math.sqrt(Math.max(0, reach * reach - gapY * gapY));
    const left = Math.floor(centreX - halfChord);
    const right = Math.floor(centreX + halfChord);
    if (arePixelsFree(world, left, y, right, y)) continue;
    for (let x = left; x <= right; x++) {
      const gapX = centreX - clamp(centreX, x, x + 1);
      const gap = hypot(gapX, gapY);
      if (gap >= reach || !isSolidPixel(world, x, y)) continue;
      awayX += gapX;
      awayY += gapY;
      if (gap >= nearest) continue;
      nearest = gap;
      inside = pixelCentre(x, y);
    }
  }
  if (nearest === reach) return null;
  const normal = awayX === 0 && awayY === 0 ? vec(0, -1) : normalize(vec(awayX, awayY));
  return { normal, depth: (reach - nearest) / TILE_PIXELS, inside };
}

/** Whether a box that reaches `half` each way touches nothing solid, and is on the map or in the sky above it. */
export function isSpotFree(world: World, { x, y }: Vec2, half: Vec2): boolean {
  if (x < half.x || x > world.width - half.x || y > world.height - half.y) return false;
  return isAreaFree(world, { x: x - half.x, y: y - half.y, width: 2 * half.x, height: 2 * half.y });
}

/**
 * Returns the centre of a free box close to `near`, or null if there is none within `reach` tiles.
 * It searches square rings, upward first, which grow coarser as they widen.
 */
export function findFreeSpot(world: World, near: Vec2, half: Vec2, reach = 32): Vec2 | null {
  if (isSpotFree(world, near, half)) return near;
  for (let ring = 1, stride = 1; ring <= reach * TILE_PIXELS; ring += stride) {
    stride = Math.min(TILE_PIXELS / 2, Math.ceil(ring / 8));
    for (let along = 0; along <= ring; along += stride) {
      const sides = [vec(along, -ring), vec(ring, -along), vec(ring, along), vec(along, ring)];
      for (const { x, y } of sides) {
        for (const mirrored of [x, -x]) {
          const spot = vec(near.x + mirrored / TILE_PIXELS, near.y + y / TILE_PIXELS);
          if (isSpotFree(world, spot, half)) return spot;
        }
      }
    }
  }
  return null;
}
