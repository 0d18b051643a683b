import { expect, test } from 'vitest';
import { forecastLegs, scores, scoringCell } from '../../../../client/modes/corners/forecast.ts';
import { NOBODY } from '../../../../shared/engine/world/entities.ts';
import { createScene } from '../../../shared/modes/corners/scene.ts';

const legsOf = ({ world, ball }) => forecastLegs(world, ball(), 0);

test('a path changes owner at a block, and the ball then goes where the path said', () => {
  const scene = createScene();
  scene.blockAt(0, 8, 16);
  scene.run(1);
  scene.roll(11, 14, -1, 1, 1);
  const legs = legsOf(scene);
  expect(legs.map(({ owner, steps }) => [owner, steps.length])).toEqual([
    [1, 2],
    [0, 14],
  ]);
  for (const { owner, steps } of legs) {
    for (const { cell } of steps) {
      scene.run(8);
      expect(scene.ball()).toMatchObject({ ...cell, owner });
    }
  }
});

test('a path into a lit corner scores only if the ball has an owner', () => {
  const scene = createScene();
  const scoresFor = (owner) => scene.roll(8, 8, -1, -1, owner) ?? legsOf(scene).some(scores);
  expect([NOBODY, 1].map(scoresFor)).toEqual([false, true]);
});

test('a block in the suggested cell takes a corner, and none is suggested once the corners are dark', () => {
  const scene = createScene();
  scene.place(0, 13.5);
  scene.roll(8, 11, 1, 1, 1);
  const suggest = () => scoringCell(scene.world, scene.gnome(0), scene.ball());
  const { x, y } = suggest();
  scene.blockAt(0, x, y);
  expect(scene.until('cornered', 200).seat).toBe(0);
  for (const corner of scene.world.tables.corner) corner.takenAt = scene.world.tick;
  scene.roll(8, 11, 1, 1, 1);
  expect(suggest()).toBeUndefined();
});
