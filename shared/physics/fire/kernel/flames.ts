// Hot fuel dries out, catches, burns and is spent, and water boils away. A vector is eight tiles.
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
import { choose, randomBits, scale, splat8, splat16 } from './lanes';
import { materialsAt, property } from './materials';
import { burntStepsLayer, report, sectorIndex, stepKey, wetnessLayer, worldKey } from './sector';

/** A wet tile loses this in a step, in 1/256, and as much again for each of its degrees. */
const EVAPORATION = 64;
/** In 1/32768. */
const WET_HEAT_KEPT = 19661;

function tileOf(slot: i32): i32 {
  return sectorIndex * SECTOR_SLOTS + slot;
}

function storeLowBytes(address: i32, values: v128): void {
  const bytes = v128.and(values, splat16(0xff));
  v128.store64_lane(address, i8x16.narrow_i16x8_u(bytes, bytes), 0);
}

function changeWhere(mask: v128, change: Change): v128 {
  return v128.and(mask, splat16(change));
}

/** Rounds up or down at random, so that small rates add up in a byte. */
function dither(values: v128, fractionBits: i32, random: v128): v128 {
  return i16x8.shr_u(i16x8.add(values, i16x8.shr_u(random, 16 - fractionBits)), fractionBits);
}

/** Each of the three steps below changes only the tiles in its mask, and returns their changes. */
function evaporate(slot: i32, isWet: v128, random: v128): v128 {
  const heat = v128.load(heatAddress(slot));
  const wetness = v128.load8x8_s(wetnessLayer + tileOf(slot));
  const left = i16x8.sub_sat_u(wetness, dither(i16x8.add(heat, splat16(EVAPORATION)), 8, random));
  v128.store(heatAddress(slot), choose(isWet, scale(heat, splat16(WET_HEAT_KEPT)), heat));
  storeLowBytes(wetnessLayer + tileOf(slot), choose(isWet, left, wetness));
  return changeWhere(v128.and(isWet, i16x8.eq(left, splat16(0))), Change.Dried);
}

/** A tile needs from 0.75 to 1.25 times the average. That keeps a fire front ragged. */
function drynessToCatch(variation: v128): v128 {
  const extra = i16x8.mul(v128.and(variation, splat16(0xff)), splat16(IGNITION_DRYNESS / 2));
  return i16x8.add(splat16((IGNITION_DRYNESS * 3) / 4), i16x8.shr_u(extra, 8));
}

/** Hot fuel dries out before it catches. That delay, not the speed of heat, sets the pace of a front. */
function dryOut(slot: i32, isDrying: v128, excessDegrees: v128, random: v128, variation: v128): v128 {
  const wetness = v128.load8x8_s(wetnessLayer + tileOf(slot));
  const sixteenths = scale(i16x8.shl(excessDegrees, 3), property(Table.DryingRate, materialsAt(slot)));
  const left = i16x8.sub(wetness, dither(sixteenths, 4, random));
  const catches = v128.and(isDrying, i16x8.gt_s(i16x8.neg(left), drynessToCatch(variation)));
  storeLowBytes(
    wetnessLayer + tileOf(slot),
    choose(catches, splat16(ALIGHT), choose(isDrying, left, wetness)),
  );
  return changeWhere(catches, Change.Caught);
}

/** A tile burns for 0.75 to 1.25 times its material's steps. With no fuel it goes out at once. */
function isSpent(steps: v128, materials: v128, variation: v128): v128 {
  const factor = i16x8.add(splat16(192), i16x8.shr_u(variation, 9));
  return i16x8.ge_u(i16x8.shl(steps, 8), i16x8.mul(property(Table.BurnSteps, materials), factor));
}

function burn(slot: i32, isAlight: v128, random: v128, variation: v128): v128 {
  const materials = materialsAt(slot);
  // A mask that is set counts as -1.
  const steps = i16x8.sub(v128.load8x8_u(burntStepsLayer + tileOf(slot)), isAlight);
  const goesOut = v128.and(isAlight, isSpent(steps, materials, variation));
  const burnsOn = v128.andnot(isAlight, goesOut);
  const added = v128.and(burnsOn, property(Table.DegreesPerStep, materials));
  const heat = i16x8.add(v128.load(heatAddress(slot)), added);
  v128.store(heatAddress(slot), i16x8.min_s(heat, splat16(MAX_DEGREES)));
  storeLowBytes(burntStepsLayer + tileOf(slot), v128.andnot(steps, goesOut));
  storeLowBytes(
    wetnessLayer + tileOf(slot),
    v128.andnot(v128.load8x8_s(wetnessLayer + tileOf(slot)), goesOut),
  );
  const throwsEmber = v128.and(burnsOn, i16x8.lt_u(random, property(Table.EmberChance, materials)));
  return v128.or(changeWhere(goesOut, Change.BurntOut), changeWhere(throwsEmber, Change.ThrewEmber));
}

function stepTiles(slot: i32): void {
  const wetness = v128.load8x8_s(wetnessLayer + tileOf(slot));
  const isAlight = i16x8.eq(wetness, splat16(ALIGHT));
  const isWet = i16x8.gt_s(wetness, splat16(0));
  const isWetOrAlight = v128.or(isWet, isAlight);
  const ignitionDegrees = property(Table.IgnitionDegrees, materialsAt(slot));
  const excessDegrees = i16x8.sub_sat_u(v128.load(heatAddress(slot)), ignitionDegrees);
  const isDrying = v128.andnot(i16x8.gt_s(excessDegrees, splat16(0)), isWetOrAlight);
  if (!v128.any_true(v128.or(isDrying, isWetOrAlight))) return;

  const random = randomBits(stepKey, tileOf(slot));
  const variation = randomBits(worldKey, tileOf(slot));
  let changes = dryOut(slot, isDrying, excessDegrees, random, variation);
  changes = v128.or(changes, burn(slot, isAlight, random, variation));
  if (v128.any_true(isWet)) changes = v128.or(changes, evaporate(slot, isWet, random));
  report(changes, slot);
}

/** Returns a byte for each tile of a row, which is 0 unless the tile is warm, wet or alight. */
function activeInRow(slot: i32): v128 {
  const wetness = v128.load(wetnessLayer + tileOf(slot));
  const warmth = i8x16.narrow_i16x8_u(v128.load(heatAddress(slot)), v128.load(heatAddress(slot) + 16));
  return v128.or(warmth, v128.or(i8x16.gt_s(wetness, splat8(0)), i8x16.eq(wetness, splat8(ALIGHT))));
}

/** Steps the tiles under a row of four air cells. Returns a lane for each cell, which is 0 if its tiles are at rest. */
export function burnFuel(airRow: i32): v128 {
  let active = splat8(0);
  for (let row = airRow * AIR_TILES; row < (airRow + 1) * AIR_TILES; row++) {
    const first = row * SECTOR_TILES;
    if (!v128.any_true(activeInRow(first))) continue;
    for (let slot = first; slot < first + SECTOR_TILES; slot += 8) stepTiles(slot);
    active = v128.or(active, activeInRow(first));
  }
  return active;
}
