// Places lanterns and obstacles between two camps on bare terrain. It uses no random numbers.
import type { Thing } from '../../engine/maps/map.ts';
import { lerp } from '../../engine/math/scalar.ts';
import { distance, type Vec2, vec } from '../../engine/math/vec2.ts';
import type { World } from '../../engine/world/world.ts';
import { findFreeSpot, isAreaFree } from '../../physics/terrain/collision.ts';

/** `x` is a fraction of the way from one camp to the other, and `y` of the open height above the ground. */
const SKY: readonly (Vec2 & { readonly kind: string })[] = [
  { kind: 'lantern', x: 0.5, y: 0.6 },
  { kind: 'lantern', x: 0.2, y: 0.8 },
  { kind: 'lantern', x: 0.8, y: 0.8 },
  { kind: 'horseshoe', x: 0.36, y: 0.45 },
  { kind: 'log', x: 0.64, y: 0.45 },
  { kind: 'star', x: 0.04, y: 0.75 },
  { kind: 'star', x: 0.96, y: 0.75 },
];
const SKY_TILES = 20;
const CLEARANCE_TILES = 2.25;

/** Returns the top and bottom of the nearest open stretch above a point. */
function airAbove(world: World, from: Vec2): [number, number] {
  const isFree = (y: number): boolean => isAreaFree(world, { x: from.x - 1, y: y - 1, width: 2, height: 2 });
  let bottom = from.y;
  while (!isFree(bottom)) bottom--;
  let top = bottom;
  const limit = Math.max(from.y - SKY_TILES - 4, Math.min(3, bottom - 8));
  while (top > limit && isFree(top - 1)) top--;
  return [top, bottom];
}

/** Returns lanterns and obstacles for the air between two camps. What finds no room is left out. */
export function placeSky(world: World, west: Vec2, east: Vec2): Thing[] {
  const things: Thing[] = [];
  for (const { kind, x: across, y: up } of SKY) {
    const x = lerp(west.x, east.x, across);
    const level = lerp(west.y, east.y, across);
    const [top, bottom] = airAbove(world, vec(x, level - 3));
    const spot = findFreeSpot(world, vec(x, lerp(bottom, top, up)), vec(CLEARANCE_TILES, CLEARANCE_TILES), 4);
    if (!spot || level - spot.y > 1.5 * SKY_TILES) continue;
    if ([west, east, ...things].every((other) => distance(other, spot) > 2 * CLEARANCE_TILES))
      things.push({ kind, ...spot });
  }
  return things;
}
