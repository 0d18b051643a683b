// Which parts of a streamed world each player is sent.
import { positionOf } from '../../engine/math/fixed.ts';
import { distance, type Rect, type Vec2 } from '../../engine/math/vec2.ts';
import { all, find, findSeat } from '../../engine/world/entities.ts';
import { type AreaOfInterest, OVERVIEW_AREA } from '../../engine/world/rules.ts';
import type { World } from '../../engine/world/world.ts';
import { cellAt } from '../../physics/grid/tiles.ts';
import { PORTAL } from './land.ts';
import { isZoomedOut } from './overview.ts';
import { FIREFIGHTER, type Firefighter, nearestVillage, VILLAGE } from './state.ts';

/** The furthest that a picture may reach from the firefighter that it follows. */
export const VIEW_RADIUS_TILES = 20;
/** How far a firefighter runs while a chunk is on its way. */
const MARGIN_TILES = 4;
/** When a portal is this close, the tiles round its exit are sent, which is all that prediction needs. */
const EXIT_WITHIN_TILES = 9;
/** When the nearest portal is this close, the whole view from its exit is sent. */
const VIEW_WITHIN_TILES = 4.5;

function squareAround({ x, y }: Vec2, reach: number): Rect {
  return { x: Math.floor(x) - reach, y: Math.floor(y) - reach, width: 2 * reach + 1, height: 2 * reach + 1 };
}

const viewFrom = (place: Vec2): Rect => squareAround(place, VIEW_RADIUS_TILES + MARGIN_TILES);

/** A spectator follows the first firefighter. */
export function followedFirefighter(world: World, seat: number): Firefighter | undefined {
  return find(world, FIREFIGHTER, seat) ?? all(world, FIREFIGHTER)[0];
}

export function areasOfInterest(world: World, seat: number): AreaOfInterest[] {
  const firefighter = followedFirefighter(world, seat);
  if (firefighter && isZoomedOut(world, findSeat(world, firefighter.id))) return [OVERVIEW_AREA];
  if (!firefighter) return all(world, VILLAGE).slice(0, 1).map(viewFrom);
  const here = positionOf(firefighter);
  if (firefighter.wakesAt !== 0) return [viewFrom(here), viewFrom(nearestVillage(world, here))];
  const near = all(world, PORTAL)
    .map(({ id, to }) => ({ to, tiles: distance(cellAt(world, id), here) }))
    .filter(({ tiles }) => tiles < EXIT_WITHIN_TILES)
    .sort((a, b) => a.tiles - b.tiles);
  const exits = near.map(({ to }) => squareAround(cellAt(world, to), MARGIN_TILES));
  const beyond = near[0]?.tiles < VIEW_WITHIN_TILES ? [viewFrom(cellAt(world, near[0].to))] : [];
  return [viewFrom(here), ...exits, ...beyond];
}
