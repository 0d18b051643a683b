import { Button } from '../../../shared/engine/world/input.ts';
import { RUN } from '../../input/devices.ts';
import type { Control } from '../../render/view.ts';

export const CONTROLS: readonly Control[] = [
  { button: Button.Primary, label: 'Shoot', hint: 'Hold, aim and let go', aims: true },
  { button: RUN, label: 'Run' },
  { button: Button.Jump, label: 'Jump' },
];
