import { clampLength, type Vec2 } from '../math/vec2.ts';
import { setCell } from '../world/layer.ts';
import { AIR_SHIFT, AIR_TILES, Air, type Field, MAX_GLOW, materialAt } from './field.ts';

/** Pressure for each degree. Air that warms pushes outward at first. */
const EXPANSION = 0.25;
/** Density lost upward in a step, for each degree. It soon outweighs expansion, so a fire draws air in. */
const UPDRAFT = 0.1;
const DENSITY_KEPT = 0.8;
const WIND_KEPT = 0.7;
const WIND_PER_PRESSURE = 0.15;
const DENSITY_PER_WIND = 0.15;
/** The stored wind that equals the strongest prevailing one. */
const FULL_WIND = 400;
/** Anything weaker dies at once. */
const STILL_WIND = 2;
/** Each level of glow is three times as warm as the last. */
const GLOW_DEGREES = [10, 30, 90, 270, 810];

const pressureOf = (air: Field['air'], at: number): number =>
  air[at + Air.Density] + EXPANSION * air[at + Air.Warmth];

/** The share of the lanes from one air cell's middle to the next one's that no wall crosses. */
function openness(field: Field, x: number, y: number, alongX: number, alongY: number): number {
  const { width, height } = field.world;
  const { keeps } = field.materials;
  const stride = alongX ? 1 : width;
  const laneStride = alongX ? width : 1;
  const lanes = Math.min(AIR_TILES, alongX ? height - y : width - x);
  const end = Math.min(AIR_TILES + AIR_TILES / 2, alongY ? height - y : width - x);
  let open = 0;
  for (let lane = 0, start = y * width + x; lane < lanes; lane++, start += laneStride) {
    let step = AIR_TILES >> 1;
    while (step < end && keeps[materialAt(field, start + step * stride)] !== 0) step++;
    if (step === end) open++;
  }
  return open / AIR_TILES;
}

function nextWind(field: Field, x: number, y: number, at: number, alongX: number, alongY: number): number {
  const { air, glow, world } = field;
  if (x + alongX * AIR_TILES >= world.width || y + alongY * AIR_TILES >= world.height) return 0;
  const beyond = at + (alongX + alongY * glow.columns) * Air.Count;
  const before = air[at + Air.WindX + alongY];
  const stirred =
    air[at + Air.Density] | air[at + Air.Warmth] | air[beyond + Air.Density] | air[beyond + Air.Warmth];
  if ((before | stirred) === 0) return 0;
  const push = WIND_PER_PRESSURE * (pressureOf(air, at) - pressureOf(air, beyond));
  const wind = WIND_KEPT * (before + push);
  return Math.abs(wind) < STILL_WIND ? 0 : (wind * openness(field, x, y, alongX, alongY)) | 0;
}

function glowOf(warmth: number): number {
  let level = 0;
  while (level < MAX_GLOW && warmth >= GLOW_DEGREES[level]) level++;
  return level;
}

const airCellAt = ({ glow }: Field, x: number, y: number): number =>
  (y >> AIR_SHIFT) * glow.columns + (x >> AIR_SHIFT);

const windFromLeft = ({ air }: Field, x: number, at: number): number =>
  x < AIR_TILES ? 0 : air[at - Air.Count + Air.WindX];

const windFromAbove = ({ air, glow }: Field, y: number, at: number): number =>
  y < AIR_TILES ? 0 : air[at - glow.columns * Air.Count + Air.WindY];

/** The prevailing wind plus the fire's own, of length 1 at most. */
export function windAt(field: Field, x: number, y: number): Vec2 {
  const { air, wind } = field;
  const at = airCellAt(field, x, y) * Air.Count;
  const ownX = (air[at + Air.WindX] + windFromLeft(field, x, at)) / (2 * FULL_WIND);
  const ownY = (air[at + Air.WindY] + windFromAbove(field, y, at)) / (2 * FULL_WIND);
  return clampLength({ x: wind.x + ownX, y: wind.y + ownY }, 1);
}

/**
 * One step of an air cell, given the total heat of its tiles. Returns whether it is still astir.
 * Every value is rounded toward zero, or it would never come to rest.
 */
export function moveAir(field: Field, x: number, y: number, totalHeat: number): boolean {
  const { air, nextAir, glow } = field;
  const cell = airCellAt(field, x, y);
  const at = cell * Air.Count;
  const inflow =
    windFromLeft(field, x, at) + windFromAbove(field, y, at) - air[at + Air.WindX] - air[at + Air.WindY];
  const held = air[at + Air.Density] + DENSITY_PER_WIND * inflow;
  const density = (DENSITY_KEPT * held - UPDRAFT * air[at + Air.Warmth]) | 0;
  const warmth = totalHeat >> (2 * AIR_SHIFT);
  const windX = nextWind(field, x, y, at, 1, 0);
  const windY = nextWind(field, x, y, at, 0, 1);
  nextAir[at + Air.Density] = density;
  nextAir[at + Air.Warmth] = warmth;
  nextAir[at + Air.WindX] = windX;
  nextAir[at + Air.WindY] = windY;
  const level = glowOf(warmth);
  if (glow.cells[cell] !== level) setCell(glow, cell, level);
  return (density | warmth | windX | windY) !== 0;
}
