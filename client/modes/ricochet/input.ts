// The controls, and turning the devices into an input. A pointer steers by naming a cell.

import { clamp } from '../../../shared/engine/math/scalar.ts';
import { only } from '../../../shared/engine/world/entities.ts';
import { Button, type Input, NO_INPUT } from '../../../shared/engine/world/input.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { CONTROL } from '../../../shared/modes/ricochet/controls.ts';
import { isTogether, ROUND, RoundStage, TRAPPED_AFTER_STEPS } from '../../../shared/modes/ricochet/state.ts';
import { BALL, stepsTrapped } from '../../../shared/physics/grid/ball.ts';
import { cellOf } from '../../../shared/physics/grid/tiles.ts';
import { type DeviceState, MOVE } from '../../input/devices.ts';
import type { Frame } from '../../render/frame.ts';
import type { Control } from '../../render/view.ts';

/** How near a trapped ball is to blasting itself free. It rises from 0 to 1 over the second half of the wait. */
export function fuseOf({ world }: Frame): number {
  const { stage, rescues } = only(world, ROUND);
  if (stage !== RoundStage.Playing || (isTogether(world) && rescues === 0)) return 0;
  return clamp((2 * stepsTrapped(world, only(world, BALL))) / TRAPPED_AFTER_STEPS - 1, 0, 1);
}

const STEER: Control = {
  ...CONTROL.move,
  button: MOVE | Button.Point,
  hint: 'Get in the ball’s way to turn it',
};
const RESCUE: Control = {
  ...CONTROL.rescue,
  hint: 'Blast the ball free',
  matters: (frame) => fuseOf(frame) > 0,
};

export const controls = (world: World): Control[] => (isTogether(world) ? [STEER, RESCUE] : [STEER]);

export function readInput({ buttons, pointer, isPointing }: DeviceState, { world }: Frame): Input {
  if (!pointer || !isPointing) return { ...NO_INPUT, buttons };
  const { x, y } = cellOf(pointer);
  const [aimX, aimY] = [clamp(x, 0, world.width - 1), clamp(y, 0, world.height - 1)];
  return { buttons: buttons | Button.Point, aimX, aimY };
}
