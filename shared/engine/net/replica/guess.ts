// What a replica takes a rival's input to be, at a tick that the server has yet to confirm.
import { clamp } from '../../math/scalar.ts';
import { type Input, MAX_AIM, type StampedInput } from '../../world/input.ts';

/** A pointer's pace is judged from the inputs of this many ticks. */
const PACE_TICKS = 6;
/** A pointer is expected to slow down, and to go at most as far as it would in this many ticks at its pace. */
const COAST_TICKS = 8;

/** Beyond their relayed inputs, a person holds their buttons, and a pointer that was moving coasts to a stop. */
export function guessInput(
  relayed: readonly StampedInput[],
  tick: number,
  confirmedTick: number,
  isPerson: boolean,
): Input | undefined {
  const last = relayed.at(-1);
  if (!last || tick <= last.stamp) return relayed.find(({ stamp }) => stamp === tick);
  const first = relayed.find(({ stamp }) => stamp >= last.stamp - PACE_TICKS) ?? last;
  if (!isPerson || last.stamp <= confirmedTick || first === last) return undefined;
  const ticksOn = tick - last.stamp;
  const gain = (ticksOn * COAST_TICKS) / (ticksOn + COAST_TICKS) / (last.stamp - first.stamp);
  const coast = (from: number, to: number): number =>
    clamp(Math.round(to + (to - from) * gain), -MAX_AIM, MAX_AIM) | 0;
  return { buttons: last.buttons, aimX: coast(first.aimX, last.aimX), aimY: coast(first.aimY, last.aimY) };
}
