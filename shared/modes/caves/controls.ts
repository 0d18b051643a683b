// The controls by name, and which of them a controller shows.
import { type ControllerSpec, subjectOf } from '../../engine/mode/device.ts';
import { Button, MOVE } from '../../engine/world/input.ts';
import { EVENTS, styleOf } from './state.ts';
import { UNDO_BUTTON } from './undo.ts';

export const CONTROL = {
  dig: { button: MOVE, label: 'Dig' },
  undo: { button: UNDO_BUTTON, label: 'Undo' },
  restart: { button: Button.Restart, label: 'Restart' },
};

export const CONTROLLER: ControllerSpec = {
  controls: (world) => [
    CONTROL.dig,
    ...(styleOf(world) === 'campaign' ? [CONTROL.undo] : []),
    ...(styleOf(world) === 'scramble' ? [] : [CONTROL.restart]),
  ],
  hitSeat: subjectOf(EVENTS.knockout),
};
