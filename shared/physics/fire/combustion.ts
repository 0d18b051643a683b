// The law that steps heat, flames and air, a sector at a time.
import type { Random } from '../../engine/math/random.ts';
import { defineLaw, type Law } from '../../engine/world/rules.ts';
import type { World } from '../../engine/world/world.ts';
import { TILES } from '../grid/tiles.ts';
import { moveAir } from './air.ts';
import { burnFuel } from './flames.ts';
import { spreadHeat } from './heat.ts';
import {
  AIR_SHIFT,
  AIR_TILES,
  airCellAt,
  bitAt,
  SECTOR_TILES,
  SLOTS_PER_CELL,
  sectorBounds,
  type TileBounds,
  takeAwakeStep,
  wakeAround,
} from './layout.ts';
import { type FireSpec, materialTableOf } from './materials.ts';
import { Air, FIRE_LAYERS, type FireState, fireStateOf, isFireAsleep, TICKS_PER_FIRE_STEP } from './state.ts';

/** This is written only so that the reads are not optimised away. */
const sink = new Int32Array(1);

/**
 * On a large map each row of each layer is a cache miss. Reading a sector's rows together here lets the misses
 * overlap, where the step itself would wait for them one by one.
 */
function prefetch(fire: FireState, { left, top, right, bottom }: TileBounds): void {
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

export interface Combustion {
  /** A law that calls `stateOf` needs all that this one needs. */
  readonly law: Law;
  /** Returns what `ignite`, `douse` and `windAt` take. It is valid for one tick, in a law that is not predicted. */
  stateOf(world: World): FireState;
}

/** Returns whether anything in the air cell is still active. */
function stepAirCell(fire: FireState, x: number, y: number, random: Random, skipsSleeping: boolean): boolean {
  const isAwake = takeAwakeStep(fire.heatWake, airCellAt(fire.heatWake, x, y));
  if (skipsSleeping && !isAwake) return moveAir(fire, x, y, 0);
  const spread = spreadHeat(fire, x, y);
  const liveBits = burnFuel(fire, x, y, spread, random);
  if (liveBits !== 0) wakeAround(fire.heatWake, x >> AIR_SHIFT, y >> AIR_SHIFT, liveBits);
  return moveAir(fire, x, y, spread.total) || liveBits !== 0;
}

function stepSector(fire: FireState, index: number, random: Random, skipsSleeping: boolean): void {
  const sector = sectorBounds(fire.world, index);
  takeAwakeStep(fire.wake, index);
  prefetch(fire, sector);
  let activeBits = 0;
  for (let y = sector.top; y < sector.bottom; y += AIR_TILES) {
    for (let x = sector.left; x < sector.right; x += AIR_TILES) {
      if (stepAirCell(fire, x, y, random, skipsSleeping))
        activeBits |= 1 << bitAt(x >> AIR_SHIFT, y >> AIR_SHIFT);
    }
  }
  if (activeBits !== 0)
    wakeAround(fire.wake, sector.left / SECTOR_TILES, sector.top / SECTOR_TILES, activeBits);
}

/**
 * The tick on which a sector steps follows from its index alone, so tiles may change meanwhile and nothing needs
 * a queue. Stepping `all` sectors gives the same world more slowly, and is the reference that sleeping must match.
 */
export function defineCombustion(spec: FireSpec, sectors: 'awake' | 'all' = 'awake'): Combustion {
  const materials = materialTableOf(spec);
  const stateOf = (world: World): FireState => fireStateOf(world, spec, materials);
  const skipsSleeping = sectors === 'awake';
  const needs = [TILES, spec.floor?.layer ?? TILES, ...FIRE_LAYERS, ...(spec.needs ?? [])];
  const law = defineLaw('combustion', 'shown', needs, (world, random) => {
    if (skipsSleeping && isFireAsleep(world)) return;
    const fire = stateOf(world);
    const { cells: awakeSteps, columns, rows } = fire.wake;
    // The six ticks of a step take turns by chunk, in a pattern like bricks of 3x2 chunks. That spreads even a
    // small fire over the ticks, and makes a streamed chunk change in only one of them.
    for (let row = 0; row < rows; row++) {
      const start = row * columns;
      const first = 2 * ((world.tick + 3 * (row >> 1)) % TICKS_PER_FIRE_STEP);
      for (let left = first; left < columns; left += 2 * TICKS_PER_FIRE_STEP) {
        const index = start + left;
        if (awakeSteps[index] > 0 || !skipsSleeping) stepSector(fire, index, random, skipsSleeping);
        if (left + 1 < columns && (awakeSteps[index + 1] > 0 || !skipsSleeping))
          stepSector(fire, index + 1, random, skipsSleeping);
      }
    }
  });
  return { law, stateOf };
}
