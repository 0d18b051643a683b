import { clamp } from '../../../shared/math/scalar.ts';
import { equals, scale, type Vec2, vec, ZERO } from '../../../shared/math/vec2.ts';
import { FULL_DRAW_AIM } from '../../../shared/physics/bow.ts';
import { Button, directionOf, type Input } from '../../../shared/world/input.ts';
import { TILE_PIXELS } from '../../../shared/world/units.ts';
import { aimFrom, type DeviceState } from '../../input/controls.ts';

const KEY_TILT_RADIANS_PER_S = 1.1;

export interface Aiming {
  /** Where the player points right now, in the units of an input's aim. */
  aim: Vec2;
  /** It is sent only while the bow is drawn, since each change costs everyone bytes. */
  sent: Vec2;
  /** With keys alone: the angle above the level, the side, and when they were last read. */
  tilt: number;
  facing: number;
  readAt: number;
}

export const createAiming = (facing: number): Aiming => ({
  aim: ZERO,
  sent: ZERO,
  tilt: Math.PI / 4,
  facing,
  readAt: 0,
});

function aimByKeys(aiming: Aiming, buttons: number, seconds: number): Vec2 {
  const { x, y } = directionOf(buttons);
  if (buttons & Button.Primary) {
    const turn = y * KEY_TILT_RADIANS_PER_S * Math.min(0.1, seconds - aiming.readAt);
    aiming.tilt = clamp(aiming.tilt - turn, -Math.PI / 2, Math.PI / 2);
  } else if (x !== 0) aiming.facing = x;
  aiming.readAt = seconds;
  return scale(vec(aiming.facing * Math.cos(aiming.tilt), -Math.sin(aiming.tilt)), FULL_DRAW_AIM);
}

export function readInput(aiming: Aiming, device: DeviceState, archer: Vec2, seconds: number): Input {
  const pointed = scale(aimFrom(device, archer, FULL_DRAW_AIM / TILE_PIXELS), TILE_PIXELS);
  const usesKeys = equals(pointed, ZERO);
  const isDrawing = (device.buttons & Button.Primary) !== 0;
  const { x, y } = usesKeys ? aimByKeys(aiming, device.buttons, seconds) : pointed;
  aiming.aim = vec(Math.round(x) | 0, Math.round(y) | 0);
  if (isDrawing) aiming.sent = aiming.aim;
  // Up jumps, except where it is tilting the bow, or is a thumb that has strayed on a stick.
  const ignored = (usesKeys && isDrawing) || device.kind !== 'keyboard' ? Button.Up : 0;
  return { buttons: device.buttons & ~ignored, aimX: aiming.sent.x, aimY: aiming.sent.y };
}
