import { FAINTED } from '../../../shared/modes/wildfire/firefighters.ts';
import { RULES } from '../../../shared/modes/wildfire/rules.ts';
import { FIREFIGHTER, HOUSE_LOST, HOUSE_RESCUED } from '../../../shared/modes/wildfire/state.ts';
import type { View } from '../../render/view.ts';
import { Hud, PaneHud } from './hud.tsx';
import { controls } from './input.ts';
import { MUSIC } from './music.ts';
import { Panel } from './panel.tsx';
import { createScene } from './scene.ts';
import { SOUNDS } from './sounds.ts';
import { onResult } from './stars.tsx';

export const VIEW: View = {
  rules: RULES,
  controls,
  music: MUSIC,
  sounds: SOUNDS,
  replay: {
    avatar: FIREFIGHTER,
    gains: { [HOUSE_RESCUED.name]: 'House rescued' },
    losses: { [HOUSE_LOST.name]: 'House lost', [FAINTED.name]: 'Fainted' },
  },
  createScene,
  lesson: () => import('./lesson.ts'),
  splitsScreen: () => true,
  Hud,
  PaneHud,
  Panel,
  onResult,
  hasScoreboard: () => false,
  legend: {
    'White arrow': 'Where the wind drives the fire now. More barbs mean a stronger wind.',
    'Gold arrow': 'Where it will blow when the count reaches 0.',
    Stars: 'What the crew earns if no more houses burn.',
  },
};
