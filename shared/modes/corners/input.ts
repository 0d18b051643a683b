// Turns the devices into an input, whose one aim serves the block, the bow and the bungee.

import { positionOf } from '../../engine/math/fixed.ts';
import { clampLength, distance, equals, length, sub, type Vec2, vec, ZERO } from '../../engine/math/vec2.ts';
import {
  aimFrom,
  createMouseUse,
  type DeviceState,
  type MouseUse,
  withoutRestingMouse,
} from '../../engine/mode/device.ts';
import { all, find } from '../../engine/world/entities.ts';
import { Button, directionOf, type Input, NO_INPUT } from '../../engine/world/input.ts';
import type { World } from '../../engine/world/world.ts';
import { isHooked, ROPE } from '../../physics/bodies/rope.ts';
import { GNOME, type Gnome } from '../../physics/gnomes/gnome.ts';
import { BALL } from '../../physics/grid/ball.ts';
import { cellOf, centreOf } from '../../physics/grid/tiles.ts';
import { bestTouch, blockOffsetFor, nearestBall } from './auto-block.ts';
import { aimAlong, aimAt } from './blocks.ts';
import { aimByKeys, createKeyAim, type KeyAim } from './key-aim.ts';
import { BOW_BUTTON, BUNGEE_BUTTON } from './players.ts';
import { AIM_REACH_TILES, BLOCK_REACH_TILES } from './tuning.ts';

/** The arrow leaves when the button does, so the fine aim has to outlast it. */
const FOLLOW_THROUGH_SECONDS = 0.08;
/** A block that places itself looks about as far ahead as the dots that are shown. */
const ASSIST_LOOKAHEAD_STEPS = 12;
const ASSIST_TILES = BLOCK_REACH_TILES + 2;

export interface CornersInputState {
  /** Where a tool would go right now, which is newer than anything in the world. */
  direction: Vec2;
  /** With no free thumb or pointer for it, the block places itself. */
  isAssisted: boolean;
  facing: number;
  drewAt: number;
  last: Input;
  readonly keys: KeyAim;
  readonly mouse: MouseUse;
}

export const createInputState = (): CornersInputState => ({
  direction: ZERO,
  isAssisted: true,
  facing: 0,
  drewAt: -Infinity,
  last: NO_INPUT,
  keys: createKeyAim(),
  mouse: createMouseUse(),
});

const isBallNear = (world: World, gnome: Gnome): boolean =>
  all(world, BALL).some((ball) => distance(centreOf(ball), positionOf(gnome)) <= ASSIST_TILES);

function assistedBlock(world: World, gnome: Gnome, { facing }: CornersInputState): Vec2 {
  if (!isBallNear(world, gnome)) return vec(2 * facing, -0.5);
  const ball = nearestBall(world, gnome);
  return blockOffsetFor(gnome, ball, bestTouch(world, gnome, ball, ASSIST_LOOKAHEAD_STEPS));
}

/** A block under the pointer takes the middle of the cell, so that it holds still while the gnome runs. */
function pointedBlock(device: DeviceState, from: Vec2): Vec2 {
  const offset = aimFrom(device, from, BLOCK_REACH_TILES + 0.5);
  const isUnderPointer = device.pointer && length(offset) <= BLOCK_REACH_TILES;
  return isUnderPointer
    ? sub(centreOf(cellOf(device.pointer)), from)
    : clampLength(offset, BLOCK_REACH_TILES);
}

function nextInput(
  state: CornersInputState,
  device: DeviceState,
  world: World,
  seat: number,
  seconds: number,
): Input {
  // Up jumps, except where it is a thumb that has strayed on a stick.
  let buttons = device.buttons & ~(device.kind === 'keyboard' ? 0 : Button.Up);
  const gnome = find(world, GNOME, seat);
  if (!gnome) return { ...state.last, buttons };

  const from = positionOf(gnome);
  const pointed = aimFrom(device, from, AIM_REACH_TILES);
  state.facing = directionOf(buttons).x || state.facing || (from.x < world.width / 2 ? 1 : -1);
  const usesKeys = equals(pointed, ZERO);
  state.isAssisted = device.kind === 'touch' || usesKeys;
  state.direction = usesKeys
    ? aimByKeys(state.keys, world, gnome, { buttons, facing: state.facing }, seconds)
    : pointed;
  // While Up tilts the bow, it does not jump.
  if (usesKeys && buttons & BOW_BUTTON) buttons &= ~Button.Up;
  // The last frame's input counts too, or a slow frame would use up the follow-through before the release.
  if ((buttons | state.last.buttons) & BOW_BUTTON) state.drewAt = seconds;

  const isThrowing = buttons & BUNGEE_BUTTON && !isHooked(find(world, ROPE, seat));
  if (isThrowing || seconds - state.drewAt < FOLLOW_THROUGH_SECONDS)
    return { buttons, ...aimAlong(state.direction) };
  const offset = state.isAssisted ? assistedBlock(world, gnome, state) : pointedBlock(device, from);
  // The laws ignore Point. It has the aim sent every tick, so that a ball meets the block where it is drawn.
  return { buttons: buttons | (isBallNear(world, gnome) ? Button.Point : 0), ...aimAt(offset) };
}

export function readInput(
  state: CornersInputState,
  device: DeviceState,
  world: World,
  seat: number,
  seconds: number,
): Input {
  state.last = nextInput(state, withoutRestingMouse(state.mouse, device, seconds), world, seat, seconds);
  return state.last;
}
