import { add, type Vec2 } from '../math/vec2.ts';
import { Tile } from '../world/tiles.ts';
import { balloonTurn } from './balloon.ts';
import {
  above,
  type Board,
  below,
  cellsWith,
  heroAt,
  isEmpty,
  isFallingBlock,
  isResting,
  isTunnel,
  look,
  put,
  State,
  setState,
  stateAt,
} from './board.ts';
import { FALLING_TURNS } from './falling.ts';
import { move, type Policy, type Sweep, spend, sweepBoard, type Turns } from './sweep.ts';
import { isOpenGround, passHero, tunnelExit, tunnelTurn } from './tunnel.ts';

export const OPEN_DOOR_STAGE = 4;

export type Deed = 'dig' | 'collect' | 'push' | 'tunnel' | 'exit';
export type Happening = 'land' | 'explode' | 'unlock';

/** The heroes of one cave, as a frame sees them. Each is known by a number from 0 to 15. */
export interface Party {
  /** The number of this frame, from 1. */
  readonly frame: number;
  /** The frame counts it down. */
  heartsLeft: number;
  /** A lone hero takes the door's place. In company a hero passes through, and the door stays for the rest. */
  readonly sharesDoor: boolean;
  directionOf(hero: number): Vec2 | undefined;
  did(deed: Deed, hero: number, cell: Vec2): void;
  saw?(happening: Happening, cell: Vec2): void;
}

export const isPushable = (tile: Tile): boolean =>
  tile === Tile.Rock || tile === Tile.Bomb || tile === Tile.Balloon;

function canPush(board: Board, target: Vec2, direction: Vec2): boolean {
  const hasRoom = direction.y === 0 && isEmpty(board, add(target, direction));
  return hasRoom && isResting(board, target) && !isFallingBlock(board, above(target));
}

function heroTurn(party: Party, sweep: Sweep, cell: Vec2): void {
  const { board } = sweep;
  const hero = heroAt(board, cell);
  const direction = party.directionOf(hero);
  if (!direction) return;
  const target = add(cell, direction);
  const tile = look(board, target);

  if (isOpenGround(tile)) {
    move(sweep, cell, direction);
    if (tile === Tile.Grass) party.did('dig', hero, target);
  } else if (tile === Tile.Heart && isResting(board, target)) {
    move(sweep, cell, direction);
    party.heartsLeft--;
    party.did('collect', hero, target);
  } else if (isPushable(tile) && party.frame % 2 === 0 && canPush(board, target, direction)) {
    setState(board, move(sweep, target, direction), State.Resting);
    move(sweep, cell, direction);
    party.did('push', hero, target);
  } else if (isTunnel(tile) && tunnelExit(board, target, direction)) {
    passHero(sweep, cell, direction);
    party.did('tunnel', hero, target);
  } else if (tile === Tile.Door && stateAt(board, target) === OPEN_DOOR_STAGE) {
    if (party.sharesDoor) put(board, cell, Tile.Empty);
    else move(sweep, cell, direction);
    party.did('exit', hero, target);
  }
}

function doorTurn(party: Party, { board }: Sweep, cell: Vec2): void {
  const stage = stateAt(board, cell);
  if (party.heartsLeft > 0 || stage === OPEN_DOOR_STAGE) return;
  setState(board, cell, stage + 1);
  if (stage === 0) party.saw?.('unlock', cell);
}

function crush(sweep: Sweep, cell: Vec2): void {
  if (look(sweep.board, cell) !== Tile.Hero) return;
  put(sweep.board, cell, Tile.Blast);
  spend(sweep, cell);
}

/** One frame of a cave: the falling laws, with balloons, tunnels, doors and heroes. */
export function playCaveFrame(board: Board, policy: Policy, party: Party): void {
  const turns: Turns = {
    ...FALLING_TURNS,
    [Tile.Balloon]: balloonTurn,
    [Tile.TunnelLeft]: tunnelTurn,
    [Tile.TunnelRight]: tunnelTurn,
    [Tile.Door]: (sweep, cell) => doorTurn(party, sweep, cell),
    [Tile.Hero]: (sweep, cell) => heroTurn(party, sweep, cell),
  };
  sweepBoard(board, policy, turns, {
    landed(sweep, cell) {
      crush(sweep, below(cell));
      party.saw?.('land', cell);
    },
    exploded: (_sweep, cell) => party.saw?.('explode', cell),
  });
}

/** Where each living hero is, on the board or inside a tunnel. */
export function locateHeroes(board: Board): Map<number, Vec2> {
  const cells = cellsWith(board, Tile.Hero, Tile.TunnelLeft, Tile.TunnelRight);
  const holdsHero = (cell: Vec2): boolean => look(board, cell) === Tile.Hero || !isResting(board, cell);
  return new Map(cells.filter(holdsHero).map((cell) => [heroAt(board, cell), cell]));
}
