import { CONTROL } from '../../../shared/modes/archery/controls.ts';
import type { Control } from '../../render/view.ts';

export const CONTROLS: readonly Control[] = [
  { ...CONTROL.shoot, hint: 'Hold, aim and let go' },
  CONTROL.run,
  CONTROL.jump,
];
