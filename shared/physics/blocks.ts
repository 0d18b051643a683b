import { defineLayer, type Layer } from '../world/layer.ts';
import { AIR_TILES, BOTTOM_BITS, LEFT_BITS, RIGHT_BITS, TOP_BITS } from './slots.ts';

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
