import { RULES } from '../../../shared/modes/archery/rules.ts';
import { FORFEITED, SCORED } from '../../../shared/modes/archery/state.ts';
import { GNOME } from '../../../shared/physics/gnome.ts';
import { Button } from '../../../shared/world/input.ts';
import { type Control, RUN } from '../../input/controls.ts';
import type { View } from '../view.ts';
import { SOUNDS } from './happenings.ts';
import { Hud } from './hud.tsx';
import { createScene } from './scene.ts';

const CONTROLS: readonly Control[] = [
  {
    button: Button.Primary,
    label: 'Shoot',
    hint: 'Hold, aim and let go',
    aims: true,
  },
  { button: RUN, label: 'Run' },
  { button: Button.Jump, label: 'Jump' },
];

export const VIEW: View = {
  rules: RULES,
  controls: () => CONTROLS,
  sounds: SOUNDS,
  replay: { avatar: GNOME, gains: { [SCORED.name]: 'Hit' }, losses: { [FORFEITED.name]: 'Fall' } },
  createScene,
  Hud,
  hasScoreboard: () => false,
};
