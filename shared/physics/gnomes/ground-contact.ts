import { type Vec2, vec } from '../../engine/math/vec2.ts';
import { TILE_PIXELS } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { arePixelsFree, findFreeSpot, toPixel } from '../terrain/collision.ts';
import { clearSpecks } from '../terrain/craters.ts';
import { GNOME_HALF_TILES } from './gnome.ts';

// Moves a gnome's box through the terrain. It goes one pixel at a time, so it crosses no wall.

const HALF_WIDTH = toPixel(GNOME_HALF_TILES.x);
const HALF_HEIGHT = toPixel(GNOME_HALF_TILES.y);
/** A step this high is walked over. */
const STEP_PIXELS = 6;
/** A gnome climbs at most two pixels up for one along, which is 63°. */
export const STEEPEST_CLIMB = 2;
const LOOK_AHEAD_PIXELS = 5;
/** The pixels of running that one pixel of climbing costs. */
const CLIMB_COST = 0.6;
/** A gnome slips past a corner that overlaps its head, or its feet, by no more than this. */
const HEAD_SLIP_PIXELS = 4;
const FOOT_SLIP_PIXELS = 2;
/** The feet slip only toward a drop this deep, so they slip off a cliff or a bump but not down a hill. */
const SLIP_DROP_PIXELS = 6;

/**
 * The centre of a box that fits, in whole pixels. The fields are not `x` and `y`, because JavaScript engines would
 * then store them as they do a vector's, in doubles.
 */
export interface PixelPosition {
  pixelX: number;
  pixelY: number;
}

/** The sides of the map are walls to a gnome, even where they are open to arrows. */
const isBetweenSides = (world: World, x: number): boolean =>
  x >= HALF_WIDTH && x + HALF_WIDTH <= world.width * TILE_PIXELS;

export function fits(world: World, x: number, y: number): boolean {
  return (
    isBetweenSides(world, x) &&
    arePixelsFree(world, x - HALF_WIDTH, y - HALF_HEIGHT, x + HALF_WIDTH - 1, y + HALF_HEIGHT - 1)
  );
}

// A box fits where it is, so a move needs to test only the strip of pixels that it newly covers.

const firstNewPixel = (centre: number, half: number, pixels: number): number =>
  pixels > 0 ? centre + half : centre - half + pixels;

function isClearAcross(world: World, { pixelX: x, pixelY: y }: PixelPosition, pixels: number): boolean {
  const left = firstNewPixel(x, HALF_WIDTH, pixels);
  return (
    isBetweenSides(world, x + pixels) &&
    arePixelsFree(world, left, y - HALF_HEIGHT, left + Math.abs(pixels) - 1, y + HALF_HEIGHT - 1)
  );
}

function isClearDown(world: World, { pixelX: x, pixelY: y }: PixelPosition, pixels: number): boolean {
  const top = firstNewPixel(y, HALF_HEIGHT, pixels);
  return arePixelsFree(world, x - HALF_WIDTH, top, x + HALF_WIDTH - 1, top + Math.abs(pixels) - 1);
}

/** Removes any specks that block one pixel's move sideways, and returns whether the way is then clear. */
function brushAcross(world: World, centre: PixelPosition, side: number): boolean {
  const x = firstNewPixel(centre.pixelX, HALF_WIDTH, side);
  const y = centre.pixelY;
  return clearSpecks(world, x, y - HALF_HEIGHT, x, y + HALF_HEIGHT - 1) && isClearAcross(world, centre, side);
}

/** As `brushAcross`, for a move up or down. */
function brushDown(world: World, { pixelX: x, pixelY }: PixelPosition, side: number): boolean {
  const y = firstNewPixel(pixelY, HALF_HEIGHT, side);
  return clearSpecks(world, x - HALF_WIDTH, y, x + HALF_WIDTH - 1, y);
}

/** Returns how far the box must rise to go one pixel sideways, or -1 if it cannot. */
function stepHeight(world: World, centre: PixelPosition, side: number): number {
  if (isClearAcross(world, centre, side)) return 0;
  const { pixelX: x, pixelY: y } = centre;
  const aheadX = side > 0 ? x + HALF_WIDTH : x - HALF_WIDTH - LOOK_AHEAD_PIXELS;
  const aheadY = y + HALF_HEIGHT - 1 - STEEPEST_CLIMB * LOOK_AHEAD_PIXELS;
  const isGentle = arePixelsFree(world, aheadX, aheadY, aheadX + LOOK_AHEAD_PIXELS - 1, aheadY);
  for (let rise = 1; isGentle && rise <= STEP_PIXELS; rise++) {
    if (fits(world, x + side, y - rise)) return rise;
  }
  return brushAcross(world, centre, side) ? 0 : -1;
}

/** Moves sideways, up any slope that can be climbed. Returns false if a wall stopped it. */
export function moveX(world: World, centre: PixelPosition, pixels: number): boolean {
  if (pixels === 0 || isClearAcross(world, centre, pixels)) {
    centre.pixelX += pixels;
    return true;
  }
  const side = pixels > 0 ? 1 : -1;
  for (let left = Math.abs(pixels); left > 0; left--) {
    const rise = stepHeight(world, centre, side);
    if (rise < 0) return false;
    centre.pixelX += side;
    centre.pixelY -= rise;
    left -= rise * CLIMB_COST;
  }
  return true;
}

/** Shifts the box past a corner that barely blocks it. */
function correctCorner(world: World, centre: PixelPosition, side: number): boolean {
  const reach = side < 0 ? HEAD_SLIP_PIXELS : FOOT_SLIP_PIXELS;
  const depth = side < 0 ? -1 : SLIP_DROP_PIXELS;
  // It tries one pixel to the left, one to the right, two to the left, and so on.
  for (let shift = -1; Math.abs(shift) <= reach; shift = shift < 0 ? -shift : -shift - 1) {
    const x = centre.pixelX + shift;
    if (!fits(world, x, centre.pixelY + depth) || !fits(world, x, centre.pixelY)) continue;
    centre.pixelX = x;
    return true;
  }
  return false;
}

/** Moves up or down through the air. Returns whether it went the whole way. */
export function moveY(world: World, centre: PixelPosition, pixels: number): boolean {
  if (pixels === 0 || isClearDown(world, centre, pixels)) {
    centre.pixelY += pixels;
    return true;
  }
  const side = pixels > 0 ? 1 : -1;
  for (let left = Math.abs(pixels); left > 0; left--) {
    if (!brushDown(world, centre, side) && !correctCorner(world, centre, side)) return false;
    centre.pixelY += side;
  }
  return true;
}

/** Keeps the feet on ground that falls away by up to `pixels`. Returns whether there is such ground. */
export function snapToGround(world: World, centre: PixelPosition, pixels: number): boolean {
  for (let drop = 0; drop <= pixels; drop++) {
    if (isClearDown(world, centre, drop + 1)) continue;
    centre.pixelY += drop;
    return true;
  }
  return false;
}

/** Returns where a gnome dropped near `from` comes to stand, or null if it falls over `reach` tiles. */
export function landingBelow(world: World, from: Vec2, reach = world.height - from.y): Vec2 | null {
  const start = findFreeSpot(world, from, GNOME_HALF_TILES, 2);
  if (!start) return null;
  const centre = { pixelX: Math.round(start.x * TILE_PIXELS), pixelY: Math.round(start.y * TILE_PIXELS) };
  if (moveY(world, centre, Math.max(0, Math.ceil(reach * TILE_PIXELS)))) return null;
  return vec(centre.pixelX / TILE_PIXELS, centre.pixelY / TILE_PIXELS);
}
