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
import { assistedAim, type HookAim, KEYS_ASSIST_RADIANS, POINTER_ASSIST_RADIANS } from './aim.ts';

const AIM_LENGTH = 1000;
/** A new hook reels in for this long by itself, which makes up for the height that a swing loses. */
const REEL_TICKS = 12;
const LEAN_TICKS = seconds(1.5);
/** A throw that is steeper than this, as a cosine, has no side to lean to. */
const UPRIGHT_THROW = 0.2;

export interface SwingInputState {
  /** Where a throw would go now. Null while the hook holds. */
  aim: HookAim | null;
  /** The last aim that was sent. It changes only for a throw, since each change costs a packet. */
  sent: Vec2;
  lean: number;
  wasHolding: boolean;
  /** Set by a throw from the keyboard, since a mouse that lies forgotten must not aim it. */
  ignoresPointer: boolean;
}

export const createInputState = (): SwingInputState => ({
  aim: null,
  sent: ZERO,
  lean: 0,
  wasHolding: false,
  ignoresPointer: false,
});

/** With nothing to point with: up, and ahead by the keys or else by the next checkpoint. */
function directionByKeys(world: World, seat: number, from: Vec2, buttons: number): Vec2 {
  const next = all(world, CHECKPOINT)[(find(world, RACER, seat)?.passed ?? 0) + 1];
  const onward = next ? normalize(sub(positionOf(next), from)).x : 0;
  return vec(directionOf(buttons).x || onward, -1);
}

export function readInput(
  inputState: SwingInputState,
  device: DeviceState,
  world: World,
  seat: number,
): Input {
  const ball = ballOf(world, seat);
  const rope = find(world, ROPE, seat);
  const isHolding = (device.buttons & Button.Primary) !== 0;
  let { buttons } = device;
  if (device.isPointing || device.kind !== 'keyboard') inputState.ignoresPointer = false;
  else if (isHolding && !inputState.wasHolding) inputState.ignoresPointer = true;
  inputState.wasHolding = isHolding;
  inputState.aim = null;
  if (ball && !(isHolding && isHooked(rope))) {
    const pointed = aimFrom(device, positionOf(ball), 1);
    const hasPointer = !inputState.ignoresPointer && !equals(pointed, ZERO);
    const wanted = normalize(hasPointer ? pointed : directionByKeys(world, seat, positionOf(ball), buttons));
    inputState.aim = assistedAim(
      world,
      seat,
      wanted,
      hasPointer ? POINTER_ASSIST_RADIANS : KEYS_ASSIST_RADIANS,
    );
    if (isHolding) {
      const { x, y } = inputState.aim.heading;
      inputState.sent = vec(Math.round(x * AIM_LENGTH) | 0, Math.round(y * AIM_LENGTH) | 0);
      inputState.lean = Math.abs(wanted.x) > UPRIGHT_THROW ? Math.sign(wanted.x) : 0;
    }
  }
  if (isHolding) {
    const heldTicks = isHooked(rope) ? world.tick - rope.since : 0;
    if (!(buttons & (Button.Left | Button.Right)) && heldTicks < LEAN_TICKS)
      buttons |= buttonsToward(vec(inputState.lean, 0));
    if (!(buttons & Button.Down) && heldTicks < REEL_TICKS) buttons |= Button.Up;
  }
  return { buttons, aimX: inputState.sent.x, aimY: inputState.sent.y };
}
