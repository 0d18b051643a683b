import type { Random } from '../math/random.ts';
import { defineLaw, type Law } from '../world/rules.ts';
import type { World } from '../world/world.ts';
import { moveAir } from './air.ts';
import { BLOCK_TILES, blockOf, payVisit, wakeAround } from './blocks.ts';
import { type Field, openField, TICKS_PER_FIELD_STEP } from './field.ts';
import { burnFuel } from './fire.ts';
import { spreadHeat } from './heat.ts';
import { type Climate, tabulate } from './materials.ts';
import { prefetch } from './prefetch.ts';
import { AIR_SHIFT, AIR_TILES, airCellAt, bitAt } from './slots.ts';

export interface Combustion {
  /** Heat, air and fire. Its mode lists TILES and FIELD_LAYERS. */
  readonly law: Law;
  /** For `ignite`, `douse` and `windAt`, in a law that is not predicted. It holds for one tick. */
  fieldOf(world: World): Field;
}

/** One step of heat, fire and air in an air cell. Returns whether anything stirs there. */
function visitCell(field: Field, x: number, y: number, random: Random, skipsRest: boolean): boolean {
  const isOwed = payVisit(field.heatWake, airCellAt(field.heatWake, x, y));
  if (skipsRest && !isOwed) return moveAir(field, x, y, 0);
  const spread = spreadHeat(field, x, y);
  const liveBits = burnFuel(field, x, y, spread, random);
  if (liveBits !== 0) wakeAround(field.heatWake, x >> AIR_SHIFT, y >> AIR_SHIFT, liveBits);
  return moveAir(field, x, y, spread.total) || liveBits !== 0;
}

function visitBlock(field: Field, index: number, random: Random, skipsRest: boolean): void {
  const block = blockOf(field.world, index);
  payVisit(field.wake, index);
  prefetch(field, block);
  let stirringBits = 0;
  for (let y = block.top; y < block.bottom; y += AIR_TILES) {
    for (let x = block.left; x < block.right; x += AIR_TILES) {
      if (visitCell(field, x, y, random, skipsRest))
        stirringBits |= 1 << bitAt(x >> AIR_SHIFT, y >> AIR_SHIFT);
    }
  }
  if (stirringBits !== 0)
    wakeAround(field.wake, block.left / BLOCK_TILES, block.top / BLOCK_TILES, stirringBits);
}

/**
 * A block's turn follows from its index alone, so tiles may change between turns and nothing needs a queue.
 * Sweeping `all` blocks gives the same world more slowly: it is the yardstick for sleeping.
 */
export function defineCombustion(climate: Climate, blocks: 'awake' | 'all' = 'awake'): Combustion {
  const materials = tabulate(climate);
  const fieldOf = (world: World): Field => openField(world, climate, materials);
  const skipsRest = blocks === 'awake';
  const law = defineLaw('combustion', 'shown', [], (world, random) => {
    const field = fieldOf(world);
    const { cells: owed, columns, rows } = field.wake;
    // Turns go by chunks, laid like bricks of 3x2. That shares out even a small fire, and a streamed chunk
    // changes in one tick.
    for (let row = 0; row < rows; row++) {
      const start = row * columns;
      const first = 2 * ((world.tick + 3 * (row >> 1)) % TICKS_PER_FIELD_STEP);
      for (let left = first; left < columns; left += 2 * TICKS_PER_FIELD_STEP) {
        const index = start + left;
        if (owed[index] > 0 || !skipsRest) visitBlock(field, index, random, skipsRest);
        if (left + 1 < columns && (owed[index + 1] > 0 || !skipsRest))
          visitBlock(field, index + 1, random, skipsRest);
      }
    }
  });
  return { law, fieldOf };
}
