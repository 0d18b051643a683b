import { hashText } from '../../engine/math/hash.ts';
import { createRandom, randomBetween } from '../../engine/math/random.ts';
import { clamp, lerp, TAU } from '../../engine/math/scalar.ts';
import { fromAngle, scale, type Vec2 } from '../../engine/math/vec2.ts';
import { seconds } from '../../engine/world/units.ts';

// The wind follows from the seed and the tick alone, so a client's forecast costs no bytes and is never wrong.

const PERIOD_TICKS = seconds(45);
/** The end of each spell, in which the wind swings round to the next. */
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
  return {
    angle: trend + randomBetween(random, -1, 1) * VEER_RADIANS,
    strength: randomBetween(random, WEAKEST, STRONGEST),
  };
}

export interface WindForecast {
  readonly now: WindState;
  readonly next: WindState;
  /** Until `next` has fully set in. */
  readonly ticksLeft: number;
}

export function windForecast(seed: number, tick: number): WindForecast {
  const index = Math.floor(tick / PERIOD_TICKS);
  const ticksLeft = PERIOD_TICKS - (tick % PERIOD_TICKS);
  const [last, next] = [windInPeriod(seed, index), windInPeriod(seed, index + 1)];
  const fraction = clamp(1 - ticksLeft / SHIFT_TICKS, 0, 1);
  const now = {
    angle: lerp(last.angle, next.angle, fraction),
    strength: lerp(last.strength, next.strength, fraction),
  };
  return { now, next, ticksLeft };
}

export function prevailingWind(seed: number, tick: number): Vec2 {
  const { angle, strength } = windForecast(seed, tick).now;
  return scale(fromAngle(angle), strength);
}
