import type { Vec2 } from '../math/vec2.ts';
import { Tile } from '../world/tiles.ts';
import { above, canFall, getTile, isEmpty, setState, stateAt, TileState, UP } from './board.ts';
import { moveOnce, type Scan } from './sweep.ts';

function rise(scan: Scan, cell: Vec2): void {
  setState(scan.board, moveOnce(scan, cell, UP), TileState.Rising);
}

/** It must come to rest before it lifts, so a loaded balloon climbs every second frame. */
export function updateBalloon(scan: Scan, cell: Vec2): void {
  const { board } = scan;
  const over = above(cell);
  const load = getTile(board, over);
  if (load === Tile.Empty) {
    rise(scan, cell);
  } else if (stateAt(board, cell) === TileState.Rising) {
    setState(board, cell, TileState.Resting);
  } else if ((canFall(load) || load === Tile.Hero) && isEmpty(board, above(over))) {
    moveOnce(scan, over, UP);
    rise(scan, cell);
  }
}
