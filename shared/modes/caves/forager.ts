import { chance, type Random, shuffled } from '../../math/random.ts';
import { add, type Vec2 } from '../../math/vec2.ts';
import {
  above,
  type Board,
  indexOf,
  isBlock,
  isFallingBlock,
  isResting,
  isTunnel,
  look,
} from '../../physics/board.ts';
import { isOpenGround, tunnelExit } from '../../physics/tunnel.ts';
import { Tile } from '../../world/tiles.ts';
import type { Strength } from '../mode.ts';
import { after, type Position, WAIT } from './position.ts';
import { MOVES } from './state.ts';

const DAWDLE_CHANCE: Record<Strength, number> = { 1: 0.6, 2: 0.4, 3: 0.12 };
const FORESIGHT_FRAMES: Record<Strength, number> = { 1: 1, 2: 2, 3: 3 };
const AMBUSH_FRAMES = 4;
/** Each frame of foresight plays the whole cave several times, so in a larger one it looks one frame ahead. */
const FARSIGHTED_TILES = 448;
const STRIDES = [1, 2, 3, 4];

/** Where a move leads, if it is one that needs no pushing and walks under no falling block. */
function strideFrom(board: Board, cell: Vec2, move: number): Vec2 | undefined {
  const direction = MOVES[move].direction as Vec2;
  const target = add(cell, direction);
  const tile = look(board, target);
  if (isTunnel(tile)) return tunnelExit(board, target, direction);
  const isPassable =
    isOpenGround(tile) || tile === Tile.Door || (tile === Tile.Heart && isResting(board, target));
  const isUnderLoad = direction.y > 0 && isBlock(look(board, above(cell)));
  return isPassable && !isUnderLoad && !isFallingBlock(board, above(target)) ? target : undefined;
}

/** The first move of a shortest walk to a heart, or to the door once there are none. */
function towardPrize(
  { board, heartsLeft }: Position,
  from: Vec2,
  strides: readonly number[],
): number | undefined {
  const prize = heartsLeft > 0 ? Tile.Heart : Tile.Door;
  const reached = new Set([indexOf(board, from)]);
  const queue = [{ cell: from, first: 0 }];
  for (const { cell, first } of queue) {
    for (const move of strides) {
      const next = strideFrom(board, cell, move);
      if (!next || reached.has(indexOf(board, next))) continue;
      reached.add(indexOf(board, next));
      if (look(board, next) === prize) return first || move;
      if (look(board, next) !== Tile.Door) queue.push({ cell: next, first: first || move });
    }
  }
  return undefined;
}

function survives(position: Position, hero: number, move: number, frames: number): boolean {
  const next = after(position, { hero, move });
  if (!next.heroes.has(hero)) return !next.isFatal;
  return frames === 1 || MOVES.some((_, then) => survives(next, hero, then, frames - 1));
}

/** A move that would crush a rival who stands below and does not step aside. */
function ambush(position: Position, hero: number, from: Vec2): number | undefined {
  const isBelow = ({ x, y }: Vec2): boolean =>
    Math.abs(x - from.x) <= 2 && y > from.y && y <= from.y + AMBUSH_FRAMES;
  if (![...position.heroes.values()].some(isBelow)) return undefined;
  return STRIDES.find((move) => {
    let next = after(position, { hero, move });
    for (let frame = 0; frame < AMBUSH_FRAMES && !next.isFatal; frame++) next = after(next, WAIT);
    return next.isFatal && next.heroes.has(hero);
  });
}

/**
 * A hero's next move, with no plan. It looks a few frames ahead, and takes any others to stand still.
 * A rash hero drops rocks on them, and digs at random when no prize is in reach.
 */
export function forage(
  position: Position,
  hero: number,
  strength: Strength,
  isRash: boolean,
  random: Random,
): number {
  const from = position.heroes.get(hero);
  if (!from) return 0;
  const strides = shuffled(random, STRIDES);
  const { width, height } = position.board.area;
  const foresight = width * height > FARSIGHTED_TILES ? 1 : FORESIGHT_FRAMES[strength];
  const attack = isRash && foresight > 1 ? ambush(position, hero, from) : undefined;
  const wish = chance(random, DAWDLE_CHANCE[strength])
    ? 0
    : (attack ?? towardPrize(position, from, strides) ?? (isRash ? strides[0] : 0));
  return [wish, 0, ...strides].find((move) => survives(position, hero, move, foresight)) ?? 0;
}
