import { createRandom, randomBetween } from '../../engine/math/random.ts';
import { lerp } from '../../engine/math/scalar.ts';
import { vec } from '../../engine/math/vec2.ts';
import { seconds } from '../../engine/world/units.ts';
import { defineScratch } from '../../engine/world/world.ts';
import type { Wind } from '../../physics/gnomes/arrow.ts';
import { roundOf, turnOf } from './turns.ts';

export const STRONGEST_TILES_PER_S: Readonly<Record<string, number>> = { breeze: 8, calm: 0, gale: 20 };
/** The wind holds long enough for a player to find the range by trial. */
const PERIOD_TICKS = seconds(15);
export const PERIOD_ROUNDS = 3;
const TURNING_TICKS = seconds(3);

/** It follows from the seed and the tick or round, so it is never sent, and the preview knows what is coming. */
export const windOf = defineScratch((world): Wind => {
  const { setup } = world;
  const strongest = STRONGEST_TILES_PER_S[setup.options.wind];
  // Each pair of periods blows once each way with one strength, so that neither tribe is favoured.
  const speedIn = (period: number): number => {
    const draw = randomBetween(createRandom(setup.seed, period >> 1), -1, 1);
    return strongest * (period & 1 ? -1 : 1) * (0.35 * Math.sign(draw) + 0.65 * draw);
  };
  return (tick) => {
    const turn = turnOf(world);
    if (turn) return vec(speedIn(Math.floor(roundOf(turn) / PERIOD_ROUNDS)), 0);
    const period = Math.floor(tick / PERIOD_TICKS);
    const turned = (tick % PERIOD_TICKS) / TURNING_TICKS;
    return vec(turned >= 1 ? speedIn(period) : lerp(speedIn(period - 1), speedIn(period), turned), 0);
  };
});
