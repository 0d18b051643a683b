import { hashText } from '../../engine/math/hash.ts';
import { createRandom, randomBetween } from '../../engine/math/random.ts';
import { clamp, lerp, TAU } from '../../engine/math/scalar.ts';
import { add, clampLength, fromAngle, scale, type Vec2, vec, ZERO } from '../../engine/math/vec2.ts';
import { cellIndex, defineLayer, isInside, setCell } from '../../engine/world/layer.ts';
import { seconds } from '../../engine/world/units.ts';
import { layerOf, type World } from '../../engine/world/world.ts';

// The wind follows from the seed and the tick alone, so a client's forecast costs no bytes and is never wrong.

const PERIOD_TICKS = seconds(45);
/** At the end of each period, the wind takes this long to swing round to that of the next. */
export const SHIFT_TICKS = seconds(6);
const WEAKEST = 0.35;
const STRONGEST = 0.95;
const DRIFT_RADIANS_PER_PERIOD = 0.35;
const VEER_RADIANS = 0.7;
const STREAM = hashText('weather');

export interface WindState {
  /** Where the wind blows to. */
  readonly angle: number;
  /** From 0 to 1. */
  readonly strength: number;
}

function windInPeriod(seed: number, index: number): WindState {
  const trendRandom = createRandom(STREAM, seed);
  const trend =
    randomBetween(trendRandom, 0, TAU) + index * randomBetween(trendRandom, -1, 1) * DRIFT_RADIANS_PER_PERIOD;
  const random = createRandom(STREAM, seed, index);
  const angle = trend + randomBetween(random, -1, 1) * VEER_RADIANS;
  return { angle, strength: randomBetween(random, WEAKEST, STRONGEST) };
}

type WindForecast = { readonly now: WindState; readonly next: WindState; readonly ticksLeft: number };

/** `ticksLeft` counts down until `next` has fully set in. */
export function windForecast(seed: number, tick: number): WindForecast {
  const index = Math.floor(tick / PERIOD_TICKS);
  const ticksLeft = PERIOD_TICKS - (tick % PERIOD_TICKS);
  const [last, next] = [windInPeriod(seed, index), windInPeriod(seed, index + 1)];
  const fraction = clamp(1 - ticksLeft / SHIFT_TICKS, 0, 1);
  const angle = lerp(last.angle, next.angle, fraction);
  return { now: { angle, strength: lerp(last.strength, next.strength, fraction) }, next, ticksLeft };
}

export function prevailingWind(seed: number, tick: number): Vec2 {
  const { angle, strength } = windForecast(seed, tick).now;
  return scale(fromAngle(angle), strength);
}

/** The wind that players have painted in a sandbox, as x and y. */
export const PAINTED_WIND = defineLayer('paintedWind', 'shown', {
  type: 'i8',
  tilesPerCell: 16,
  valuesPerCell: 2,
});
const FULL_PAINTED_WIND = 127;

/** `wind` is of length 1 at most. */
export function setPaintedWind(world: World, x: number, y: number, wind: Vec2): void {
  const layer = layerOf(world, PAINTED_WIND);
  const index = cellIndex(
    layer,
    Math.floor(x / PAINTED_WIND.tilesPerCell),
    Math.floor(y / PAINTED_WIND.tilesPerCell),
  );
  setCell(layer, index, (wind.x * FULL_PAINTED_WIND) | 0);
  setCell(layer, index + 1, (wind.y * FULL_PAINTED_WIND) | 0);
}

export function paintedWindAt(world: World, { x, y }: Vec2): Vec2 {
  const layer = layerOf(world, PAINTED_WIND);
  const [column, row] = [
    Math.floor(x / PAINTED_WIND.tilesPerCell),
    Math.floor(y / PAINTED_WIND.tilesPerCell),
  ];
  if (!isInside(layer, column, row)) return ZERO;
  const index = cellIndex(layer, column, row);
  return vec(layer.cells[index] / FULL_PAINTED_WIND, layer.cells[index + 1] / FULL_PAINTED_WIND);
}

/** Returns the wind at any place: the prevailing one, plus what has been painted there, of length 1 at most. */
export function windOver(world: World, tick: number): (place: Vec2) => Vec2 {
  const prevailing = prevailingWind(world.setup.seed, tick);
  return (place) => clampLength(add(prevailing, paintedWindAt(world, place)), 1);
}
