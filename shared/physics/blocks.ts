import { defineLayer, type Layer } from '../world/layer.ts';

/** The side of the squares in which heat, air and fire sleep. */
export const BLOCK_TILES = 16;

/**
 * How many more visits each block is owed. A block at rest among resting neighbours would compute
 * nothing but zeros, so skipping it gives the same bits as sweeping it.
 */
export const WAKE = defineLayer('wake', 'private', { tilesPerCell: BLOCK_TILES });

/** One visit for each buffer: a block must have cleared both before it sleeps. */
const VISITS_OWED = 2;

/**
 * A block's tiles, without the right and bottom bounds. It is no Rect, because engines keep every `x` and `y`
 * as doubles once vectors have used that shape, and the loops over tiles would then count in doubles.
 */
export interface Block {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** The tiles that are not at rest, bounds included. It is empty while `left` > `right`. */
export interface Stir {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export function noStir(block: Block): Stir {
  return { left: block.right, top: block.bottom, right: -1, bottom: -1 };
}

export function stirSquare(stir: Stir, x: number, y: number, side: number): void {
  stir.left = Math.min(stir.left, x);
  stir.top = Math.min(stir.top, y);
  stir.right = Math.max(stir.right, x + side - 1);
  stir.bottom = Math.max(stir.bottom, y + side - 1);
}

/** Wakes every block within one tile of the stir, the diagonal ones too. */
export function wakeAround(wake: Layer, { left, top, right, bottom }: Stir): void {
  if (left > right) return;
  const first = (tile: number): number => Math.max(0, Math.floor((tile - 1) / BLOCK_TILES));
  const lastColumn = Math.min(wake.columns - 1, Math.floor((right + 1) / BLOCK_TILES));
  const lastRow = Math.min(wake.rows - 1, Math.floor((bottom + 1) / BLOCK_TILES));
  for (let row = first(top); row <= lastRow; row++) {
    for (let column = first(left); column <= lastColumn; column++) {
      wake.cells[row * wake.columns + column] = VISITS_OWED;
    }
  }
}

export function isAwakeAt(wake: Layer, x: number, y: number): boolean {
  return wake.cells[Math.floor(y / BLOCK_TILES) * wake.columns + Math.floor(x / BLOCK_TILES)] > 0;
}

/** Those at the right and bottom edges may be cut short. */
export function blockOf(size: { width: number; height: number }, index: number): Block {
  const columns = Math.ceil(size.width / BLOCK_TILES);
  const left = ((index % columns) * BLOCK_TILES) | 0;
  const top = (Math.floor(index / columns) * BLOCK_TILES) | 0;
  return {
    left,
    top,
    right: Math.min(left + BLOCK_TILES, size.width),
    bottom: Math.min(top + BLOCK_TILES, size.height),
  };
}
