// Turns the devices into an input. The bow is aimed by a pointer or a stick, or tilted with the keys.
import { clamp } from '../../../shared/engine/math/scalar.ts';
import { equals, scale, type Vec2, vec, ZERO } from '../../../shared/engine/math/vec2.ts';
import { Button, directionOf, type Input } from '../../../shared/engine/world/input.ts';
import { TILE_PIXELS } from '../../../shared/engine/world/units.ts';
import { FULL_DRAW_AIM } from '../../../shared/physics/gnomes/bow.ts';
import { aimFrom, type DeviceState, RUN } from '../../input/devices.ts';
import type { Control } from '../../render/view.ts';

const KEY_TILT_RADIANS_PER_S = 1.1;

export interface ArcheryInputState {
  /** Where the player points right now, in the units of an input's aim. */
  aim: Vec2;
  /** The aim last sent. It changes only while the bow is drawn, since each change costs everyone bytes. */
  sent: Vec2;
  /** For aiming by keys: the angle above the horizontal, the side, and when the keys were last read. */
  tilt: number;
  facing: number;
  readAt: number;
}

export const createInputState = (facing: number): ArcheryInputState => ({
  aim: ZERO,
  sent: ZERO,
  tilt: Math.PI / 4,
  facing,
  readAt: 0,
});

function aimByKeys(state: ArcheryInputState, buttons: number, seconds: number): Vec2 {
  const { x, y } = directionOf(buttons);
  if (buttons & Button.Primary) {
    const turn = y * KEY_TILT_RADIANS_PER_S * Math.min(0.1, seconds - state.readAt);
    state.tilt = clamp(state.tilt - turn, -Math.PI / 2, Math.PI / 2);
  } else if (x !== 0) state.facing = x;
  state.readAt = seconds;
  return scale(vec(state.facing * Math.cos(state.tilt), -Math.sin(state.tilt)), FULL_DRAW_AIM);
}

export function readInput(
  state: ArcheryInputState,
  device: DeviceState,
  archer: Vec2,
  seconds: number,
): Input {
  const pointed = scale(aimFrom(device, archer, FULL_DRAW_AIM / TILE_PIXELS), TILE_PIXELS);
  const usesKeys = equals(pointed, ZERO);
  const isDrawing = (device.buttons & Button.Primary) !== 0;
  const { x, y } = usesKeys ? aimByKeys(state, device.buttons, seconds) : pointed;
  state.aim = vec(Math.round(x) | 0, Math.round(y) | 0);
  if (isDrawing) state.sent = state.aim;
  // Up jumps, except where it is tilting the bow, or is a thumb that has strayed on a stick.
  const ignored = (usesKeys && isDrawing) || device.kind !== 'keyboard' ? Button.Up : 0;
  return { buttons: device.buttons & ~ignored, aimX: state.sent.x, aimY: state.sent.y };
}

export const CONTROLS: readonly Control[] = [
  { button: Button.Primary, label: 'Shoot', hint: 'Hold, aim and let go', aims: true },
  { button: RUN, label: 'Run' },
  { button: Button.Jump, label: 'Jump' },
];
