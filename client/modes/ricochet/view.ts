import { RULES } from '../../../shared/modes/ricochet/rules.ts';
import { BLOCK, CLEARED, isTogether, SCORE } from '../../../shared/modes/ricochet/state.ts';
import type { View } from '../../render/view.ts';
import { Hud } from './hud.tsx';
import { controls } from './input.ts';
import { MUSIC } from './music.ts';
import { createScene } from './scene.ts';
import { SOUNDS } from './sounds.ts';

export const VIEW: View = {
  rules: RULES,
  controls,
  music: MUSIC,
  sounds: SOUNDS,
  replay: { avatar: BLOCK, gains: { [SCORE.name]: 'Score', [CLEARED.name]: 'Board cleared' } },
  createScene,
  Hud,
  lesson: () => import('./lesson.ts'),
  hasScoreboard: (world) => !isTogether(world),
};
