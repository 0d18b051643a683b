// Hot fuel dries out, catches, burns and is spent, and water boils away. A vector is a row of 16 tiles, and two
// vectors hold its heat.
import {
  AIR_TILES,
  ALIGHT,
  Change,
  IGNITION_DRYNESS,
  MAX_DEGREES,
  SECTOR_SLOTS,
  SECTOR_TILES,
  Table,
} from './constants';
import { heatAddress } from './heat';
import { choose, joinFirst, joinLast, randomBytes, scale, scaleBytes, splat8, splat16 } from './lanes';
import { highBytes, lowBytes, materialsAt } from './materials';
import { burntStepsLayer, report, sectorIndex, stepKey, wetnessLayer, worldKey } from './sector';

/** A wet tile loses this in a step, in 1/256, and 1/256 more for each of its degrees. */
const EVAPORATION = 64;
/** In 1/32768. */
const WET_HEAT_KEPT = 19661;

function tileOf(slot: i32): i32 {
  return sectorIndex * SECTOR_SLOTS + slot;
}

function changeWhere(mask: v128, change: Change): v128 {
  return v128.and(mask, splat8(change));
}

/** Rounds up or down at random, so that small rates add up in a byte. */
function dither(values: v128, fractionBits: i32, random: v128): v128 {
  return i16x8.shr_u(i16x8.add(values, i16x8.shr_u(random, 8 - fractionBits)), fractionBits);
}

/** Cools the wet ones of eight tiles, and returns how much water each would lose. */
function boil(heats: i32, isWet: v128, random: v128): v128 {
  const heat = v128.load(heats);
  v128.store(heats, choose(isWet, scale(heat, splat16(WET_HEAT_KEPT)), heat));
  return dither(i16x8.add(heat, splat16(EVAPORATION)), 8, random);
}

/** Like `dryOut` and `burn`, it changes only the tiles in its mask, and returns their changes. */
function evaporate(slot: i32, isWet: v128, random: v128): v128 {
  const first = boil(heatAddress(slot), joinFirst(isWet, isWet), i16x8.extend_low_i8x16_u(random));
  const last = boil(heatAddress(slot) + 16, joinLast(isWet, isWet), i16x8.extend_high_i8x16_u(random));
  const lost = v128.and(isWet, i8x16.narrow_i16x8_u(first, last));
  const wetness = i8x16.sub_sat_u(v128.load(wetnessLayer + tileOf(slot)), lost);
  v128.store(wetnessLayer + tileOf(slot), wetness);
  return changeWhere(v128.and(isWet, i8x16.eq(wetness, splat8(0))), Change.Dried);
}

function driedByHeat(heats: i32, ignitionDegrees: v128, rate: v128, random: v128): v128 {
  const excessDegrees = i16x8.sub_sat_u(v128.load(heats), ignitionDegrees);
  return dither(scale(i16x8.shl(excessDegrees, 4), rate), 4, random);
}

function driedInRow(slot: i32, random: v128): v128 {
  const ignition = lowBytes(Table.IgnitionDegrees, materialsAt(slot));
  const low = lowBytes(Table.DryingRate, materialsAt(slot));
  const high = highBytes(Table.DryingRate, materialsAt(slot));
  const zero = splat8(0);
  const heats = heatAddress(slot);
  return i8x16.narrow_i16x8_s(
    driedByHeat(heats, joinFirst(ignition, zero), joinFirst(low, high), joinFirst(random, zero)),
    driedByHeat(heats + 16, joinLast(ignition, zero), joinLast(low, high), joinLast(random, zero)),
  );
}

/** Returns from 0.75 to 1.25 times the average, by a factor that is fixed for a tile. It keeps a fire front ragged. */
function varied(averages: v128, key: i32, slot: i32): v128 {
  const half = i8x16.avgr_u(averages, splat8(0));
  const least = i8x16.avgr_u(averages, half);
  return i8x16.add(least, scaleBytes(half, randomBytes(key, tileOf(slot))));
}

/** Hot fuel dries out before it catches. That delay, not the speed of heat, sets the pace of a front. */
function dryOut(slot: i32, isDrying: v128, random: v128): v128 {
  const lost = v128.and(isDrying, driedInRow(slot, random));
  const wetness = i8x16.sub_sat_s(v128.load(wetnessLayer + tileOf(slot)), lost);
  const limit = i8x16.neg(varied(splat8(IGNITION_DRYNESS), worldKey, slot));
  const catches = v128.and(isDrying, i8x16.lt_s(wetness, limit));
  v128.store(wetnessLayer + tileOf(slot), choose(catches, splat8(ALIGHT), wetness));
  return changeWhere(catches, Change.Caught);
}

function addHeat(heats: i32, degrees: v128): void {
  v128.store(heats, i16x8.min_s(i16x8.add(v128.load(heats), degrees), splat16(MAX_DEGREES)));
}

/** The chance has 16 bits and a random number only 8, so each step rounds the chance up or down. */
function throwsEmber(materials: v128, random: v128): v128 {
  const roundsDown = i8x16.le_u(lowBytes(Table.EmberChance, materials), splat8(stepKey));
  const chance = i8x16.add_sat_u(highBytes(Table.EmberChance, materials), v128.andnot(splat8(1), roundsDown));
  return i8x16.lt_u(random, chance);
}

/** With no fuel, a flame goes out at once. */
function burn(slot: i32, isAlight: v128, random: v128): v128 {
  const materials = materialsAt(slot);
  // A mask that is set counts as -1.
  const steps = i8x16.sub(v128.load(burntStepsLayer + tileOf(slot)), isAlight);
  const limit = varied(lowBytes(Table.BurnSteps, materials), ~worldKey, slot);
  const goesOut = v128.and(isAlight, i8x16.ge_u(steps, limit));
  const burnsOn = v128.andnot(isAlight, goesOut);
  const low = v128.and(burnsOn, lowBytes(Table.DegreesPerStep, materials));
  const high = v128.and(burnsOn, highBytes(Table.DegreesPerStep, materials));
  addHeat(heatAddress(slot), joinFirst(low, high));
  addHeat(heatAddress(slot) + 16, joinLast(low, high));
  v128.store(burntStepsLayer + tileOf(slot), v128.andnot(steps, goesOut));
  v128.store(wetnessLayer + tileOf(slot), v128.andnot(v128.load(wetnessLayer + tileOf(slot)), goesOut));
  const embers = changeWhere(v128.and(burnsOn, throwsEmber(materials, random)), Change.ThrewEmber);
  return v128.or(changeWhere(goesOut, Change.BurntOut), embers);
}

/** Returns a byte for each tile of a row, which is 0 unless the tile was warm, wet or alight. */
function stepRow(slot: i32): v128 {
  const wetness = v128.load(wetnessLayer + tileOf(slot));
  const isAlight = i8x16.eq(wetness, splat8(ALIGHT));
  const isWet = i8x16.gt_s(wetness, splat8(0));
  const isWetOrAlight = v128.or(isWet, isAlight);
  const heat = i8x16.narrow_i16x8_u(v128.load(heatAddress(slot)), v128.load(heatAddress(slot), 16));
  const isHot = i8x16.gt_u(heat, lowBytes(Table.IgnitionDegrees, materialsAt(slot)));
  if (v128.any_true(v128.or(isHot, isWetOrAlight))) {
    const random = randomBytes(stepKey, tileOf(slot));
    const caught = dryOut(slot, v128.andnot(isHot, isWetOrAlight), random);
    const burnt = v128.or(caught, burn(slot, isAlight, random));
    report(v128.any_true(isWet) ? v128.or(burnt, evaporate(slot, isWet, random)) : burnt, slot);
  }
  return v128.or(heat, isWetOrAlight);
}

/** Steps the tiles under a row of four air cells. Returns a lane for each cell, which is 0 if its tiles are at rest. */
export function burnFuel(airRow: i32): v128 {
  let active = splat8(0);
  for (let row = airRow * AIR_TILES; row < (airRow + 1) * AIR_TILES; row++)
    active = v128.or(active, stepRow(row * SECTOR_TILES));
  return active;
}
