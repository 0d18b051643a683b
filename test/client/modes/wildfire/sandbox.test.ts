import { expect, test } from 'vitest';
import { readBrushInput } from '../../../../client/modes/wildfire/brush-input.ts';
import { minimapArea } from '../../../../client/modes/wildfire/minimap.ts';
import { Button, NO_INPUT } from '../../../../shared/engine/world/input.ts';
import { Brush, touchOf } from '../../../../shared/modes/wildfire/brushes.ts';
import { isZoomedOut } from '../../../../shared/modes/wildfire/overview.ts';
import { field, put, scene } from '../../../shared/modes/wildfire/scene.ts';

const { world } = scene(put(field(64, 64), 30, 30, 'H.@'), { play: 'sandbox' });

/** Returns a function that holds buttons for a twentieth of a second, and gives the input. */
function player(kind) {
  const frame = { match: {}, world, confirmed: world, seat: 0 };
  let now = 0;
  const hold = (buttons, pointer = null) => {
    const device = { kind, buttons, pointer, isPointing: !!pointer, stick: null };
    now += 0.05;
    return readBrushInput(device, frame, { ...NO_INPUT, buttons }, now, false);
  };
  return hold;
}

test('a gamepad takes a brush, paints ahead, zooms out, steers the brush and travels', () => {
  const hold = player('gamepad');
  expect(hold(Button.Primary).buttons).toBe(Button.Primary);
  expect(hold(Button.Slow).buttons).toBe(0);
  expect(touchOf(world, hold(Button.Primary))).toEqual({ brush: Brush.Fire, size: 1, x: 32, y: 35 });
  expect(isZoomedOut(world, hold(Button.Pause))).toBe(true);
  for (let left = 10; left > 0; left--) expect(hold(Button.Left).buttons & Button.Left).toBe(0);
  hold(Button.Advance);
  const touch = touchOf(world, hold(Button.Primary));
  expect(touch).toMatchObject({ size: 4, y: 35 });
  expect(touch.x).toBeLessThan(28);
  expect(touchOf(world, hold(Button.Secondary))).toMatchObject({ brush: Brush.Travel, x: touch.x });
  expect(isZoomedOut(world, hold(0))).toBe(false);
});

test('a finger paints on the land only, and a stroke that leaves it ends at the edge', () => {
  const hold = player('touch');
  hold(Button.Slow | Button.Pause);
  expect(touchOf(world, hold(Button.Tertiary, { x: -9, y: 5 }))).toBeUndefined();
  expect(touchOf(world, hold(Button.Tertiary, { x: 9, y: 5 }))).toMatchObject({ x: 9, y: 5 });
  expect(touchOf(world, hold(Button.Tertiary, { x: 99, y: 5 }))).toMatchObject({ x: 63, y: 5 });
  expect(touchOf(world, hold(Button.Tertiary, { x: 99, y: 9 }))).toBeUndefined();
});

test.each([60, 90, 120, 300])('the minimap lies within a pane that is %i pixels high', (height) => {
  const box = minimapArea({ width: 320, height, pane: {}, insets: { top: 38 } }, world);
  expect(box.y).toBeGreaterThanOrEqual(8);
  expect(box.y + box.height).toBeLessThanOrEqual(height - 8);
  expect(box.height).toBeGreaterThan(40);
});
