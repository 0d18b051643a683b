import { type Vec2, vec } from '../../engine/math/vec2.ts';
import { TILE_PIXELS } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { arePixelsFree, findFreeSpot } from '../terrain/collision.ts';
import { clearSpecks } from '../terrain/craters.ts';
import { GNOME_HALF_TILES } from './gnome.ts';

// Moves a gnome's box through the terrain. It goes one pixel at a time, so it crosses no wall.

const HALF_WIDTH = GNOME_HALF_TILES.x * TILE_PIXELS;
const HALF_HEIGHT = GNOME_HALF_TILES.y * TILE_PIXELS;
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

/** The centre of a box, in whole pixels. */
export interface PixelPosition {
  x: number;
  y: number;
}

/** Whether the box fits all the way along a straight move, which saves trying each pixel of it. */
function isPathClear(world: World, x: number, y: number, across: number, down: number): boolean {
  const left = Math.min(x, x + across) - HALF_WIDTH;
  const right = Math.max(x, x + across) + HALF_WIDTH;
  if (left < 0 || right > world.width * TILE_PIXELS) return false;
  const top = Math.min(y, y + down) - HALF_HEIGHT;
  return arePixelsFree(world, left, top, right - 1, Math.max(y, y + down) + HALF_HEIGHT - 1);
}

/** The sides of the map are walls to a gnome, even where they are open to arrows. */
export function fits(world: World, x: number, y: number): boolean {
  return isPathClear(world, x, y, 0, 0);
}

/** Removes any specks in the box, and returns whether it then fits. */
function fitsAfterClearingSpecks(world: World, x: number, y: number): boolean {
  const area = { x: x - HALF_WIDTH, y: y - HALF_HEIGHT, width: 2 * HALF_WIDTH, height: 2 * HALF_HEIGHT };
  return clearSpecks(world, area) && fits(world, x, y);
}

function isOnGround(world: World, { x, y }: PixelPosition): boolean {
  return !arePixelsFree(world, x - HALF_WIDTH, y + HALF_HEIGHT, x + HALF_WIDTH - 1, y + HALF_HEIGHT);
}

/** Returns how far the box must rise to go one pixel sideways, or -1 if it cannot. */
function stepHeight(world: World, { x, y }: PixelPosition, side: number): number {
  if (fits(world, x + side, y)) return 0;
  const aheadX = side > 0 ? x + HALF_WIDTH : x - HALF_WIDTH - LOOK_AHEAD_PIXELS;
  const aheadY = y + HALF_HEIGHT - 1 - STEEPEST_CLIMB * LOOK_AHEAD_PIXELS;
  const isGentle = arePixelsFree(world, aheadX, aheadY, aheadX + LOOK_AHEAD_PIXELS - 1, aheadY);
  for (let rise = 1; isGentle && rise <= STEP_PIXELS; rise++) {
    if (fits(world, x + side, y - rise)) return rise;
  }
  return fitsAfterClearingSpecks(world, x + side, y) ? 0 : -1;
}

/** Moves sideways, up any slope that can be climbed. Returns false if a wall stopped it. */
export function moveX(world: World, centre: PixelPosition, pixels: number): boolean {
  if (pixels === 0 || isPathClear(world, centre.x, centre.y, pixels, 0)) {
    centre.x += pixels;
    return true;
  }
  const side = Math.sign(pixels);
  for (let left = Math.abs(pixels); left > 0; left--) {
    const rise = stepHeight(world, centre, side);
    if (rise < 0) return false;
    centre.x += side;
    centre.y -= rise;
    left -= rise * CLIMB_COST;
  }
  return true;
}

/** Shifts the box past a corner that barely blocks it. */
function correctCorner(world: World, centre: PixelPosition, side: number): boolean {
  const [reach, depth] = side < 0 ? [HEAD_SLIP_PIXELS, -1] : [FOOT_SLIP_PIXELS, SLIP_DROP_PIXELS];
  for (let shift = 1; shift <= reach; shift++) {
    for (const x of [centre.x - shift, centre.x + shift]) {
      if (!fits(world, x, centre.y + depth) || !fits(world, x, centre.y)) continue;
      centre.x = x;
      return true;
    }
  }
  return false;
}

/** Moves up or down through the air. Returns whether it went the whole way. */
export function moveY(world: World, centre: PixelPosition, pixels: number): boolean {
  if (pixels === 0 || isPathClear(world, centre.x, centre.y, 0, pixels)) {
    centre.y += pixels;
    return true;
  }
  const side = Math.sign(pixels);
  for (let left = Math.abs(pixels); left > 0; left--) {
    const y = centre.y + side;
    if (
      !fits(world, centre.x, y) &&
      !fitsAfterClearingSpecks(world, centre.x, y) &&
      !correctCorner(world, centre, side)
    ) {
      return false;
    }
    centre.y = y;
  }
  return true;
}

/** Keeps the feet on ground that falls away by up to `pixels`. Returns whether there is such ground. */
export function snapToGround(world: World, centre: PixelPosition, pixels: number): boolean {
  for (let drop = 0; drop <= pixels; drop++) {
    if (!isOnGround(world, { x: centre.x, y: centre.y + drop })) continue;
    centre.y += drop;
    return true;
  }
  return false;
}

/** Returns where a gnome dropped near `from` comes to stand, or null if it falls over `reach` tiles. */
export function landingBelow(world: World, from: Vec2, reach = world.height - from.y): Vec2 | null {
  const start = findFreeSpot(world, from, GNOME_HALF_TILES, 2);
  if (!start) return null;
  const centre = { x: Math.round(start.x * TILE_PIXELS), y: Math.round(start.y * TILE_PIXELS) };
  const drop = Math.max(0, Math.ceil(reach * TILE_PIXELS));
  const { x, y } = centre;
  const isShaft = arePixelsFree(world, x - HALF_WIDTH, y, x + HALF_WIDTH - 1, y + HALF_HEIGHT + drop);
  if (isShaft || moveY(world, centre, drop)) return null;
  return vec(centre.x / TILE_PIXELS, centre.y / TILE_PIXELS);
}
