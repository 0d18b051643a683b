import { chance, type Random, shuffled } from '../../math/random.ts';
import { add, type Vec2 } from '../../math/vec2.ts';
import {
  above,
  type Board,
  canFall,
  getTile,
  indexOf,
  isFalling,
  isResting,
  isTunnel,
} from '../../physics/board.ts';
import { isOpenGround, tunnelExit } from '../../physics/tunnel.ts';
import { Tile } from '../../world/tiles.ts';
import type { Strength } from '../mode.ts';
import { type CavePosition, playStep, WAIT } from './position.ts';
import { MOVES } from './state.ts';

const IDLE_CHANCE: Record<Strength, number> = { 1: 0.6, 2: 0.4, 3: 0.12 };
const LOOKAHEAD_FRAMES: Record<Strength, number> = { 1: 1, 2: 2, 3: 3 };
const AMBUSH_FRAMES = 4;
/** Each frame of foresight plays the whole cave several times, so in a larger one it looks one frame ahead. */
const MAX_LOOKAHEAD_TILES = 448;
const WALKING_MOVES = [1, 2, 3, 4];

/** Where a move leads, if it is one that needs no pushing and walks under no falling block. */
function destinationOf(board: Board, cell: Vec2, move: number): Vec2 | undefined {
  const direction = MOVES[move].direction as Vec2;
  const target = add(cell, direction);
  const tile = getTile(board, target);
  if (isTunnel(tile)) return tunnelExit(board, target, direction);
  const isPassable =
    isOpenGround(tile) || tile === Tile.Door || (tile === Tile.Heart && isResting(board, target));
  const isUnderLoad = direction.y > 0 && canFall(getTile(board, above(cell)));
  return isPassable && !isUnderLoad && !isFalling(board, above(target)) ? target : undefined;
}

/** The first move of a shortest walk to a heart, or to the door once there are none. */
function towardGoal(
  { board, heartsLeft }: CavePosition,
  from: Vec2,
  moves: readonly number[],
): number | undefined {
  const goal = heartsLeft > 0 ? Tile.Heart : Tile.Door;
  const reached = new Set([indexOf(board, from)]);
  const queue = [{ cell: from, first: 0 }];
  for (const { cell, first } of queue) {
    for (const move of moves) {
      const next = destinationOf(board, cell, move);
      if (!next || reached.has(indexOf(board, next))) continue;
      reached.add(indexOf(board, next));
      if (getTile(board, next) === goal) return first || move;
      if (getTile(board, next) !== Tile.Door) queue.push({ cell: next, first: first || move });
    }
  }
  return undefined;
}

function survives(position: CavePosition, hero: number, move: number, frames: number): boolean {
  const next = playStep(position, { hero, move });
  if (!next.heroes.has(hero)) return !next.isFatal;
  return frames === 1 || MOVES.some((_, then) => survives(next, hero, then, frames - 1));
}

/** A move that would crush a rival who stands below and does not step aside. */
function ambush(position: CavePosition, hero: number, from: Vec2): number | undefined {
  const isBelow = ({ x, y }: Vec2): boolean =>
    Math.abs(x - from.x) <= 2 && y > from.y && y <= from.y + AMBUSH_FRAMES;
  if (![...position.heroes.values()].some(isBelow)) return undefined;
  return WALKING_MOVES.find((move) => {
    let next = playStep(position, { hero, move });
    for (let frame = 0; frame < AMBUSH_FRAMES && !next.isFatal; frame++) next = playStep(next, WAIT);
    return next.isFatal && next.heroes.has(hero);
  });
}

/**
 * A hero's next move, with no plan. It looks a few frames ahead, and takes any others to stand still.
 * A rash hero drops rocks on them, and digs at random when no prize is in reach.
 */
export function greedyMove(
  position: CavePosition,
  hero: number,
  strength: Strength,
  isAggressive: boolean,
  random: Random,
): number {
  const from = position.heroes.get(hero);
  if (!from) return 0;
  const moves = shuffled(random, WALKING_MOVES);
  const { width, height } = position.board.area;
  const lookahead = width * height > MAX_LOOKAHEAD_TILES ? 1 : LOOKAHEAD_FRAMES[strength];
  const attack = isAggressive && lookahead > 1 ? ambush(position, hero, from) : undefined;
  const wanted = chance(random, IDLE_CHANCE[strength])
    ? 0
    : (attack ?? towardGoal(position, from, moves) ?? (isAggressive ? moves[0] : 0));
  return [wanted, 0, ...moves].find((move) => survives(position, hero, move, lookahead)) ?? 0;
}
