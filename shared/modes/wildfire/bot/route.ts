import { add, distance, equals, type Vec2, vec } from '../../../math/vec2.ts';
import { isBurning } from '../../../physics/field.ts';
import { isSolidTile, Tile, tileAt } from '../../../world/tiles.ts';
import type { World } from '../../../world/world.ts';
import { hasCreature } from '../herd.ts';
import { SIDES } from '../land.ts';

/** The search stays within this many tiles, which bounds it to 729 cells. */
const SEARCH_TILES = 13;
const SEARCH_SIDE = 2 * SEARCH_TILES + 1;

function isOpen(world: World, cell: Vec2, goal: Vec2, throughFire: boolean): boolean {
  const tile = tileAt(world, cell);
  if (tile === Tile.Portal) return equals(cell, goal);
  return !isSolidTile(tile) && !hasCreature(world, cell) && (throughFire || !isBurning(world, cell));
}

/** The cells to walk through, last first, to get within `slack` of the goal or as near as the search reaches. */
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
      if (Math.max(Math.abs(cell.x - from.x), Math.abs(cell.y - from.y)) > SEARCH_TILES) continue;
      if (seen[searchIndex(cell)]) continue;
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
