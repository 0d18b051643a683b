// What a Heartlight cave has besides falling tiles: balloons, tunnels, doors and heroes.
import { add, equals, type Vec2 } from '../../engine/math/vec2.ts';
import {
  above,
  type Board,
  below,
  canFall,
  cellsWith,
  getTile,
  heroAt,
  isEmpty,
  isFalling,
  isResting,
  isTunnel,
  LEFT,
  markScanned,
  moveOnce,
  putTile,
  RIGHT,
  type RuleSet,
  type Scan,
  scanBoard,
  setMove,
  setState,
  stateAt,
  TileState,
  type TileUpdates,
  UP,
} from './board.ts';
import { FALLING_UPDATES } from './falling.ts';
import { Tile } from './tiles.ts';

function rise(scan: Scan, cell: Vec2): void {
  setState(scan.board, moveOnce(scan, cell, UP), TileState.Rising);
}

/** A balloon must come to rest before it lifts, so a loaded balloon climbs every second frame. */
function updateBalloon(scan: Scan, cell: Vec2): void {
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

const tunnelDirection = (tunnel: Tile): Vec2 => (tunnel === Tile.TunnelLeft ? LEFT : RIGHT);

export const isOpenGround = (tile: Tile): boolean => tile === Tile.Empty || tile === Tile.Grass;

/** Returns where a hero would come out, or undefined if they cannot enter. A tunnel holds one hero at a time. */
export function tunnelExit(board: Board, mouth: Vec2, direction: Vec2): Vec2 | undefined {
  const tunnel = getTile(board, mouth);
  if (!equals(tunnelDirection(tunnel), direction)) return undefined;
  let cell = mouth;
  for (; getTile(board, cell) === tunnel; cell = add(cell, direction)) {
    if (stateAt(board, cell) !== TileState.Resting) return undefined;
  }
  return isOpenGround(getTile(board, cell)) ? cell : undefined;
}

/** Moves the hero who is at `from`, or inside the tunnel there, to the next cell. */
function passHero(scan: Scan, from: Vec2, direction: Vec2): void {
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

function updateTunnel(scan: Scan, cell: Vec2): void {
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

export const OPEN_DOOR_STAGE = 4;

/** The inputs and outputs of one frame. A hero is known by a number from 0 to 15. */
export interface CaveFrame {
  /** The number of this frame, from 1. */
  readonly frame: number;
  /** Playing the frame lowers it for each heart that is collected. */
  heartsLeft: number;
  /** A lone hero takes the door's place. In company a hero passes through, and the door stays for the rest. */
  readonly sharesDoor: boolean;
  directionOf(hero: number): Vec2 | undefined;
  onAction(action: 'dig' | 'collect' | 'push' | 'tunnel' | 'exit', hero: number, cell: Vec2): void;
  /** A falling tile has crushed the hero in this cell. */
  onCrush?(hero: number, cell: Vec2): void;
  onEvent?(event: 'land' | 'explode' | 'unlock', cell: Vec2): void;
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

function crush(caveFrame: CaveFrame, scan: Scan, cell: Vec2): void {
  if (getTile(scan.board, cell) !== Tile.Hero) return;
  caveFrame.onCrush?.(heroAt(scan.board, cell), cell);
  putTile(scan.board, cell, Tile.Blast);
  markScanned(scan, cell);
}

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
      crush(caveFrame, scan, below(cell));
      caveFrame.onEvent?.('land', cell);
    },
    onExplode: (_scan, cell) => caveFrame.onEvent?.('explode', cell),
  });
}

/** Returns where each living hero is, on the board or inside a tunnel. */
export function locateHeroes(board: Board): Map<number, Vec2> {
  const cells = cellsWith(board, Tile.Hero, Tile.TunnelLeft, Tile.TunnelRight);
  const holdsHero = (cell: Vec2): boolean => getTile(board, cell) === Tile.Hero || !isResting(board, cell);
  return new Map(cells.filter(holdsHero).map((cell) => [heroAt(board, cell), cell]));
}
