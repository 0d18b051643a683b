import type { TileBounds } from './blocks.ts';
import { Air, type FireState } from './field.ts';
import { AIR_TILES, airCellAt, SLOTS_PER_CELL } from './slots.ts';

/** Written only so that the reads are not optimised away. */
const sink = new Int32Array(1);

/**
 * On a large map each row of each layer is a cache miss. Read side by side here, a block's misses overlap,
 * where the laws would wait for them one by one.
 */
export function prefetch(fire: FireState, { left, top, right, bottom }: TileBounds): void {
  const { heat, nextHeat, air, nextAir, fuelSpent, moisture, flameBits, tiles, floor, heatWake } = fire;
  const { width } = fire.world;
  let sum = 0;
  for (let y = top; y < bottom; y += AIR_TILES) {
    const first = airCellAt(heatWake, left, y);
    const last = airCellAt(heatWake, right - 1, y);
    sum += air[first * Air.Count] + nextAir[first * Air.Count] + flameBits[first];
    let awakeSteps = 0;
    for (let cell = first; cell <= last; cell++) awakeSteps |= heatWake.cells[cell];
    if (awakeSteps === 0) continue;
    const firstSlot = first * SLOTS_PER_CELL;
    const lastSlot = last * SLOTS_PER_CELL;
    const middleSlot = (firstSlot + lastSlot) >> 1;
    sum += heat[firstSlot] + heat[lastSlot] + nextHeat[firstSlot] + nextHeat[lastSlot];
    sum += fuelSpent[middleSlot] + moisture[middleSlot];
    const end = Math.min(y + AIR_TILES, bottom) * width;
    for (let index = y * width + left; index < end; index += width) sum += tiles[index] + floor[index];
  }
  sink[0] = sum;
}
