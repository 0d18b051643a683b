// Turns the devices into an input. Assistance makes one button enough, and any direction key overrules it.
import { positionOf } from '../../engine/math/fixed.ts';
import { addScaled, equals, normalize, rotate, sub, type Vec2, vec, ZERO } from '../../engine/math/vec2.ts';
import {
  aimFrom,
  createMouseUse,
  type DeviceState,
  type MouseUse,
  withoutRestingMouse,
} from '../../engine/mode/device.ts';
import { all, find } from '../../engine/world/entities.ts';
import { Button, buttonsToward, directionOf, type Input } from '../../engine/world/input.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { castHook, Hook, isHooked, ROPE, ROPE_REACH_TILES } from '../../physics/bodies/rope.ts';
import { ballOf, CHECKPOINT, RACER, ROPE_SPEC } from './state.ts';

const RAY_GAP_RADIANS = 0.06;
/** How far a throw is bent toward something to hold: a little for a pointer, a lot for bare direction keys. */
const POINTER_ASSIST_RADIANS = 0.45;
const KEYS_ASSIST_RADIANS = 1;
const AIM_LENGTH = 1000;
/** A new hook reels in for this long by itself, which makes up for the height that a swing loses. */
const REEL_TICKS = 12;
const LEAN_TICKS = seconds(1.5);
/** A throw that is steeper than this, as a cosine, has no side to lean to. */
const UPRIGHT_THROW = 0.2;

export interface HookAim {
  /** A unit vector. */
  readonly heading: Vec2;
  /** Where the hook would catch. */
  readonly point?: Vec2;
}

/** The direction nearest to `wanted` in which the hook catches. */
function assistedAim(world: World, seat: number, wanted: Vec2, assistRadians: number): HookAim {
  const ball = ballOf(world, seat);
  const straight = normalize(wanted);
  if (!ball) return { heading: straight };
  const from = positionOf(ball);
  const tryTurn = (turn: number): HookAim | undefined => {
    const heading = rotate(straight, turn);
    const found = castHook(world, ROPE_SPEC, seat, from, addScaled(from, heading, ROPE_REACH_TILES));
    // Nobody wants a throw bent onto a rival, or down into the ground.
    const isWanted =
      found && (turn === 0 || (found.hook !== Hook.Rival && heading.y < Math.max(0, straight.y)));
    return isWanted ? { heading, point: found.point } : undefined;
  };
  for (let turn = 0; turn <= assistRadians; turn += RAY_GAP_RADIANS) {
    for (const side of turn === 0 ? [0] : [-1, 1]) {
      const aim = tryTurn(side * turn);
      // One ray further is better still, since this one may only graze the edge of something that moves.
      if (aim) return (side !== 0 && tryTurn(side * (turn + RAY_GAP_RADIANS))) || aim;
    }
  }
  return { heading: straight };
}

/** The side that a throw along this unit vector leans to. */
export const leanOfThrow = ({ x }: Vec2): number => (Math.abs(x) > UPRIGHT_THROW ? Math.sign(x) : 0);

/** Adds the lean and the short reel that come with a throw. `heldTicks` counts from the catch. */
export function assistedButtons(buttons: number, lean: number, heldTicks: number): number {
  if (!(buttons & Button.Primary)) return buttons;
  const leans = !(buttons & (Button.Left | Button.Right)) && heldTicks < LEAN_TICKS;
  const reels = !(buttons & Button.Down) && heldTicks < REEL_TICKS;
  return buttons | (leans ? buttonsToward(vec(lean, 0)) : 0) | (reels ? Button.Up : 0);
}

export interface SwingInputState {
  /** Where a throw would go now. Null while the hook holds. */
  aim: HookAim | null;
  /** The last aim that was sent. It changes only for a throw, since each change costs a packet. */
  sent: Vec2;
  lean: number;
  readonly mouse: MouseUse;
}

export const createInputState = (): SwingInputState => ({
  aim: null,
  sent: ZERO,
  lean: 0,
  mouse: createMouseUse(),
});

/** With nothing to point with, a throw goes up and ahead: by the keys, or else toward the next checkpoint. */
function directionByKeys(world: World, seat: number, from: Vec2, buttons: number): Vec2 {
  const next = all(world, CHECKPOINT)[(find(world, RACER, seat)?.passed ?? 0) + 1];
  const onward = next ? normalize(sub(positionOf(next), from)).x : 0;
  return vec(directionOf(buttons).x || onward, -1);
}

export function readInput(
  state: SwingInputState,
  device: DeviceState,
  world: World,
  seat: number,
  nowSeconds: number,
): Input {
  const ball = ballOf(world, seat);
  const rope = find(world, ROPE, seat);
  const isHolding = (device.buttons & Button.Primary) !== 0;
  const { buttons } = device;
  const aiming = withoutRestingMouse(state.mouse, device, nowSeconds);
  state.aim = null;
  if (ball && !(isHolding && isHooked(rope))) {
    const pointed = aimFrom(aiming, positionOf(ball), 1);
    const hasPointer = !equals(pointed, ZERO);
    const wanted = normalize(hasPointer ? pointed : directionByKeys(world, seat, positionOf(ball), buttons));
    state.aim = assistedAim(world, seat, wanted, hasPointer ? POINTER_ASSIST_RADIANS : KEYS_ASSIST_RADIANS);
    if (isHolding) {
      const { x, y } = state.aim.heading;
      state.sent = vec(Math.round(x * AIM_LENGTH) | 0, Math.round(y * AIM_LENGTH) | 0);
      state.lean = leanOfThrow(wanted);
    }
  }
  const heldTicks = isHooked(rope) ? world.tick - rope.since : 0;
  return { buttons: assistedButtons(buttons, state.lean, heldTicks), aimX: state.sent.x, aimY: state.sent.y };
}
