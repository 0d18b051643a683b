// Turns the devices into an input, whose aim serves the hose and the torch.

import { positionOf } from '../../engine/math/fixed.ts';
import {
  addScaled,
  distance,
  equals,
  normalize,
  scale,
  sub,
  type Vec2,
  ZERO,
} from '../../engine/math/vec2.ts';
import {
  aimFrom,
  createMouseUse,
  type DeviceState,
  type MouseUse,
  withoutRestingMouse,
} from '../../engine/mode/device.ts';
import { find } from '../../engine/world/entities.ts';
import { Button, directionOf, type Input } from '../../engine/world/input.ts';
import type { World } from '../../engine/world/world.ts';
import { isBurning } from '../../physics/fire/state.ts';
import { cellOf, centreOf, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { VIEW_RADIUS_TILES } from './interest.ts';
import { cellsAround } from './land.ts';
import { FIREFIGHTER, type Firefighter, isSandbox } from './state.ts';
import { AIM_STEPS_PER_TILE, HOSE_TILES } from './tools.ts';

/** It shows the heat map, which is the page's own affair, so it is not sent. */
export const HEAT_BUTTON = Button.Jump;

/** A hose that aims itself takes the flame nearest to a point this far ahead, so walking still steers it. */
const AHEAD_TILES = 3;
/** A burning house counts as this much nearer. */
const HOUSE_FIRST_TILES = 2 * HOSE_TILES;

export const createInputState = createMouseUse;

/** Returns the offset of the flame to put out first, or ZERO, with which the hose points straight ahead. */
function assistedHose(world: World, firefighter: Firefighter): Vec2 {
  const from = positionOf(firefighter);
  const ahead = addScaled(from, normalize(directionOf(firefighter.facing)), AHEAD_TILES);
  const costOf = (cell: Vec2): number =>
    distance(centreOf(cell), ahead) - (tileAt(world, cell) === Tile.House ? HOUSE_FIRST_TILES : 0);
  const [flame] = cellsAround(cellOf(from), HOSE_TILES)
    .filter((cell) => isBurning(world, cell))
    .sort((a, b) => costOf(a) - costOf(b));
  return flame ? sub(centreOf(flame), from) : ZERO;
}

function offsetOf(device: DeviceState, world: World, firefighter: Firefighter): Vec2 {
  const reach = isSandbox(world) && device.pointer ? VIEW_RADIUS_TILES : HOSE_TILES;
  const pointed = aimFrom(device, positionOf(firefighter), reach);
  const isSpraying = device.buttons & Button.Primary && firefighter.water > 0;
  return isSpraying && equals(pointed, ZERO) ? assistedHose(world, firefighter) : pointed;
}

export function readInput(
  mouse: MouseUse,
  device: DeviceState,
  world: World,
  seat: number,
  seconds: number,
): Input {
  const firefighter = find(world, FIREFIGHTER, seat);
  const aiming = withoutRestingMouse(mouse, device, seconds);
  const { x, y } = scale(firefighter ? offsetOf(aiming, world, firefighter) : ZERO, AIM_STEPS_PER_TILE);
  return { buttons: device.buttons & ~HEAT_BUTTON, aimX: Math.round(x) | 0, aimY: Math.round(y) | 0 };
}
