import { contains, type Vec2, vec } from '../math/vec2.ts';
import { setCell } from '../world/layer.ts';
import { Tile } from '../world/tiles.ts';
import { type Board, indexOf, LAW_BITS, shift } from './board.ts';

/** All that the two rule sets differ in. */
export interface Policy {
  /** `rows` run left to right, from the top one down; `columns` run upward, from the left one on. */
  readonly order: 'rows' | 'columns';
  /** `teeter`: a block waits a frame before it rolls, and may then drop in the same frame. */
  readonly roll: 'at once' | 'teeter';
}

export const POLICIES = {
  classic: { order: 'rows', roll: 'at once' },
  columns: { order: 'columns', roll: 'teeter' },
} as const satisfies Record<string, Policy>;

/** How a caller learns of a frame, as it happens. It may change the board. */
export interface Witness {
  /** A falling block has stopped in this cell. */
  landed(sweep: Sweep, cell: Vec2): void;
  /** The bomb in this cell is about to hit its neighbours, which are still whole. */
  exploded(sweep: Sweep, cell: Vec2): void;
}

/** A frame in progress. */
export interface Sweep {
  readonly board: Board;
  readonly policy: Policy;
  readonly witness: Witness;
  /** The cells whose turn is cancelled, by index. */
  readonly spent: Set<number>;
}

export type Turn = (sweep: Sweep, cell: Vec2) => void;

/** A tile that is left out does nothing on its turn. */
export type Turns = Readonly<Partial<Record<Tile, Turn>>>;

export function spend({ board, spent }: Sweep, cell: Vec2): void {
  if (contains(board.area, cell)) spent.add(indexOf(board, cell));
}

/** Shifts a thing and spends its new cell, so that it gets no second turn. */
export function move(sweep: Sweep, from: Vec2, direction: Vec2): Vec2 {
  const to = shift(sweep.board, from, direction);
  spend(sweep, to);
  return to;
}

function forgetMoves({ marks, area }: Board): void {
  for (let y = area.y; y < area.y + area.height; y++) {
    const first = y * marks.columns + area.x;
    for (let index = first; index < first + area.width; index++) {
      if (marks.cells[index] > LAW_BITS) setCell(marks, index, marks.cells[index] & LAW_BITS);
    }
  }
}

/** One frame: each cell in order gives its thing a turn. Changes apply at once, so the order matters. */
export function sweepBoard(board: Board, policy: Policy, turns: Turns, witness: Witness): void {
  const sweep: Sweep = { board, policy, witness, spent: new Set() };
  const { cells, columns } = board.tiles;
  const { x: left, y: top, width, height } = board.area;
  const visit = (x: number, y: number): void => {
    const index = y * columns + x;
    const tile = cells[index] as Tile;
    const turn = tile !== Tile.Empty && turns[tile];
    if (turn && !sweep.spent.has(index)) turn(sweep, vec(x, y));
  };

  forgetMoves(board);
  if (policy.order === 'rows') {
    for (let y = top; y < top + height; y++) for (let x = left; x < left + width; x++) visit(x, y);
  } else {
    for (let x = left; x < left + width; x++) for (let y = top + height - 1; y >= top; y--) visit(x, y);
  }
}
