import { defineLayer } from '../../engine/world/layer.ts';
import { TILE_PIXELS } from '../../engine/world/units.ts';

/** Holds one bit a pixel, set where solid. A cell is a tile's 16 rows, so a crater's diff stays local. */
export const TERRAIN = defineLayer('terrain', 'predicted', { type: 'u16', valuesPerCell: TILE_PIXELS });

/** Returns the index of a pixel's row in a mask that is `columns` tiles wide. */
export function maskIndex(columns: number, pixelX: number, pixelY: number): number {
  return ((pixelY >> 4) * columns + (pixelX >> 4)) * TILE_PIXELS + (pixelY & 15);
}

export const maskBit = (pixelX: number): number => 1 << (pixelX & 15);
