import { FAINTED } from '../../../shared/modes/wildfire/firefighters.ts';
import { RULES } from '../../../shared/modes/wildfire/rules.ts';
import { FIREFIGHTER, HOUSE_LOST } from '../../../shared/modes/wildfire/state.ts';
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
  replay: { avatar: FIREFIGHTER, losses: { [HOUSE_LOST.name]: 'House lost', [FAINTED.name]: 'Fainted' } },
  createScene,
  Hud,
  hasScoreboard: () => false,
};
