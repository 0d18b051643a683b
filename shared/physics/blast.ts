import { add, type Vec2 } from '../math/vec2.ts';
import { Tile } from '../world/tiles.ts';
import {
  type Board,
  below,
  DOWN,
  isTunnel,
  LEFT,
  look,
  put,
  RIGHT,
  State,
  setState,
  stateAt,
  UP,
} from './board.ts';
import { type Sweep, spend } from './sweep.ts';

export const LAST_BLAST_AGE = 6;

/** Lights a bomb's fuse, unless it is already burning. */
export function trigger(board: Board, bomb: Vec2): void {
  if (stateAt(board, bomb) !== State.Burning) setState(board, bomb, State.Triggered);
}

export function ignite(sweep: Sweep, bomb: Vec2): void {
  setState(sweep.board, bomb, State.Burning);
  if (look(sweep.board, below(bomb)) !== Tile.Bomb) spend(sweep, below(bomb));
}

function hit(sweep: Sweep, cell: Vec2): void {
  const tile = look(sweep.board, cell);
  if (tile === Tile.Bomb) {
    trigger(sweep.board, cell);
    spend(sweep, cell);
  } else if (tile !== Tile.Metal && !isTunnel(tile)) {
    put(sweep.board, cell, Tile.Blast);
  }
}

export function explode(sweep: Sweep, bomb: Vec2): void {
  put(sweep.board, bomb, Tile.Blast, 1);
  sweep.witness.exploded(sweep, bomb);
  for (const direction of [UP, LEFT, RIGHT, DOWN]) hit(sweep, add(bomb, direction));
}

export function blastTurn({ board }: Sweep, cell: Vec2): void {
  const age = stateAt(board, cell);
  if (age === LAST_BLAST_AGE) put(board, cell, Tile.Empty);
  else setState(board, cell, age + 1);
}
