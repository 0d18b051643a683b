import type { Vec2 } from '../../engine/math/vec2.ts';
import { setCell } from '../../engine/world/layer.ts';
import { TILE_PIXELS } from '../../engine/world/units.ts';
import { isKnown, layerOf, type World } from '../../engine/world/world.ts';
import { isSolidTile, tileAt } from '../grid/tiles.ts';
import { arePixelsFree, isSolidPixel, toPixel } from './collision.ts';
import { maskBit, maskIndex, TERRAIN } from './mask.ts';

/** An island of terrain up to this size is a speck, which a gnome clears away instead of stopping at. */
const SPECK_PIXELS = 6;

/** Returns whether there was terrain to remove. */
function clearPixel(world: World, x: number, y: number): boolean {
  const terrain = layerOf(world, TERRAIN);
  if (!terrain || !isKnown(world, x >> 4, y >> 4)) return false;
  const index = maskIndex(terrain.columns, x, y);
  const before = terrain.cells[index];
  setCell(terrain, index, before & ~maskBit(x));
  return terrain.cells[index] !== before;
}

/** Clears a disc of terrain, and returns how many pixels that removed. Tiles are left as they are. */
export function carveCrater(world: World, centre: Vec2, radius: number): number {
  const centreX = toPixel(centre.x);
  const centreY = toPixel(centre.y);
  const reach = radius * TILE_PIXELS;
  let removed = 0;
  for (let y = Math.ceil(centreY - reach); y <= centreY + reach; y++) {
    const halfChord = Math.floor(Math.sqrt(Math.max(0, reach * reach - (y - centreY) * (y - centreY))));
    for (let x = centreX - halfChord; x <= centreX + halfChord; x++) {
      if (clearPixel(world, x, y)) removed++;
    }
  }
  return removed;
}

/** The pixels of an island so far, as x and y in turn. Every gnome that lands or meets a wall needs this. */
const island = new Int32Array(2 * SPECK_PIXELS);

function isInIsland(end: number, x: number, y: number): boolean {
  for (let at = 0; at < end; at += 2) if (island[at] === x && island[at + 1] === y) return true;
  return false;
}

/** Removes the solid pixels joined to this one, diagonals included. Returns false if they are more than a speck. */
function clearSpeckAt(world: World, startX: number, startY: number): boolean {
  if (world.layers.tiles && isSolidTile(tileAt(world, { x: startX >> 4, y: startY >> 4 }))) return false;
  island[0] = startX;
  island[1] = startY;
  let end = 2;
  for (let at = 0; at < end; at += 2) {
    for (let y = island[at + 1] + 1; y >= island[at + 1] - 1; y--) {
      for (let x = island[at] - 1; x <= island[at] + 1; x++) {
        if (isInIsland(end, x, y) || !isSolidPixel(world, x, y)) continue;
        if (end === island.length) return false;
        island[end++] = x;
        island[end++] = y;
      }
    }
  }
  for (let at = 0; at < end; at += 2) clearPixel(world, island[at], island[at + 1]);
  return true;
}

/** Removes the specks that reach into a box of pixels. It stops, and returns false, at anything larger. */
export function clearSpecks(world: World, left: number, top: number, right: number, bottom: number): boolean {
  for (let y = bottom; y >= top; y--) {
    if (arePixelsFree(world, left, y, right, y)) continue;
    for (let x = left; x <= right; x++) {
      if (isSolidPixel(world, x, y) && !clearSpeckAt(world, x, y)) return false;
    }
  }
  return true;
}
