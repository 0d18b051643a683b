import { RULES } from '../../../shared/modes/corners/rules.ts';
import { KNOCKOUT, SCORED } from '../../../shared/modes/corners/state.ts';
import { GNOME } from '../../../shared/physics/gnomes/gnome.ts';
import type { View } from '../../render/view.ts';
import { Hud } from './hud.tsx';
import { CONTROLS } from './input.ts';
import { MUSIC } from './music.ts';
import { createScene, fitsArena } from './scene.ts';
import { SOUNDS } from './sounds.ts';

export const VIEW: View = {
  rules: RULES,
  controls: () => CONTROLS,
  music: MUSIC,
  sounds: SOUNDS,
  replay: { avatar: GNOME, gains: { [SCORED.name]: 'Score' }, losses: { [KNOCKOUT.name]: 'Knockout' } },
  createScene,
  splitsScreen: (world, viewport) => !fitsArena(world, viewport),
  Hud,
  lesson: () => import('./lesson.ts'),
  formatScore: (hearts) => `${hearts} ♥`,
  hasScoreboard: () => false,
  legend: {
    'Sun and moon': 'The two teams. A banner marks where each starts, and a dark corner shows who took it.',
    'Marks under you': 'The arrows that you have left. Pick spent ones up, or wait.',
    'Hanging stars': 'Obstacles that the ball passes through. They do no harm.',
  },
};
