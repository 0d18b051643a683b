// In the campaign, moves can be taken back. The cave is kept before a move that starts a walk or disturbs something.
import { vec } from '../../engine/math/vec2.ts';
import { all, defineKind, field, only, remove, SEAT, spawn } from '../../engine/world/entities.ts';
import { Button } from '../../engine/world/input.ts';
import { defineLayer, setCell } from '../../engine/world/layer.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { layerOf, type World } from '../../engine/world/world.ts';
import { type Board, indexOf, LAW_BITS } from '../../physics/grid/board.ts';
import { locateHeroes } from '../../physics/grid/cave.ts';
import { ATTEMPT_NEEDS, enterAt } from './attempts.ts';
import { isStill, type Position, playStep, positionOf } from './position.ts';
import { CAVE, type Cave, caveBoard, HERO, type Hero, HeroStatus, MATCH, styleOf } from './state.ts';

export const UNDO_BUTTON = Button.Tertiary;
export const MAX_UNDOS = 16;
const TILE_BITS = 8;

/**
 * A ring of whole boards, each cell a tile and its mark. It is predicted, so that an undo is seen at once.
 * A campaign's world is two boards high, which gives it room for `MAX_UNDOS` of them.
 */
const PAST_BOARDS = defineLayer('pastBoards', 'predicted', { type: 'u16', valuesPerCell: MAX_UNDOS / 2 });

/** Ids count up, and pick the board in the ring. */
const UNDO_POINT = defineKind('undoPoint', {
  frame: field.predicted(),
  heartsLeft: field.predicted(),
  hearts: field.predicted(),
});

export const UNDO_NEEDS = [PAST_BOARDS, UNDO_POINT];

export const canUndo = (world: World): boolean =>
  all(world, UNDO_POINT).length > 0 && only(world, MATCH).endTick === 0;

/** Pairs each cell's index in the world with its index in an undo point's board. */
function indicesOf(board: Board, id: number): [now: number, past: number][] {
  const { y, width, height } = board.area;
  const [first, count] = [indexOf(board, vec(0, y)), width * height];
  return Array.from({ length: count }, (_, at) => [first + at, (id % MAX_UNDOS) * count + at]);
}

const packCell = ({ tiles, marks }: Board, index: number): number =>
  tiles.cells[index] | ((marks.cells[index] & LAW_BITS) << TILE_BITS);

/** A cave in motion may be lost already, so only a still one is kept. */
function isWorthKeeping(position: Position, { id, move }: Hero, moveBefore: number): boolean {
  return isStill(position) && (move !== moveBefore || !isStill(playStep(position, { hero: id, move })));
}

/** Call it before each frame, once the hero's move has been chosen. */
export function keepUndoPoint(world: World, cave: Cave, moveBefore: number): void {
  const hero = only(world, HERO);
  if (styleOf(world) !== 'campaign' || hero.status !== HeroStatus.Playing || hero.move === 0) return;
  const [board, past, points] = [caveBoard(world, cave), layerOf(world, PAST_BOARDS), all(world, UNDO_POINT)];
  const latest = points.at(-1);
  const isKept =
    latest && indicesOf(board, latest.id).every(([now, at]) => past.cells[at] === packCell(board, now));
  if (isKept || !isWorthKeeping(positionOf(world, cave), hero, moveBefore)) return;
  const { frame, heartsLeft } = cave;
  const { id } = spawn(world, UNDO_POINT, { frame, heartsLeft, hearts: hero.hearts });
  remove(world, UNDO_POINT, id - MAX_UNDOS);
  for (const [now, at] of indicesOf(board, id)) setCell(past, at, packCell(board, now));
}

/** The points outlast a restart, so a death can still be taken back once the cave has begun again. */
export const UNDO_LAW = defineLaw('undo', 'predicted', [...ATTEMPT_NEEDS, ...UNDO_NEEDS], (world) => {
  const point = all(world, UNDO_POINT).at(-1);
  if (!point || !canUndo(world) || !(all(world, SEAT)[0]?.pressed & UNDO_BUTTON)) return;
  const [cave, hero] = [only(world, CAVE), only(world, HERO)];
  const board = caveBoard(world, cave);
  const { cells } = layerOf(world, PAST_BOARDS);
  for (const [now, at] of indicesOf(board, point.id)) {
    setCell(board.tiles, now, cells[at] & ((1 << TILE_BITS) - 1));
    setCell(board.marks, now, cells[at] >> TILE_BITS);
  }
  const { frame, heartsLeft } = point;
  Object.assign(cave, { frame, frameTick: world.tick, heartsLeft, failedFrame: 0, aided: 1 });
  hero.hearts = point.hearts;
  for (const cell of locateHeroes(board).values()) enterAt(world, hero, cell);
  remove(world, UNDO_POINT, point.id);
});
