// Finds every place on a terrain where a gnome can stand, and rates it as a place to shoot from.
import { type Vec2, vec } from '../../engine/math/vec2.ts';
import type { World } from '../../engine/world/world.ts';
import { GNOME_HALF_TILES } from '../../physics/gnomes/gnome.ts';
import { landingBelow } from '../../physics/gnomes/ground-contact.ts';
import { isAreaFree, isSolidAt, sweepPoint } from '../../physics/terrain/collision.ts';

/** A high shot needs this much sky, and ground this thick is more than a cloud or a leaf. */
const GOOD_HEADROOM_TILES = 16;
const GOOD_DEPTH_TILES = 4;
/** A cost is the distance from the ideal place, in tiles, that would be as bad. */
const ON_TOP_EDGE_COST = 60;
const SLOPE_COST = 4;
/** A hit throws a gnome about this far and this high. */
const KNOCK_TILES = vec(2.5, 1);
const KNOCKS = 4;

export interface StandingSpot extends Vec2 {
  /** How poor a place it is to shoot from. */
  readonly cost: number;
  readonly isOnTopEdge: boolean;
}

/** Returns where a gnome stands on a tile that has air above it and something solid in it. */
function standOn(world: World, column: number, row: number): StandingSpot | null {
  const spot = landingBelow(world, vec(column + 0.5, row - GNOME_HALF_TILES.y), 2);
  if (!spot) return null;
  const isLevel = isSolidAt(world, vec(spot.x, spot.y + GNOME_HALF_TILES.y + 0.2));
  const isOnTopEdge = row === 0;
  return { ...spot, isOnTopEdge, cost: (isLevel ? 0 : SLOPE_COST) + (isOnTopEdge ? ON_TOP_EDGE_COST : 0) };
}

function standingSpotsIn(world: World, column: number): StandingSpot[] {
  const isFree = (y: number): boolean => isAreaFree(world, { x: column, y, width: 1, height: 1 });
  const spots: StandingSpot[] = [];
  for (let row = 0, headroom = GOOD_HEADROOM_TILES; row < world.height; row++) {
    const isGround = !isFree(row);
    const spot = isGround && headroom > 0 && standOn(world, column, row);
    if (spot) {
      let depth = 1;
      while (depth < GOOD_DEPTH_TILES && (row + depth >= world.height || !isFree(row + depth))) depth++;
      const cramped = Math.max(0, GOOD_HEADROOM_TILES - headroom) / 2 + 3 * (GOOD_DEPTH_TILES - depth);
      spots.push({ ...spot, cost: spot.cost + cramped });
    }
    headroom = isGround ? 0 : headroom + 1;
  }
  return spots;
}

/** Returns them from left to right. */
export const standingSpots = (world: World): StandingSpot[] =>
  Array.from({ length: world.width }, (_, column) => standingSpotsIn(world, column)).flat();

export function cheapest(
  spots: readonly StandingSpot[],
  extra: (spot: StandingSpot) => number,
): StandingSpot {
  return spots.reduce((best, spot) => (spot.cost + extra(spot) < best.cost + extra(best) ? spot : best));
}

/** Returns where a gnome ends up after a few knocks to one side, or `from` if it falls off the map and respawns. */
export function knockedTo(world: World, from: Vec2, side: number): Vec2 {
  let at = from;
  for (let knock = 0; knock < KNOCKS; knock++) {
    const apex = vec(at.x + side * KNOCK_TILES.x, at.y - KNOCK_TILES.y);
    if (sweepPoint(world, vec(at.x, apex.y), apex)) break;
    const landing = landingBelow(world, apex);
    if (!landing) return from;
    at = landing;
  }
  return at;
}
