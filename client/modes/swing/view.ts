import { all } from '../../../shared/engine/world/entities.ts';
import { RULES } from '../../../shared/modes/swing/rules.ts';
import { FINISHED, RACER } from '../../../shared/modes/swing/state.ts';
import { BODY } from '../../../shared/physics/bodies/body.ts';
import type { View } from '../../render/view.ts';
import { onResult, runPoint } from './best-runs.ts';
import { formatScore, Hud, PaneHud } from './hud.tsx';
import { CONTROLS } from './input.ts';
import { MUSIC } from './music.ts';
import { Panel } from './panel.tsx';
import { createScene } from './scene.ts';

export const VIEW: View = {
  rules: RULES,
  controls: () => CONTROLS,
  // The scene plays them itself, a rival's more softly than the player's.
  music: MUSIC,
  sounds: {},
  replay: { avatar: BODY, gains: { [FINISHED.name]: 'Finish' } },
  createScene,
  lesson: () => import('./lesson.ts'),
  splitsScreen: () => true,
  Hud,
  PaneHud,
  Panel,
  onResult,
  runPoint,
  formatScore,
  hasScoreboard: (world) => all(world, RACER).length > 1,
};
