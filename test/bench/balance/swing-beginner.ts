// A beginner at Swing uses the hook and no other control. They throw roughly up and toward the next hoop, let go once
// they see that they have swung past the hook, and throw again once they see that they are falling.

import { randomBetween } from '../../../shared/engine/math/random.ts';
import { vec } from '../../../shared/engine/math/vec2.ts';
import { Button } from '../../../shared/engine/world/input.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { assistedButtons, leanOfThrow } from '../../../shared/modes/swing/input.ts';
import { isHooked } from '../../../shared/physics/bodies/rope.ts';
import { createAimError, createReaction, REACTION_TICKS } from './hand.ts';

const AIM_ERROR_RADIANS = 0.45;
/** Beyond their reaction time, they hesitate for up to this long before each press and release. */
const HESITATION_TICKS = seconds(0.3);
/** If the moment that they wait for does not come, they act anyway. */
const PATIENCE_TICKS = seconds(2);

function look(view) {
  const own = (kind) => view.entities(kind).find(({ id }) => id === view.seat);
  const next = view.entities('checkpoint')[own('racer').passed + 1];
  return { ball: own('body'), rope: own('rope'), next };
}

/** They get the lean and the reel that the page adds to a throw, but not its help with the aim. */
export function beginner(random) {
  const late = createReaction();
  const aimError = createAimError(random, AIM_ERROR_RADIANS);
  let [isHolding, changedAt, changeAt] = [false, 0, Infinity];
  return (view) => {
    const now = look(view);
    const { ball, rope, next } = late(now);
    if (!ball || !next) {
      [isHolding, changedAt, changeAt] = [false, view.tick, Infinity];
      return { buttons: 0 };
    }
    const side = Math.sign(next.x - ball.x);
    const hasSwungPast = isHooked(rope) && (ball.pose.x - rope.pose.x) * side > 0;
    const waited = view.tick - changedAt;
    const isTime = (isHolding ? hasSwungPast : ball.vy >= 0) || waited > PATIENCE_TICKS;
    if (waited > REACTION_TICKS && isTime && changeAt === Infinity)
      changeAt = view.tick + randomBetween(random, 0, HESITATION_TICKS);
    if (view.tick >= changeAt) [isHolding, changedAt, changeAt] = [!isHolding, view.tick, Infinity];

    const angle = Math.PI / 4 + aimError(view.tick);
    const heading = vec(side * Math.cos(angle), -Math.sin(angle));
    const heldTicks = isHooked(now.rope) ? view.tick - now.rope.since : 0;
    const buttons = assistedButtons(isHolding ? Button.Primary : 0, leanOfThrow(heading), heldTicks);
    return { buttons, aimX: 1000 * heading.x, aimY: 1000 * heading.y };
  };
}
