import { expect, test } from 'vitest';
import { causeOf } from '../../../../client/modes/swing/effects.ts';
import { setPosition } from '../../../../shared/engine/math/fixed.ts';
import { vec } from '../../../../shared/engine/math/vec2.ts';
import { Button, NO_INPUT } from '../../../../shared/engine/world/input.ts';
import { step } from '../../../../shared/engine/world/step.ts';
import { SWING } from '../../../../shared/modes/swing/mode.ts';
import { ballOf } from '../../../../shared/modes/swing/state.ts';
import { Mount } from '../../../../shared/physics/bodies/body.ts';
import { worldOf } from '../../../support/worlds.ts';

/** What each of two players is told, when the first is put somewhere and presses something. */
function causesAfter(at, input, passed = 0) {
  const world = worldOf(SWING, { players: 2, map: 'willows' });
  world.tables.racer[0].passed = passed;
  for (const [seat, place] of [at, vec(33, 26)].entries())
    setPosition(Object.assign(ballOf(world, seat), { mount: Mount.Falls, ghost: 0 }), place);
  step(SWING.rules, world, [{ type: 'input', seat: 0, input: { ...NO_INPUT, ...input } }]);
  const members = [{ seat: 0, name: 'Pip' }];
  return [0, 1].map((seat) =>
    world.events.flatMap((event) => causeOf({ world, seat, members }, event) ?? []),
  );
}

test('only the player whom it concerns is told why they were sent back or tugged', () => {
  expect(causesAfter(vec(242, 53), {}, 4)).toEqual([['You fell in the water. Back to your last hoop'], []]);
  expect(causesAfter(vec(30, 26), { buttons: Button.Restart })).toEqual([
    ['You asked to go back to the start'],
    [],
  ]);
  expect(causesAfter(vec(30, 26), { buttons: Button.Primary, aimX: 1 })).toEqual([
    [],
    ['Pip has hooked you for a tow'],
  ]);
});
