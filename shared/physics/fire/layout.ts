// Fire is stored at three scales. A sector is 4x4 air cells, and an air cell is 4x4 tiles, each of which has a slot.
// A set of a sector's air cells, or of an air cell's slots, is 16 bits, row by row.
import { defineLayer, type Layer } from '../../engine/world/layer.ts';

export const AIR_SHIFT = 2;
export const AIR_TILES = 1 << AIR_SHIFT;
export const SLOT_SHIFT = 2 * AIR_SHIFT;
export const SLOTS_PER_CELL = 1 << SLOT_SHIFT;

const LEFT_BITS = 0x1111;
const RIGHT_BITS = 0x8888;
const TOP_BITS = 0x000f;
const BOTTOM_BITS = 0xf000;

/**
 * The shape of a layer that keeps an air cell's tiles side by side. Row by row, a large map would spread them
 * over four cache lines, and waiting for memory is much of what a step costs there.
 */
export const IN_SLOTS = { tilesPerCell: AIR_TILES, valuesPerCell: SLOTS_PER_CELL };

/** `grid` is any layer whose cells are air cells. */
export const airCellAt = (grid: Layer, x: number, y: number): number =>
  (y >> AIR_SHIFT) * grid.columns + (x >> AIR_SHIFT);

/** Returns a tile's index in a layer that has the shape IN_SLOTS. */
export const slotAt = (grid: Layer, x: number, y: number): number =>
  (airCellAt(grid, x, y) << SLOT_SHIFT) | bitAt(x, y);

/** Returns a tile's bit in its air cell or, given an air cell's column and row, that cell's bit in its sector. */
export const bitAt = (x: number, y: number): number =>
  ((y & (AIR_TILES - 1)) << AIR_SHIFT) | (x & (AIR_TILES - 1));

/** Heat, air and flames sleep by the sector. */
export const SECTOR_TILES = 4 * AIR_TILES;

/**
 * For how many more steps each sector stays awake. A sector at rest among resting neighbours would compute
 * nothing but zeros, so skipping it gives the same bits as stepping it.
 */
export const WAKE = defineLayer('wake', 'private', { tilesPerCell: SECTOR_TILES });

/** A sector must clear both buffers before it sleeps, which takes a step for each. */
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

/**
 * Wakes an air cell or a sector, and each neighbour that its active parts touch, diagonal ones too.
 * `bits` are those parts: the tiles of an air cell, or the air cells of a sector.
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

/** Counts down the steps for which an air cell or a sector stays awake, and returns whether it was awake. */
export function takeAwakeStep({ cells }: Layer, index: number): boolean {
  if (cells[index] === 0) return false;
  cells[index]--;
  return true;
}

export function isAwakeAt(wake: Layer, x: number, y: number): boolean {
  return wake.cells[Math.floor(y / SECTOR_TILES) * wake.columns + Math.floor(x / SECTOR_TILES)] > 0;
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
