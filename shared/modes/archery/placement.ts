import type { Thing } from '../../engine/maps/map.ts';
import { lerp } from '../../engine/math/scalar.ts';
import { distance, type Vec2, vec } from '../../engine/math/vec2.ts';
import type { World } from '../../engine/world/world.ts';
import { GNOME_HALF_TILES } from '../../physics/gnomes/gnome.ts';
import { landingBelow } from '../../physics/gnomes/ground-contact.ts';
import { findFreeSpot, isAreaFree, isSolidAt } from '../../physics/terrain/collision.ts';

// Places starts, lanterns and obstacles on bare terrain, so that any picture is a map. It uses no random numbers.

/** The camps are well within a bow's range of each other, and on one screen. */
const CAMPS_APART_TILES = 46;
const START_OFFSETS_TILES = [0, -3, 3, -6];
/** A high shot needs this much sky, and ground this thick is more than a cloud or a leaf. */
const GOOD_HEADROOM_TILES = 16;
const GOOD_DEPTH_TILES = 4;
/** A cost is the distance from the ideal place, in tiles, that would be as bad. */
const ON_TOP_EDGE_COST = 60;
const SLOPE_COST = 4;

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

interface StandingSpot extends Vec2 {
  /** How poor a place it is to shoot from. */
  readonly cost: number;
}

/** Returns where a gnome stands on a tile that has air above it and something solid in it. */
function standOn(world: World, column: number, row: number): StandingSpot | null {
  const spot = landingBelow(world, vec(column + 0.5, row - GNOME_HALF_TILES.y), 2);
  if (!spot) return null;
  const isLevel = isSolidAt(world, vec(spot.x, spot.y + GNOME_HALF_TILES.y + 0.2));
  return { ...spot, cost: (isLevel ? 0 : SLOPE_COST) + (row === 0 ? ON_TOP_EDGE_COST : 0) };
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

function cheapest(spots: readonly StandingSpot[], extra: (spot: StandingSpot) => number): StandingSpot {
  return spots.reduce((best, spot) => (spot.cost + extra(spot) < best.cost + extra(best) ? spot : best));
}

/** Returns four starts for each tribe, the Sun's first, or none if there is nowhere to stand. */
export function placeStarts(world: World): Thing[] {
  const spots = Array.from({ length: world.width }, (_, column) => standingSpotsIn(world, column)).flat();
  if (spots.length === 0) return [];
  const [left, right] = [spots[0].x, spots[spots.length - 1].x];
  const [middle, half] = [(left + right) / 2, Math.min(CAMPS_APART_TILES, 0.72 * (right - left)) / 2];
  const west = cheapest(spots, ({ x }) => Math.abs(x - (middle - half)));
  const east = cheapest(spots, ({ x, y }) => Math.abs(x - (west.x + 2 * half)) + Math.abs(y - west.y) / 3);
  const camp = (kind: string, centre: Vec2, facing: number): Thing[] =>
    START_OFFSETS_TILES.map((offset) => {
      const ideal = vec(centre.x + facing * offset, centre.y);
      const { x, y } = cheapest(spots, (spot) => 3 * distance(spot, ideal));
      return { kind, x, y };
    });
  return [...camp('sun-start', west, 1), ...camp('moon-start', east, -1)];
}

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
