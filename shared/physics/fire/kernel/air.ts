// Air that warms pushes outward at first, and then rises and draws air in. A vector is a row of four air cells.
import { AIR_SHIFT, AIR_SLOTS, Air, Change, FULL_WIND, SECTOR_AIR_CELLS } from './constants';
import { shiftTowardZero, times } from './lanes';
import { openLinesDown, openLinesRight } from './materials';
import { airLayer, neighbour, report } from './sector';

/** This many degrees push as hard as a unit of density. */
const DEGREES_PER_DENSITY = 4;
// Rates are in 1/16384 for each step.
const RATE_BITS = 14;
const DENSITY_KEPT = 13107;
const DENSITY_PER_WIND = 1966;
/** The density that each degree carries upward. It soon outweighs expansion. */
const UPDRAFT = 1638;
const WIND_KEPT = 11469;
const WIND_PER_PRESSURE = 430;
/** A weaker wind stops at once. */
const STILL_WIND = 2;
/** Each further level of glow is three times as warm as the last. */
const FIRST_GLOW_DEGREES = 10;

const SECTOR_BYTES = 2 * Air.Count * AIR_SLOTS;
const LAST_ROW = SECTOR_AIR_CELLS - 1;

let own = 0;
let onLeft = 0;
let onRight = 0;
let above = 0;
let below = 0;

export function findAir(): void {
  own = neighbour(airLayer, SECTOR_BYTES, 0, 0);
  onLeft = neighbour(airLayer, SECTOR_BYTES, -1, 0);
  onRight = neighbour(airLayer, SECTOR_BYTES, 1, 0);
  above = neighbour(airLayer, SECTOR_BYTES, 0, -1);
  below = neighbour(airLayer, SECTOR_BYTES, 0, 1);
}

function addressOf(sector: i32, value: Air, row: i32): i32 {
  return sector + 2 * (value * AIR_SLOTS + row * SECTOR_AIR_CELLS);
}

function read(sector: i32, value: Air, row: i32): v128 {
  return v128.load16x4_s(addressOf(sector, value, row));
}

function write(value: Air, row: i32, values: v128): void {
  v128.store64_lane(addressOf(own, value, row), i16x8.narrow_i32x4_s(values, values), 0);
}

export function airOf(value: Air, row: i32): v128 {
  return read(own, value, row);
}

export function windIntoTopRow(): v128 {
  return read(above, Air.WindY, LAST_ROW);
}

export function windFromLeft(row: i32): v128 {
  return v128.shuffle<i32>(read(onLeft, Air.WindX, row), airOf(Air.WindX, row), 3, 4, 5, 6);
}

/**
 * Returns the factor, 1 at most, that cuts a wind down to the strongest. These are the kernel's only floats. IEEE 754
 * fixes every bit of their results.
 */
export function windLimit(windX: v128, windY: v128): v128 {
  const x = f32x4.convert_i32x4_s(windX);
  const y = f32x4.convert_i32x4_s(windY);
  const full = f32x4.splat(FULL_WIND as f32);
  return f32x4.div(full, f32x4.pmax(full, f32x4.sqrt(f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y)))));
}

export function limited(wind: v128, limit: v128): v128 {
  return i32x4.trunc_sat_f32x4_s(f32x4.mul(f32x4.convert_i32x4_s(wind), limit));
}

/** Pressure is measured in degrees. */
function pressureOf(sector: i32, row: i32): v128 {
  return i32x4.add(times(read(sector, Air.Density, row), DEGREES_PER_DENSITY), read(sector, Air.Warmth, row));
}

function pressureOnRight(row: i32): v128 {
  return v128.shuffle<i32>(pressureOf(own, row), pressureOf(onRight, row), 1, 2, 3, 4);
}

function pressureBelow(row: i32): v128 {
  return row < LAST_ROW ? pressureOf(own, row + 1) : pressureOf(below, 0);
}

function nextWind(old: v128, push: v128, openLines: v128): v128 {
  const wind = i32x4.add(times(old, WIND_KEPT), times(push, WIND_PER_PRESSURE));
  const blows = i32x4.ge_s(i32x4.abs(wind), i32x4.splat(STILL_WIND << RATE_BITS));
  return v128.and(blows, shiftTowardZero(i32x4.mul(wind, openLines), RATE_BITS + AIR_SHIFT));
}

function nextDensity(row: i32, inflow: v128): v128 {
  const held = i32x4.add(times(airOf(Air.Density, row), DENSITY_KEPT), times(inflow, DENSITY_PER_WIND));
  return shiftTowardZero(i32x4.sub(held, times(airOf(Air.Warmth, row), UPDRAFT)), RATE_BITS);
}

function reaches(warmth: v128, factor: i32): v128 {
  return i32x4.gt_s(warmth, i32x4.splat(factor * FIRST_GLOW_DEGREES - 1));
}

/** Returns from 0 to MAX_GLOW. A mask that is set counts as -1. */
function glowOf(warmth: v128): v128 {
  const faint = i32x4.add(reaches(warmth, 1), reaches(warmth, 3));
  return i32x4.neg(
    i32x4.add(i32x4.add(faint, reaches(warmth, 9)), i32x4.add(reaches(warmth, 27), reaches(warmth, 81))),
  );
}

function reportGlow(row: i32, warmth: v128): void {
  const oldWarmth = airOf(Air.Warmth, row);
  if (!v128.any_true(v128.xor(warmth, oldWarmth))) return;
  const glow = glowOf(warmth);
  const changes = v128.and(i32x4.ne(glow, glowOf(oldWarmth)), i32x4.add(glow, i32x4.splat(Change.Glow)));
  const words = i16x8.narrow_i32x4_s(changes, i32x4.splat(0));
  report(i8x16.narrow_i16x8_s(words, i32x4.splat(0)), row * SECTOR_AIR_CELLS);
}

/**
 * Steps a row, given its new warmth and the wind that enters each cell from the left and from above. Returns a lane
 * for each cell, which is 0 if it is at rest. Every value is rounded toward zero, or it would never come to rest.
 */
export function moveAir(row: i32, warmth: v128, windIn: v128): v128 {
  const oldX = airOf(Air.WindX, row);
  const oldY = airOf(Air.WindY, row);
  const pressure = pressureOf(own, row);
  const windX = nextWind(oldX, i32x4.sub(pressure, pressureOnRight(row)), openLinesRight(row));
  const windY = nextWind(oldY, i32x4.sub(pressure, pressureBelow(row)), openLinesDown(row));
  const density = nextDensity(row, i32x4.sub(windIn, i32x4.add(oldX, oldY)));
  reportGlow(row, warmth);
  write(Air.Density, row, density);
  write(Air.Warmth, row, warmth);
  write(Air.WindX, row, windX);
  write(Air.WindY, row, windY);
  return v128.or(v128.or(density, warmth), v128.or(windX, windY));
}
