import fc from 'fast-check';
import { expect, test } from 'vitest';
import { add, distance, fromAngle, mix, scale, vec } from '../../../../shared/engine/math/vec2.ts';
import { setTile, TILES, Tile } from '../../../../shared/physics/grid/tiles.ts';
import {
  arePixelsFree,
  circleContact,
  findFreeSpot,
  isSolidAt,
  isSolidPixel,
  isSpotFree,
  normalOf,
  sweepPoint,
} from '../../../../shared/physics/terrain/collision.ts';
import { carveCrater } from '../../../../shared/physics/terrain/craters.ts';
import { TERRAIN } from '../../../../shared/physics/terrain/mask.ts';
import { below, box, ellipse } from '../../../../shared/physics/terrain/paint.ts';
import { between, scene, setPixel, thinWall } from '../../../support/scenes.ts';

/** Moves a circle until `circleContact` finds a touch. It advances by half its radius, so it jumps no wall. */
function sweepCircle(world, from, to, radius) {
  const [maxTiles, skin] = [128, 1 / 1024];
  const reach = distance(from, to);
  const stride = radius / 2;
  const steps = Math.max(1, Math.ceil(reach / stride));
  for (let step = 1; step <= Math.min(steps, maxTiles / stride); step++) {
    let [free, blocked] = [(step - 1) / steps, step / steps];
    let contact = circleContact(world, mix(from, to, blocked), radius);
    if (!contact) continue;
    while ((blocked - free) * reach > 4 * skin) {
      const middle = (free + blocked) / 2;
      const closer = circleContact(world, mix(from, to, middle), radius + skin);
      if (closer) [blocked, contact] = [middle, closer];
      else free = middle;
    }
    return { fraction: free, point: mix(from, to, free), normal: contact.normal, inside: contact.inside };
  }
  return null;
}

test('a tile and the same square of pixels give the same answers', () => {
  const pixels = scene({ shapes: [box(10, 10, 1, 1)] });
  const tiles = scene({ layers: [TILES] });
  const both = scene({ layers: [TILES, TERRAIN] });
  for (const world of [tiles, both]) setTile(world, vec(10, 10), Tile.Stone);
  const answers = (world) => [
    sweepPoint(world, vec(5, 8), vec(12, 11)),
    sweepCircle(world, vec(10.5, 5), vec(10.5, 12), 0.5),
  ];
  expect(answers(pixels)[0].point.x).toBeCloseTo(10, 2);
  expect(answers(pixels)[1].point.y).toBeCloseTo(9.5, 1);
  expect(answers(tiles)).toEqual(answers(pixels));
  expect(answers(both)).toEqual(answers(pixels));
});

test('off the map is metal with tiles, and open without', () => {
  expect(isSolidAt(scene({ layers: [TILES, TERRAIN] }), vec(-0.01, 3))).toBe(true);
  expect(isSolidAt(scene({ shapes: [box(0, 0, 40, 30)] }), vec(-0.01, 3))).toBe(false);
});

test('the box query agrees with asking each pixel', () => {
  const pixel = fc.integer({ min: 0, max: 47 });
  const edge = fc.integer({ min: -8, max: 55 });
  const property = fc.property(pixel, pixel, edge, edge, edge, edge, (x, y, left, top, right, bottom) => {
    const world = scene({ width: 3, height: 3 });
    setPixel(world, x, y);
    const holds = x >= left && x <= right && y >= top && y <= bottom;
    return isSolidPixel(world, x, y) && arePixelsFree(world, left, top, right, bottom) === !holds;
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

test('no sweep crosses a wall one pixel thick, at any slant', () => {
  const slopes = fc.oneof(fc.constantFrom(-1, 0, 1), between(-1, 1));
  const property = fc.property(slopes, fc.boolean(), between(0, 2 * Math.PI), (slope, upright, angle) => {
    const world = scene({ width: 16, height: 16 });
    const sideOf = thinWall(world, slope, upright);
    const [from, to] = [-4, 4].map((reach) => add(vec(8, 8), scale(fromAngle(angle), reach)));
    fc.pre(!circleContact(world, from, 0.2));
    const ends = [sweepPoint(world, from, to), sweepCircle(world, from, to, 0.2)];
    return ends.every((hit) => sideOf(hit?.point ?? to) === sideOf(from));
  });
  fc.assert(property, { seed: 2, numRuns: 500 });
});

test('a sweep of any length ends', () => {
  expect(sweepPoint(scene(), vec(1, 1), vec(1e12, -1e12))).toBeNull();
  expect(sweepCircle(scene(), vec(1, 1), vec(1e12, -1e12), 0.5)).toBeNull();
});

test('normals follow the slope, not its staircase', () => {
  const world = scene({ shapes: [below((x) => 25 - x / 2)] });
  const expected = vec(-1 / Math.sqrt(5), -2 / Math.sqrt(5));
  for (let x = 10; x < 11; x += 0.07) {
    const hit = sweepPoint(world, vec(x, 0), vec(x, 29));
    expect(distance(normalOf(world, hit, vec(0, 1)), expected)).toBeLessThan(0.15);
    expect(distance(sweepCircle(world, vec(x, 0), vec(x, 29), 0.6).normal, expected)).toBeLessThan(0.3);
  }
});

test('a crater removes a disc through the journal, and does not wrap at the edge', () => {
  const world = scene({ shapes: [box(0, 0, 40, 30)] });
  expect(carveCrater(world, vec(20, 15), 1) / (Math.PI * 16 * 16)).toBeCloseTo(1, 1);
  expect(world.layers.terrain.journal.size).toBeGreaterThan(60);
  expect([isSolidAt(world, vec(20.9, 15)), isSolidAt(world, vec(21.1, 15))]).toEqual([false, true]);
  carveCrater(world, vec(0, 15), 1);
  expect(isSolidAt(world, vec(39.9, 14))).toBe(true);
});

test('a free spot is found near a buried one, and none in solid rock but the sky above it', () => {
  const half = vec(0.4, 0.7);
  const world = scene({ shapes: [ellipse(vec(20, 15), 5)] });
  const spot = findFreeSpot(world, vec(20, 12), half);
  expect(isSpotFree(world, spot, half)).toBe(true);
  expect(distance(spot, vec(20, 12))).toBeLessThan(4);
  const rock = scene({ shapes: [box(0, 0, 40, 30)] });
  expect(findFreeSpot(rock, vec(20, 15), half, 14)).toBeNull();
  expect(findFreeSpot(rock, vec(20, 15), half).y).toBeLessThan(-half.y);
});

test('the coarse test misses no pixel, whatever is drawn or erased after the first query', () => {
  const pixel = fc.record({ x: fc.integer({ min: 470, max: 560 }), y: fc.integer({ min: 0, max: 63 }) });
  const change = fc.record({ at: pixel, draws: fc.constantFrom('pixel', 'tile', 'crater', 'gap') });
  fc.assert(
    fc.property(fc.array(fc.tuple(change, pixel, pixel), { maxLength: 12 }), (rounds) => {
      // The boxes lie across column 32, where one word of the occupancy ends.
      const world = scene({ width: 35, height: 4, layers: [TILES, TERRAIN] });
      for (const [{ at, draws }, one, other] of rounds) {
        const cell = vec(at.x >> 4, at.y >> 4);
        if (draws === 'pixel' && cell.x < world.width) setPixel(world, at.x, at.y);
        else if (draws === 'crater') carveCrater(world, cell, 1);
        else setTile(world, cell, draws === 'tile' ? Tile.Stone : Tile.Empty);
        const [left, right] = [one.x, other.x].sort((a, b) => a - b);
        const [top, bottom] = [one.y, other.y].sort((a, b) => a - b);
        let isFree = true;
        for (let y = top; y <= bottom; y++) {
          for (let x = left; x <= right; x++) isFree &&= !isSolidPixel(world, x, y);
        }
        expect(arePixelsFree(world, left, top, right, bottom)).toBe(isFree);
      }
    }),
  );
});
