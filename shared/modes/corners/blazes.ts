// What fire does to the rest of the arena. All of it is predicted, from the blazes that fire.ts announces.
import { positionOf } from '../../math/fixed.ts';
import { distanceToSegment, type Segment } from '../../math/segment.ts';
import { add, type Vec2 } from '../../math/vec2.ts';
import { trigger } from '../../physics/blast.ts';
import { DOWN, LEFT, RIGHT, UP } from '../../physics/board.ts';
import { GNOME, GNOME_HALF_TILES } from '../../physics/gnome.ts';
import { all } from '../../world/entities.ts';
import { defineLaw } from '../../world/rules.ts';
import { centreOf, Tile, tileAt } from '../../world/tiles.ts';
import type { World } from '../../world/world.ts';
import { arenaBoard, cellAt, crumble, isWood } from './ground.ts';
import { bowlOver } from './knocks.ts';
import { BLAZE, isSafe, Knock, SITE, Site } from './state.ts';
import { SCORCH, TORCH_REACH_TILES } from './tuning.ts';

const LICK_TICKS = 6;
/** From the middle of a burning cell to the edge of what it scorches. */
const LICK_TILES = 0.65;

function hotCells(world: World): Vec2[] {
  return all(world, BLAZE)
    .filter(({ hotAt }) => world.tick >= hotAt)
    .map(({ id }) => cellAt(world, id))
    .filter((cell) => isWood(tileAt(world, cell)));
}

/** Whether a path goes through the flame of a torch or of burning wood. */
export function passesFlame(world: World, path: Segment): boolean {
  const isNear = (cell: Vec2): boolean => distanceToSegment(path, centreOf(cell)) <= TORCH_REACH_TILES;
  return (
    all(world, SITE).some((site) => site.role === Site.Torch && isNear(site)) || hotCells(world).some(isNear)
  );
}

function lick(world: World, cell: Vec2): void {
  for (const side of [UP, LEFT, RIGHT, DOWN]) {
    if (tileAt(world, add(cell, side)) === Tile.Bomb) trigger(arenaBoard(world), add(cell, side));
  }
  const flame = centreOf(cell);
  for (const gnome of all(world, GNOME)) {
    const { x, y } = positionOf(gnome);
    const gap = Math.max(
      Math.abs(x - flame.x) - GNOME_HALF_TILES.x,
      Math.abs(y - flame.y) - GNOME_HALF_TILES.y,
    );
    if (gap <= LICK_TILES && !isSafe(world, gnome.id)) bowlOver(world, gnome, SCORCH, 0, Knock.Flame);
  }
}

export const BLAZE_LAW = defineLaw('blazes', 'predicted', [], (world) => {
  for (const { id, spentAt } of all(world, BLAZE)) {
    if (spentAt === world.tick && isWood(tileAt(world, cellAt(world, id)))) crumble(world, cellAt(world, id));
  }
  if (world.tick % LICK_TICKS === 0) for (const cell of hotCells(world)) lick(world, cell);
});
