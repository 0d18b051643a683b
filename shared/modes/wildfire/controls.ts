// The controls by name, and which of them a controller shows.
import { type ControllerSpec, subjectOf } from '../../engine/mode/device.ts';
import { Button, MOVE } from '../../engine/world/input.ts';
import { CALL_BUTTON } from './calls.ts';
import { FAINTED } from './firefighters.ts';
import { createInputState, readInput } from './input.ts';

export const CONTROL = {
  walk: { button: MOVE, label: 'Walk' },
  hose: { button: Button.Primary, label: 'Hose', aims: true },
  dig: { button: Button.Secondary, label: 'Dig' },
  torch: { button: Button.Tertiary, label: 'Torch', aims: true },
  call: { button: CALL_BUTTON, label: 'Call' },
};

export const CONTROLLER: ControllerSpec = {
  controls: () => Object.values(CONTROL),
  mapping: { createState: createInputState, read: readInput },
  hitSeat: subjectOf(FAINTED),
};
