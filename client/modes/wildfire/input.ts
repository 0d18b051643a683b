import { all, SEAT } from '../../../shared/engine/world/entities.ts';
import { Button } from '../../../shared/engine/world/input.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { CONTROL } from '../../../shared/modes/wildfire/controls.ts';
import { HEAT_BUTTON } from '../../../shared/modes/wildfire/input.ts';
import { tilesToFire } from '../../../shared/modes/wildfire/minimap.ts';
import { isZoomedOut } from '../../../shared/modes/wildfire/overview.ts';
import { isSandbox, Threat } from '../../../shared/modes/wildfire/state.ts';
import { homeOf } from '../../../shared/modes/wildfire/villages.ts';
import type { Frame } from '../../render/frame.ts';
import type { Control } from '../../render/view.ts';
import { brushStateOf, holdsBrush, NEXT_BRUSH_BUTTON, NEXT_SIZE_BUTTON, ZOOM_BUTTON } from './brush-input.ts';
import { focusOf } from './players.ts';

function isFireWithin(frame: Frame, tiles: number): boolean {
  const { x, y } = focusOf(frame);
  return tilesToFire(frame.world, x, y, tiles) < Infinity;
}

const WALK: Control = CONTROL.walk;
const HOSE: Control = {
  ...CONTROL.hose,
  hint: 'Hold to hose flames, or to wet a roof',
  matters: (frame) => isFireWithin(frame, 18),
};
const DIG: Control = { ...CONTROL.dig, hint: 'Hold and walk to dig a firebreak' };
const TORCH: Control = { ...CONTROL.torch, hint: 'Set the land alight' };
const BACKFIRE: Control = {
  ...TORCH,
  hint: 'Burn the grass beyond a firebreak, to starve the fire',
  matters: (frame) => frame.world.tick > seconds(60) && isFireWithin(frame, 40),
};
export const HEAT: Control = {
  button: HEAT_BUTTON,
  label: 'Heat',
  hint: 'Show or hide the heat map',
  matters: (frame) => frame.world.tick > seconds(30) && isFireWithin(frame, 18),
};

const CALL: Control = {
  ...CONTROL.call,
  hint: 'Call the crew to where you stand',
  matters: ({ world, seat }) =>
    seat >= 0 && all(world, SEAT).length > 1 && homeOf(world, seat).threat === Threat.Alight,
};

const PAINT: Control = {
  button: Button.Primary,
  label: 'Paint',
  hint: 'Hold and move to paint on the land',
  isInHud: true,
  matters: holdsBrush,
};
const BRUSH: Control = {
  button: NEXT_BRUSH_BUTTON,
  label: 'Brush',
  hint: 'Take the next brush',
  isInHud: true,
};
const SIZE: Control = {
  button: NEXT_SIZE_BUTTON,
  label: 'Size',
  hint: 'Change the brush’s size',
  isInHud: true,
  matters: holdsBrush,
};
const ZOOM: Control = {
  button: ZOOM_BUTTON,
  label: 'Zoom',
  hint: 'Zoom out to the whole land, or back in',
  isInHud: true,
};
const TRAVEL: Control = {
  button: Button.Secondary,
  label: 'Go there',
  hint: 'Go to that place, and see it close up',
  isInHud: true,
  matters: ({ world, input }) => isZoomedOut(world, input),
};

const whileClose = (control: Control): Control => ({
  ...control,
  isOff: (frame) => brushStateOf(frame, frame.seat).isZoomedOut,
});
const SANDBOX_CONTROLS = [
  PAINT,
  whileClose(WALK),
  BRUSH,
  ZOOM,
  SIZE,
  TRAVEL,
  ...[TORCH, HOSE, DIG, HEAT, CALL].map(whileClose),
];

export function controls(world: World): Control[] {
  return isSandbox(world) ? SANDBOX_CONTROLS : [WALK, HOSE, CALL, DIG, BACKFIRE, HEAT];
}
