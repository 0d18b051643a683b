import { hashText } from '../../engine/math/hash.ts';
import { createRandom, randomBetween } from '../../engine/math/random.ts';
import { clamp, lerp, TAU } from '../../engine/math/scalar.ts';
import { fromAngle, scale, type Vec2 } from '../../engine/math/vec2.ts';
import { seconds } from '../../engine/world/units.ts';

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
