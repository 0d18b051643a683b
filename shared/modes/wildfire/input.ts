// Turns the devices into an input, whose aim serves the hose and the torch.
import { positionOf } from '../../engine/math/fixed.ts';
import { scale, ZERO } from '../../engine/math/vec2.ts';
import { aimFrom, type DeviceState } from '../../engine/mode/device.ts';
import { find } from '../../engine/world/entities.ts';
import { Button, type Input } from '../../engine/world/input.ts';
import type { World } from '../../engine/world/world.ts';
import { VIEW_RADIUS_TILES } from './interest.ts';
import { FIREFIGHTER, isSandbox } from './state.ts';
import { AIM_STEPS_PER_TILE, HOSE_TILES } from './tools.ts';

/** It shows the heat map, which is the page's own affair, so it is not sent. */
export const HEAT_BUTTON = Button.Jump;

export interface WildfireInputState {
  ignoresPointer: boolean;
}

export const createInputState = (): WildfireInputState => ({ ignoresPointer: false });

export function readInput(state: WildfireInputState, device: DeviceState, world: World, seat: number): Input {
  const firefighter = find(world, FIREFIGHTER, seat);
  const reach = isSandbox(world) && device.pointer ? VIEW_RADIUS_TILES : HOSE_TILES;
  const offset =
    firefighter && !state.ignoresPointer ? aimFrom(device, positionOf(firefighter), reach) : ZERO;
  const { x, y } = scale(offset, AIM_STEPS_PER_TILE);
  return { buttons: device.buttons & ~HEAT_BUTTON, aimX: Math.round(x) | 0, aimY: Math.round(y) | 0 };
}
