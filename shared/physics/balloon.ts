import type { Vec2 } from '../math/vec2.ts';
import { Tile } from '../world/tiles.ts';
import { above, isBlock, isEmpty, look, State, setState, stateAt, UP } from './board.ts';
import { move, type Sweep } from './sweep.ts';

function rise(sweep: Sweep, cell: Vec2): void {
  setState(sweep.board, move(sweep, cell, UP), State.Rising);
}

/** It must come to rest before it lifts, so a loaded balloon climbs every second frame. */
export function balloonTurn(sweep: Sweep, cell: Vec2): void {
  const { board } = sweep;
  const over = above(cell);
  const load = look(board, over);
  if (load === Tile.Empty) {
    rise(sweep, cell);
  } else if (stateAt(board, cell) === State.Rising) {
    setState(board, cell, State.Resting);
  } else if ((isBlock(load) || load === Tile.Hero) && isEmpty(board, above(over))) {
    move(sweep, over, UP);
    rise(sweep, cell);
  }
}
