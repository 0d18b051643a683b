// A board is a rectangle of tiles that is updated a frame at a time by one scan, as a cave is in Boulder Dash.
import { clamp } from '../../engine/math/scalar.ts';
import { add, contains, type Rect, type Vec2, vec } from '../../engine/math/vec2.ts';
import { cellIndex, defineLayer, type Layer, setCell } from '../../engine/world/layer.ts';
import { layerOf, type World } from '../../engine/world/world.ts';
import { TILES, Tile } from './tiles.ts';

/** A cell's mark holds its tile's state, the hero that it is or contains, and its move in the latest frame. */
export const MARKS = defineLayer('marks', 'predicted', { type: 'u16' });

const STATE_BITS = 0b111;
const HERO_SHIFT = 3;
const MOVE_SHIFT = 7;
/** The bits of a mark that affect the next frame. The move is there so that tiles can be drawn gliding. */
export const LAW_BITS = (1 << MOVE_SHIFT) - 1;

/** A door's state is its stage instead, and a blast's is its age. */
export const TileState = {
  Resting: 0,
  Falling: 1,
  Teetering: 2,
  Triggered: 3,
  Burning: 4,
  Rising: 5,
  Carrying: 6,
  Releasing: 7,
} as const;

export const LEFT = vec(-1, 0);
export const RIGHT = vec(1, 0);
export const UP = vec(0, -1);
export const DOWN = vec(0, 1);

export const above = (cell: Vec2): Vec2 => add(cell, UP);
export const below = (cell: Vec2): Vec2 => add(cell, DOWN);

/** Everything outside the area counts as metal. */
export interface Board {
  readonly tiles: Layer;
  readonly marks: Layer;
  readonly area: Rect;
  /**
   * Makes a cell count as another tile. An arena can treat its stone as brick (round, and destroyed by
   * blasts), and a cell of terrain as grass (flat and soft) or metal.
   */
  readonly treatAs?: (cell: Vec2, tile: Tile) => Tile;
}

export function boardOf(world: World, area: Rect): Board {
  return { tiles: layerOf(world, TILES), marks: layerOf(world, MARKS), area };
}

export const indexOf = (board: Board, { x, y }: Vec2): number => cellIndex(board.tiles, x, y);

export function getTile(board: Board, cell: Vec2): Tile {
  if (!contains(board.area, cell)) return Tile.Metal;
  const tile = board.tiles.cells[indexOf(board, cell)] as Tile;
  return board.treatAs ? board.treatAs(cell, tile) : tile;
}

export const isEmpty = (board: Board, cell: Vec2): boolean => getTile(board, cell) === Tile.Empty;

/** Engines store a Rect's numbers as doubles, and a loop over every cell should count in integers. */
function edgesOf({ x, y, width, height }: Rect): Record<'left' | 'top' | 'right' | 'bottom', number> {
  return { left: x | 0, top: y | 0, right: (x + width) | 0, bottom: (y + height) | 0 };
}

/** Returns the cells that hold one of these tiles, in reading order. */
export function cellsWith(board: Board, ...wanted: Tile[]): Vec2[] {
  const { cells, columns } = board.tiles;
  const { left, top, right, bottom } = edgesOf(board.area);
  // Tiles that are 32 apart share a bit, so the bits only rule cells out.
  const wantedBits = wanted.reduce<number>((bits, tile) => bits | (1 << tile), 0);
  const found: Vec2[] = [];
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const tile = cells[y * columns + x] as Tile;
      if (wantedBits & (1 << tile) && wanted.includes(tile)) found.push(vec(x, y));
    }
  }
  return found;
}

const markAt = (board: Board, cell: Vec2): number =>
  contains(board.area, cell) ? board.marks.cells[indexOf(board, cell)] : 0;

export const stateAt = (board: Board, cell: Vec2): number => markAt(board, cell) & STATE_BITS;
export const heroAt = (board: Board, cell: Vec2): number => (markAt(board, cell) & LAW_BITS) >> HERO_SHIFT;

const unpackAxis = (bits: number): number => (bits << 30) >> 30;
const packAxis = (cells: number): number => clamp(cells, -1, 1) & 0b11;

/** Returns how the tile in this cell moved in the latest frame. It may have moved twice, and so diagonally. */
export function moveAt(board: Board, cell: Vec2): Vec2 {
  const bits = markAt(board, cell) >> MOVE_SHIFT;
  return vec(unpackAxis(bits), unpackAxis(bits >> 2));
}

export function setMove(board: Board, cell: Vec2, { x, y }: Vec2): void {
  const bits = (packAxis(x) | (packAxis(y) << 2)) << MOVE_SHIFT;
  setCell(board.marks, indexOf(board, cell), (markAt(board, cell) & LAW_BITS) | bits);
}

export function setState(board: Board, cell: Vec2, state: number): void {
  setCell(board.marks, indexOf(board, cell), (markAt(board, cell) & ~STATE_BITS) | state);
}

export function putTile(board: Board, cell: Vec2, tile: Tile, state = 0, hero = 0): void {
  setCell(board.tiles, indexOf(board, cell), tile);
  setCell(board.marks, indexOf(board, cell), state | (hero << HERO_SHIFT));
}

/** Moves a tile and its mark by one cell, replacing what was there. */
export function moveTile(board: Board, from: Vec2, direction: Vec2): Vec2 {
  const to = add(from, direction);
  const tile = board.tiles.cells[indexOf(board, from)] as Tile;
  putTile(board, to, tile, stateAt(board, from), heroAt(board, from));
  setMove(board, to, add(moveAt(board, from), direction));
  putTile(board, from, Tile.Empty);
  return to;
}

export const canFall = (tile: Tile): boolean =>
  tile === Tile.Rock || tile === Tile.Heart || tile === Tile.Bomb;
export const isTunnel = (tile: Tile): boolean => tile === Tile.TunnelLeft || tile === Tile.TunnelRight;

/** To everything but itself, a teetering tile is resting. */
export function isResting(board: Board, cell: Vec2): boolean {
  const state = stateAt(board, cell);
  return state === TileState.Resting || state === TileState.Teetering;
}

export function isFalling(board: Board, cell: Vec2): boolean {
  return canFall(getTile(board, cell)) && stateAt(board, cell) === TileState.Falling;
}

/** The two rule sets differ in nothing else. */
export interface RuleSet {
  /** `rows` run left to right, from the top one down; `columns` run upward, from the left one on. */
  readonly order: 'rows' | 'columns';
  /** With `teeter`, a tile waits a frame before it rolls, and may then drop in the same frame. */
  readonly roll: 'at once' | 'teeter';
}

export const RULE_SETS = {
  classic: { order: 'rows', roll: 'at once' },
  columns: { order: 'columns', roll: 'teeter' },
} as const satisfies Record<string, RuleSet>;

/** A listener is called in the middle of the scan, and may change the board. */
interface Listener {
  /** A falling tile has stopped in this cell. */
  onLand(scan: Scan, cell: Vec2): void;
  /** The bomb in this cell is about to hit its neighbours, which are still whole. */
  onExplode(scan: Scan, cell: Vec2): void;
}

/** A frame in progress. */
export interface Scan {
  readonly board: Board;
  readonly ruleSet: RuleSet;
  readonly listener: Listener;
  /** The indices of the cells that the rest of the scan skips. */
  readonly scanned: Set<number>;
}

/** A tile that is left out does nothing when the scan reaches it. */
export type TileUpdates = Readonly<Partial<Record<Tile, (scan: Scan, cell: Vec2) => void>>>;

export function markScanned({ board, scanned }: Scan, cell: Vec2): void {
  if (contains(board.area, cell)) scanned.add(indexOf(board, cell));
}

/** Moves a tile and marks its new cell as scanned, so that it is not updated twice in one frame. */
export function moveOnce(scan: Scan, from: Vec2, direction: Vec2): Vec2 {
  const to = moveTile(scan.board, from, direction);
  markScanned(scan, to);
  return to;
}

const bytesOf = ({ cells }: Layer): DataView =>
  new DataView(cells.buffer, cells.byteOffset, cells.byteLength);

/** Skips four bytes at a time while they have none of these bits. Most of a board is at rest. */
function skipClear(bytes: DataView, start: number, end: number, bits: number): number {
  let at = start;
  while (at + 4 <= end && (bytes.getInt32(at, true) & bits) === 0) at += 4;
  return at;
}

/** The bits of two marks that hold moves. */
const MOVE_BITS = ~(LAW_BITS * 0x10001);
/** The bits of four tiles that neither Empty nor Metal has. Those two never do anything. */
const ACTIVE_BITS = ~(Tile.Metal * 0x1010101);

function clearMoves({ marks, area }: Board): void {
  const { cells, columns } = marks;
  const { left, top, right, bottom } = edgesOf(area);
  const bytes = bytesOf(marks);
  for (let index = top * columns, end = bottom * columns; index < end; index++) {
    index = skipClear(bytes, 2 * index, 2 * end, MOVE_BITS) >> 1;
    if (index === end || cells[index] <= LAW_BITS) continue;
    const x = index % columns;
    if (x >= left && x < right) setCell(marks, index, cells[index] & LAW_BITS);
  }
}

function scanRows(scan: Scan, updates: TileUpdates): void {
  const { tiles, area } = scan.board;
  const { cells, columns } = tiles;
  const { left, top, right, bottom } = edgesOf(area);
  const bytes = bytesOf(tiles);
  for (let index = top * columns, end = bottom * columns; index < end; index++) {
    index = skipClear(bytes, index, end, ACTIVE_BITS);
    const update = index < end && cells[index] > Tile.Metal && updates[cells[index] as Tile];
    if (!update || scan.scanned.has(index)) continue;
    const x = index % columns;
    if (x >= left && x < right) update(scan, vec(x, (index - x) / columns));
  }
}

function scanColumns(scan: Scan, updates: TileUpdates): void {
  const { cells, columns } = scan.board.tiles;
  const { left, top, right, bottom } = edgesOf(scan.board.area);
  for (let x = left; x < right; x++) {
    for (let y = bottom - 1; y >= top; y--) {
      const tile = cells[y * columns + x] as Tile;
      const update = tile > Tile.Metal && updates[tile];
      if (update && !scan.scanned.has(y * columns + x)) update(scan, vec(x, y));
    }
  }
}

/** Plays one frame by updating each cell in order. Changes apply at once, so the order matters. */
export function scanBoard(board: Board, ruleSet: RuleSet, updates: TileUpdates, listener: Listener): void {
  const scan: Scan = { board, ruleSet, listener, scanned: new Set() };
  clearMoves(board);
  if (ruleSet.order === 'rows') scanRows(scan, updates);
  else scanColumns(scan, updates);
}
