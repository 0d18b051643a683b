import type { Vec2 } from '../math/vec2.ts';
import { setCell } from '../world/layer.ts';
import { maskBit, maskIndex, TERRAIN } from '../world/terrain.ts';
import { TILE_PIXELS } from '../world/units.ts';
import { isKnown, layerOf, type World } from '../world/world.ts';
import { toPixel } from './collision.ts';

/** Clears a disc of terrain, and returns how many pixels that removed. Tiles are left as they are. */
export function carveCrater(world: World, centre: Vec2, radius: number): number {
  const terrain = layerOf(world, TERRAIN);
  if (!terrain) return 0;
  const [centreX, centreY, reach] = [toPixel(centre.x), toPixel(centre.y), radius * TILE_PIXELS];
  let removed = 0;
  for (let y = Math.ceil(centreY - reach); y <= centreY + reach; y++) {
    const halfChord = Math.floor(Math.sqrt(Math.max(0, reach * reach - (y - centreY) * (y - centreY))));
    for (let x = centreX - halfChord; x <= centreX + halfChord; x++) {
      const index = maskIndex(terrain.columns, x, y);
      if (!isKnown(world, x >> 4, y >> 4) || !(terrain.cells[index] & maskBit(x))) continue;
      setCell(terrain, index, terrain.cells[index] & ~maskBit(x));
      removed++;
    }
  }
  return removed;
}
