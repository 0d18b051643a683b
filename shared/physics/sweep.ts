import { contains, type Vec2, vec } from '../math/vec2.ts';
import { setCell } from '../world/layer.ts';
import { Tile } from '../world/tiles.ts';
import { type Board, indexOf, LAW_BITS, moveTile } from './board.ts';

/** All that the two rule sets differ in. */
export interface RuleSet {
  /** `rows` run left to right, from the top one down; `columns` run upward, from the left one on. */
  readonly order: 'rows' | 'columns';
  /** `teeter`: a block waits a frame before it rolls, and may then drop in the same frame. */
  readonly roll: 'at once' | 'teeter';
}

export const RULE_SETS = {
  classic: { order: 'rows', roll: 'at once' },
  columns: { order: 'columns', roll: 'teeter' },
} as const satisfies Record<string, RuleSet>;

/** How a caller learns of a frame, as it happens. It may change the board. */
export interface ScanListener {
  /** A falling block has stopped in this cell. */
  onLand(scan: Scan, cell: Vec2): void;
  /** The bomb in this cell is about to hit its neighbours, which are still whole. */
  onExplode(scan: Scan, cell: Vec2): void;
}

/** A frame in progress. */
export interface Scan {
  readonly board: Board;
  readonly ruleSet: RuleSet;
  readonly listener: ScanListener;
  /** The cells whose turn is cancelled, by index. */
  readonly scanned: Set<number>;
}

export type TileUpdate = (scan: Scan, cell: Vec2) => void;

/** A tile that is left out does nothing on its turn. */
export type TileUpdates = Readonly<Partial<Record<Tile, TileUpdate>>>;

export function markScanned({ board, scanned }: Scan, cell: Vec2): void {
  if (contains(board.area, cell)) scanned.add(indexOf(board, cell));
}

/** Shifts a thing and spends its new cell, so that it gets no second turn. */
export function moveOnce(scan: Scan, from: Vec2, direction: Vec2): Vec2 {
  const to = moveTile(scan.board, from, direction);
  markScanned(scan, to);
  return to;
}

function clearMoves({ marks, area }: Board): void {
  for (let y = area.y; y < area.y + area.height; y++) {
    const first = y * marks.columns + area.x;
    for (let index = first; index < first + area.width; index++) {
      if (marks.cells[index] > LAW_BITS) setCell(marks, index, marks.cells[index] & LAW_BITS);
    }
  }
}

/** One frame: each cell in order gives its thing a turn. Changes apply at once, so the order matters. */
export function scanBoard(
  board: Board,
  ruleSet: RuleSet,
  updates: TileUpdates,
  listener: ScanListener,
): void {
  const scan: Scan = { board, ruleSet, listener, scanned: new Set() };
  const { cells, columns } = board.tiles;
  const { x: left, y: top, width, height } = board.area;
  const visit = (x: number, y: number): void => {
    const index = y * columns + x;
    const tile = cells[index] as Tile;
    const update = tile !== Tile.Empty && updates[tile];
    if (update && !scan.scanned.has(index)) update(scan, vec(x, y));
  };

  clearMoves(board);
  if (ruleSet.order === 'rows') {
    for (let y = top; y < top + height; y++) for (let x = left; x < left + width; x++) visit(x, y);
  } else {
    for (let x = left; x < left + width; x++) for (let y = top + height - 1; y >= top; y--) visit(x, y);
  }
}
