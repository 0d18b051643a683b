// The controls by name, and which of them a controller shows.
import type { ControllerSpec } from '../../engine/mode/device.ts';
import { NOBODY } from '../../engine/world/entities.ts';
import { Button, MOVE } from '../../engine/world/input.ts';
import { TOUCH } from '../../physics/grid/ball.ts';
import { isTogether } from './state.ts';

export const CONTROL = {
  move: { button: MOVE, label: 'Move' },
  rescue: { button: Button.Jump, label: 'Rescue' },
};

export const CONTROLLER: ControllerSpec = {
  controls: (world) => (isTogether(world) ? [CONTROL.move, CONTROL.rescue] : [CONTROL.move]),
  hitSeat: ({ name, seat }) => (name === TOUCH.name ? seat : NOBODY),
};
