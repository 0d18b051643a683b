import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { distance } from '../../../shared/engine/math/vec2.ts';
import { teamOf } from '../../../shared/engine/mode/teams.ts';
import { all, find } from '../../../shared/engine/world/entities.ts';
import { CONTROL } from '../../../shared/modes/corners/controls.ts';
import { BOWSHOT_TILES } from '../../../shared/modes/corners/tuning.ts';
import { GNOME } from '../../../shared/physics/gnomes/gnome.ts';
import type { Frame } from '../../render/frame.ts';
import type { Control } from '../../render/view.ts';

function isRivalNear({ world, seat }: Frame): boolean {
  const own = find(world, GNOME, seat);
  const rivals = all(world, GNOME).filter(({ id }) => teamOf(world, id) !== teamOf(world, seat));
  return rivals.some((rival) => own && distance(positionOf(rival), positionOf(own)) < BOWSHOT_TILES);
}

export const CONTROLS: readonly Control[] = [
  { ...CONTROL.run, hint: 'Chase the ball. Your block turns it and makes it yours' },
  { ...CONTROL.bungee, hint: 'Hold to fly by bungee where you aim' },
  { ...CONTROL.bow, hint: 'Hold to draw, let go to shoot', matters: isRivalNear },
  CONTROL.jump,
];
