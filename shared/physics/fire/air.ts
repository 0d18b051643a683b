import type { Vec2 } from '../../engine/math/vec2.ts';
import { setCell } from '../../engine/world/layer.ts';
import { AIR_TILES, airCellAt, SLOT_SHIFT } from './layout.ts';
import { Air, type FireState, MAX_GLOW } from './state.ts';

/** Air that warms pushes outward at first. This many degrees push as hard as a unit of density. */
const DEGREES_PER_DENSITY = 4;
/** The density that each degree carries upward in a step. It soon outweighs expansion, so a fire draws air in. */
const UPDRAFT = 0.1;
const DENSITY_KEPT = 0.8;
const WIND_KEPT = 0.7;
const WIND_PER_PRESSURE = 0.15 / DEGREES_PER_DENSITY;
const DENSITY_PER_WIND = 0.15;
/** The stored wind that equals the strongest prevailing one. */
const FULL_WIND = 400;
/** A weaker wind stops at once. */
const STILL_WIND = 2;
/** Each level of glow is three times as warm as the last. */
const GLOW_DEGREES = [10, 30, 90, 270, 810];

/** Counts the lines of tiles, from one air cell's middle to the next one's, that no wall blocks. */
function openLanes({ tiles, materials, world }: FireState, x: number, y: number, alongX: boolean): number {
  const { walls } = materials;
  const { width, height } = world;
  const along = alongX ? 1 : width;
  const across = alongX ? width : 1;
  const lanes = Math.min(AIR_TILES, alongX ? height - y : width - x);
  // At the map's edge the next cell may be one tile deep.
  const far = (alongX ? width - x : height - y) > AIR_TILES + 1 ? 2 * along : along;
  let open = lanes;
  for (let lane = 0, edge = y * width + x + (AIR_TILES - 1) * along; lane < lanes; lane++, edge += across) {
    open -=
      walls[tiles[edge - along]] | walls[tiles[edge]] | walls[tiles[edge + along]] | walls[tiles[edge + far]];
  }
  return open;
}

/** Pressure is measured in degrees, so that it is an integer. */
const pressureOf = (air: FireState['air'], at: number): number =>
  DEGREES_PER_DENSITY * air[at + Air.Density] + air[at + Air.Warmth];

function nextWind(fire: FireState, x: number, y: number, alongX: boolean, old: number, push: number): number {
  const wind = WIND_KEPT * (old + WIND_PER_PRESSURE * push);
  return Math.abs(wind) < STILL_WIND ? 0 : ((wind * openLanes(fire, x, y, alongX)) / AIR_TILES) | 0;
}

function glowOf(warmth: number): number {
  let level = 0;
  while (level < MAX_GLOW && warmth >= GLOW_DEGREES[level]) level++;
  return level;
}

const windFromLeft = ({ air }: FireState, x: number, at: number): number =>
  x < AIR_TILES ? 0 : air[at - Air.Count + Air.WindX];

const windFromAbove = ({ air, glow }: FireState, y: number, at: number): number =>
  y < AIR_TILES ? 0 : air[at - glow.columns * Air.Count + Air.WindY];

/** Returns the prevailing wind plus the fire's own, of length 1 at most. */
export function windAt(fire: FireState, x: number, y: number): Vec2 {
  const { air, wind } = fire;
  const at = airCellAt(fire.glow, x, y) * Air.Count;
  const windX = wind.x + (air[at + Air.WindX] + windFromLeft(fire, x, at)) / (2 * FULL_WIND);
  const windY = wind.y + (air[at + Air.WindY] + windFromAbove(fire, y, at)) / (2 * FULL_WIND);
  // `clampLength` would leave two vectors of garbage for every air cell.
  const squared = windX * windX + windY * windY;
  const scale = squared > 1 ? 1 / Math.sqrt(squared) : 1;
  return { x: windX * scale, y: windY * scale };
}

/**
 * Steps an air cell, given the total heat of its tiles, and returns whether it is still active.
 * Every value is rounded toward zero, or it would never come to rest.
 */
export function moveAir(fire: FireState, x: number, y: number, totalHeat: number): boolean {
  const { air, nextAir, glow } = fire;
  const cell = airCellAt(glow, x, y);
  const at = cell * Air.Count;
  const oldWarmth = air[at + Air.Warmth];
  const oldX = air[at + Air.WindX];
  const oldY = air[at + Air.WindY];
  const pressure = pressureOf(air, at);
  const pushX = x + AIR_TILES < fire.world.width ? pressure - pressureOf(air, at + Air.Count) : 0;
  const pushY =
    y + AIR_TILES < fire.world.height ? pressure - pressureOf(air, at + glow.columns * Air.Count) : 0;
  const inflow = windFromLeft(fire, x, at) + windFromAbove(fire, y, at) - oldX - oldY;
  const held = air[at + Air.Density] + DENSITY_PER_WIND * inflow;
  const density = (DENSITY_KEPT * held - UPDRAFT * oldWarmth) | 0;
  const warmth = totalHeat >> SLOT_SHIFT;
  const windX = (oldX | pushX) === 0 ? 0 : nextWind(fire, x, y, true, oldX, pushX);
  const windY = (oldY | pushY) === 0 ? 0 : nextWind(fire, x, y, false, oldY, pushY);
  nextAir[at + Air.Density] = density;
  nextAir[at + Air.Warmth] = warmth;
  nextAir[at + Air.WindX] = windX;
  nextAir[at + Air.WindY] = windY;
  if (warmth !== oldWarmth && glowOf(warmth) !== glowOf(oldWarmth)) setCell(glow, cell, glowOf(warmth));
  return (density | warmth | windX | windY) !== 0;
}
