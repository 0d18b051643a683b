import { FINISHED, RACER } from '../../../shared/modes/swing/racer.ts';
import { RULES } from '../../../shared/modes/swing/rules.ts';
import { BODY } from '../../../shared/physics/body.ts';
import { all } from '../../../shared/world/entities.ts';
import type { View } from '../view.ts';
import { CONTROLS } from './hands.ts';
import { formatScore, Hud } from './hud.tsx';
import { Panel } from './panel.tsx';
import { createScene } from './scene.ts';

export const VIEW: View = {
  rules: RULES,
  controls: () => CONTROLS,
  // The scene plays them itself, a rival's more softly than the player's.
  sounds: {},
  replay: { avatar: BODY, gains: { [FINISHED.name]: 'Finish' } },
  createScene,
  Hud,
  Panel,
  formatScore,
  hasScoreboard: (world) => all(world, RACER).length > 1,
};
