import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { distance } from '../../../shared/engine/math/vec2.ts';
import { teamOf } from '../../../shared/engine/mode/teams.ts';
import { all, find } from '../../../shared/engine/world/entities.ts';
import { Button } from '../../../shared/engine/world/input.ts';
import { BOW_BUTTON, BUNGEE_BUTTON } from '../../../shared/modes/corners/players.ts';
import { GNOME } from '../../../shared/physics/gnomes/gnome.ts';
import { RUN } from '../../input/devices.ts';
import type { Frame } from '../../render/frame.ts';
import type { Control } from '../../render/view.ts';

const BOWSHOT_TILES = 16;

function isRivalNear({ world, seat }: Frame): boolean {
  const own = find(world, GNOME, seat);
  const rivals = all(world, GNOME).filter(({ id }) => teamOf(world, id) !== teamOf(world, seat));
  return rivals.some((rival) => own && distance(positionOf(rival), positionOf(own)) < BOWSHOT_TILES);
}

export const CONTROLS: readonly Control[] = [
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
