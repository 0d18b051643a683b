// Turns the devices into an input. The bow is aimed by a pointer or a stick, or tilted with the keys.

import { positionOf } from '../../engine/math/fixed.ts';
import { equals, scale, type Vec2, vec, ZERO } from '../../engine/math/vec2.ts';
import {
  aimFrom,
  createMouseUse,
  type DeviceState,
  type MouseUse,
  withoutRestingMouse,
} from '../../engine/mode/device.ts';
import { MOON, teamOf } from '../../engine/mode/teams.ts';
import { find } from '../../engine/world/entities.ts';
import { Button, directionOf, type Input } from '../../engine/world/input.ts';
import { TILE_PIXELS } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { FULL_DRAW_AIM } from '../../physics/gnomes/bow.ts';
import { GNOME } from '../../physics/gnomes/gnome.ts';
import { tiltAfter, tiltedDirection } from '../../physics/gnomes/key-aim.ts';

export interface ArcheryInputState {
  /** Where the player points right now, in the units of an input's aim. */
  aim: Vec2;
  /** The aim last sent. It changes only while the bow is drawn, since each change costs everyone bytes. */
  sent: Vec2;
  /** For aiming by keys: the angle above the horizontal, the side, and when the keys were last read. */
  tilt: number;
  facing: number;
  readAt: number;
  readonly mouse: MouseUse;
}

export const createInputState = (): ArcheryInputState => ({
  aim: ZERO,
  sent: ZERO,
  tilt: Math.PI / 4,
  facing: 0,
  readAt: 0,
  mouse: createMouseUse(),
});

export const towardRivals = (world: World, seat: number): number => (teamOf(world, seat) === MOON ? -1 : 1);

function aimByKeys(state: ArcheryInputState, buttons: number, seconds: number): Vec2 {
  if (buttons & Button.Primary) state.tilt = tiltAfter(state.tilt, buttons, seconds - state.readAt);
  else state.facing = directionOf(buttons).x || state.facing;
  state.readAt = seconds;
  return scale(tiltedDirection(state.facing, state.tilt), FULL_DRAW_AIM);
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
  const aiming = withoutRestingMouse(state.mouse, device, seconds);
  const pointed = scale(aimFrom(aiming, archer, FULL_DRAW_AIM / TILE_PIXELS), TILE_PIXELS);
  const usesKeys = equals(pointed, ZERO);
  const isDrawing = (device.buttons & Button.Primary) !== 0;
  const { x, y } = usesKeys ? aimByKeys(state, device.buttons, seconds) : pointed;
  state.aim = vec(Math.round(x) | 0, Math.round(y) | 0);
  if (isDrawing) state.sent = state.aim;
  // Up jumps, except where it is tilting the bow, or is a thumb that has strayed on a stick.
  const ignored = (usesKeys && isDrawing) || device.kind !== 'keyboard' ? Button.Up : 0;
  return { buttons: device.buttons & ~ignored, aimX: state.sent.x, aimY: state.sent.y };
}
