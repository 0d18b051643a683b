// Turns the devices into an input. The bow is aimed by a pointer or a stick, or tilted with the keys.

import { positionOf } from '../../engine/math/fixed.ts';
import { clamp, cos, sin } from '../../engine/math/scalar.ts';
import { equals, scale, type Vec2, vec, ZERO } from '../../engine/math/vec2.ts';
import { aimFrom, type DeviceState } from '../../engine/mode/device.ts';
import { MOON, teamOf } from '../../engine/mode/teams.ts';
import { find } from '../../engine/world/entities.ts';
import { Button, directionOf, type Input } from '../../engine/world/input.ts';
import { TILE_PIXELS } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { FULL_DRAW_AIM } from '../../physics/gnomes/bow.ts';
import { GNOME } from '../../physics/gnomes/gnome.ts';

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

export const createInputState = (): ArcheryInputState => ({
  aim: ZERO,
  sent: ZERO,
  tilt: Math.PI / 4,
  facing: 0,
  readAt: 0,
});

export const towardRivals = (world: World, seat: number): number => (teamOf(world, seat) === MOON ? -1 : 1);

function aimByKeys(state: ArcheryInputState, buttons: number, seconds: number): Vec2 {
  const { x, y } = directionOf(buttons);
  if (buttons & Button.Primary) {
    const turn = y * KEY_TILT_RADIANS_PER_S * Math.min(0.1, seconds - state.readAt);
    state.tilt = clamp(state.tilt - turn, -Math.PI / 2, Math.PI / 2);
  } else if (x !== 0) state.facing = x;
  state.readAt = seconds;
  return scale(vec(state.facing * cos(state.tilt), -sin(state.tilt)), FULL_DRAW_AIM);
}

export function readInput(
  state: ArcheryInputState,
  device: DeviceState,
  world: World,
  seat: number,
  seconds: number,
): Input {
  const gnome = find(world, GNOME, seat);
  const archer = gnome ? positionOf(gnome) : ZERO;
  state.facing ||= towardRivals(world, seat);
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
