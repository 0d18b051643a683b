import { RULES } from '../../../shared/modes/corners/rules.ts';
import { KNOCKOUT, SCORED } from '../../../shared/modes/corners/state.ts';
import { GNOME } from '../../../shared/physics/gnome.ts';
import type { View } from '../view.ts';
import { CONTROLS } from './hands.ts';
import { Hud } from './hud.tsx';
import { createScene } from './scene.ts';
import { SOUNDS } from './sounds.ts';

export const VIEW: View = {
  rules: RULES,
  controls: () => CONTROLS,
  sounds: SOUNDS,
  replay: { avatar: GNOME, gains: { [SCORED.name]: 'Score' }, losses: { [KNOCKOUT.name]: 'Knockout' } },
  createScene,
  Hud,
  formatScore: (hearts) => `${hearts} ♥`,
  hasScoreboard: () => false,
};
