import type { Random } from '../math/random.ts';
import { defineLaw, type Law } from '../world/rules.ts';
import { defineScratch, type World } from '../world/world.ts';
import { moveAir } from './air.ts';
import { type Block, blockOf, noStir, stirSquare, wakeAround } from './blocks.ts';
import { AIR_TILES, type Field, openField, TICKS_PER_FIELD_STEP } from './field.ts';
import { burnFuel } from './fire.ts';
import { gatherHeat, isColdAround, spreadHeat, stayCold } from './heat.ts';
import { type Climate, tabulate } from './materials.ts';

export interface Combustion {
  /** Heat, air and fire. Its mode lists TILES and FIELD_LAYERS. */
  readonly law: Law;
  /** For `ignite`, `douse` and `windAt`, in a law that is not predicted. It holds for one tick. */
  fieldOf(world: World): Field;
}

const sink = defineScratch(() => new Int32Array(1));

/**
 * On a large map each row of each layer is a cache miss. Read side by side here, the misses overlap,
 * where the laws would wait for them one by one. The sum is stored only so that the reads are not optimised away.
 */
function prefetch(field: Field, { left, top, bottom }: Block): void {
  const { heat, nextHeat, tiles, floor = tiles, world } = field;
  const flames = field.flames.cells;
  let sum = 0;
  for (let index = top * world.width + left, end = bottom * world.width; index < end; index += world.width) {
    sum += heat[index] + nextHeat[index] + tiles[index] + floor[index] + flames[index];
  }
  sink(world)[0] = sum;
}

function visit(field: Field, index: number, random: Random, skipsRest: boolean): void {
  const block = blockOf(field.world, index);
  const stir = noStir(block);
  if (field.wake.cells[index] > 0) field.wake.cells[index]--;
  prefetch(field, block);
  const old = gatherHeat(field, block);
  for (let y = block.top; y < block.bottom; y += AIR_TILES) {
    for (let x = block.left; x < block.right; x += AIR_TILES) {
      const isCold = skipsRest && isColdAround(block, old, x, y);
      const heat = isCold ? stayCold(field, block, x, y) : spreadHeat(field, block, old, x, y);
      if (moveAir(field, x, y, heat) || heat > 0) stirSquare(stir, x, y, AIR_TILES);
    }
  }
  burnFuel(field, block, stir, random);
  wakeAround(field.wake, stir);
}

/**
 * A block's turn follows from its index alone, so tiles may change between turns and nothing needs a queue.
 * Sweeping `all` blocks gives the same world more slowly: it is the yardstick for sleeping.
 */
export function defineCombustion(climate: Climate, blocks: 'awake' | 'all' = 'awake'): Combustion {
  const materials = tabulate(climate);
  const fieldOf = (world: World): Field => openField(world, climate, materials);
  const skipsRest = blocks === 'awake';
  const law = defineLaw('combustion', 'shown', (world, random) => {
    const field = fieldOf(world);
    const { cells: owed, columns, rows } = field.wake;
    // Turns go by diagonals of chunks. That shares out every fire, and a streamed chunk changes in one tick.
    for (let row = 0; row < rows; row++) {
      const first = 2 * ((world.tick + (row >> 1)) % TICKS_PER_FIELD_STEP);
      for (let pair = first; pair < columns; pair += 2 * TICKS_PER_FIELD_STEP) {
        for (let column = pair; column < pair + 2 && column < columns; column++) {
          const index = row * columns + column;
          if (owed[index] > 0 || !skipsRest) visit(field, index, random, skipsRest);
        }
      }
    }
  });
  return { law, fieldOf };
}
