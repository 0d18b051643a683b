import type { Random } from '../math/random.ts';
import { defineLaw, type Law } from '../world/rules.ts';
import type { World } from '../world/world.ts';
import { moveAir } from './air.ts';
import { blockOf, noStir, wakeAround } from './blocks.ts';
import { type Field, openField, TICKS_PER_FIELD_STEP } from './field.ts';
import { burnFuel } from './fire.ts';
import { spreadHeat } from './heat.ts';
import { type Climate, tabulate } from './materials.ts';

export interface Combustion {
  /** Heat, air and fire. Its mode lists TILES and FIELD_LAYERS. */
  readonly law: Law;
  /** For `ignite`, `douse` and `windAt`, in a law that is not predicted. It holds for one tick. */
  fieldOf(world: World): Field;
}

function visit(field: Field, index: number, random: Random): void {
  const block = blockOf(field.world, index);
  const stir = noStir(block);
  if (field.wake.cells[index] > 0) field.wake.cells[index]--;
  moveAir(field, block, stir);
  spreadHeat(field, block, stir);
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
  const leastOwed = blocks === 'all' ? 0 : 1;
  const law = defineLaw('combustion', 'shown', (world, random) => {
    const field = fieldOf(world);
    const { cells: owed, columns, rows } = field.wake;
    // Blocks take their turn two rows at a time, so that a streamed chunk changes in one tick of the six.
    const turn = world.tick % TICKS_PER_FIELD_STEP;
    for (let row = 2 * turn; row < rows; row += 2 * TICKS_PER_FIELD_STEP) {
      for (let index = row * columns; index < Math.min(rows, row + 2) * columns; index++) {
        if (owed[index] >= leastOwed) visit(field, index, random);
      }
    }
  });
  return { law, fieldOf };
}
