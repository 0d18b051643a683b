// Turns the devices into an input, whose one aim serves the block, the bow and the bungee.
import { positionOf } from '../../../shared/engine/math/fixed.ts';
import {
  clampLength,
  distance,
  equals,
  length,
  sub,
  type Vec2,
  vec,
  ZERO,
} from '../../../shared/engine/math/vec2.ts';
import { teamOf } from '../../../shared/engine/mode/teams.ts';
import { all, find } from '../../../shared/engine/world/entities.ts';
import { Button, directionOf, type Input } from '../../../shared/engine/world/input.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { bestTouch, blockOffsetFor, nearestBall } from '../../../shared/modes/corners/auto-block.ts';
import { aimAlong, aimAt } from '../../../shared/modes/corners/blocks.ts';
import { BOW_BUTTON, BUNGEE_BUTTON } from '../../../shared/modes/corners/players.ts';
import { AIM_REACH_TILES, BLOCK_REACH_TILES } from '../../../shared/modes/corners/tuning.ts';
import { isHooked, ROPE } from '../../../shared/physics/bodies/rope.ts';
import { GNOME, type Gnome } from '../../../shared/physics/gnomes/gnome.ts';
import { BALL } from '../../../shared/physics/grid/ball.ts';
import { cellOf, centreOf } from '../../../shared/physics/grid/tiles.ts';
import { aimFrom, type DeviceState, RUN } from '../../input/devices.ts';
import type { Frame } from '../../render/frame.ts';
import type { Control } from '../../render/view.ts';

/** The arrow leaves when the button does, so the fine aim has to outlast it. */
const FOLLOW_THROUGH_SECONDS = 0.08;
/** A block that places itself looks about as far ahead as the dots that are shown. */
const ASSIST_LOOKAHEAD_STEPS = 12;
const ASSIST_TILES = BLOCK_REACH_TILES + 2;
const BOWSHOT_TILES = 16;

export interface CornersInputState {
  /** Where a tool would go right now, which is newer than anything in the world. */
  direction: Vec2;
  /** With no free thumb or pointer for it, the block places itself. */
  isAssisted: boolean;
  facing: number;
  drewAt: number;
}

export const createInputState = (): CornersInputState => ({
  direction: ZERO,
  isAssisted: true,
  facing: 1,
  drewAt: -Infinity,
});

function unaimedDirection({ facing }: CornersInputState, buttons: number): Vec2 {
  return buttons & BUNGEE_BUTTON ? vec(directionOf(buttons).x * 0.8, -1) : vec(facing, -0.15);
}

function assistedBlock(world: World, gnome: Gnome, { facing }: CornersInputState): Vec2 {
  const isNear = all(world, BALL).some((ball) => distance(centreOf(ball), positionOf(gnome)) <= ASSIST_TILES);
  if (!isNear) return vec(2 * facing, -0.5);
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

export function readInput(
  state: CornersInputState,
  device: DeviceState,
  frame: Frame,
  seconds: number,
): Input {
  const { world, seat, input } = frame;
  // Up jumps, except where it is a thumb that has strayed on a stick.
  const buttons = device.buttons & ~(device.kind === 'keyboard' ? 0 : Button.Up);
  const gnome = find(world, GNOME, seat);
  if (!gnome) return { ...input, buttons };

  const from = positionOf(gnome);
  const pointed = aimFrom(device, from, AIM_REACH_TILES);
  state.facing = directionOf(buttons).x || state.facing;
  state.isAssisted = device.kind === 'touch' || equals(pointed, ZERO);
  state.direction = equals(pointed, ZERO) ? unaimedDirection(state, buttons) : pointed;
  // The last frame's input counts too, or a slow frame would use up the follow-through before the release.
  if ((buttons | input.buttons) & BOW_BUTTON) state.drewAt = seconds;

  const isThrowing = buttons & BUNGEE_BUTTON && !isHooked(find(world, ROPE, seat));
  if (isThrowing || seconds - state.drewAt < FOLLOW_THROUGH_SECONDS)
    return { buttons, ...aimAlong(state.direction) };
  const offset = state.isAssisted ? assistedBlock(world, gnome, state) : pointedBlock(device, from);
  return { buttons, ...aimAt(offset) };
}

function isRivalNear({ world, seat }: Frame): boolean {
  const own = find(world, GNOME, seat);
  const rivals = all(world, GNOME).filter(({ id }) => teamOf(world, id) !== teamOf(world, seat));
  return rivals.some((rival) => own && distance(positionOf(rival), positionOf(own)) < BOWSHOT_TILES);
}

export const CONTROLS: readonly Control[] = [
  { button: RUN, label: 'Run', hint: 'Chase the ball. Your block turns it and makes it yours' },
  { button: BUNGEE_BUTTON, label: 'Bungee', hint: 'Hold to fly where you aim', aims: true },
  {
    button: BOW_BUTTON,
    label: 'Bow',
    hint: 'Hold to draw, let go to shoot',
    aims: true,
    matters: isRivalNear,
  },
  { button: Button.Jump, label: 'Jump' },
];
