import type { Vec2 } from '../../engine/math/vec2.ts';
import type { Layer } from '../../engine/world/layer.ts';
import type { World } from '../../engine/world/world.ts';
import { type Board, cellsWith, LAW_BITS, MARKS, putTile, type RuleSet } from '../../physics/grid/board.ts';
import { type CaveFrame, locateHeroes, playCaveFrame } from '../../physics/grid/cave.ts';
import { TILES, Tile } from '../../physics/grid/tiles.ts';
import { type Cave, caveBoard, isShared, MOVES, ruleSetOf, styleOf, templateBoard } from './state.ts';

/** A copy of a cave, apart from its world, in which bots and the solver try moves. */
export interface Position {
  readonly board: Board;
  readonly ruleSet: RuleSet;
  readonly sharesDoor: boolean;
  readonly frame: number;
  readonly heartsLeft: number;
  /** The heroes that are still in the cave, in reading order. */
  readonly heroes: ReadonlyMap<number, Vec2>;
  /** Whether the latest frame killed a hero. */
  readonly isFatal: boolean;
}

/** Private layers keep no journal. */
const SCRATCH_TILES = { ...TILES, visibility: 'private' } as const;
const SCRATCH_MARKS = { ...MARKS, visibility: 'private' } as const;

/** A cave is as wide as its world, so its cells lie in one run. */
function copyBoard({ tiles, marks, area: { y, width, height } }: Board): Board {
  const copy = (layer: Layer, spec: Layer['spec']): Layer => ({
    spec,
    columns: width,
    rows: height,
    cells: layer.cells.slice(y * width, (y + height) * width),
    journal: layer.journal,
    isJournaled: null,
    occupancy: null,
  });
  const area = { x: 0, y: 0, width, height };
  return { tiles: copy(tiles, SCRATCH_TILES), marks: copy(marks, SCRATCH_MARKS), area };
}

function positionOn(world: World, board: Board, frame: number, heartsLeft: number): Position {
  const rules = { ruleSet: ruleSetOf(world), sharesDoor: isShared(styleOf(world)) };
  return { board, ...rules, frame, heartsLeft, heroes: locateHeroes(board), isFatal: false };
}

export function positionOf(world: World, cave: Cave): Position {
  return positionOn(world, copyBoard(caveBoard(world, cave)), cave.frame, cave.heartsLeft);
}

/** Returns how this round's attempts begin, with heroes numbered by their starts. */
export function startPositionOf(world: World, heroes: number): Position {
  const board = copyBoard(templateBoard(world));
  cellsWith(board, Tile.Hero).forEach((start, hero) => {
    if (hero < heroes) putTile(board, start, Tile.Hero, 0, hero);
    else putTile(board, start, Tile.Grass);
  });
  return positionOn(world, board, 0, cellsWith(board, Tile.Heart).length);
}

/** One frame in which one hero moves and any others stand still. */
export interface Step {
  readonly hero: number;
  readonly move: number;
}

export const WAIT: Step = { hero: 0, move: 0 };

export function playStep(position: Position, { hero, move }: Step): Position {
  const board = copyBoard(position.board);
  let exits = 0;
  const caveFrame: CaveFrame = {
    frame: position.frame + 1,
    heartsLeft: position.heartsLeft,
    sharesDoor: position.sharesDoor,
    directionOf: (id) => (id === hero ? MOVES[move].direction : undefined),
    onAction(action) {
      if (action === 'exit') exits++;
    },
  };
  playCaveFrame(board, position.ruleSet, caveFrame);
  const heroes = exits > 0 && !position.sharesDoor ? new Map() : locateHeroes(board);
  const isFatal = heroes.size + exits < position.heroes.size;
  return { ...position, board, frame: caveFrame.frame, heartsLeft: caveFrame.heartsLeft, heroes, isFatal };
}

export const isWon = ({ heroes, isFatal }: Position): boolean => heroes.size === 0 && !isFatal;

export function isSame({ board: a }: Position, { board: b }: Position): boolean {
  return a.tiles.cells.every(
    (tile, index) =>
      tile === b.tiles.cells[index] && ((a.marks.cells[index] ^ b.marks.cells[index]) & LAW_BITS) === 0,
  );
}

/** A position is still if waiting changes nothing. */
export const isStill = (position: Position): boolean => isSame(position, playStep(position, WAIT));
