// The controls by name, and which of them a controller shows.
import { type ControllerSpec, subjectOf } from '../../engine/mode/device.ts';
import { Button, RUN } from '../../engine/world/input.ts';
import { createInputState, readInput } from './input.ts';
import { FELL, STRUCK } from './state.ts';

export const CONTROL = {
  shoot: { button: Button.Primary, label: 'Shoot', aims: true },
  run: { button: RUN, label: 'Run' },
  jump: { button: Button.Jump, label: 'Jump' },
};

export const CONTROLLER: ControllerSpec = {
  controls: () => Object.values(CONTROL),
  mapping: { createState: createInputState, read: readInput },
  hitSeat: subjectOf(STRUCK, FELL),
};
