// Release 0.1.0 stored fire by the air cell, and kept two buffers each of heat and air.
import { layerOf, type World } from '../../engine/world/world.ts';
import { AIR_SHIFT, AIR_TILES, Air, ALIGHT, MAX_DEGREES } from './kernel/constants.ts';
import { airIndexAt, slotAt } from './layout.ts';
import { AIR, BURNT_STEPS, FLAMES, Flame, HEAT, TICKS_PER_FIRE_STEP, WETNESS } from './state.ts';

/** For the `migrate` of a mode's rules. Flames, glow and the counts of awake steps are stored as they were. */
export function migrateFire(stored: World, world: World): void {
  const parity = Math.floor(stored.tick / TICKS_PER_FIRE_STEP) % 2 === 0 ? 'Even' : 'Odd';
  const old = [`heat${parity}`, `air${parity}`, 'moisture', 'fuelSpent'].map((name) => stored.layers[name]);
  if (old.some((layer) => !layer)) return;
  const [oldHeat, oldAir, moisture, fuelSpent] = old;
  const [heat, air, wetness, burntSteps, flames] = [HEAT, AIR, WETNESS, BURNT_STEPS, FLAMES].map((spec) =>
    layerOf(world, spec),
  );
  for (let y = 0; y < world.height; y++) {
    for (let x = 0; x < world.width; x++) {
      const cell = (y >> AIR_SHIFT) * oldAir.columns + (x >> AIR_SHIFT);
      const from = (cell * AIR_TILES + (y % AIR_TILES)) * AIR_TILES + (x % AIR_TILES);
      const to = slotAt(heat, x, y);
      const isAlight = flames.cells[y * world.width + x] === Flame.Burning;
      heat.cells[to] = Math.min(oldHeat.cells[from], MAX_DEGREES);
      wetness.cells[to] = isAlight ? ALIGHT : moisture.cells[from];
      burntSteps.cells[to] = fuelSpent.cells[from];
      if ((x | y) % AIR_TILES !== 0) continue;
      for (let value = 0; value < Air.Count; value++)
        air.cells[airIndexAt(air, value, x, y)] = oldAir.cells[cell * Air.Count + value];
    }
  }
}
