// The controls by name, and which of them a controller shows.
import { type ControllerSpec, subjectOf } from '../../engine/mode/device.ts';
import { Button, RUN } from '../../engine/world/input.ts';
import { createInputState, readInput } from './input.ts';
import { BOW_BUTTON, BUNGEE_BUTTON } from './players.ts';
import { FELLED, KNOCKED } from './state.ts';

export const CONTROL = {
  run: { button: RUN, label: 'Run' },
  bungee: { button: BUNGEE_BUTTON, label: 'Bungee', aims: true, throws: true },
  bow: { button: BOW_BUTTON, label: 'Bow', aims: true },
  jump: { button: Button.Jump, label: 'Jump' },
};

export const CONTROLLER: ControllerSpec = {
  controls: () => Object.values(CONTROL),
  mapping: { createState: createInputState, read: readInput },
  hitSeat: subjectOf(KNOCKED, FELLED),
};
