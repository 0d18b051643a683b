// What fire does to the rest of the arena. All of it is predicted, from the blazes that fire.ts announces.
import { positionOf } from '../../math/fixed.ts';
import { distanceToSegment, type LineSegment } from '../../math/segment.ts';
import { add, type Vec2 } from '../../math/vec2.ts';
import { triggerBomb } from '../../physics/blast.ts';
import { DOWN, LEFT, RIGHT, UP } from '../../physics/board.ts';
import { GNOME, GNOME_HALF_TILES } from '../../physics/gnome.ts';
import { all } from '../../world/entities.ts';
import { defineLaw } from '../../world/rules.ts';
import { centreOf, Tile, tileAt } from '../../world/tiles.ts';
import type { World } from '../../world/world.ts';
import { arenaBoard, cellAt, crumble, isWood } from './ground.ts';
import { knockBack } from './knocks.ts';
import { BLAZE, isSafe, KnockbackCause, SITE, SiteRole } from './state.ts';
import { FLAME_KNOCKBACK, TORCH_REACH_TILES } from './tuning.ts';

const BURN_CHECK_TICKS = 6;
/** From the middle of a burning cell to the edge of what it scorches. */
const BURN_REACH_TILES = 0.65;

function hotCells(world: World): Vec2[] {
  return all(world, BLAZE)
    .filter(({ hotAt }) => world.tick >= hotAt)
    .map(({ id }) => cellAt(world, id))
    .filter((cell) => isWood(tileAt(world, cell)));
}

/** Whether a path goes through the flame of a torch or of burning wood. */
export function passesFlame(world: World, path: LineSegment): boolean {
  const isNear = (cell: Vec2): boolean => distanceToSegment(path, centreOf(cell)) <= TORCH_REACH_TILES;
  return (
    all(world, SITE).some((site) => site.role === SiteRole.Torch && isNear(site)) ||
    hotCells(world).some(isNear)
  );
}

function burnAround(world: World, cell: Vec2): void {
  for (const side of [UP, LEFT, RIGHT, DOWN]) {
    if (tileAt(world, add(cell, side)) === Tile.Bomb) triggerBomb(arenaBoard(world), add(cell, side));
  }
  const flame = centreOf(cell);
  for (const gnome of all(world, GNOME)) {
    const { x, y } = positionOf(gnome);
    const gap = Math.max(
      Math.abs(x - flame.x) - GNOME_HALF_TILES.x,
      Math.abs(y - flame.y) - GNOME_HALF_TILES.y,
    );
    if (gap <= BURN_REACH_TILES && !isSafe(world, gnome.id))
      knockBack(world, gnome, FLAME_KNOCKBACK, 0, KnockbackCause.Flame);
  }
}

export const BLAZE_LAW = defineLaw('blazes', 'predicted', [], (world) => {
  for (const { id, spentAt } of all(world, BLAZE)) {
    if (spentAt === world.tick && isWood(tileAt(world, cellAt(world, id)))) crumble(world, cellAt(world, id));
  }
  if (world.tick % BURN_CHECK_TICKS === 0) for (const cell of hotCells(world)) burnAround(world, cell);
});
