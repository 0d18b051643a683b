import { add, equals, type Vec2 } from '../math/vec2.ts';
import { Tile } from '../world/tiles.ts';
import { type Board, heroAt, LEFT, look, put, RIGHT, State, setMove, setState, stateAt } from './board.ts';
import { type Sweep, spend } from './sweep.ts';

const directionOf = (tunnel: Tile): Vec2 => (tunnel === Tile.TunnelLeft ? LEFT : RIGHT);

export const isOpenGround = (tile: Tile): boolean => tile === Tile.Empty || tile === Tile.Grass;

/** Where a hero who steps this way into the tunnel would come out, if it admits one. It holds one at a time. */
export function tunnelExit(board: Board, mouth: Vec2, direction: Vec2): Vec2 | undefined {
  const tunnel = look(board, mouth);
  if (!equals(directionOf(tunnel), direction)) return undefined;
  let cell = mouth;
  for (; look(board, cell) === tunnel; cell = add(cell, direction)) {
    if (stateAt(board, cell) !== State.Resting) return undefined;
  }
  return isOpenGround(look(board, cell)) ? cell : undefined;
}

/** Hands the hero who is in `from`, or inside the tunnel there, to the next cell. */
export function passHero(sweep: Sweep, from: Vec2, direction: Vec2): void {
  const { board } = sweep;
  const to = add(from, direction);
  const ahead = look(board, to);
  if (isOpenGround(ahead)) put(board, to, Tile.Hero, State.Resting, heroAt(board, from));
  else put(board, to, ahead, State.Carrying, heroAt(board, from));
  setMove(board, to, direction);
  spend(sweep, to);
  const behind = look(board, from);
  put(board, from, behind === Tile.Hero ? Tile.Empty : behind);
}

export function tunnelTurn(sweep: Sweep, cell: Vec2): void {
  const { board } = sweep;
  const state = stateAt(board, cell);
  if (state === State.Resting) return;
  const tunnel = look(board, cell);
  const direction = directionOf(tunnel);
  const ahead = look(board, add(cell, direction));
  // Another hero at the exit only holds this one up. Anything else there is fatal.
  if (ahead === Tile.Hero) return;
  if (state === State.Carrying && isOpenGround(ahead)) setState(board, cell, State.Releasing);
  else if (ahead === tunnel || isOpenGround(ahead)) passHero(sweep, cell, direction);
  else put(board, cell, tunnel);
}
