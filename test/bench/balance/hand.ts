// What every model of a beginner shares: slow reactions and poor aim.
import { randomBetween } from '../../../shared/engine/math/random.ts';
import { seconds } from '../../../shared/engine/world/units.ts';

export const REACTION_TICKS = seconds(0.4);

/** Call the result once a tick with what is on the screen. It returns what was there 400 ms ago, or at the start. */
export function createReaction(ticks = REACTION_TICKS) {
  const seen = [];
  return (now) => {
    seen.push(now);
    return seen.length > ticks ? seen.shift() : seen[0];
  };
}

/** Returns a function from the tick to an error within ±`most`. It stays for 400 ms, so it does not average out. */
export function createAimError(random, most) {
  let [error, until] = [0, 0];
  return (tick) => {
    if (tick >= until) [error, until] = [randomBetween(random, -most, most), tick + REACTION_TICKS];
    return error;
  };
}
