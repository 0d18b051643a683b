// Players' blocks: where they start, and how the keys or the pointer move them.
import { createRandom, shuffled } from '../../engine/math/random.ts';
import { clamp, TAU } from '../../engine/math/scalar.ts';
import type { Vec2 } from '../../engine/math/vec2.ts';
import { add, cellsApart, distance, dot, equals, fromAngle, sub, vec, ZERO } from '../../engine/math/vec2.ts';
import { all, find, SEAT, type Seat, spawn } from '../../engine/world/entities.ts';
import { Button, directionOf } from '../../engine/world/input.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { defineScratch, type World } from '../../engine/world/world.ts';
import { BALL, isBallAt } from '../../physics/grid/ball.ts';
import { cellsOf, indexAt, TILES, Tile } from '../../physics/grid/tiles.ts';
import { BLOCK, BLOCK_STEP_TICKS, blockGridOf, type RicochetBlock } from './state.ts';

/** A tapped key moves one cell. A held one repeats after a pause, a little slower than the pointer. */
const KEY_REPEAT_DELAY_TICKS = 8;
const KEY_REPEAT_TICKS = 3;
const DIRECTIONS = Button.Left | Button.Right | Button.Up | Button.Down;
const START_PLACES = [0, 1, 2, 3, 4, 5, 6, 7];
/** This bounds the search for a route, and is enough to get round any likely heap. */
const MAX_SEARCHED_CELLS = 120;
const MOVES = [vec(1, 0), vec(-1, 0), vec(0, 1), vec(0, -1), vec(1, 1), vec(-1, -1), vec(1, -1), vec(-1, 1)];

const seenCellsOf = defineScratch(({ width, height }) => new Uint8Array(width * height));

type IsFree = (cell: Vec2) => boolean;

/** A diagonal move needs one of its two sides open. */
function canMove(isFree: IsFree, from: Vec2, move: Vec2): boolean {
  const to = add(from, move);
  return (
    isFree(to) && (move.x === 0 || move.y === 0 || isFree(vec(to.x, from.y)) || isFree(vec(from.x, to.y)))
  );
}

function moveToward(from: Vec2, goal: Vec2): Vec2 {
  const steps = cellsApart(from, goal);
  const along = (gap: number): number => (2 * Math.abs(gap) >= steps ? Math.sign(gap) : 0);
  return vec(along(goal.x - from.x), along(goal.y - from.y));
}

function isLineFree(isFree: IsFree, from: Vec2, goal: Vec2): boolean {
  for (let cell = from; !equals(cell, goal); ) {
    const move = moveToward(cell, goal);
    if (!canMove(isFree, cell, move)) return false;
    cell = add(cell, move);
  }
  return true;
}

/**
 * Returns the first move toward the goal, or toward the nearest cell to it that can be reached, or ZERO to stay.
 * A block finds its own way round obstacles, so that its player can think about the ball.
 */
function firstMove(world: World, isFree: IsFree, from: Vec2, goal: Vec2): Vec2 {
  if (equals(from, goal)) return ZERO;
  if (isLineFree(isFree, from, goal)) return moveToward(from, goal);
  const isGoalFree = isFree(goal);
  const hasArrived = (cell: Vec2): boolean => cellsApart(cell, goal) <= (isGoalFree ? 0 : 1);
  const gap = (cell: Vec2): number => dot(sub(cell, goal), sub(cell, goal));

  const seen = seenCellsOf(world).fill(0);
  seen[indexAt(world, from)] = 1;
  const queue = [{ cell: from, first: ZERO }];
  let best = queue[0];
  for (let i = 0; i < queue.length && i < MAX_SEARCHED_CELLS && !hasArrived(best.cell); i++) {
    for (const move of MOVES) {
      const cell = add(queue[i].cell, move);
      // An index off the map may name another cell, but such a cell is skipped either way.
      if (seen[indexAt(world, cell)] !== 0 || !canMove(isFree, queue[i].cell, move)) continue;
      const reached = { cell, first: i === 0 ? move : queue[i].first };
      seen[indexAt(world, cell)] = 1;
      queue.push(reached);
      if (gap(cell) < gap(best.cell)) best = reached;
    }
  }
  return best.first;
}

export const everyCell = ({ width, height }: World): Vec2[] => cellsOf({ x: 0, y: 0, width, height });

export function nearestFreeCell(world: World, isFree: IsFree, to: Vec2): Vec2 {
  const free = everyCell(world).filter(isFree);
  return free.reduce((best, cell) => (distance(cell, to) < distance(best, to) ? cell : best));
}

function freeCellsOf(world: World): IsFree {
  const grid = blockGridOf(world);
  const balls = all(world, BALL);
  return (cell) => grid.at(cell) === Tile.Empty && !isBallAt(balls, cell);
}

/** Starts lie on a ring round the middle, and are dealt by the seed. */
export function placeBlock(world: World, seat: number, dazeTicks = 0): void {
  const place = shuffled(createRandom(world.setup.seed), START_PLACES)[seat % START_PLACES.length];
  const outward = fromAngle((place * TAU) / START_PLACES.length);
  const along = (side: number, offset: number): number => (side - 1) * (0.5 + offset * 0.3);
  const wanted = vec(along(world.width, outward.x), along(world.height, outward.y));
  const { x, y } = nearestFreeCell(world, freeCellsOf(world), wanted);
  const movedAt = world.tick + dazeTicks - BLOCK_STEP_TICKS;
  spawn(world, BLOCK, { id: seat, x, y, placedAt: world.tick, movedAt });
}

function keyedMove(world: World, block: RicochetBlock, seat: Seat, isFree: IsFree): Vec2 {
  const repeats =
    world.tick - block.tappedAt >= KEY_REPEAT_DELAY_TICKS && world.tick - block.movedAt >= KEY_REPEAT_TICKS;
  const wanted = directionOf(block.tapped || (repeats ? seat.buttons : 0));
  block.tapped = 0;
  // A blocked diagonal slides along whichever side is open.
  return [wanted, vec(wanted.x, 0), vec(0, wanted.y)].find((move) => canMove(isFree, block, move)) ?? ZERO;
}

function steer(world: World, block: RicochetBlock, seat: Seat, isFree: IsFree): void {
  block.tapped |= seat.pressed & DIRECTIONS;
  // Adding a second key to one that is held must not bring the pause back.
  if (seat.pressed & DIRECTIONS && !(seat.buttons & ~seat.pressed & DIRECTIONS)) block.tappedAt = world.tick;
  if (world.tick - block.movedAt < BLOCK_STEP_TICKS) return;

  const aim = vec(clamp(seat.aimX, 0, world.width - 1), clamp(seat.aimY, 0, world.height - 1));
  let move = ZERO;
  if (block.tapped || seat.buttons & DIRECTIONS) move = keyedMove(world, block, seat, isFree);
  else if (seat.buttons & Button.Point) move = firstMove(world, isFree, block, aim);
  if (equals(move, ZERO)) return;
  block.x += move.x;
  block.y += move.y;
  block.dx = move.x;
  block.dy = move.y;
  block.movedAt = world.tick;
}

/** The order is random in each tick, so that no seat is favoured when two blocks want one cell. */
export const BLOCKS_LAW = defineLaw('blocks', 'predicted', [TILES, BALL, BLOCK], (world, random) => {
  const isFree = freeCellsOf(world);
  for (const block of shuffled(random, all(world, BLOCK))) {
    const seat = find(world, SEAT, block.id);
    if (seat) steer(world, block, seat, isFree);
  }
});
