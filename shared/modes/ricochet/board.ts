// Laying out a board, and what changes it besides the ball: corners and blasts.
import { pick, type Random, randomUnit } from '../../engine/math/random.ts';
import { cellsApart, distance, type Vec2, vec } from '../../engine/math/vec2.ts';
import { all, only } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import type { World } from '../../engine/world/world.ts';
import { BALL, type Ball, isBallAt, markBallFree, serveBall } from '../../physics/grid/ball.ts';
import { cellsOf, centreOf, setTile, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { placeBlock } from './blocks.ts';
import {
  BALL_STEP_TICKS,
  BLAST,
  BLAST_DAZE_TICKS,
  BLAST_RADIUS_CELLS,
  BLOCK,
  blockGridOf,
  CORNER,
  CORNER_SIDE_CELLS,
  cornerArea,
  type RicochetCorner,
  ROUND,
  SERVE_WAIT_TICKS,
} from './state.ts';

const CLEARING_CELLS = 2;

export function cornerOrigins({ width, height }: { width: number; height: number }): Vec2[] {
  const far = vec(width - CORNER_SIDE_CELLS, height - CORNER_SIDE_CELLS);
  return [vec(0, 0), vec(far.x, 0), vec(0, far.y), far];
}

export function cornerCentre({ x, y }: RicochetCorner): Vec2 {
  return vec(x + CORNER_SIDE_CELLS / 2, y + CORNER_SIDE_CELLS / 2);
}

const everyCell = ({ width, height }: World): Vec2[] => cellsOf({ x: 0, y: 0, width, height });
const isBreakable = (tile: Tile): boolean => tile === Tile.Crate || tile === Tile.Stone;

/** Replaces all crates and stones, and keeps a clearing at the serve and at each corner. */
export function scatter(world: World, random: Random, fractions: { crates: number; stones: number }): void {
  const { serveX, serveY } = only(world, ROUND);
  const clearings = [centreOf(vec(serveX, serveY)), ...all(world, CORNER).map(cornerCentre)];
  const grid = blockGridOf(world);
  for (const cell of everyCell(world)) {
    const roll = randomUnit(random);
    if (grid.at(cell) === Tile.Metal) continue;
    const isClear = clearings.some((middle) => cellsApart(middle, centreOf(cell)) <= CLEARING_CELLS);
    const scattered =
      roll < fractions.stones
        ? Tile.Stone
        : roll < fractions.stones + fractions.crates
          ? Tile.Crate
          : Tile.Empty;
    setTile(world, cell, isClear ? Tile.Empty : scattered);
  }
}

export function serve(world: World, random: Random): void {
  const { serveX, serveY } = only(world, ROUND);
  const grid = blockGridOf(world);
  const spot = vec(serveX, serveY);
  const free = everyCell(world).filter((cell) => grid.at(cell) === Tile.Empty);
  serveBall(world, {
    id: 0,
    cell: free.reduce((best, cell) => (distance(cell, spot) < distance(best, spot) ? cell : best)),
    heading: vec(pick(random, [-1, 1]), pick(random, [-1, 1])),
    stepTicks: BALL_STEP_TICKS[world.setup.options.speed],
    waitTicks: SERVE_WAIT_TICKS,
  });
}

/** A cell under a block or the ball lights up once they have left it, so camping there keeps nothing dark. */
export function paintCorner(world: World, corner: RicochetCorner): void {
  const grid = blockGridOf(world);
  for (const cell of cellsOf(cornerArea(corner))) {
    const isCovered = grid.at(cell) === Tile.Metal || isBallAt(all(world, BALL), cell);
    if (!isCovered) setTile(world, cell, corner.isLit ? Tile.Target : Tile.Empty);
  }
}

/** Clears crates and stones within a radius. */
export function clearAround(world: World, middle: Vec2, radius: number): void {
  for (const cell of everyCell(world)) {
    if (distance(centreOf(cell), middle) <= radius && isBreakable(tileAt(world, cell)))
      setTile(world, cell, Tile.Empty);
  }
}

/** Players' blocks can be the trap too, so those in range are thrown back to their starts. */
export function blastFree(world: World, ball: Ball): void {
  clearAround(world, centreOf(ball), BLAST_RADIUS_CELLS);
  for (const block of all(world, BLOCK).slice()) {
    if (distance(block, ball) <= BLAST_RADIUS_CELLS) placeBlock(world, block.id, BLAST_DAZE_TICKS);
  }
  markBallFree(world, ball);
  only(world, ROUND).blastedAt = world.tick;
  emit(world, BLAST, centreOf(ball));
}
