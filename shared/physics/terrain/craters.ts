import { equals, type Rect, type Vec2, vec } from '../../engine/math/vec2.ts';
import { setCell } from '../../engine/world/layer.ts';
import { TILE_PIXELS } from '../../engine/world/units.ts';
import { isKnown, layerOf, type World } from '../../engine/world/world.ts';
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
  const [centreX, centreY, reach] = [toPixel(centre.x), toPixel(centre.y), radius * TILE_PIXELS];
  let removed = 0;
  for (let y = Math.ceil(centreY - reach); y <= centreY + reach; y++) {
    const halfChord = Math.floor(Math.sqrt(Math.max(0, reach * reach - (y - centreY) * (y - centreY))));
    for (let x = centreX - halfChord; x <= centreX + halfChord; x++) {
      if (clearPixel(world, x, y)) removed++;
    }
  }
  return removed;
}

/** Returns the solid pixels joined to this one, diagonals included, or null if they are more than a speck. */
function speckAt(world: World, start: Vec2): Vec2[] | null {
  const island = [start];
  for (const { x, y } of island) {
    for (let around = 0; around < 9; around++) {
      const next = vec(x - 1 + (around % 3), y - 1 + Math.floor(around / 3));
      if (!isSolidPixel(world, next.x, next.y) || island.some((pixel) => equals(pixel, next))) continue;
      if (island.push(next) > SPECK_PIXELS) return null;
    }
  }
  return island;
}

/** Removes the specks that reach into an area of pixels. It stops, and returns false, at anything larger. */
export function clearSpecks(world: World, pixels: Rect): boolean {
  const right = pixels.x + pixels.width - 1;
  for (let y = pixels.y + pixels.height - 1; y >= pixels.y; y--) {
    if (arePixelsFree(world, pixels.x, y, right, y)) continue;
    for (let x = pixels.x; x <= right; x++) {
      if (!isSolidPixel(world, x, y)) continue;
      const speck = speckAt(world, vec(x, y));
      if (!speck) return false;
      for (const pixel of speck) clearPixel(world, pixel.x, pixel.y);
    }
  }
  return true;
}
