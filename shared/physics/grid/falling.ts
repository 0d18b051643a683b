// Rocks, hearts and bombs fall, and roll off whatever is round. Bombs explode.
import { add, type Vec2 } from '../../engine/math/vec2.ts';
import {
  above,
  type Board,
  below,
  canFall,
  DOWN,
  getTile,
  isEmpty,
  isFalling,
  isTunnel,
  LEFT,
  markScanned,
  moveOnce,
  moveTile,
  putTile,
  RIGHT,
  type Scan,
  setState,
  stateAt,
  TileState,
  type TileUpdates,
  UP,
} from './board.ts';
import { Tile } from './tiles.ts';

export const LAST_BLAST_AGE = 6;

/** The fuse is lit when the scan next reaches the bomb, unless it is burning already. */
export function triggerBomb(board: Board, bomb: Vec2): void {
  if (stateAt(board, bomb) !== TileState.Burning) setState(board, bomb, TileState.Triggered);
}

function lightFuse(scan: Scan, bomb: Vec2): void {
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

function explode(scan: Scan, bomb: Vec2): void {
  putTile(scan.board, bomb, Tile.Blast, 1);
  scan.listener.onExplode(scan, bomb);
  for (const direction of [UP, LEFT, RIGHT, DOWN]) blastCell(scan, add(bomb, direction));
}

function updateBlast({ board }: Scan, cell: Vec2): void {
  const age = stateAt(board, cell);
  if (age === LAST_BLAST_AGE) putTile(board, cell, Tile.Empty);
  else setState(board, cell, age + 1);
}

function isRound(board: Board, cell: Vec2): boolean {
  const tile = getTile(board, cell);
  if (tile === Tile.Bomb) return stateAt(board, cell) !== TileState.Burning;
  return canFall(tile) || tile === Tile.Brick || tile === Tile.Plasma || tile === Tile.Blast;
}

const isClear = (board: Board, beside: Vec2): boolean =>
  isEmpty(board, beside) && isEmpty(board, below(beside));

/** Returns the side to which a tile that rests on something round would roll now, if any. */
function rollSide(board: Board, cell: Vec2): Vec2 | undefined {
  const side = isClear(board, add(cell, LEFT)) ? LEFT : isClear(board, add(cell, RIGHT)) ? RIGHT : undefined;
  if (!side) return undefined;
  const overhead = above(add(cell, side));
  // Giving way to a releasing tunnel is a quirk of Heartlight.
  return isFalling(board, overhead) || stateAt(board, overhead) === TileState.Releasing ? undefined : side;
}

function drop(scan: Scan, cell: Vec2): void {
  setState(scan.board, cell, TileState.Falling);
  moveOnce(scan, cell, DOWN);
}

function roll(scan: Scan, cell: Vec2, hasTeetered: boolean): void {
  const { board, ruleSet } = scan;
  const side = rollSide(board, cell);
  if (!side) return;
  if (ruleSet.roll === 'at once') setState(board, moveOnce(scan, cell, side), TileState.Falling);
  else if (hasTeetered) setState(board, moveTile(board, cell, side), TileState.Falling);
  else setState(board, cell, TileState.Teetering);
}

function rest(scan: Scan, cell: Vec2, hasTeetered: boolean): void {
  const { board } = scan;
  const under = below(cell);
  const support = getTile(board, under);
  if (hasTeetered) setState(board, cell, TileState.Resting);
  if (support === Tile.Empty) {
    drop(scan, cell);
  } else if (support === Tile.Balloon) {
    if (!isEmpty(board, below(under)) || !canFall(getTile(board, above(cell)))) return;
    moveOnce(scan, under, DOWN);
    drop(scan, cell);
  } else if (isRound(board, under)) {
    roll(scan, cell, hasTeetered);
  }
}

function land(scan: Scan, cell: Vec2): void {
  const { board, ruleSet } = scan;
  const under = below(cell);
  const support = getTile(board, under);
  const isBomb = getTile(board, cell) === Tile.Bomb;
  const teeters = ruleSet.roll === 'teeter' && !isBomb && isRound(board, under) && rollSide(board, cell);
  setState(board, cell, teeters ? TileState.Teetering : TileState.Resting);
  if (support === Tile.Bomb) triggerBomb(board, under);
  if (isBomb && support !== Tile.Grass) lightFuse(scan, cell);
  scan.listener.onLand(scan, cell);
}

function updateFalling(scan: Scan, cell: Vec2): void {
  const state = stateAt(scan.board, cell);
  if (state === TileState.Triggered) lightFuse(scan, cell);
  else if (state === TileState.Burning) explode(scan, cell);
  else if (state !== TileState.Falling) rest(scan, cell, state === TileState.Teetering);
  else if (isEmpty(scan.board, below(cell))) drop(scan, cell);
  else land(scan, cell);
}

/** Pass these to `scanBoard` for falling, rolling and blasts without the rest of a cave. */
export const FALLING_UPDATES: TileUpdates = {
  [Tile.Rock]: updateFalling,
  [Tile.Heart]: updateFalling,
  [Tile.Bomb]: updateFalling,
  [Tile.Blast]: updateBlast,
};
