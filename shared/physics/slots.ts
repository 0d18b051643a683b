// An air cell is 4x4 tiles, each of which has a slot. A set of a cell's slots is 16 bits, row by row.
import type { Layer } from '../world/layer.ts';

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
