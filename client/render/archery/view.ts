import { RULES } from '../../../shared/modes/archery/rules.ts';
import { FORFEITED, SCORED } from '../../../shared/modes/archery/state.ts';
import { GNOME } from '../../../shared/physics/gnome.ts';
import type { View } from '../view.ts';
import { CONTROLS } from './aim.ts';
import { Hud } from './hud.tsx';
import { createScene } from './scene.ts';
import { SOUNDS } from './sounds.ts';

export const VIEW: View = {
  rules: RULES,
  controls: () => CONTROLS,
  sounds: SOUNDS,
  replay: { avatar: GNOME, gains: { [SCORED.name]: 'Hit' }, losses: { [FORFEITED.name]: 'Fall' } },
  createScene,
  Hud,
  hasScoreboard: () => false,
};
