import { positionOf } from '../../../shared/math/fixed.ts';
import { distance } from '../../../shared/math/vec2.ts';
import { BOW_BUTTON, BUNGEE_BUTTON } from '../../../shared/modes/corners/players.ts';
import { RULES } from '../../../shared/modes/corners/rules.ts';
import { KNOCKOUT, SCORED } from '../../../shared/modes/corners/state.ts';
import { teamOf } from '../../../shared/modes/teams.ts';
import { GNOME } from '../../../shared/physics/gnome.ts';
import { all, find } from '../../../shared/world/entities.ts';
import { Button } from '../../../shared/world/input.ts';
import { type Control, RUN } from '../../input/controls.ts';
import type { Frame } from '../frame.ts';
import type { View } from '../view.ts';
import { Hud } from './hud.tsx';
import { createScene } from './scene.ts';
import { SOUNDS } from './sounds.ts';

const BOWSHOT_TILES = 16;

function isRivalNear({ world, seat }: Frame): boolean {
  const own = find(world, GNOME, seat);
  return all(world, GNOME).some(
    (other) =>
      own &&
      teamOf(world, other.id) !== teamOf(world, seat) &&
      distance(positionOf(other), positionOf(own)) < BOWSHOT_TILES,
  );
}

const CONTROLS: readonly Control[] = [
  { button: RUN, label: 'Run', hint: 'Chase the ball. Your block turns it and makes it yours' },
  { button: BUNGEE_BUTTON, label: 'Bungee', hint: 'Hold to fly where you aim', aims: true },
  {
    button: BOW_BUTTON,
    label: 'Bow',
    hint: 'Hold to draw, let go to shoot',
    aims: true,
    matters: isRivalNear,
  },
  { button: Button.Jump, label: 'Jump' },
];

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
