import { hashStep } from '../../engine/math/hash.ts';
import { chance, type Random, randomBetween, randomUnit } from '../../engine/math/random.ts';
import { lowestBit } from '../../engine/math/scalar.ts';
import { addScaled, length, normalize, rotate, type Vec2 } from '../../engine/math/vec2.ts';
import { isInside, setCell } from '../../engine/world/layer.ts';
import { cellOf, centreOf } from '../grid/tiles.ts';
import { windAt } from './air.ts';
import type { NewHeat } from './heat.ts';
import {
  AIR_SHIFT,
  AIR_TILES,
  airCellAt,
  bitAt,
  SECTOR_TILES,
  SLOT_SHIFT,
  SLOTS_PER_CELL,
  slotAt,
  wakeAround,
} from './layout.ts';
import { type FireState, Flame, isWallAt, materialAt } from './state.ts';

/** No ember lands further from its fire, so a gap this wide is never jumped. */
export const EMBER_RANGE_TILES = 7;
const EMBER_MIN_TILES = 2;
const EMBER_SCATTER_RADIANS = 0.3;
/** Embers need more wind than this, which a fire's own draught never reaches. */
const EMBER_MIN_WIND = 0.3;

const MAX_MOISTURE = 127;
/** The moisture at which an average cell catches. */
const IGNITION_MOISTURE = -96;
const DRYING_PER_STEP = 0.25;
const BOILING_PER_DEGREE = 0.004;
const WET_HEAT_KEPT = 0.6;
const MAX_DEGREES = 30000;

/** Returns a factor from 0.75 to 1.25 that is fixed for a cell. It keeps a fire front ragged. */
const variationOf = ({ world }: FireState, index: number): number =>
  1 + hashStep(world.setup.seed, index) / 0x200000000;

/** Compares an amount with a limit times the cell's variation. The first test saves computing that. */
const reaches = (fire: FireState, index: number, amount: number, limit: number): boolean =>
  amount >= 0.75 * limit && amount >= limit * variationOf(fire, index);

/** Rounds up or down at random, so that small rates add up in a byte. */
const dither = (random: Random, value: number): number => Math.floor(value + randomUnit(random));

function wakeAt({ wake, heatWake }: FireState, { x, y }: Vec2): void {
  const [column, row] = [x >> AIR_SHIFT, y >> AIR_SHIFT];
  wakeAround(heatWake, column, row, 1 << bitAt(x, y));
  wakeAround(wake, Math.floor(x / SECTOR_TILES), Math.floor(y / SECTOR_TILES), 1 << bitAt(column, row));
}

function setFlame({ flames, flameBits }: FireState, index: number, slot: number, flame: Flame): void {
  const cell = slot >> SLOT_SHIFT;
  const bit = 1 << (slot % SLOTS_PER_CELL);
  flameBits[cell] = flame === Flame.None ? flameBits[cell] & ~bit : flameBits[cell] | bit;
  setCell(flames, index, flame);
}

function catchFire(fire: FireState, index: number, slot: number): void {
  fire.moisture[slot] = 0;
  setFlame(fire, index, slot, Flame.Burning);
}

/** Lights a cell, unless it is wet, burns already or has no fuel. Returns whether it caught. */
export function ignite(fire: FireState, cell: Vec2): boolean {
  if (!isInside(fire.flames, cell.x, cell.y)) return false;
  const index = cell.y * fire.world.width + cell.x;
  if (fire.flames.cells[index] !== Flame.None || !fire.materials.fuels[materialAt(fire, index)]) return false;
  catchFire(fire, index, slotAt(fire.glow, cell.x, cell.y));
  wakeAt(fire, cell);
  return true;
}

/** Cools a cell and leaves it wet. Returns whether that put a flame out. */
export function douse(fire: FireState, cell: Vec2): boolean {
  if (isWallAt(fire, cell.x, cell.y)) return false;
  const index = cell.y * fire.world.width + cell.x;
  const slot = slotAt(fire.glow, cell.x, cell.y);
  const wasBurning = fire.flames.cells[index] === Flame.Burning;
  // This sector may or may not have been stepped yet, so both buffers are cleared.
  fire.heat[slot] = 0;
  fire.nextHeat[slot] = 0;
  fire.moisture[slot] = MAX_MOISTURE;
  setFlame(fire, index, slot, Flame.Wet);
  wakeAt(fire, cell);
  return wasBurning;
}

function throwEmber(fire: FireState, from: Vec2, random: Random): void {
  const wind = windAt(fire, from.x, from.y);
  const strength = length(wind);
  if (strength < EMBER_MIN_WIND || !chance(random, strength)) return;
  const heading = rotate(normalize(wind), randomBetween(random, -1, 1) * EMBER_SCATTER_RADIANS);
  // Half a tile is kept back for rounding to a cell.
  const range = randomBetween(random, EMBER_MIN_TILES, ((EMBER_RANGE_TILES - 0.5) * (1 + strength)) / 2);
  let cell = from;
  for (let flown = 0.5; flown <= range; flown += 0.5) {
    cell = cellOf(addScaled(centreOf(from), heading, flown));
    if (isWallAt(fire, cell.x, cell.y)) return;
  }
  const fuel = fire.materials.fuels[materialAt(fire, cell.y * fire.world.width + cell.x)];
  if (chance(random, fuel?.emberCatch ?? 1)) ignite(fire, cell);
}

function burn(fire: FireState, x: number, y: number, index: number, slot: number, random: Random): void {
  const { fuelSpent, nextHeat } = fire;
  const fuel = fire.materials.fuels[materialAt(fire, index)];
  if (fuel && !reaches(fire, ~index, ++fuelSpent[slot], fuel.burnSteps)) {
    nextHeat[slot] = Math.min(MAX_DEGREES, nextHeat[slot] + fuel.degreesPerStep);
    if (fuel.embersPerStep > 0 && chance(random, fuel.embersPerStep)) throwEmber(fire, { x, y }, random);
    return;
  }
  fuelSpent[slot] = 0;
  setFlame(fire, index, slot, Flame.None);
  // With no fuel, what burnt here was dug up or shoved away.
  if (fuel) fire.spec.burnOut(fire.world, { x, y });
}

function evaporate(fire: FireState, index: number, slot: number, random: Random): void {
  const { moisture, nextHeat } = fire;
  const lost = dither(random, DRYING_PER_STEP + BOILING_PER_DEGREE * nextHeat[slot]);
  nextHeat[slot] *= WET_HEAT_KEPT;
  moisture[slot] = Math.max(0, moisture[slot] - lost);
  if (moisture[slot] === 0) setFlame(fire, index, slot, Flame.None);
}

/** Hot fuel dries out before it catches. That delay, not the speed of heat, sets the pace of a front. */
function dryOut(fire: FireState, index: number, slot: number, random: Random): void {
  const fuel = fire.materials.fuels[materialAt(fire, index)];
  if (fuel === undefined || fire.nextHeat[slot] <= fuel.ignitionDegrees) return;
  const excess = (fire.nextHeat[slot] - fuel.ignitionDegrees) / 100;
  const moisture = fire.moisture[slot] - dither(random, (-IGNITION_MOISTURE * excess) / fuel.ignitionSteps);
  if (reaches(fire, index, -moisture, -IGNITION_MOISTURE)) catchFire(fire, index, slot);
  else fire.moisture[slot] = moisture;
}

/**
 * Steps the flames of an air cell whose heat has just spread. Returns a bit for each slot that was warm,
 * alight or wet. Any other tile is at rest, and draws no random number.
 */
export function burnFuel(fire: FireState, left: number, top: number, heat: NewHeat, random: Random): number {
  const { width } = fire.world;
  const cell = airCellAt(fire.glow, left, top);
  const flameBits = fire.flameBits[cell];
  for (let bits = flameBits | heat.hotBits; bits !== 0; bits &= bits - 1) {
    const bit = lowestBit(bits);
    const x = left + (bit & (AIR_TILES - 1));
    const y = top + (bit >> AIR_SHIFT);
    const index = y * width + x;
    const slot = cell * SLOTS_PER_CELL + bit;
    if (((fire.flameBits[cell] >> bit) & 1) === 0) dryOut(fire, index, slot, random);
    else if (fire.moisture[slot] > 0) evaporate(fire, index, slot, random);
    else burn(fire, x, y, index, slot, random);
  }
  return flameBits | heat.warmBits;
}
