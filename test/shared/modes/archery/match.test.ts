import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { positionOf, setVelocity } from '../../../../shared/engine/math/fixed.ts';
import { distance, vec } from '../../../../shared/engine/math/vec2.ts';
import { playBots } from '../../../../shared/engine/mode/match.ts';
import { eventsOf } from '../../../../shared/engine/world/events.ts';
import { Button } from '../../../../shared/engine/world/input.ts';
import { seconds } from '../../../../shared/engine/world/units.ts';
import { DARK_TICKS } from '../../../../shared/modes/archery/arrows.ts';
import { ARCHERY } from '../../../../shared/modes/archery/mode.ts';
import { isLit, STRUCK } from '../../../../shared/modes/archery/state.ts';
import { windOf } from '../../../../shared/modes/archery/wind.ts';
import { geometryOf } from '../../../../shared/physics/bodies/shapes.ts';
import { GNOME_HALF_TILES, Stance } from '../../../../shared/physics/gnomes/gnome.ts';
import { circleContact, isSolidAt, isSpotFree } from '../../../../shared/physics/terrain/collision.ts';
import { carveCrater } from '../../../../shared/physics/terrain/craters.ts';
import { above, below, box, curve, ellipse } from '../../../../shared/physics/terrain/paint.ts';
import { between } from '../../../support/scenes.ts';
import { worldOf } from '../../../support/worlds.ts';
import { dropOn, mapOf, play, points, range } from './range.ts';

describe('scoring', () => {
  test.each([
    [10, 1],
    [30, 3],
  ])('a hit from %i tiles scores %i, and the next must wait', (apart, score) => {
    const world = range({ apart });
    dropOn(world, 0, world.tables.gnome[1]);
    dropOn(world, 0, world.tables.gnome[1]);
    expect([points(world), world.tables.seat[0].score]).toEqual([[score, 0], score]);
  });

  test('arrows pass through their own tribe', () => {
    const world = range({ players: 3 });
    dropOn(world, 0, world.tables.gnome[2]);
    expect([points(world), world.tables.gnome[2].dazedUntil]).toEqual([[0, 0], 0]);
  });

  test('a lantern scores once until it relights, and the next arrow blasts a crater and a rival', () => {
    const world = range({ apart: 3, things: [{ kind: 'lantern', x: 30, y: 10 }] });
    dropOn(world, 0, world.tables.lantern[0]);
    dropOn(world, 1, world.tables.lantern[0]);
    expect([points(world), isLit(world, 0)]).toEqual([[1, 0], false]);
    const press = (buttons) => [{ type: 'input', seat: 0, input: { buttons, aimX: 10, aimY: 10 } }];
    play(world, 1, press(Button.Primary));
    play(world, 10, press(0));
    expect(isSolidAt(world, vec(10.8, 31.5))).toBe(false);
    expect([points(world), world.tables.archer[0].flame]).toEqual([[2, 0], 0]);
    play(world, DARK_TICKS);
    expect(isLit(world, 0)).toBe(true);
  });

  test('a fall pays the rivals once, even when the start has been shot away', () => {
    const world = range();
    carveCrater(world, vec(10, 33), 6);
    play(world, seconds(6));
    expect([points(world), world.tables.gnome[0].stance]).toEqual([[0, 2], Stance.Standing]);
  });

  test('the first tribe to the goal wins, and keeps the points of an archer who leaves', () => {
    const world = range({ players: 3, options: { length: 'quick' } });
    for (let hits = 0; hits < 5; hits++) {
      expect(ARCHERY.outcome(world)).toBeNull();
      dropOn(world, hits === 0 ? 2 : 0, world.tables.gnome[1]);
      play(world, seconds(2), [{ type: 'leave', seat: 2 }]);
    }
    expect(ARCHERY.outcome(world)).toEqual({
      winners: [0],
      title: 'Team Sun wins',
      detail: 'The points were 15 to 0 in a race to 15.',
    });
    expect(ARCHERY.teamScores(world)).toEqual([15, 0]);
  });

  test('a tie at the end goes to the next point, or after 30 s is a draw', () => {
    const [decided, drawn] = [0, 1].map(() => range({ options: { length: 'quick' } }));
    for (const world of [decided, drawn]) world.tick = seconds(89);
    expect(ARCHERY.outcome(decided)).toBeNull();
    dropOn(decided, 1, decided.tables.gnome[0]);
    play(drawn, seconds(1));
    expect([decided, drawn].map((world) => ARCHERY.outcome(world).winners)).toEqual([[1], []]);
    expect([decided, drawn].map((world) => ARCHERY.outcome(world).isDraw)).toEqual([undefined, true]);
  });
});

test('an obstacle waits, drifts off when pushed, and comes back', () => {
  const world = range({ things: [{ kind: 'star', x: 30, y: 10 }] });
  expect(positionOf(world.tables.body[0])).toEqual(vec(30, 10));
  setVelocity(world.tables.body[0], vec(0, -5));
  play(world, seconds(2));
  expect(positionOf(world.tables.body[0]).y).toBeCloseTo(0, 2);
  play(world, seconds(2));
  expect(positionOf(world.tables.body[0])).toEqual(vec(30, 10));
});

test('wind follows the option, turns smoothly, and blows both ways alike', () => {
  const speeds = (wind) => {
    const blow = windOf(range({ options: { wind } }));
    return Array.from({ length: seconds(180) }, (_, tick) => blow(tick, vec(0, 0)).x);
  };
  const gale = speeds('gale');
  expect(speeds('calm').every((speed) => speed === 0)).toBe(true);
  expect(Math.max(...gale)).toBeGreaterThan(Math.max(...speeds('breeze')));
  expect(gale.every((speed, tick) => tick === 0 || Math.abs(speed - gale[tick - 1]) < 0.25)).toBe(true);
  expect(Math.abs(gale.reduce((sum, speed) => sum + speed) / gale.length)).toBeLessThan(0.5);
});

function expectPlayable(map, players = 8) {
  expect(ARCHERY.customMaps.check(map)).toEqual([]);
  const world = worldOf(ARCHERY, { map, players });
  for (const gnome of world.tables.gnome)
    expect(isSpotFree(world, positionOf(gnome), GNOME_HALF_TILES)).toBe(true);
  for (const body of world.tables.body)
    expect(circleContact(world, positionOf(body), geometryOf(body).boundingRadius)).toBeNull();
  for (const lantern of world.tables.lantern)
    expect(circleContact(world, positionOf(lantern), 0.9)).toBeNull();
  return world;
}

function tribesThatHit(world) {
  const tick = playBots(ARCHERY, world, () => 3);
  const tribes = new Set();
  while (tribes.size < 2 && world.tick < seconds(40)) {
    tick();
    for (const { seat } of eventsOf(world, STRUCK)) tribes.add(world.tables.seat[seat].team);
  }
  return tribes.size;
}

test.each(ARCHERY.maps)(
  'on $name everything starts in the open, and both tribes of bots land hits',
  ({ make }) => {
    expect(tribesThatHit(expectPlayable(make(1)))).toBe(2);
  },
);

test('the hill generator follows its seed', () => {
  const [one, again, other] = [1, 1, 2].map((seed) =>
    Buffer.from(ARCHERY.maps.at(-1).make(seed).terrain.buffer),
  );
  expect([one.equals(again), one.equals(other)]).toEqual([true, false]);
});

test('strong bots beat weak ones, on either side', () => {
  for (const strong of [0, 1]) {
    const world = worldOf(ARCHERY, { options: { length: 'quick' } });
    const tick = playBots(ARCHERY, world, (seat) => (seat === strong ? 3 : 1));
    while (!ARCHERY.outcome(world)) tick();
    expect(ARCHERY.outcome(world).winners).toEqual([strong]);
  }
});

describe('a bare terrain mask', () => {
  test.each([
    ['a plain', mapOf(50, 30, [box(0, 25, 50, 5)])],
    ['a closed cave', mapOf(60, 34, [above(() => 6), below(() => 28), box(0, 0, 2, 34), box(58, 0, 2, 34)])],
    ['a long slope', mapOf(80, 50, [below((x) => 45 - x / 2)])],
    ['a wall from top to bottom', mapOf(60, 30, [box(0, 25, 60, 5), box(29.5, 0, 1, 30)])],
    ['the largest picture', mapOf(256, 256, [below(curve([0, 200], [110, 240], [128, 230], [150, 241]))])],
    ['a line one pixel thick', mapOf(50, 30, [box(0, 20, 50, 1 / 16)])],
  ])('of %s is given starts, lanterns and obstacles, and bots land hits on it', (_name, map) => {
    const world = expectPlayable(map, 4);
    const [west, east] = world.tables.gnome.map(positionOf);
    expect(east.x - west.x).toBeGreaterThan(25);
    expect(Math.min(west.y, east.y)).toBeGreaterThan(6);
    expect(world.tables.lantern.length).toBeGreaterThan(1);
    expect(world.tables.body.length).toBeGreaterThan(1);
    expect(tribesThatHit(world)).toBe(2);
  });

  test('of any shape and size puts everyone on the ground, and nobody inside it', () => {
    const blob = fc.tuple(between(0, 1), between(0, 1), between(0.4, 9), between(0.1, 9));
    const side = fc.integer({ min: 1, max: 40 });
    const property = fc.property(side, side, fc.array(blob, { minLength: 1 }), (width, height, blobs) => {
      const shapes = blobs.map(([x, y, across, up]) => ellipse(vec(x * width, y * height), across, up));
      const world = expectPlayable(mapOf(width, height, shapes));
      const before = world.tables.gnome.map(positionOf);
      play(world, 60);
      for (const [i, gnome] of world.tables.gnome.entries())
        expect(distance(positionOf(gnome), before[i])).toBeLessThan(2);
    });
    fc.assert(property, { seed: 21, numRuns: 100, endOnFailure: true });
  });
});

test('a map is refused with the cause', () => {
  const causes = (shapes, things) =>
    ARCHERY.customMaps.check(mapOf(40, 20, shapes, things)).map(({ message }) => message);
  expect(causes([], [])).toEqual(['The map has no ground to stand on.']);
  expect(causes([box(0, 15, 20, 5)], [{ kind: 'sun-start', x: 30, y: 5 }])).toEqual([
    'The map has no moon-start. Add one, or remove all starts to have them placed.',
    'This start needs room for a gnome, and ground below it.',
  ]);
});
