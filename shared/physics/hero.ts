import { add, type Vec2 } from '../math/vec2.ts';
import { Tile } from '../world/tiles.ts';
import { updateBalloon } from './balloon.ts';
import {
  above,
  type Board,
  below,
  cellsWith,
  getTile,
  heroAt,
  isEmpty,
  isFalling,
  isResting,
  isTunnel,
  putTile,
  setState,
  stateAt,
  TileState,
} from './board.ts';
import { FALLING_UPDATES } from './falling.ts';
import { markScanned, moveOnce, type RuleSet, type Scan, scanBoard, type TileUpdates } from './sweep.ts';
import { isOpenGround, passHero, tunnelExit, updateTunnel } from './tunnel.ts';

export const OPEN_DOOR_STAGE = 4;

export type HeroAction = 'dig' | 'collect' | 'push' | 'tunnel' | 'exit';
export type CaveEvent = 'land' | 'explode' | 'unlock';

/** The heroes of one cave, as a frame sees them. Each is known by a number from 0 to 15. */
export interface CaveFrame {
  /** The number of this frame, from 1. */
  readonly frame: number;
  /** The frame counts it down. */
  heartsLeft: number;
  /** A lone hero takes the door's place. In company a hero passes through, and the door stays for the rest. */
  readonly sharesDoor: boolean;
  directionOf(hero: number): Vec2 | undefined;
  onAction(action: HeroAction, hero: number, cell: Vec2): void;
  onEvent?(event: CaveEvent, cell: Vec2): void;
}

export const isPushable = (tile: Tile): boolean =>
  tile === Tile.Rock || tile === Tile.Bomb || tile === Tile.Balloon;

function canPush(board: Board, target: Vec2, direction: Vec2): boolean {
  const hasRoom = direction.y === 0 && isEmpty(board, add(target, direction));
  return hasRoom && isResting(board, target) && !isFalling(board, above(target));
}

function updateHero(caveFrame: CaveFrame, scan: Scan, cell: Vec2): void {
  const { board } = scan;
  const hero = heroAt(board, cell);
  const direction = caveFrame.directionOf(hero);
  if (!direction) return;
  const target = add(cell, direction);
  const tile = getTile(board, target);

  if (isOpenGround(tile)) {
    moveOnce(scan, cell, direction);
    if (tile === Tile.Grass) caveFrame.onAction('dig', hero, target);
  } else if (tile === Tile.Heart && isResting(board, target)) {
    moveOnce(scan, cell, direction);
    caveFrame.heartsLeft--;
    caveFrame.onAction('collect', hero, target);
  } else if (isPushable(tile) && caveFrame.frame % 2 === 0 && canPush(board, target, direction)) {
    setState(board, moveOnce(scan, target, direction), TileState.Resting);
    moveOnce(scan, cell, direction);
    caveFrame.onAction('push', hero, target);
  } else if (isTunnel(tile) && tunnelExit(board, target, direction)) {
    passHero(scan, cell, direction);
    caveFrame.onAction('tunnel', hero, target);
  } else if (tile === Tile.Door && stateAt(board, target) === OPEN_DOOR_STAGE) {
    if (caveFrame.sharesDoor) putTile(board, cell, Tile.Empty);
    else moveOnce(scan, cell, direction);
    caveFrame.onAction('exit', hero, target);
  }
}

function updateDoor(caveFrame: CaveFrame, { board }: Scan, cell: Vec2): void {
  const stage = stateAt(board, cell);
  if (caveFrame.heartsLeft > 0 || stage === OPEN_DOOR_STAGE) return;
  setState(board, cell, stage + 1);
  if (stage === 0) caveFrame.onEvent?.('unlock', cell);
}

function crush(scan: Scan, cell: Vec2): void {
  if (getTile(scan.board, cell) !== Tile.Hero) return;
  putTile(scan.board, cell, Tile.Blast);
  markScanned(scan, cell);
}

/** One frame of a cave: the falling laws, with balloons, tunnels, doors and heroes. */
export function playCaveFrame(board: Board, ruleSet: RuleSet, caveFrame: CaveFrame): void {
  const updates: TileUpdates = {
    ...FALLING_UPDATES,
    [Tile.Balloon]: updateBalloon,
    [Tile.TunnelLeft]: updateTunnel,
    [Tile.TunnelRight]: updateTunnel,
    [Tile.Door]: (scan, cell) => updateDoor(caveFrame, scan, cell),
    [Tile.Hero]: (scan, cell) => updateHero(caveFrame, scan, cell),
  };
  scanBoard(board, ruleSet, updates, {
    onLand(scan, cell) {
      crush(scan, below(cell));
      caveFrame.onEvent?.('land', cell);
    },
    onExplode: (_scan, cell) => caveFrame.onEvent?.('explode', cell),
  });
}

/** Where each living hero is, on the board or inside a tunnel. */
export function locateHeroes(board: Board): Map<number, Vec2> {
  const cells = cellsWith(board, Tile.Hero, Tile.TunnelLeft, Tile.TunnelRight);
  const holdsHero = (cell: Vec2): boolean => getTile(board, cell) === Tile.Hero || !isResting(board, cell);
  return new Map(cells.filter(holdsHero).map((cell) => [heroAt(board, cell), cell]));
}
