import { expect, test } from 'vitest';
import { toFixed } from '../../../../shared/engine/math/fixed.ts';
import { Button } from '../../../../shared/engine/world/input.ts';
import { arrowsOf, hasArrow, REFILL_TICKS } from '../../../../shared/modes/archery/quiver.ts';
import { dropOn, hold, play, points, range, shots, tapBow } from './range.ts';

function emptied(plan = {}) {
  const world = range(plan);
  for (let taps = 0; taps < 5; taps++) tapBow(world, 0);
  return world;
}

test('three arrows can be shot at once, and a held button draws the next as soon as it has grown', () => {
  const world = emptied();
  expect(shots(world)).toEqual([3, 0]);
  play(world, REFILL_TICKS, [hold(0, Button.Primary)]);
  const firstShotAt = range().tick + 2;
  expect(world.tables.bow[0].drawnAt).toBe(firstShotAt + REFILL_TICKS);
});

test('a hit on a rival gives an arrow back, but a lantern and a fall do not', () => {
  const world = emptied({ things: [{ kind: 'lantern', x: 30, y: 10 }] });
  dropOn(world, 0, world.tables.lantern[0]);
  world.tables.gnome[0].y = toFixed(50);
  play(world, 2);
  expect([points(world), hasArrow(world, 0)]).toEqual([[1, 2], false]);
  dropOn(world, 0, world.tables.gnome[1]);
  expect(hasArrow(world, 0)).toBe(true);
});

test('a full quiver takes no more', () => {
  const world = range();
  dropOn(world, 0, world.tables.gnome[1]);
  expect(arrowsOf(world, 0)).toBe(3);
  for (let taps = 0; taps < 5; taps++) tapBow(world, 0);
  expect(shots(world)).toEqual([3, 0]);
});
