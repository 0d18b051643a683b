import fc from 'fast-check';
import { expect, test } from 'vitest';
import { positionOf, velocityOf } from '../../../../shared/engine/math/fixed.ts';
import { add, fromAngle, scale, vec } from '../../../../shared/engine/math/vec2.ts';
import { TILE_METRES } from '../../../../shared/engine/world/units.ts';
import {
  GNOME,
  GNOME_HALF_TILES,
  knockGnome,
  pushGnome,
  Stance,
  spawnGnome,
} from '../../../../shared/physics/gnomes/gnome.ts';
import { JUMP_TILES, RUN_TILES_PER_S, walk } from '../../../../shared/physics/gnomes/walking.ts';
import { cellsOf, setTile, TILES, Tile } from '../../../../shared/physics/grid/tiles.ts';
import { isSolidPixel, isSpotFree } from '../../../../shared/physics/terrain/collision.ts';
import { carveCrater } from '../../../../shared/physics/terrain/craters.ts';
import { below, box, ellipse } from '../../../../shared/physics/terrain/paint.ts';
import { between, scene, setPixel, thinWall } from '../../../support/scenes.ts';

const FLOOR = box(0, 20, 40, 10);

function createScene(options, start = vec(5, 19.25)) {
  const world = scene({ kinds: [GNOME], ...options });
  const gnome = spawnGnome(world, 0, start);
  const play = (ticks, input = {}) =>
    Array.from({ length: ticks }, () => {
      world.tick++;
      const failure = walk(world, gnome, { run: 0, jumpPressed: false, jumpHeld: false, ...input });
      return { ...positionOf(gnome), stance: gnome.stance, failure };
    });
  return { world, gnome, play };
}

test('after 1 s of free fall the speed is 9.81 m/s, and the drop is g/2', () => {
  const { gnome, play } = createScene({}, vec(5, 2));
  play(60);
  expect(Math.abs(velocityOf(gnome).y * TILE_METRES - 9.81)).toBeLessThan(0.01);
  expect((positionOf(gnome).y - 2) * TILE_METRES).toBeCloseTo(9.81 / 2, 3);
});

test('a held jump reaches its height, and a tap about a third of it', () => {
  const heightOf = (jumpHeld) => {
    const { play } = createScene({ shapes: [FLOOR] });
    const ground = play(5)[4].y;
    play(1, { jumpPressed: true, jumpHeld });
    return ground - Math.min(...play(60, { jumpHeld }).map(({ y }) => y));
  };
  expect(heightOf(true)).toBeCloseTo(JUMP_TILES, 1);
  expect(heightOf(false)).toBeLessThan(JUMP_TILES * 0.35);
});

test.each([
  [6, true],
  [7, false],
])('a jump %i ticks after leaving a ledge: %s', (late, works) => {
  const { gnome, play } = createScene({ shapes: [box(0, 20, 6, 10)] });
  play(5);
  while (gnome.stance === Stance.Standing) play(1, { run: 1 });
  play(late - 1);
  play(1, { jumpPressed: true, jumpHeld: true });
  expect(gnome.vy < 0).toBe(works);
});

test.each([
  [5, true],
  [6, false],
])('a jump pressed %i ticks before landing: %s', (early, works) => {
  const drop = () => createScene({ shapes: [FLOOR] }, vec(5, 15));
  const landing = drop()
    .play(60)
    .findIndex(({ stance }) => stance === Stance.Standing);
  const { gnome, play } = drop();
  play(landing - early);
  play(1, { jumpPressed: true, jumpHeld: true });
  play(early + 2, { jumpHeld: true });
  expect(gnome.vy < 0).toBe(works);
});

test.each([0.2, 1, 1.9])('it runs up and down a slope of %f with its feet on the ground', (slope) => {
  const hill = below((x) => 20 - Math.max(0, 6 - Math.abs(x - 14)) * slope);
  const { play } = createScene({ shapes: [hill] });
  play(5);
  const path = play(120, { run: 1 });
  expect(path.at(-1).x).toBeGreaterThan(5 + 1.6 * RUN_TILES_PER_S);
  expect(path.every(({ stance }) => stance === Stance.Standing)).toBe(true);
});

test('it rests on a hill, but cannot climb a cliff', () => {
  const resting = createScene({ shapes: [below((x) => 25 - x)] }, vec(10, 10)).play(120);
  expect(resting[119]).toEqual(resting[60]);
  expect(resting[119].x).toBe(10);
  const cliff = createScene({ shapes: [below((x) => 20 - Math.max(0, x - 10) * 4)] }).play(120, { run: 1 });
  expect(cliff[119].x).toBeLessThan(10);
});

test('a stray pixel at any height never stops a run or a fall', () => {
  const free = createScene({ shapes: [FLOOR] }).play(40, { run: 1 });
  for (let y = 290; y < 320; y++) {
    const { world, play } = createScene({ shapes: [FLOOR] });
    setPixel(world, 120, y);
    expect(free.at(-1).x - play(40, { run: 1 }).at(-1).x).toBeLessThanOrEqual(2 / 16);
  }
  const { world, play } = createScene({ shapes: [FLOOR] }, vec(5, 5));
  setPixel(world, 80, 200);
  expect(play(60).at(-1).y).toBeCloseTo(19.25, 1);
});

test('it slides past a pixel that juts from a wall', () => {
  const { world, play } = createScene(
    { shapes: [FLOOR, box(10, 0, 1, 20)] },
    vec(10 - GNOME_HALF_TILES.x, 5),
  );
  setPixel(world, 159, 200);
  expect(play(90, { run: 1 }).at(-1).y).toBeCloseTo(19.25, 1);
});

test('at any speed it neither crosses nor wears away a wall one pixel thick', () => {
  const slopes = fc.oneof(fc.constantFrom(-1, 0, 1), between(-1, 1));
  const run = fc.constantFrom(-1, 0, 1);
  const property = fc.property(slopes, fc.boolean(), between(0, 6.28), run, (slope, upright, angle, run) => {
    const { world, gnome, play } = createScene({ width: 30 }, add(vec(15, 15), scale(fromAngle(angle), -3)));
    const sideOf = thinWall(world, slope, upright);
    fc.pre(isSpotFree(world, positionOf(gnome), GNOME_HALF_TILES));
    const side = sideOf(positionOf(gnome));
    pushGnome(gnome, scale(fromAngle(angle), 1e6));
    return (
      play(7, { run }).every((point) => sideOf(point) === side) && world.layers.terrain.journal.size === 0
    );
  });
  fc.assert(property, { seed: 19, numRuns: 500 });
});

test('nobody spawns inside terrain, or ends up there', () => {
  const rock = fc.tuple(between(0, 20), between(0, 20), between(0.1, 6));
  const start = fc.tuple(between(-2, 22), between(-2, 22));
  const property = fc.property(
    fc.array(rock, { minLength: 1 }),
    start,
    between(0, 6.28),
    (rocks, [x, y], angle) => {
      const shapes = rocks.map(([rockX, rockY, radius]) => ellipse(vec(rockX, rockY), radius));
      const { world, gnome, play } = createScene({ width: 20, height: 20, shapes }, vec(x, y));
      const isBuried = (centre) =>
        Array.from({ length: 12 * 24 }).some((_, i) =>
          isSolidPixel(
            world,
            Math.round(centre.x * 16) - 6 + (i % 12),
            Math.round(centre.y * 16) - 12 + Math.floor(i / 12),
          ),
        );
      const spawned = positionOf(gnome);
      knockGnome(world, gnome, scale(fromAngle(angle), 40), 10);
      return ![spawned, ...play(20, { run: 1, jumpPressed: true })].some(isBuried);
    },
  );
  fc.assert(property, { seed: 21, numRuns: 100 });
});

test('it drops when the ground is blown away, and reports leaving the map', () => {
  const { world, play } = createScene({ shapes: [box(0, 20, 40, 0.5)] });
  play(10);
  carveCrater(world, vec(5, 20), 2);
  expect(play(60).at(-1).failure).toBe('fell');
});

test('a tile that appears on it squeezes it aside, and with no room crushes it', () => {
  const { world, gnome, play } = createScene({ layers: [TILES] }, vec(5.5, 29.25));
  setTile(world, vec(5, 29), Tile.Rock);
  expect(play(1)[0].failure).toBeNull();
  expect(isSpotFree(world, positionOf(gnome), GNOME_HALF_TILES)).toBe(true);
  for (const cell of cellsOf({ x: 0, y: 0, width: world.width, height: world.height }))
    setTile(world, cell, Tile.Stone);
  expect(play(1)[0].failure).toBe('crushed');
});

test('a knocked gnome ignores its input until it recovers', () => {
  const { world, gnome, play } = createScene({ shapes: [FLOOR] }, vec(20, 19.25));
  knockGnome(world, gnome, vec(5, -10), 30);
  expect(play(29, { run: -1 }).at(-1).x).toBeGreaterThan(22);
  expect(play(40, { run: -1 }).at(-1).x).toBeLessThan(20);
});
