import { add, equals, type Vec2 } from '../math/vec2.ts';
import { Tile } from '../world/tiles.ts';
import {
  type Board,
  getTile,
  heroAt,
  LEFT,
  putTile,
  RIGHT,
  setMove,
  setState,
  stateAt,
  TileState,
} from './board.ts';
import { markScanned, type Scan } from './sweep.ts';

const tunnelDirection = (tunnel: Tile): Vec2 => (tunnel === Tile.TunnelLeft ? LEFT : RIGHT);

export const isOpenGround = (tile: Tile): boolean => tile === Tile.Empty || tile === Tile.Grass;

/** Where a hero who steps this way into the tunnel would come out, if it admits one. It holds one at a time. */
export function tunnelExit(board: Board, mouth: Vec2, direction: Vec2): Vec2 | undefined {
  const tunnel = getTile(board, mouth);
  if (!equals(tunnelDirection(tunnel), direction)) return undefined;
  let cell = mouth;
  for (; getTile(board, cell) === tunnel; cell = add(cell, direction)) {
    if (stateAt(board, cell) !== TileState.Resting) return undefined;
  }
  return isOpenGround(getTile(board, cell)) ? cell : undefined;
}

/** Hands the hero who is in `from`, or inside the tunnel there, to the next cell. */
export function passHero(scan: Scan, from: Vec2, direction: Vec2): void {
  const { board } = scan;
  const to = add(from, direction);
  const ahead = getTile(board, to);
  if (isOpenGround(ahead)) putTile(board, to, Tile.Hero, TileState.Resting, heroAt(board, from));
  else putTile(board, to, ahead, TileState.Carrying, heroAt(board, from));
  setMove(board, to, direction);
  markScanned(scan, to);
  const behind = getTile(board, from);
  putTile(board, from, behind === Tile.Hero ? Tile.Empty : behind);
}

export function updateTunnel(scan: Scan, cell: Vec2): void {
  const { board } = scan;
  const state = stateAt(board, cell);
  if (state === TileState.Resting) return;
  const tunnel = getTile(board, cell);
  const direction = tunnelDirection(tunnel);
  const ahead = getTile(board, add(cell, direction));
  // Another hero at the exit only holds this one up. Anything else there is fatal.
  if (ahead === Tile.Hero) return;
  if (state === TileState.Carrying && isOpenGround(ahead)) setState(board, cell, TileState.Releasing);
  else if (ahead === tunnel || isOpenGround(ahead)) passHero(scan, cell, direction);
  else putTile(board, cell, tunnel);
}
