import { type Vec2, vec } from '../math/vec2.ts';
import { TILE_PIXELS } from '../world/units.ts';
import type { World } from '../world/world.ts';
import { isAreaFree } from './collision.ts';

/** Whether a box that reaches `half` each way touches nothing solid, and is on the map or in the sky above it. */
export function isSpotFree(world: World, { x, y }: Vec2, half: Vec2): boolean {
  if (x < half.x || x > world.width - half.x || y > world.height - half.y) return false;
  return isAreaFree(world, { x: x - half.x, y: y - half.y, width: 2 * half.x, height: 2 * half.y });
}

/**
 * The centre of a free box close to `near`, or null if there is none within `reach` tiles.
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
