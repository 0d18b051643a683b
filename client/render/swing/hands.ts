// Turns the devices into an input. Its help makes one button enough, and any direction key overrules it.
import { positionOf } from '../../../shared/math/fixed.ts';
import { equals, normalize, sub, type Vec2, vec, ZERO } from '../../../shared/math/vec2.ts';
import { CHECKPOINT } from '../../../shared/modes/swing/hoops.ts';
import { ballOf, RACER } from '../../../shared/modes/swing/racer.ts';
import { isHooked, ROPE } from '../../../shared/physics/rope.ts';
import { all, find } from '../../../shared/world/entities.ts';
import { Button, buttonsToward, directionOf, type Input } from '../../../shared/world/input.ts';
import { seconds } from '../../../shared/world/units.ts';
import type { World } from '../../../shared/world/world.ts';
import { aimFrom, type DeviceState } from '../../input/controls.ts';
import { type Aim, helpedAim, KEYS_HELP_RADIANS, POINTER_HELP_RADIANS } from './aim.ts';

const AIM_LENGTH = 1000;
/** A new hook reels in for this long by itself, which makes up for the height that a swing loses. */
const WIND_TICKS = 12;
const LEAN_TICKS = seconds(1.5);
/** A throw that is steeper than this, as a cosine, has no side to lean to. */
const UPRIGHT_THROW = 0.2;

export interface Hands {
  /** Where a throw would go now. Null while the hook holds. */
  aim: Aim | null;
  /** The last aim that was sent. It changes only for a throw, since each change costs a packet. */
  sent: Vec2;
  lean: number;
  wasHolding: boolean;
  /** Set by a throw from the keyboard, since a mouse that lies forgotten must not aim it. */
  ignoresPointer: boolean;
}

export const createHands = (): Hands => ({
  aim: null,
  sent: ZERO,
  lean: 0,
  wasHolding: false,
  ignoresPointer: false,
});

/** With nothing to point with: up, and ahead by the keys or else by the next checkpoint. */
function wishOfKeys(world: World, seat: number, from: Vec2, buttons: number): Vec2 {
  const next = all(world, CHECKPOINT)[(find(world, RACER, seat)?.passed ?? 0) + 1];
  const onward = next ? normalize(sub(positionOf(next), from)).x : 0;
  return vec(directionOf(buttons).x || onward, -1);
}

export function readHands(hands: Hands, device: DeviceState, world: World, seat: number): Input {
  const ball = ballOf(world, seat);
  const rope = find(world, ROPE, seat);
  const isHolding = (device.buttons & Button.Primary) !== 0;
  let { buttons } = device;
  if (device.isPointing || device.kind !== 'keyboard') hands.ignoresPointer = false;
  else if (isHolding && !hands.wasHolding) hands.ignoresPointer = true;
  hands.wasHolding = isHolding;
  hands.aim = null;
  if (ball && !(isHolding && isHooked(rope))) {
    const pointed = aimFrom(device, positionOf(ball), 1);
    const hasPointer = !hands.ignoresPointer && !equals(pointed, ZERO);
    const wish = normalize(hasPointer ? pointed : wishOfKeys(world, seat, positionOf(ball), buttons));
    hands.aim = helpedAim(world, seat, wish, hasPointer ? POINTER_HELP_RADIANS : KEYS_HELP_RADIANS);
    if (isHolding) {
      const { x, y } = hands.aim.heading;
      hands.sent = vec(Math.round(x * AIM_LENGTH) | 0, Math.round(y * AIM_LENGTH) | 0);
      hands.lean = Math.abs(wish.x) > UPRIGHT_THROW ? Math.sign(wish.x) : 0;
    }
  }
  if (isHolding) {
    const heldTicks = isHooked(rope) ? world.tick - rope.since : 0;
    if (!(buttons & (Button.Left | Button.Right)) && heldTicks < LEAN_TICKS)
      buttons |= buttonsToward(vec(hands.lean, 0));
    if (!(buttons & Button.Down) && heldTicks < WIND_TICKS) buttons |= Button.Up;
  }
  return { buttons, aimX: hands.sent.x, aimY: hands.sent.y };
}
