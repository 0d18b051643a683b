// The controls, and turning the devices into an input.

import { scale } from '../../../shared/engine/math/vec2.ts';
import { all, SEAT } from '../../../shared/engine/world/entities.ts';
import { Button, type Input } from '../../../shared/engine/world/input.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { CALL_BUTTON } from '../../../shared/modes/wildfire/calls.ts';
import { VIEW_RADIUS_TILES } from '../../../shared/modes/wildfire/interest.ts';
import { tilesToFire } from '../../../shared/modes/wildfire/minimap.ts';
import { isSandbox, Threat } from '../../../shared/modes/wildfire/state.ts';
import { AIM_STEPS_PER_TILE, HOSE_TILES } from '../../../shared/modes/wildfire/tools.ts';
import { homeOf } from '../../../shared/modes/wildfire/villages.ts';
import { aimFrom, type DeviceState, MOVE } from '../../input/devices.ts';
import type { Frame } from '../../render/frame.ts';
import type { Control } from '../../render/view.ts';
import { focusOf } from './players.ts';

function isFireWithin(frame: Frame, tiles: number): boolean {
  const { x, y } = focusOf(frame);
  return tilesToFire(frame.world, x, y, tiles) < Infinity;
}

const WALK: Control = { button: MOVE, label: 'Walk' };
const HOSE: Control = {
  button: Button.Primary,
  label: 'Hose',
  hint: 'Hold to hose flames, or to wet a roof',
  aims: true,
  matters: (frame) => isFireWithin(frame, 18),
};
const DIG: Control = {
  button: Button.Secondary,
  label: 'Dig',
  hint: 'Hold and walk to dig a firebreak',
};
const TORCH: Control = {
  button: Button.Tertiary,
  label: 'Torch',
  hint: 'Set the land alight',
  aims: true,
};
const BACKFIRE: Control = {
  ...TORCH,
  hint: 'Burn the grass beyond a firebreak, to starve the fire',
  matters: (frame) => frame.world.tick > seconds(60) && isFireWithin(frame, 40),
};
export const HEAT: Control = {
  button: Button.Jump,
  label: 'Heat',
  hint: 'Show or hide the heat map',
  matters: (frame) => frame.world.tick > seconds(30) && isFireWithin(frame, 18),
};

const CALL: Control = {
  button: CALL_BUTTON,
  label: 'Call',
  hint: 'Call the crew to where you stand',
  matters: ({ world, seat }) =>
    seat >= 0 && all(world, SEAT).length > 1 && homeOf(world, seat).threat === Threat.Alight,
};

export function controls(world: World): Control[] {
  return isSandbox(world) ? [WALK, TORCH, HOSE, DIG, HEAT, CALL] : [WALK, HOSE, CALL, DIG, BACKFIRE, HEAT];
}

/** The heat map's button is the page's own, and is not sent. */
export function readInput(device: DeviceState, frame: Frame): Input {
  const reach = isSandbox(frame.world) && device.pointer ? VIEW_RADIUS_TILES : HOSE_TILES;
  const { x, y } = scale(aimFrom(device, focusOf(frame), reach), AIM_STEPS_PER_TILE);
  return { buttons: device.buttons & ~HEAT.button, aimX: Math.round(x) | 0, aimY: Math.round(y) | 0 };
}
