import { RULES } from '../../../shared/modes/archery/rules.ts';
import { FORFEITED, SCORED } from '../../../shared/modes/archery/state.ts';
import { GNOME } from '../../../shared/physics/gnomes/gnome.ts';
import type { View } from '../../render/view.ts';
import { splitsScreen } from './camera.ts';
import { Hud } from './hud.tsx';
import { CONTROLS } from './input.ts';
import { MUSIC } from './music.ts';
import { createScene } from './scene.ts';
import { SOUNDS } from './sounds.ts';

export const VIEW: View = {
  rules: RULES,
  controls: () => CONTROLS,
  music: MUSIC,
  sounds: SOUNDS,
  replay: { avatar: GNOME, gains: { [SCORED.name]: 'Hit' }, losses: { [FORFEITED.name]: 'Fall' } },
  createScene,
  splitsScreen,
  Hud,
  lesson: () => import('./lesson.ts'),
  hasScoreboard: () => false,
  legend: {
    'Stars, clouds and logs': 'Obstacles, which stop arrows and score nothing.',
    Lanterns: 'A lit one gives a point, and makes your next arrow explode.',
    'Marks over you': 'The arrows that you have left. They grow back.',
  },
};
