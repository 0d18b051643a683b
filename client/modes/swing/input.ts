import { find } from '../../../shared/engine/world/entities.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { CONTROL } from '../../../shared/modes/swing/controls.ts';
import { ballOf, isInBubble, RACER } from '../../../shared/modes/swing/state.ts';
import { isHooked, ROPE } from '../../../shared/physics/bodies/rope.ts';
import type { Frame } from '../../render/frame.ts';
import type { Control } from '../../render/view.ts';

const STUCK_TICKS = seconds(12);

function isRolling({ world, seat }: Frame): boolean {
  const ball = ballOf(world, seat);
  return ball !== undefined && !isInBubble(ball) && ball.stillSince > 0;
}

function seemsStuck({ world, seat }: Frame): boolean {
  const racer = find(world, RACER, seat);
  return !!racer && world.tick - Math.max(racer.startedAt, racer.passedAt, racer.sankAt) > STUCK_TICKS;
}

export const CONTROLS: readonly Control[] = [
  { ...CONTROL.hook, hint: 'Hold to hook and swing, let go to fly' },
  {
    ...CONTROL.lean,
    hint: 'Lean left or right, and reel in or out',
    matters: ({ world, seat }) => isHooked(find(world, ROPE, seat)),
  },
  { ...CONTROL.hop, matters: isRolling },
  { ...CONTROL.back, hint: 'Back to the last hoop', matters: seemsStuck },
];
