// An air cell is 4x4 tiles, each of which has a slot. A set of a cell's slots is 16 bits, row by row.
import { defineLayer, type Layer } from '../../engine/world/layer.ts';

export const AIR_SHIFT = 2;
export const AIR_TILES = 1 << AIR_SHIFT;
export const SLOT_SHIFT = 2 * AIR_SHIFT;
export const SLOTS_PER_CELL = 1 << SLOT_SHIFT;

export const LEFT_BITS = 0x1111;
export const RIGHT_BITS = 0x8888;
export const TOP_BITS = 0x000f;
export const BOTTOM_BITS = 0xf000;

/**
 * The shape of a layer that keeps an air cell's tiles side by side. Row by row, a large map would spread them
 * over four cache lines, and waiting for memory is much of what a step costs there.
 */
export const IN_SLOTS = { tilesPerCell: AIR_TILES, valuesPerCell: SLOTS_PER_CELL };

/** `grid` is any layer whose cells are air cells. */
export const airCellAt = (grid: Layer, x: number, y: number): number =>
  (y >> AIR_SHIFT) * grid.columns + (x >> AIR_SHIFT);

/** A tile's index in a layer of slots. */
export const slotAt = (grid: Layer, x: number, y: number): number =>
  (airCellAt(grid, x, y) << SLOT_SHIFT) | bitAt(x, y);

/** The bit of a tile in its air cell or, given an air cell's column and row, of that cell in its block. */
export const bitAt = (x: number, y: number): number =>
  ((y & (AIR_TILES - 1)) << AIR_SHIFT) | (x & (AIR_TILES - 1));

export const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** The side of the squares in which heat, air and fire sleep. */
export const SECTOR_TILES = 4 * AIR_TILES;

/**
 * How many more visits each block is owed. A block at rest among resting neighbours would compute
 * nothing but zeros, so skipping it gives the same bits as sweeping it.
 */
export const WAKE = defineLayer('wake', 'private', { tilesPerCell: SECTOR_TILES });

/** One visit for each buffer: a block must have cleared both before it sleeps. */
const AWAKE_STEPS = 2;

/**
 * A block's tiles, without the right and bottom bounds. It is no Rect, because engines keep every `x` and `y`
 * as doubles once vectors have used that shape, and the loops over tiles would then count in doubles.
 */
export interface TileBounds {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/**
 * Wakes a square, and those round it that its stirring parts may touch, the diagonal ones too.
 * `bits` are those parts: of an air cell its tiles, and of a block its air cells.
 */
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

/** Counts a visit to a square, and returns whether one was owed. */
export function takeAwakeStep({ cells }: Layer, index: number): boolean {
  if (cells[index] === 0) return false;
  cells[index]--;
  return true;
}

export function isAwakeAt(wake: Layer, x: number, y: number): boolean {
  return wake.cells[Math.floor(y / SECTOR_TILES) * wake.columns + Math.floor(x / SECTOR_TILES)] > 0;
}

/** Those at the right and bottom edges may be cut short. */
export function sectorBounds(size: { width: number; height: number }, index: number): TileBounds {
  const columns = Math.ceil(size.width / SECTOR_TILES);
  const left = ((index % columns) * SECTOR_TILES) | 0;
  const top = (Math.floor(index / columns) * SECTOR_TILES) | 0;
  return {
    left,
    top,
    right: Math.min(left + SECTOR_TILES, size.width),
    bottom: Math.min(top + SECTOR_TILES, size.height),
  };
}
