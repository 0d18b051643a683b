import { add, type Vec2 } from '../math/vec2.ts';
import { Tile } from '../world/tiles.ts';
import { blastTurn, explode, ignite, trigger } from './blast.ts';
import {
  above,
  type Board,
  below,
  DOWN,
  isBlock,
  isEmpty,
  isFallingBlock,
  LEFT,
  look,
  RIGHT,
  State,
  setState,
  shift,
  stateAt,
} from './board.ts';
import { move, type Sweep, type Turns } from './sweep.ts';

function isRound(board: Board, cell: Vec2): boolean {
  const tile = look(board, cell);
  if (tile === Tile.Bomb) return stateAt(board, cell) !== State.Burning;
  return isBlock(tile) || tile === Tile.Brick || tile === Tile.Plasma || tile === Tile.Blast;
}

const isClear = (board: Board, beside: Vec2): boolean =>
  isEmpty(board, beside) && isEmpty(board, below(beside));

/** The side to which a block on something round would roll now, if any. */
function rollSide(board: Board, cell: Vec2): Vec2 | undefined {
  const side = isClear(board, add(cell, LEFT)) ? LEFT : isClear(board, add(cell, RIGHT)) ? RIGHT : undefined;
  if (!side) return undefined;
  const overhead = above(add(cell, side));
  // Giving way to a releasing tunnel is a quirk of the original.
  return isFallingBlock(board, overhead) || stateAt(board, overhead) === State.Releasing ? undefined : side;
}

function drop(sweep: Sweep, cell: Vec2): void {
  setState(sweep.board, cell, State.Falling);
  move(sweep, cell, DOWN);
}

function roll(sweep: Sweep, cell: Vec2, hasTeetered: boolean): void {
  const { board, policy } = sweep;
  const side = rollSide(board, cell);
  if (!side) return;
  if (policy.roll === 'at once') setState(board, move(sweep, cell, side), State.Falling);
  else if (hasTeetered) setState(board, shift(board, cell, side), State.Falling);
  else setState(board, cell, State.Teetering);
}

function rest(sweep: Sweep, cell: Vec2, hasTeetered: boolean): void {
  const { board } = sweep;
  const under = below(cell);
  const support = look(board, under);
  if (hasTeetered) setState(board, cell, State.Resting);
  if (support === Tile.Empty) {
    drop(sweep, cell);
  } else if (support === Tile.Balloon) {
    if (!isEmpty(board, below(under)) || !isBlock(look(board, above(cell)))) return;
    move(sweep, under, DOWN);
    drop(sweep, cell);
  } else if (isRound(board, under)) {
    roll(sweep, cell, hasTeetered);
  }
}

function land(sweep: Sweep, cell: Vec2): void {
  const { board, policy } = sweep;
  const under = below(cell);
  const support = look(board, under);
  const isBomb = look(board, cell) === Tile.Bomb;
  const teeters = policy.roll === 'teeter' && !isBomb && isRound(board, under) && rollSide(board, cell);
  setState(board, cell, teeters ? State.Teetering : State.Resting);
  if (support === Tile.Bomb) trigger(board, under);
  if (isBomb && support !== Tile.Grass) ignite(sweep, cell);
  sweep.witness.landed(sweep, cell);
}

function blockTurn(sweep: Sweep, cell: Vec2): void {
  const state = stateAt(sweep.board, cell);
  if (state === State.Triggered) ignite(sweep, cell);
  else if (state === State.Burning) explode(sweep, cell);
  else if (state !== State.Falling) rest(sweep, cell, state === State.Teetering);
  else if (isEmpty(sweep.board, below(cell))) drop(sweep, cell);
  else land(sweep, cell);
}

/** Falling, rolling and blasts, with no hero in them. Pass these to `sweepBoard`. */
export const FALLING_TURNS: Turns = {
  [Tile.Rock]: blockTurn,
  [Tile.Heart]: blockTurn,
  [Tile.Bomb]: blockTurn,
  [Tile.Blast]: blastTurn,
};
