import { expect, test } from 'vitest';
import { vec } from '../../../../shared/engine/math/vec2.ts';
import { seconds } from '../../../../shared/engine/world/units.ts';
import { arenaBoard } from '../../../../shared/modes/corners/arena.ts';
import { dropsOf } from '../../../../shared/modes/corners/corners.ts';
import { HAZARDS, hazardTick } from '../../../../shared/modes/corners/hazards.ts';
import { halfTime } from '../../../../shared/modes/corners/state.ts';
import { gustAt } from '../../../../shared/modes/corners/wind.ts';
import { triggerBomb } from '../../../../shared/physics/grid/falling.ts';
import { Tile } from '../../../../shared/physics/grid/tiles.ts';
import { createScene } from './scene.ts';

const drops = (tile) => (scene) =>
  dropsOf(scene.world, { ...scene.world.tables.corner[0], takenAt: scene.world.tick }).some(
    (drop) => drop.tile === tile,
  );

/** Whether each hazard acts in the scene, from its present tick. */
const ACTS = {
  rocks: drops(Tile.Rock),
  gusts: ({ world }) =>
    Array.from({ length: seconds(25) }).some((_, ahead) => gustAt(world.setup, world.tick + ahead)),
  fire(scene) {
    scene.shoot(0, 1, 0);
    scene.run(20);
    return scene.seen('arrowLit').length > 0;
  },
  bombs: drops(Tile.Bomb),
};

function actsAt(hazard, time, options) {
  const scene = createScene({ options, things: [['torch', 9, 17]] });
  scene.world.tick = seconds(time);
  return ACTS[hazard](scene);
}

test.each([
  ['rocks', 30],
  ['gusts', 60],
  ['fire', 90],
  ['bombs', 150],
])('%s: not before %i s by default, and the host can turn it on or off alone', (hazard, time) => {
  expect([actsAt(hazard, time - 15, {}), actsAt(hazard, time, {})]).toEqual([false, true]);
  expect(actsAt(hazard, 0, { [hazard]: 'always' })).toBe(true);
  expect(HAZARDS.filter((each) => !actsAt(each, 160, { [hazard]: 'off' }))).toEqual([hazard]);
});

test('a world that was saved before these options existed keeps every hazard', () => {
  const setup = { options: { length: 'standard', pace: 'normal' } };
  expect(HAZARDS.map((hazard) => hazardTick(setup, hazard))).toEqual([0, 0, 0, 0]);
});

test('an arena’s own rocks and bombs go when they are turned off, and half-time does not bring them back', () => {
  const tilesWith = (options) => {
    const scene = createScene({ options, cells: [[14, 18, 'o.*']] });
    scene.world.tick = halfTime(scene.world) - 1;
    scene.run(1);
    return [scene.tile(14, 18), scene.tile(16, 18)];
  };
  expect(tilesWith({})).toEqual([Tile.Rock, Tile.Bomb]);
  expect(tilesWith({ rocks: 'off' })).toEqual([Tile.Empty, Tile.Bomb]);
  expect(tilesWith({ bombs: 'off' })).toEqual([Tile.Rock, Tile.Empty]);
});

test('a blast lights no wood while there is no fire', () => {
  const firesWith = (fire) => {
    const scene = createScene({ options: { fire }, cells: [[15, 18, '*..x']] });
    triggerBomb(arenaBoard(scene.world), vec(15, 18));
    scene.run(120);
    return scene.seen('caughtFire').length;
  };
  expect(['always', 'later', 'off'].map(firesWith)).toEqual([1, 0, 0]);
});
