import { hashStep } from '../math/hash.ts';
import { chance, type Random, randomBetween, randomUnit } from '../math/random.ts';
import { addScaled, length, normalize, rotate, type Vec2 } from '../math/vec2.ts';
import { isInside, setCell } from '../world/layer.ts';
import { cellOf, centreOf } from '../world/tiles.ts';
import { windAt } from './air.ts';
import { type Block, type Stir, stirSquare, wakeAround } from './blocks.ts';
import { type Field, Flame, isWallAt, materialAt } from './field.ts';
import type { Fuel } from './materials.ts';

/** No ember lands further from its fire, so a gap this wide is never jumped. */
export const EMBER_RANGE_TILES = 7;
const EMBER_MIN_TILES = 2;
const EMBER_SCATTER_RADIANS = 0.3;
/** Embers need more wind than this, which a fire's own draught never reaches. */
const EMBER_MIN_WIND = 0.3;

const SOAKED = 127;
/** The moisture at which an average cell catches. */
const TINDER_DRY = -96;
const DRYING_PER_STEP = 0.25;
const BOILING_PER_DEGREE = 0.004;
const WET_HEAT_KEPT = 0.6;
const MAX_DEGREES = 30000;

/** From 0.75 to 1.25, and fixed for a cell. It keeps a front ragged. */
const grainOf = ({ world }: Field, index: number): number =>
  1 + hashStep(world.setup.seed, index) / 0x200000000;

/** Whether an amount has reached a limit times the cell's grain. Well short of it, the grain is not worked out. */
const reaches = (field: Field, index: number, amount: number, limit: number): boolean =>
  amount >= 0.75 * limit && amount >= limit * grainOf(field, index);

/** Rounds up or down by lot, so that small rates add up in a byte. */
const dither = (random: Random, value: number): number => Math.floor(value + randomUnit(random));

function wakeAt({ wake }: Field, { x, y }: Vec2): void {
  wakeAround(wake, { left: x, top: y, right: x, bottom: y });
}

function catchFire(field: Field, index: number): void {
  field.moisture[index] = 0;
  setCell(field.flames, index, Flame.Burning);
}

/** Lights a cell, unless it is wet, burns already or has no fuel. Returns whether it caught. */
export function ignite(field: Field, cell: Vec2): boolean {
  if (!isInside(field.flames, cell.x, cell.y)) return false;
  const index = cell.y * field.world.width + cell.x;
  if (field.flames.cells[index] !== Flame.None || !field.materials.fuels[materialAt(field, index)])
    return false;
  catchFire(field, index);
  wakeAt(field, cell);
  return true;
}

/** Cools a cell and leaves it wet. Returns whether that put a flame out. */
export function douse(field: Field, cell: Vec2): boolean {
  if (isWallAt(field, cell.x, cell.y)) return false;
  const index = cell.y * field.world.width + cell.x;
  const wasBurning = field.flames.cells[index] === Flame.Burning;
  // Both buffers, since this block's turn in the step may have come or not.
  field.heat[index] = 0;
  field.nextHeat[index] = 0;
  field.moisture[index] = SOAKED;
  setCell(field.flames, index, Flame.Wet);
  wakeAt(field, cell);
  return wasBurning;
}

function throwEmber(field: Field, from: Vec2, random: Random): void {
  const wind = windAt(field, from.x, from.y);
  const strength = length(wind);
  if (strength < EMBER_MIN_WIND || !chance(random, strength)) return;
  const heading = rotate(normalize(wind), randomBetween(random, -1, 1) * EMBER_SCATTER_RADIANS);
  // Half a tile is kept back for rounding to a cell.
  const range = randomBetween(random, EMBER_MIN_TILES, ((EMBER_RANGE_TILES - 0.5) * (1 + strength)) / 2);
  let cell = from;
  for (let flown = 0.5; flown <= range; flown += 0.5) {
    cell = cellOf(addScaled(centreOf(from), heading, flown));
    if (isWallAt(field, cell.x, cell.y)) return;
  }
  const fuel = field.materials.fuels[materialAt(field, cell.y * field.world.width + cell.x)];
  if (chance(random, fuel?.emberCatch ?? 1)) ignite(field, cell);
}

function burn(field: Field, x: number, y: number, index: number, random: Random): void {
  const { fuelSpent, nextHeat } = field;
  const fuel = field.materials.fuels[materialAt(field, index)];
  if (fuel && !reaches(field, ~index, ++fuelSpent[index], fuel.burnSteps)) {
    nextHeat[index] = Math.min(MAX_DEGREES, nextHeat[index] + fuel.degreesPerStep);
    if (fuel.embersPerStep > 0 && chance(random, fuel.embersPerStep)) throwEmber(field, { x, y }, random);
    return;
  }
  fuelSpent[index] = 0;
  setCell(field.flames, index, Flame.None);
  // With no fuel, what burnt here was dug up or shoved away.
  if (fuel) field.climate.burnOut(field.world, { x, y });
}

function evaporate({ moisture, nextHeat, flames }: Field, index: number, random: Random): void {
  const lost = dither(random, DRYING_PER_STEP + BOILING_PER_DEGREE * nextHeat[index]);
  nextHeat[index] *= WET_HEAT_KEPT;
  moisture[index] = Math.max(0, moisture[index] - lost);
  if (moisture[index] === 0) setCell(flames, index, Flame.None);
}

/** Hot fuel dries out before it catches. That delay, not the speed of heat, sets the pace of a front. */
function parch(field: Field, index: number, fuel: Fuel, random: Random): void {
  const excess = (field.nextHeat[index] - fuel.kindlesAtDegrees) / 100;
  const moisture = field.moisture[index] - dither(random, (-TINDER_DRY * excess) / fuel.catchSteps);
  if (reaches(field, index, -moisture, -TINDER_DRY)) catchFire(field, index);
  else field.moisture[index] = moisture;
}

/** One step of fire over a block whose heat has just spread. A cell at rest draws no random number. */
export function burnFuel(field: Field, block: Block, stir: Stir, random: Random): void {
  const { nextHeat } = field;
  const { width } = field.world;
  const { kindlesAt, leastKindlesAt, fuels } = field.materials;
  const { left, top, right, bottom } = block;
  const flames = field.flames.cells;
  for (let y = top; y < bottom; y++) {
    let first = right;
    let last = -1;
    for (let x = left, index = y * width + x; x < right; x++, index++) {
      const flame = flames[index];
      if (flame !== Flame.None) {
        if (last < 0) first = x;
        last = x;
        if (flame === Flame.Burning) burn(field, x, y, index, random);
        else evaporate(field, index, random);
      } else if (nextHeat[index] > leastKindlesAt) {
        const material = materialAt(field, index);
        if (nextHeat[index] > kindlesAt[material]) parch(field, index, fuels[material] as Fuel, random);
      }
    }
    if (last < 0) continue;
    stirSquare(stir, first, y, 1);
    stirSquare(stir, last, y, 1);
  }
}
