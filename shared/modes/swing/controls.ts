// The controls by name, and which of them a controller shows.
import { type ControllerSpec, subjectOf } from '../../engine/mode/device.ts';
import { Button, MOVE } from '../../engine/world/input.ts';
import { createInputState, readInput } from './input.ts';
import { SANK } from './state.ts';

export const CONTROL = {
  hook: { button: Button.Primary, label: 'Hook', aims: true, throws: true },
  lean: { button: MOVE, label: 'Lean and reel' },
  hop: { button: Button.Jump, label: 'Hop' },
  back: { button: Button.Restart, label: 'Back' },
};

export const CONTROLLER: ControllerSpec = {
  controls: () => Object.values(CONTROL),
  mapping: { createState: createInputState, read: readInput },
  hitSeat: subjectOf(SANK),
};
