// Finds where to hold the block, for bots and for assisted players. It tries each cell with the real ball physics.

import { positionOf } from '../../engine/math/fixed.ts';
import { distance, equals, normalize, scale, sub, type Vec2, vec } from '../../engine/math/vec2.ts';
import { teamOf } from '../../engine/mode/teams.ts';
import { all } from '../../engine/world/entities.ts';
import type { World } from '../../engine/world/world.ts';
import type { Gnome } from '../../physics/gnomes/gnome.ts';
import { BALL, type Ball, ballStateOf } from '../../physics/grid/ball.ts';
import type { BallState, BallStep, TileAt } from '../../physics/grid/ricochet.ts';
import { cellsInTheWay, forecastBall, scratchGrid, stepBall } from '../../physics/grid/ricochet.ts';
import { centreOf, Tile } from '../../physics/grid/tiles.ts';
import { isOpen } from './arena.ts';
import { courtOf } from './balls.ts';
import { CORNER, isLit, middleOf } from './state.ts';
import { BLOCK_REACH_TILES } from './tuning.ts';

const SCORING_VALUE = 100;
/** Touching its own team's ball must gain this much, since the block is gone for a while afterward. */
const TOUCH_COST = 3;

/** Rates a path for the ball's owner. Scoring soon is best, and next best is passing close to a lit corner. */
function pathValue(world: World, path: readonly BallStep[]): number {
  if (path[path.length - 1].collected) return SCORING_VALUE - path.length;
  let nearest = SCORING_VALUE / 2;
  for (const corner of all(world, CORNER)) {
    if (!isLit(corner)) continue;
    const middle = middleOf(corner);
    for (let step = 2; step < path.length; step += 2)
      nearest = Math.min(nearest, distance(path[step].cell, middle) + step / 4);
  }
  return -nearest;
}

/** Returns the ball's path if a block in this cell turns it at its next step, and otherwise nothing. */
export function pathAfterTouch(
  at: TileAt,
  ball: BallState,
  cell: Vec2,
  steps: number,
): BallStep[] | undefined {
  const turned = stepBall(
    scratchGrid((other) => (equals(other, cell) ? Tile.Metal : at(other))),
    ball,
  );
  if (!turned.touched.some((touched) => equals(touched, cell))) return undefined;
  return turned.collected ? [turned] : [turned, ...forecastBall(at, turned, steps)];
}

/** Returns the cell where the block does most good at the ball's next step, or nothing if none helps. */
export function bestTouch(world: World, gnome: Gnome, ball: Ball, lookaheadSteps: number): Vec2 | undefined {
  const isInReach = (cell: Vec2): boolean =>
    distance(centreOf(cell), positionOf(gnome)) <= BLOCK_REACH_TILES + 0.3;
  const cells = cellsInTheWay(ballStateOf(ball)).filter((cell) => isInReach(cell) && isOpen(world, cell));
  if (cells.length === 0) return undefined;

  const { at } = courtOf(world, []);
  const isOurs = teamOf(world, ball.owner) === teamOf(world, gnome.id);
  let best: Vec2 | undefined;
  let bestValue = isOurs
    ? pathValue(world, forecastBall(at, ballStateOf(ball), lookaheadSteps)) + TOUCH_COST
    : -Infinity;
  for (const cell of cells) {
    const path = pathAfterTouch(at, ballStateOf(ball), cell, lookaheadSteps);
    const value = path ? pathValue(world, path) : -Infinity;
    if (value > bestValue) [best, bestValue] = [cell, value];
  }
  return best;
}

export function nearestBall(world: World, gnome: Gnome): Ball {
  const gap = (ball: Ball): number => distance(ball, positionOf(gnome));
  return all(world, BALL).reduce((best, ball) => (gap(ball) < gap(best) ? ball : best));
}

/** Returns the offset that puts the block in this cell or, with no cell, beside the ball's path. */
export function blockOffsetFor(gnome: Gnome, ball: Ball, cell: Vec2 | undefined): Vec2 {
  if (cell) return sub(centreOf(cell), positionOf(gnome));
  const gap = sub(positionOf(gnome), centreOf(ball));
  const side = Math.sign(gap.y * ball.dx - gap.x * ball.dy) || 1;
  return scale(normalize(vec(-ball.dy, ball.dx)), side * BLOCK_REACH_TILES);
}
