import { hashValues } from '../../math/hash.ts';
import type { Vec2 } from '../../math/vec2.ts';
import { type Board, cellsWith, LAW_BITS, MARKS, put } from '../../physics/board.ts';
import { locateHeroes, type Party, playCaveFrame } from '../../physics/hero.ts';
import type { Policy } from '../../physics/sweep.ts';
import type { Layer } from '../../world/layer.ts';
import { TILES, Tile } from '../../world/tiles.ts';
import type { World } from '../../world/world.ts';
import { type Cave, caveBoard, isShared, MOVES, planBoard, policyOf, styleOf } from './state.ts';

/** A cave cut loose from its world, in which bots and tools try moves out. */
export interface Position {
  readonly board: Board;
  readonly policy: Policy;
  readonly sharesDoor: boolean;
  readonly frame: number;
  readonly heartsLeft: number;
  /** Those still in the cave, in reading order. */
  readonly heroes: ReadonlyMap<number, Vec2>;
  /** Whether the latest frame killed a hero. */
  readonly isFatal: boolean;
}

/** Private layers keep no journal. */
const LOOSE_TILES = { ...TILES, visibility: 'private' } as const;
const LOOSE_MARKS = { ...MARKS, visibility: 'private' } as const;

/** A cave is as wide as its world, so its cells lie in one run. */
function copyBoard({ tiles, marks, area: { y, width, height } }: Board): Board {
  const copy = (layer: Layer, spec: Layer['spec']): Layer => ({
    spec,
    columns: width,
    rows: height,
    cells: layer.cells.slice(y * width, (y + height) * width),
    journal: layer.journal,
  });
  return {
    tiles: copy(tiles, LOOSE_TILES),
    marks: copy(marks, LOOSE_MARKS),
    area: { x: 0, y: 0, width, height },
  };
}

function positionOn(world: World, board: Board, frame: number, heartsLeft: number): Position {
  const sharesDoor = isShared(styleOf(world));
  return {
    board,
    policy: policyOf(world),
    sharesDoor,
    frame,
    heartsLeft,
    heroes: locateHeroes(board),
    isFatal: false,
  };
}

export function positionOf(world: World, cave: Cave): Position {
  return positionOn(world, copyBoard(caveBoard(world, cave)), cave.frame, cave.heartsLeft);
}

/** How this round's attempts begin, with heroes numbered by their starts. */
export function openingOf(world: World, heroes: number): Position {
  const board = copyBoard(planBoard(world));
  cellsWith(board, Tile.Hero).forEach((start, hero) => {
    if (hero < heroes) put(board, start, Tile.Hero, 0, hero);
    else put(board, start, Tile.Grass);
  });
  return positionOn(world, board, 0, cellsWith(board, Tile.Heart).length);
}

/** One frame in which one hero moves and any others stand still. */
export interface Step {
  readonly hero: number;
  readonly move: number;
}

export const WAIT: Step = { hero: 0, move: 0 };

export function after(position: Position, { hero, move }: Step): Position {
  const board = copyBoard(position.board);
  let exits = 0;
  const party: Party = {
    frame: position.frame + 1,
    heartsLeft: position.heartsLeft,
    sharesDoor: position.sharesDoor,
    directionOf: (id) => (id === hero ? MOVES[move].direction : undefined),
    did(deed) {
      if (deed === 'exit') exits++;
    },
  };
  playCaveFrame(board, position.policy, party);
  const heroes = exits > 0 && !position.sharesDoor ? new Map() : locateHeroes(board);
  const isFatal = heroes.size + exits < position.heroes.size;
  return { ...position, board, frame: party.frame, heartsLeft: party.heartsLeft, heroes, isFatal };
}

export const isWon = ({ heroes, isFatal }: Position): boolean => heroes.size === 0 && !isFatal;

export function isSame({ board: a }: Position, { board: b }: Position): boolean {
  return a.tiles.cells.every(
    (tile, index) =>
      tile === b.tiles.cells[index] && ((a.marks.cells[index] ^ b.marks.cells[index]) & LAW_BITS) === 0,
  );
}

/** Whether waiting changes nothing. */
export const isStill = (position: Position): boolean => isSame(position, after(position, WAIT));

/** Identifies this round's cave, whatever its map is called. */
export function planKey(world: World): number {
  const { tiles, area } = planBoard(world);
  const cells = tiles.cells.subarray(area.y * area.width, (area.y + area.height) * area.width);
  return hashValues(policyOf(world).order === 'rows' ? area.width : -area.width, cells);
}
