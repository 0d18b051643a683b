// Fire is stored and stepped by the sector, whose tiles lie side by side in memory.
// A set of a sector's air cells is 16 bits, row by row.
import { defineLayer, type Layer } from '../../engine/world/layer.ts';
import { AIR_SHIFT, AIR_SLOTS, Air, SECTOR_SHIFT, SECTOR_TILES, SLOT_BITS } from './kernel/constants.ts';

export { AIR_TILES, SECTOR_TILES } from './kernel/constants.ts';

const LEFT_BITS = 0x1111;
const RIGHT_BITS = 0x8888;
const TOP_BITS = 0x000f;
const BOTTOM_BITS = 0xf000;

/** `grid` is any layer whose cells are sectors. */
export const sectorAt = (grid: Layer, x: number, y: number): number =>
  (y >> SECTOR_SHIFT) * grid.columns + (x >> SECTOR_SHIFT);

/** Returns a tile's index in a layer that has a slot for each tile of each sector. */
export const slotAt = (grid: Layer, x: number, y: number): number =>
  (sectorAt(grid, x, y) << SLOT_BITS) | ((y % SECTOR_TILES) << SECTOR_SHIFT) | (x % SECTOR_TILES);

/** Returns the place, in its sector, of the air cell over a tile. */
export const airSlotAt = (x: number, y: number): number =>
  (((y % SECTOR_TILES) >> AIR_SHIFT) << AIR_SHIFT) | ((x % SECTOR_TILES) >> AIR_SHIFT);

/** Returns the index of one value of the air cell over a tile. A sector keeps each kind of value together. */
export const airIndexAt = (air: Layer, value: Air, x: number, y: number): number =>
  (sectorAt(air, x, y) * Air.Count + value) * AIR_SLOTS + airSlotAt(x, y);

/**
 * For how many more steps each sector stays awake. A sector at rest among resting neighbours would compute
 * nothing but zeros, so skipping it gives the same bits as stepping it.
 */
export const WAKE = defineLayer('wake', 'private', { tilesPerCell: SECTOR_TILES });

/** With only one, a sector would seem asleep between its own step and that of the neighbour that keeps it awake. */
const AWAKE_STEPS = 2;

/**
 * `right` and `bottom` are exclusive. This is not a Rect, because JavaScript engines keep every `x` and `y`
 * as doubles once vectors have used that shape, and the loops over tiles would then count in doubles.
 */
export interface TileBounds {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** Wakes a sector, and each neighbour that its active air cells touch, diagonal ones too. `bits` are those cells. */
export function wakeAround({ cells, columns, rows }: Layer, column: number, row: number, bits: number): void {
  const firstColumn = column > 0 && bits & LEFT_BITS ? column - 1 : column;
  const lastColumn = column + 1 < columns && bits & RIGHT_BITS ? column + 1 : column;
  const lastRow = row + 1 < rows && bits & BOTTOM_BITS ? row + 1 : row;
  for (let y = row > 0 && bits & TOP_BITS ? row - 1 : row; y <= lastRow; y++) {
    // Three writes, of which some may be the same, cost less than a loop.
    cells[y * columns + firstColumn] = AWAKE_STEPS;
    cells[y * columns + column] = AWAKE_STEPS;
    cells[y * columns + lastColumn] = AWAKE_STEPS;
  }
}

const WORDS = new WeakMap<Layer['cells'], DataView>();

/** Making a view costs as much as searching a row with it, so each array keeps its own. */
function wordsOf(cells: Layer['cells']): DataView {
  let words = WORDS.get(cells);
  if (!words) {
    words = new DataView(cells.buffer, cells.byteOffset);
    WORDS.set(cells, words);
  }
  return words;
}

/** Returns the first sector from `start` on that is awake, or `end`. */
export function nextAwake({ cells }: Layer, start: number, end: number): number {
  if (cells[start] > 0) return start;
  let sector = start;
  // Most of a large world sleeps, so eight sectors are tested at once.
  const words = wordsOf(cells);
  while (sector + 8 <= end && (words.getInt32(sector, true) | words.getInt32(sector + 4, true)) === 0)
    sector += 8;
  while (sector < end && cells[sector] === 0) sector++;
  return sector;
}

export function isAwakeAt(wake: Layer, x: number, y: number): boolean {
  return wake.cells[sectorAt(wake, x, y)] > 0;
}

/** The sectors at the map's right and bottom edges may be cut short. */
export function sectorBounds(size: { width: number; height: number }, index: number): TileBounds {
  const columns = Math.ceil(size.width / SECTOR_TILES);
  const left = ((index % columns) * SECTOR_TILES) | 0;
  const top = (Math.floor(index / columns) * SECTOR_TILES) | 0;
  const right = Math.min(left + SECTOR_TILES, size.width);
  const bottom = Math.min(top + SECTOR_TILES, size.height);
  return { left, top, right, bottom };
}
