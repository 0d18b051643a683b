// The law that has the kernel step each awake sector, and passes on to the world what the kernel reports.
import type { Random } from '../../engine/math/random.ts';
import { CHUNK_TILES, isInside, setCell } from '../../engine/world/layer.ts';
import { defineLaw, type Law } from '../../engine/world/rules.ts';
import { layerOf, type World } from '../../engine/world/world.ts';
import { TILES } from '../grid/tiles.ts';
import { givenWind } from './air.ts';
import { throwEmber } from './flames.ts';
import {
  AIR_SHIFT,
  AIR_SLOTS,
  Change,
  FULL_WIND,
  SECTOR_AIR_CELLS,
  SECTOR_SHIFT,
  SECTOR_SLOTS,
  SECTOR_TILES,
  SLOT_BITS,
} from './kernel/constants.ts';
import { type Kernel, openKernel } from './kernel-host.ts';
import { nextAwake, WAKE, wakeAround } from './layout.ts';
import { type FireSpec, materialTableOf } from './materials.ts';
import { FIRE_LAYERS, type FireState, Flame, fireStateOf, fuelAt, TICKS_PER_FIRE_STEP } from './state.ts';

const ROWS_PER_TURN = CHUNK_TILES / SECTOR_TILES;

export interface Combustion {
  /** A law that calls `stateOf` needs all that this one needs. */
  readonly law: Law;
  /** Returns what `ignite`, `douse` and `windAt` take. It is valid for one tick, in a law that is not predicted. */
  stateOf(world: World): FireState;
}

function applyGlow({ glow }: FireState, column: number, row: number, slot: number, level: number): void {
  const x = column * SECTOR_AIR_CELLS + (slot % SECTOR_AIR_CELLS);
  const y = row * SECTOR_AIR_CELLS + (slot >> AIR_SHIFT);
  if (isInside(glow, x, y)) setCell(glow, y * glow.columns + x, level);
}

function applyToTile(fire: FireState, x: number, y: number, change: Change, random: Random): void {
  const index = y * fire.world.width + x;
  if (change === Change.ThrewEmber) throwEmber(fire, { x, y }, random);
  else setCell(fire.flames, index, change === Change.Caught ? Flame.Burning : Flame.None);
  // With no fuel, what burnt here was dug up or shoved away.
  if (change === Change.BurntOut && fuelAt(fire, index)) fire.spec.burnOut(fire.world, { x, y });
}

function stepSector(fire: FireState, kernel: Kernel, sector: number, random: Random): void {
  const { wake } = fire;
  const column = sector % wake.columns;
  const row = (sector / wake.columns) | 0;
  const windX = Math.round(givenWind(fire, sector, 'x') * FULL_WIND);
  const windY = Math.round(givenWind(fire, sector, 'y') * FULL_WIND);
  const result = kernel.stepSector(column, row, windX, windY);
  const activeBits = result & ((1 << AIR_SLOTS) - 1);
  if (wake.cells[sector] > 0) wake.cells[sector]--;
  if (activeBits !== 0) wakeAround(wake, column, row, activeBits);
  for (let at = 0; at < result >> AIR_SLOTS; at++) {
    const change = kernel.changes[at] >> SLOT_BITS;
    const slot = kernel.changes[at] % SECTOR_SLOTS;
    const x = column * SECTOR_TILES + (slot % SECTOR_TILES);
    const y = row * SECTOR_TILES + (slot >> SECTOR_SHIFT);
    if (change >= Change.Glow) applyGlow(fire, column, row, slot, change - Change.Glow);
    else applyToTile(fire, x, y, change, random);
  }
}

/**
 * The tick on which a sector steps follows from its place alone, so tiles may change meanwhile and nothing needs
 * a queue. Stepping `all` sectors gives the same world more slowly, and is the reference that sleeping must match.
 * With `open`, a test puts its own reference in the kernel's place.
 */
export function defineCombustion(
  spec: FireSpec,
  sectors: 'awake' | 'all' = 'awake',
  open: typeof openKernel = openKernel,
): Combustion {
  const materials = materialTableOf(spec);
  const stateOf = (world: World): FireState => fireStateOf(world, spec, materials);
  const next: typeof nextAwake = sectors === 'awake' ? nextAwake : (_, sector) => sector;
  const layers = [TILES, spec.floor?.layer ?? TILES, ...FIRE_LAYERS, spec.localWind ?? TILES];
  const law = defineLaw('combustion', 'shown', [...layers, ...(spec.needs ?? [])], (world, random) => {
    const wake = layerOf(world, WAKE);
    // A world in which nothing has burnt needs no kernel.
    let fire: FireState | undefined;
    let kernel: Kernel | undefined;
    // The six ticks of a step take turns by the row of chunks. So a streamed chunk changes in only one of them,
    // and the kernel reads memory in order, which lets the processor fetch it ahead.
    const first = ROWS_PER_TURN * (world.tick % TICKS_PER_FIRE_STEP);
    for (let row = first; row < wake.rows; row += ROWS_PER_TURN * TICKS_PER_FIRE_STEP) {
      const end = Math.min(row + ROWS_PER_TURN, wake.rows) * wake.columns;
      for (let at = next(wake, row * wake.columns, end); at < end; at = next(wake, at + 1, end)) {
        fire ??= stateOf(world);
        kernel ??= open(fire, random.state);
        stepSector(fire, kernel, at, random);
      }
    }
  });
  return { law, stateOf };
}
