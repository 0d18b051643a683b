// What lights a tile or puts it out, from outside the kernel.
import { chance, type Random, randomBetween } from '../../engine/math/random.ts';
import { addScaled, length, normalize, rotate, type Vec2 } from '../../engine/math/vec2.ts';
import { isInside, setCell } from '../../engine/world/layer.ts';
import { cellOf, centreOf } from '../grid/tiles.ts';
import { windAt } from './air.ts';
import { ALIGHT, SECTOR_SHIFT } from './kernel/constants.ts';
import { airSlotAt, slotAt, wakeAround } from './layout.ts';
import { type FireState, Flame, fuelAt, isWallAt } from './state.ts';

/** No ember lands further from its fire, so a gap this wide is never jumped. */
export const EMBER_RANGE_TILES = 7;
const EMBER_MIN_TILES = 2;
const EMBER_SCATTER_RADIANS = 0.3;
/** Embers need more wind than this, which a fire's own draught never reaches. */
const EMBER_MIN_WIND = 0.3;
/** An ember looks for a wall this often along its flight. */
const EMBER_STRIDE_TILES = 0.5;

const MAX_WETNESS = 127;

function setFlame(fire: FireState, { x, y }: Vec2, flame: Flame, wetness: number): void {
  fire.wetness.cells[slotAt(fire.wetness, x, y)] = wetness;
  setCell(fire.flames, y * fire.world.width + x, flame);
  wakeAround(fire.wake, x >> SECTOR_SHIFT, y >> SECTOR_SHIFT, 1 << airSlotAt(x, y));
}

function canCatch(fire: FireState, { x, y }: Vec2): boolean {
  const index = y * fire.world.width + x;
  if (!isInside(fire.flames, x, y) || fire.flames.cells[index] !== Flame.None) return false;
  // While the law goes through a sector's changes, a tile may be alight before FLAMES shows it.
  return fuelAt(fire, index) !== undefined && fire.wetness.cells[slotAt(fire.wetness, x, y)] !== ALIGHT;
}

/** Lights a cell, unless it is wet, burns already or has no fuel. Returns whether it caught. */
export function ignite(fire: FireState, cell: Vec2): boolean {
  if (!canCatch(fire, cell)) return false;
  setFlame(fire, cell, Flame.Burning, ALIGHT);
  return true;
}

/** Cools a cell and leaves it wet. Returns whether that put a flame out. */
export function douse(fire: FireState, cell: Vec2): boolean {
  if (isWallAt(fire, cell.x, cell.y)) return false;
  const wasBurning = fire.flames.cells[cell.y * fire.world.width + cell.x] === Flame.Burning;
  fire.heat.cells[slotAt(fire.heat, cell.x, cell.y)] = 0;
  setFlame(fire, cell, Flame.Wet, MAX_WETNESS);
  return wasBurning;
}

const cellAlong = (from: Vec2, heading: Vec2, strides: number): Vec2 =>
  cellOf(addScaled(centreOf(from), heading, strides * EMBER_STRIDE_TILES));

function meetsWall(fire: FireState, from: Vec2, heading: Vec2, strides: number): boolean {
  for (let stride = 1; stride <= strides; stride++) {
    const { x, y } = cellAlong(from, heading, stride);
    if (isWallAt(fire, x, y)) return true;
  }
  return false;
}

/** Most embers light nothing, so the flight is traced last. */
export function throwEmber(fire: FireState, from: Vec2, random: Random): void {
  const wind = windAt(fire, from.x, from.y);
  const strength = length(wind);
  if (strength < EMBER_MIN_WIND || !chance(random, strength)) return;
  const heading = rotate(normalize(wind), randomBetween(random, -1, 1) * EMBER_SCATTER_RADIANS);
  // Half a tile is kept back for rounding to a cell.
  const range = randomBetween(random, EMBER_MIN_TILES, ((EMBER_RANGE_TILES - 0.5) * (1 + strength)) / 2);
  const strides = Math.floor(range / EMBER_STRIDE_TILES);
  const cell = cellAlong(from, heading, strides);
  if (!canCatch(fire, cell)) return;
  const catches = chance(random, fuelAt(fire, cell.y * fire.world.width + cell.x)?.emberCatch ?? 1);
  if (catches && !meetsWall(fire, from, heading, strides)) ignite(fire, cell);
}
