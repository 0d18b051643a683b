// The wind follows from the set-up and the tick alone, so it is never sent and a client knows it ahead.

import { createRandom, pick } from '../../engine/math/random.ts';
import { clamp } from '../../engine/math/scalar.ts';
import { vec, ZERO } from '../../engine/math/vec2.ts';
import { seconds } from '../../engine/world/units.ts';
import { defineScratch, type Setup } from '../../engine/world/world.ts';
import type { Wind } from '../../physics/gnomes/arrow.ts';
import { hazardTick } from './hazards.ts';
import { GUST } from './tuning.ts';

const GUST_RISE_TICKS = seconds(0.5);
/** The calm after a gust, which keeps it clear of half-time. */
const LULL_TICKS = seconds(5);

const DIRECTIONS = [-1, 1];

interface Gust {
  /** 1 blows to the east and -1 to the west. */
  readonly direction: number;
  /** From 0 to 1. It is 0 during the warning. */
  readonly strength: number;
}

/** Returns the gust that blows or has been announced. Each pair blows once each way, which favours no side. */
export function gustAt(setup: Setup, tick: number): Gust | null {
  const age = (tick % GUST.everyTicks) - (GUST.everyTicks - LULL_TICKS - GUST.ticks);
  if (age < -GUST.warningTicks || age >= GUST.ticks || tick < hazardTick(setup, 'gusts')) return null;
  const count = Math.floor(tick / GUST.everyTicks);
  return {
    direction: pick(createRandom(setup.seed, count >> 1), DIRECTIONS) * (count & 1 ? -1 : 1),
    strength: clamp(Math.min(age, GUST.ticks - age) / GUST_RISE_TICKS, 0, 1),
  };
}

/** It runs from -1 to 1, and is positive eastward. */
export function windStrengthAt(setup: Setup, tick: number): number {
  const gust = gustAt(setup, tick);
  return gust ? gust.direction * gust.strength : 0;
}

export const windOf = defineScratch(({ setup }): Wind => {
  // Every arrow in the air asks about the same tick.
  const last = { tick: -1, wind: ZERO };
  return (tick) => {
    if (tick !== last.tick) last.wind = vec(windStrengthAt(setup, tick) * GUST.tilesPerSecond, 0);
    last.tick = tick;
    return last.wind;
  };
});
