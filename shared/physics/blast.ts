import { add, type Vec2 } from '../math/vec2.ts';
import { Tile } from '../world/tiles.ts';
import {
  type Board,
  below,
  DOWN,
  getTile,
  isTunnel,
  LEFT,
  putTile,
  RIGHT,
  setState,
  stateAt,
  TileState,
  UP,
} from './board.ts';
import { markScanned, type Scan } from './sweep.ts';

export const LAST_BLAST_AGE = 6;

/** Lights a bomb's fuse, unless it is already burning. */
export function triggerBomb(board: Board, bomb: Vec2): void {
  if (stateAt(board, bomb) !== TileState.Burning) setState(board, bomb, TileState.Triggered);
}

export function lightFuse(scan: Scan, bomb: Vec2): void {
  setState(scan.board, bomb, TileState.Burning);
  if (getTile(scan.board, below(bomb)) !== Tile.Bomb) markScanned(scan, below(bomb));
}

function blastCell(scan: Scan, cell: Vec2): void {
  const tile = getTile(scan.board, cell);
  if (tile === Tile.Bomb) {
    triggerBomb(scan.board, cell);
    markScanned(scan, cell);
  } else if (tile !== Tile.Metal && !isTunnel(tile)) {
    putTile(scan.board, cell, Tile.Blast);
  }
}

export function explode(scan: Scan, bomb: Vec2): void {
  putTile(scan.board, bomb, Tile.Blast, 1);
  scan.listener.onExplode(scan, bomb);
  for (const direction of [UP, LEFT, RIGHT, DOWN]) blastCell(scan, add(bomb, direction));
}

export function updateBlast({ board }: Scan, cell: Vec2): void {
  const age = stateAt(board, cell);
  if (age === LAST_BLAST_AGE) putTile(board, cell, Tile.Empty);
  else setState(board, cell, age + 1);
}
