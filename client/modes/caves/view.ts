import './style.css';
import { only } from '../../../shared/engine/world/entities.ts';
import { CAMPAIGN, levelId } from '../../../shared/modes/caves/levels.ts';
import { RULES } from '../../../shared/modes/caves/rules.ts';
import { EVENTS, HERO, isShared, MATCH, styleOf } from '../../../shared/modes/caves/state.ts';
import type { View } from '../../render/view.ts';
import { runPoint } from './ghost.ts';
import { Hud, PaneHud } from './hud.tsx';
import { controls } from './input.ts';
import { MUSIC } from './music.ts';
import { Panel } from './panel.tsx';
import { isCleared, onResult } from './progress.ts';
import { createScene } from './scene.ts';

export const VIEW: View = {
  rules: RULES,
  controls,
  music: MUSIC,
  lesson: () => import('./lesson.ts'),
  // The scene plays them, since only one of a race's caves should be heard.
  sounds: {},
  replay: {
    avatar: HERO,
    gains: { [EVENTS.exit.name]: 'Reached the exit' },
    losses: { [EVENTS.knockout.name]: 'Knockout' },
  },
  createScene,
  splitsScreen: (world) => !isShared(styleOf(world)),
  Hud,
  PaneHud,
  Panel,
  onResult,
  runPoint,
  resumeMap: (ids = CAMPAIGN.map(levelId)) => ids.find((id) => !isCleared(id)),
  hasScoreboard: (world) => styleOf(world) === 'scramble' || only(world, MATCH).rounds > 1,
};
