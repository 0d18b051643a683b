import { expect, test } from 'vitest';
import { positionOf } from '../../../../shared/engine/math/fixed.ts';
import { add, vec } from '../../../../shared/engine/math/vec2.ts';
import { find } from '../../../../shared/engine/world/entities.ts';
import { Button } from '../../../../shared/engine/world/input.ts';
import { step } from '../../../../shared/engine/world/step.ts';
import { seconds } from '../../../../shared/engine/world/units.ts';
import { createInputState, readInput } from '../../../../shared/modes/swing/input.ts';
import { SWING } from '../../../../shared/modes/swing/mode.ts';
import { ballOf } from '../../../../shared/modes/swing/state.ts';
import { isHooked, ROPE } from '../../../../shared/physics/bodies/rope.ts';
import { worldOf } from '../../../support/worlds.ts';

const IDLE = { kind: 'keyboard', buttons: 0, pointer: null, isPointing: false, stick: null };

const DEVICES = {
  'a mouse that stays up and ahead': (at) => ({ pointer: add(at, vec(8, -9)), isPointing: true }),
  'one key, with the mouse forgotten below': (at) => ({ pointer: add(at, vec(-5, 9)) }),
  'a stick': () => ({ kind: 'gamepad', stick: vec(0.6, -0.8) }),
};

test.each(['willows', 'meadow'].flatMap((map) => Object.keys(DEVICES).map((name) => [map, name])))(
  'a beginner who only holds and lets go to a beat finishes %s with %s',
  (map, name) => {
    const world = worldOf(SWING, { players: 1, map });
    const inputState = createInputState();
    while (!SWING.outcome(world) && world.tick < seconds(60)) {
      const at = positionOf(ballOf(world, 0) ?? vec(0, 0));
      const device = { ...IDLE, ...DEVICES[name](at), buttons: world.tick % 55 < 40 ? Button.Primary : 0 };
      step(SWING.rules, world, [
        { type: 'input', seat: 0, input: readInput(inputState, device, world, 0, world.tick / 60) },
      ]);
    }
    expect(SWING.outcome(world)?.winners).toEqual([0]);
  },
);

test('direction keys overrule the assistance, and a moving pointer changes no input while the hook holds', () => {
  const world = worldOf(SWING, { players: 1, map: 'meadow' });
  const inputState = createInputState();
  const buttons = Button.Primary | Button.Left | Button.Down;
  const read = (pointer) =>
    readInput(inputState, { ...IDLE, buttons, pointer, isPointing: true }, world, 0, 0);
  const first = read(vec(29, 18));
  for (let tick = 0; tick < 6; tick++) step(SWING.rules, world, [{ type: 'input', seat: 0, input: first }]);
  expect([first.buttons, isHooked(find(world, ROPE, 0))]).toEqual([buttons, true]);
  expect(read(vec(0, 50))).toEqual(first);
});
