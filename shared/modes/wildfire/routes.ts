// Finding the way: round obstacles nearby, and through the portals to a far place.
import { add, cellsApart, distance, equals, type Vec2, vec } from '../../engine/math/vec2.ts';
import { all } from '../../engine/world/entities.ts';
import type { World } from '../../engine/world/world.ts';
import { isBurning } from '../../physics/fire/state.ts';
import { cellAt, isSolidTile, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { cellsAround, minBy, PORTAL, SIDES } from './land.ts';
import { hasCreature, isUnderground, type Village } from './state.ts';
import { isWaterSource } from './tools.ts';

/** The search stays within this many tiles, which bounds it to 729 cells. */
const SEARCH_TILES = 13;
const SEARCH_SIDE = 2 * SEARCH_TILES + 1;

function isOpen(world: World, cell: Vec2, goal: Vec2, throughFire: boolean): boolean {
  const tile = tileAt(world, cell);
  if (tile === Tile.Portal) return equals(cell, goal);
  return !isSolidTile(tile) && !hasCreature(world, cell) && (throughFire || !isBurning(world, cell));
}

/** Returns the cells to walk through, last first, to get within `slack` of the goal or as near as the search reaches. */
export function findRoute(world: World, from: Vec2, goal: Vec2, slack: number, throughFire: boolean): Vec2[] {
  const searchIndex = ({ x, y }: Vec2): number =>
    (y - from.y + SEARCH_TILES) * SEARCH_SIDE + x - from.x + SEARCH_TILES;
  const seen = new Uint8Array(SEARCH_SIDE * SEARCH_SIDE);
  const queue = [{ cell: from, parent: -1 }];
  let best = 0;
  seen[searchIndex(from)] = 1;
  for (let head = 0; head < queue.length && distance(queue[best].cell, goal) > slack; head++) {
    if (distance(queue[head].cell, goal) < distance(queue[best].cell, goal)) best = head;
    for (const side of SIDES) {
      const cell = add(queue[head].cell, side);
      if (cellsApart(cell, from) > SEARCH_TILES || seen[searchIndex(cell)]) continue;
      seen[searchIndex(cell)] = 1;
      if (isOpen(world, cell, goal, throughFire)) queue.push({ cell, parent: head });
    }
  }
  const route: Vec2[] = [];
  for (let at = best; at > 0; at = queue[at].parent) route.push(queue[at].cell);
  return cutCorners(world, route, from, goal);
}

/** Drops each turning cell that a diagonal step can safely skip. */
function cutCorners(world: World, route: Vec2[], from: Vec2, goal: Vec2): Vec2[] {
  let previous = from;
  for (let i = route.length - 1; i > 0; i--) {
    const [turn, next] = [route[i], route[i - 1]];
    const across = vec(previous.x + next.x - turn.x, previous.y + next.y - turn.y);
    if (next.x !== previous.x && next.y !== previous.y && isOpen(world, across, goal, false)) {
      route.splice(i--, 1);
      previous = next;
    } else previous = turn;
  }
  return route;
}

/** Within this distance a place is reached on foot. */
const WALKING_TILES = 66;
/** A portal is worth the walk to it if it saves this much. */
const PORTAL_SAVING_TILES = 25;

/** Returns the portal that starts the shortest way to a far place, if any beats walking. */
function portalToward(world: World, from: Vec2, goal: Vec2): Vec2 | undefined {
  const portal = minBy(all(world, PORTAL), ({ id, to }) => {
    const [entry, exit] = [cellAt(world, id), cellAt(world, to)];
    const [walk, rest] = [distance(from, entry), distance(exit, goal)];
    if (isUnderground(world, from)) return walk;
    if (walk > WALKING_TILES || isUnderground(world, entry) || isUnderground(world, exit)) return Infinity;
    return rest + PORTAL_SAVING_TILES < distance(entry, goal) ? 3 * walk + rest : Infinity;
  });
  return portal && cellAt(world, portal.id);
}

export const isFar = (world: World, from: Vec2, goal: Vec2): boolean =>
  distance(from, goal) > WALKING_TILES || isUnderground(world, from);

/** Returns the cell to head for: the portal that leads toward a far goal, or else the goal. */
export const waypointTo = (world: World, from: Vec2, goal: Vec2): Vec2 =>
  (isFar(world, from, goal) && portalToward(world, from, goal)) || goal;

const WATER_SEARCH_TILES = 8;

export function nearestWater(world: World, here: Vec2, village: Village): Vec2 | undefined {
  const sources = [here, village].flatMap((around) =>
    cellsAround(around, WATER_SEARCH_TILES).filter((cell) => isWaterSource(world, cell)),
  );
  return minBy(sources, (cell) => distance(cell, here));
}
