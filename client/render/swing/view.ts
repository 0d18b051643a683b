import { FINISHED } from '../../../shared/modes/swing/race.ts';
import { ballOf, isInBubble, RACER } from '../../../shared/modes/swing/racer.ts';
import { RULES } from '../../../shared/modes/swing/rules.ts';
import { BODY } from '../../../shared/physics/body.ts';
import { isHooked, ROPE } from '../../../shared/physics/rope.ts';
import { all, find } from '../../../shared/world/entities.ts';
import { Button } from '../../../shared/world/input.ts';
import { seconds } from '../../../shared/world/units.ts';
import { type Control, MOVE } from '../../input/controls.ts';
import type { Frame } from '../frame.ts';
import type { View } from '../view.ts';
import { formatScore, Hud, Panel } from './hud.tsx';
import { createScene } from './scene.ts';

const STUCK_TICKS = seconds(12);

function isRolling({ world, seat }: Frame): boolean {
  const ball = ballOf(world, seat);
  return ball !== undefined && !isInBubble(ball) && ball.stillSince > 0;
}

function seemsStuck({ world, seat }: Frame): boolean {
  const racer = find(world, RACER, seat);
  return (
    racer !== undefined && world.tick - Math.max(racer.startedAt, racer.passedAt, racer.sankAt) > STUCK_TICKS
  );
}

const CONTROLS: readonly Control[] = [
  { button: Button.Primary, label: 'Hook', hint: 'Hold to hook and swing, let go to fly', aims: true },
  {
    button: MOVE,
    label: 'Lean and reel',
    hint: 'Lean left or right, and reel in or out',
    matters: ({ world, seat }) => isHooked(find(world, ROPE, seat)),
  },
  { button: Button.Jump, label: 'Hop', matters: isRolling },
  { button: Button.Restart, label: 'Back', hint: 'Back to the last checkpoint', matters: seemsStuck },
];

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
