import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  fromFixed,
  positionOf,
  setVelocity,
  toFixed,
  velocityOf,
} from '../../../../shared/engine/math/fixed.ts';
import {
  add,
  addScaled,
  angleOf,
  cross,
  distance,
  dot,
  fromAngle,
  length,
  scale,
  sub,
  vec,
  ZERO,
} from '../../../../shared/engine/math/vec2.ts';
import { MOON } from '../../../../shared/engine/mode/teams.ts';
import { SEAT, spawn } from '../../../../shared/engine/world/entities.ts';
import { TILE_METRES } from '../../../../shared/engine/world/units.ts';
import { BODY, pointVelocity, spawnBody } from '../../../../shared/physics/bodies/body.ts';
import { TETHER } from '../../../../shared/physics/bodies/bungee.ts';
import {
  LANTERN,
  LANTERN_LAW,
  spawnLantern,
  sweepLanterns,
} from '../../../../shared/physics/bodies/lantern.ts';
import { geometryOf, Shape } from '../../../../shared/physics/bodies/shapes.ts';
import { BODY_LAW } from '../../../../shared/physics/bodies/solver.ts';
import {
  ARROW,
  ARROW_MASS_KG,
  ArrowState,
  bodyTarget,
  flyArrow,
  gnomeTarget,
  previewDots,
  spawnArrow,
  TICKS_PER_DOT,
} from '../../../../shared/physics/gnomes/arrow.ts';
import {
  BOW,
  FASTEST_SHOT_TILES_PER_S,
  FULL_DRAW_AIM,
  FULL_DRAW_TICKS,
  SLOWEST_SHOT_TILES_PER_S,
  stepBow,
} from '../../../../shared/physics/gnomes/bow.ts';
import { GNOME, GNOME_MASS_KG, pushGnome, spawnGnome } from '../../../../shared/physics/gnomes/gnome.ts';
import { collideWithBodies } from '../../../../shared/physics/gnomes/knockback.ts';
import {
  hasLostItsGround,
  stickInBody,
  stickInGnome,
  stickInGround,
  stickInLantern,
  tipOf,
} from '../../../../shared/physics/gnomes/stuck-arrows.ts';
import { setTile, TILES, Tile } from '../../../../shared/physics/grid/tiles.ts';
import { isSolidAt } from '../../../../shared/physics/terrain/collision.ts';
import { carveCrater } from '../../../../shared/physics/terrain/craters.ts';
import { box } from '../../../../shared/physics/terrain/paint.ts';
import { bodyContains } from '../../../support/bodies.ts';
import { between, scene, thinWall } from '../../../support/scenes.ts';

const calm = () => ZERO;
const TARGETS = [gnomeTarget(() => false), bodyTarget, sweepLanterns];
const createScene = (options = {}) =>
  scene({ kinds: [ARROW, GNOME, BOW, BODY, TETHER, LANTERN], ...options });

function shoot(world, position, velocity, { wind = calm, ticks = 300 } = {}) {
  const arrow = spawnArrow(world, 0, 0, { position, velocity });
  const path = [];
  let impact = null;
  while (!impact && path.length < ticks) {
    world.tick++;
    impact = flyArrow(world, arrow, wind, TARGETS);
    path.push(positionOf(arrow));
  }
  return { arrow, impact, path };
}

test('with no wind the range is within 0.2% of v² sin 2θ / g', () => {
  const world = createScene({ width: 90, shapes: [box(0, 20, 90, 10)] });
  const property = fc.property(between(20, FASTEST_SHOT_TILES_PER_S), between(15, 80), (speed, degrees) => {
    const angle = (degrees * Math.PI) / 180;
    const { impact } = shoot(world, vec(1, 19.9999), vec(speed * Math.cos(angle), -speed * Math.sin(angle)));
    const metres = ((speed * TILE_METRES) ** 2 * Math.sin(2 * angle)) / 9.81;
    expect(Math.abs(((impact.point.x - 1) * TILE_METRES) / metres - 1)).toBeLessThan(0.002);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('the five dots lie on the real path, in a changing wind too', () => {
  const wind = (tick, at) => vec(20 - tick, at.y - 10);
  const launch = { position: vec(5, 20), velocity: vec(31.3, -22.7) };
  const dots = previewDots(launch, wind, 1);
  const { path } = shoot(createScene(), launch.position, launch.velocity, { wind });
  expect(dots).toHaveLength(5);
  for (const [i, dot] of dots.entries())
    expect(distance(dot, path[(i + 1) * TICKS_PER_DOT - 1])).toBeLessThan(0.001);
});

test('wind carries it downwind, and it points along its velocity all the way', () => {
  const world = createScene();
  const { arrow, path } = shoot(world, vec(20, 20), vec(0, -30), { wind: () => vec(10, 0), ticks: 60 });
  expect(path[59].x).toBeGreaterThan(21);
  expect(ARROW.pose(arrow, world).angle).toBeCloseTo(Math.atan2(arrow.vy, arrow.vx), 6);
  expect(Math.abs(ARROW.pose(arrow, world).angle - angleOf(sub(path[59], path[58])))).toBeLessThan(0.02);
});

test('at any speed it stops at a wall one pixel thick', () => {
  const slopes = fc.oneof(fc.constantFrom(-1, 0, 1), between(-1, 1));
  const angles = fc.oneof(
    between(0, 6.28),
    fc.integer({ min: 0, max: 7 }).map((eighth) => (eighth * Math.PI) / 4),
  );
  const property = fc.property(
    slopes,
    fc.boolean(),
    angles,
    between(14, 30000),
    (slope, upright, angle, speed) => {
      const world = createScene({ width: 30 });
      const sideOf = thinWall(world, slope, upright);
      const from = addScaled(vec(15, 15), fromAngle(angle), -3);
      const { path } = shoot(world, from, scale(fromAngle(angle), speed), { ticks: 7 });
      return path.every((point) => sideOf(point) === sideOf(from));
    },
  );
  fc.assert(property, { seed: 19, numRuns: 1000 });
});

test('it sticks in terrain and in tiles, until that is gone', () => {
  const earth = createScene({ shapes: [box(10, 0, 1, 30)] });
  const tiled = createScene({ layers: [TILES] });
  setTile(tiled, vec(10, 10), Tile.Crate);
  const removals = [
    () => carveCrater(earth, vec(10, 10.5), 1),
    () => setTile(tiled, vec(10, 10), Tile.Empty),
  ];
  for (const [i, world] of [earth, tiled].entries()) {
    const { arrow } = shoot(world, vec(5, 10.2), vec(50, 0));
    expect(stickInGround(world, arrow)).toBe(true);
    expect(isSolidAt(world, tipOf(world, arrow))).toBe(true);
    expect(hasLostItsGround(world, arrow)).toBe(false);
    removals[i]();
    expect(hasLostItsGround(world, arrow)).toBe(true);
  }
});

test('a hit on a body conserves both momenta within 0.5%, and never adds energy', () => {
  const shapes = fc.constantFrom(Shape.Log, Shape.Star, Shape.Boulder, Shape.Horseshoe, Shape.Cloud);
  const property = fc.property(
    shapes,
    between(-1.5, 1.5),
    between(-3, 3),
    between(-2, 2),
    between(20, 56),
    (shape, offset, spin, drift, speed) => {
      const world = createScene();
      const body = spawnBody(world, { shape, at: vec(20, 15), angle: offset * 7, spin });
      setVelocity(body, vec(0, drift));
      const { arrow, impact } = shoot(world, vec(17, 15 + offset), vec(speed, 0), { ticks: 30 });
      fc.pre(impact !== null);
      const point = positionOf(arrow);
      const totals = (arrowVelocity) => {
        const [mass, velocity, turning] = [fromFixed(body.mass), velocityOf(body), fromFixed(body.spin)];
        const inertia = mass * geometryOf(body).inertiaPerKg;
        const [ofBody, ofArrow] = [scale(velocity, mass), scale(arrowVelocity, ARROW_MASS_KG)];
        return {
          linear: add(ofBody, ofArrow),
          // About the body's centre, where no large r × p hides an error.
          angular: inertia * turning + cross(sub(point, positionOf(body)), ofArrow),
          energy: dot(ofBody, velocity) + inertia * turning ** 2 + dot(ofArrow, arrowVelocity),
        };
      };
      const before = totals(velocityOf(arrow));
      stickInBody(world, arrow, body);
      const after = totals(pointVelocity(body, tipOf(world, arrow)));
      expect(distance(after.linear, before.linear)).toBeLessThan(0.005 * length(before.linear));
      expect(Math.abs(after.angular - before.angular)).toBeLessThan(
        0.005 * Math.max(0.1, Math.abs(before.angular)),
      );
      expect(after.energy).toBeLessThan(before.energy);
    },
  );
  fc.assert(property, { seed: 2, numRuns: 200 });
});

test('it rides in a spinning body without a change to its fields', () => {
  const world = createScene();
  const body = spawnBody(world, { shape: Shape.Log, at: vec(20, 15) });
  const { arrow } = shoot(world, vec(21.4, 10), vec(0, 50));
  stickInBody(world, arrow, body);
  const [fields, tip] = [{ ...arrow }, tipOf(world, arrow)];
  for (let i = 0; i < 60; i++) BODY_LAW.run(world, null);
  expect(body.spin).toBeGreaterThan(0);
  expect(distance(tipOf(world, arrow), tip)).toBeGreaterThan(1);
  expect(distance(tipOf(world, arrow), positionOf(body))).toBeCloseTo(distance(tip, vec(20, 15)), 3);
  expect(bodyContains(body, tipOf(world, arrow))).toBe(true);
  expect(arrow).toEqual(fields);
});

test('it passes through the hole in a hoop, and hits its rim', () => {
  const world = createScene();
  spawnBody(world, { shape: Shape.Hoop, at: vec(20, 15) });
  expect(shoot(world, vec(17, 15), vec(56, 0)).impact).toBeNull();
  expect(shoot(world, vec(17, 13.6), vec(56, 0)).impact.on).toBe('body');
});

test('a gnome at top speed cannot jump over an arrow, and takes its momentum', () => {
  const world = createScene();
  spawn(world, SEAT, { id: 1, team: MOON });
  const gnome = spawnGnome(world, 1, vec(20, 15));
  // It has just come from x = 21.5, past an arrow that ends this tick at 22.3.
  pushGnome(gnome, vec(-90, 0));
  const { arrow, impact } = shoot(world, vec(20.8, 15), vec(90, 0), { ticks: 1 });
  expect(impact.gnome).toBe(gnome);
  const momentum = -90 * GNOME_MASS_KG + velocityOf(arrow).x * ARROW_MASS_KG;
  stickInGnome(world, arrow, gnome);
  expect(velocityOf(gnome).x * (GNOME_MASS_KG + ARROW_MASS_KG)).toBeCloseTo(momentum, 2);
  gnome.x += toFixed(5);
  expect(distance(tipOf(world, arrow), vec(25, 15))).toBeLessThan(1);
});

test('it swings with the lantern that it hits', () => {
  const world = createScene();
  const lantern = spawnLantern(world, vec(20, 10), 5);
  const { arrow } = shoot(world, vec(17, 15.4), vec(50, 0));
  stickInLantern(world, arrow, lantern);
  for (let i = 0; i < 20; i++) LANTERN_LAW.run(world, null);
  expect(arrow.state).toBe(ArrowState.InLantern);
  expect(positionOf(lantern).x).toBeGreaterThan(20.5);
  expect(distance(tipOf(world, arrow), positionOf(lantern))).toBeLessThan(0.9);
});

test.each([
  [FULL_DRAW_TICKS * 2, FULL_DRAW_AIM * 9, 1],
  [FULL_DRAW_TICKS / 4, FULL_DRAW_AIM, 0.25],
  [FULL_DRAW_TICKS, FULL_DRAW_AIM / 2, 0.5],
  [FULL_DRAW_TICKS, 0, 0],
])('a bow held for %i ticks with an aim of %i is drawn by %f, and recoils', (ticks, aim, draw) => {
  const world = createScene();
  const [gnome, bow] = [spawnGnome(world, 0, vec(20, 15)), spawn(world, BOW)];
  for (world.tick = 1; world.tick <= ticks; world.tick++) stepBow(world, bow, gnome, vec(aim, 0), true);
  const velocity = velocityOf(stepBow(world, bow, gnome, vec(aim, 0), false));
  expect(length(velocity)).toBeCloseTo(
    SLOWEST_SHOT_TILES_PER_S * (1 - draw) + FASTEST_SHOT_TILES_PER_S * draw,
    3,
  );
  expect(length(addScaled(scale(velocity, ARROW_MASS_KG), velocityOf(gnome), GNOME_MASS_KG))).toBeLessThan(
    1e-4,
  );
});

test('a drifting body and a gnome bounce off each other, and keep their momentum', () => {
  const world = createScene();
  const gnome = spawnGnome(world, 0, vec(22.7, 15));
  const body = spawnBody(world, { shape: Shape.Log, at: vec(20, 15) });
  setVelocity(body, vec(6, 0));
  expect(collideWithBodies(world, gnome)).toBeCloseTo(6, 2);
  expect(gnome.vx).toBeGreaterThan(body.vx);
  expect(velocityOf(gnome).x * GNOME_MASS_KG + velocityOf(body).x * fromFixed(body.mass)).toBeCloseTo(
    6 * fromFixed(body.mass),
    3,
  );
});
