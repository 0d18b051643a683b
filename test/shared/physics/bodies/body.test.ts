import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fromFixed, positionOf, setVelocity, velocityOf } from '../../../../shared/engine/math/fixed.ts';
import { add, distance, fromAngle, length, scale, sub, vec } from '../../../../shared/engine/math/vec2.ts';
import { TILE_METRES } from '../../../../shared/engine/world/units.ts';
import {
  absorbHit,
  applyImpulse,
  BODY,
  Mount,
  pointVelocity,
  spawnBody,
  sweepBodies,
} from '../../../../shared/physics/bodies/body.ts';
import { TETHER } from '../../../../shared/physics/bodies/bungee.ts';
import { geometryOf, Shape } from '../../../../shared/physics/bodies/shapes.ts';
import { BODY_LAW, isAtRest, MAX_BODY_TILES_PER_S } from '../../../../shared/physics/bodies/solver.ts';
import { carveCrater } from '../../../../shared/physics/terrain/craters.ts';
import { box, polygon } from '../../../../shared/physics/terrain/paint.ts';
import { bodyContains, conserved, pointMass, run, total } from '../../../support/bodies.ts';
import { between, scene, thinWall } from '../../../support/scenes.ts';

const angles = between(0, 2 * Math.PI);
const shapes = fc.constantFrom(...Object.values(Shape));
const createScene = (plan = {}) => scene({ kinds: [BODY, TETHER], ...plan });

test('inertia comes from the pixels: r²/2 for a disc', () => {
  expect(geometryOf({ shape: Shape.Bumper }).inertiaPerKg / (1.5 ** 2 / 2)).toBeCloseTo(1, 1);
});

test('a floating body stays put until hit, and then keeps its velocity and spin', () => {
  const world = createScene();
  const body = spawnBody(world, { shape: Shape.Log, at: vec(5, 5) });
  run(world, [BODY_LAW], 100);
  expect(positionOf(body)).toEqual(vec(5, 5));
  applyImpulse(body, vec(6, 5), vec(0.02, 0.04));
  const { vx, vy, spin } = body;
  run(world, [BODY_LAW], 600);
  expect(body).toMatchObject({ vx, vy, spin });
  expect(positionOf(body).y).toBeCloseTo(5 + 0.02 * 10, 2);
  expect(fromFixed(body.angle)).toBeCloseTo((0.04 / (2 * geometryOf(body).inertiaPerKg)) * 10, 2);
});

test('a falling body gains 9.81 m/s in a second, and drops g/2', () => {
  const world = createScene();
  const body = spawnBody(world, { shape: Shape.Ball, at: vec(5, 0), mount: Mount.Falls });
  run(world, [BODY_LAW], 60);
  expect(velocityOf(body).y * TILE_METRES).toBeCloseTo(9.81, 3);
  expect(positionOf(body).y * TILE_METRES).toBeCloseTo(9.81 / 2, 3);
});

test('a line passes through the hole in a body, which turns with it', () => {
  const world = createScene();
  const hoop = spawnBody(world, { shape: Shape.Hoop, at: vec(10, 10) });
  expect(sweepBodies(world, vec(5, 10), vec(15, 10))).toBeNull();
  expect(bodyContains(hoop, vec(10, 10))).toBe(false);
  expect(bodyContains(hoop, vec(10, 11.4))).toBe(true);
  expect(sweepBodies(world, vec(5, 11.4), vec(15, 11.4)).point.x).toBeCloseTo(9.6, 1);
  spawnBody(world, { id: hoop.id, shape: Shape.Hoop, at: vec(10, 10), angle: Math.PI / 2 });
  const hit = sweepBodies(world, vec(5, 10), vec(15, 10));
  expect(hit.point.x).toBeCloseTo(8.2, 1);
  expect(hit.inside.x).toBeGreaterThan(hit.point.x);
});

test('a heavy body moves less, and only an off-centre hit spins it', () => {
  const hit = (massKg, offset) => {
    const body = spawnBody(createScene(), { shape: Shape.Bumper, at: vec(10, 10), massKg });
    absorbHit(body, vec(9, 10 + offset), 0.2, vec(40, 0));
    return body;
  };
  expect(velocityOf(hit(1, 0)).x).toBeCloseTo((0.2 * 40) / 1.2, 3);
  expect(velocityOf(hit(10, 0)).x).toBeCloseTo((0.2 * 40) / 10.2, 3);
  expect(hit(1, 0).spin).toBe(0);
  expect(hit(1, -1).spin).toBeGreaterThan(0);
});

/** Each error is measured against the size of the terms, since their sum may be near zero. */
function expectConserved(before, after, lever) {
  const momentum = before.reduce((sum, part) => sum + length(part), 0);
  const [was, is] = [total(...before), total(...after)];
  expect(distance(was, is)).toBeLessThan(0.005 * momentum);
  expect(Math.abs(was.angular - is.angular)).toBeLessThan(0.005 * momentum * lever);
  expect(is.energy).toBeLessThanOrEqual(was.energy * (1 + 1e-5));
}

test('a point mass that sticks in a body conserves both momenta, and loses energy', () => {
  const property = fc.property(
    shapes,
    angles,
    angles,
    between(5, 70),
    between(-3, 3),
    (shape, place, heading, speed, spin) => {
      const body = spawnBody(createScene(), { shape, at: vec(0, 0), spin });
      const [point, velocity] = [scale(fromAngle(place), 0.6), scale(fromAngle(heading), speed)];
      const before = [conserved(body), pointMass(0.2, point, velocity)];
      const shared = absorbHit(body, point, 0.2, velocity);
      expectConserved(before, [conserved(body), pointMass(0.2, point, shared)], 0.6);
      expect(distance(shared, pointVelocity(body, point))).toBeLessThan(0.001);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('two bodies bounce apart, conserve both momenta, and never gain energy', { tags: 'slow' }, () => {
  let hits = 0;
  const property = fc.property(
    shapes,
    shapes,
    angles,
    angles,
    between(-1, 1),
    between(2, 14),
    between(-2, 2),
    (a, b, angleA, angleB, offset, speed, spin) => {
      const world = createScene();
      const gap = geometryOf({ shape: a }).boundingRadius + geometryOf({ shape: b }).boundingRadius;
      const one = spawnBody(world, { shape: a, at: vec(-gap, offset), angle: angleA, spin });
      const other = spawnBody(world, { shape: b, at: vec(0, 0), angle: angleB });
      setVelocity(one, vec(speed, 0));
      const before = [one, other].map(conserved);
      let energy = total(...before).energy;
      run(world, [BODY_LAW], 90, () => {
        const now = total(conserved(one), conserved(other)).energy;
        expect(now).toBeLessThanOrEqual(energy * (1 + 1e-4));
        energy = now;
      });
      expectConserved(before, [one, other].map(conserved), 1);
      if (other.vx !== 0) hits++;
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
  expect(hits).toBeGreaterThan(150);
});

test('a body on an axle turns but does not move, and ghosts pass through their like', () => {
  const world = createScene();
  const sails = spawnBody(world, { shape: Shape.Sails, at: vec(20, 20), mount: Mount.Axle });
  const [ball, ghost] = [10, 12].map((x) => spawnBody(world, { shape: Shape.Ball, at: vec(x, 17) }));
  ghost.ghost = 1;
  setVelocity(ball, vec(20, 0));
  run(world, [BODY_LAW], 35);
  expect(positionOf(ghost)).toEqual(vec(12, 17));
  expect(positionOf(sails)).toEqual(vec(20, 20));
  expect(sails.spin).toBeGreaterThan(0);
  expect(ball.vx).toBeLessThan(0);
});

test.each(['Ball', 'Log', 'Star', 'Cloud'])(
  'a dropped %s bounces, sleeps, and wakes when its ground goes',
  (name) => {
    const world = createScene({ shapes: [box(0, 20, 40, 1)] });
    const body = spawnBody(world, { shape: Shape[name], at: vec(20, 12), mount: Mount.Falls });
    let rose = false;
    run(world, [BODY_LAW], 600, () => {
      rose ||= velocityOf(body).y < -2;
    });
    const asleep = { ...body };
    run(world, [BODY_LAW], 60);
    expect([rose, isAtRest(world, body)]).toEqual([true, true]);
    expect(body).toEqual(asleep);
    carveCrater(world, positionOf(body), 5);
    run(world, [BODY_LAW], 60);
    expect(positionOf(body).y).toBeGreaterThan(25);
  },
);

test('a ball rolls down a slope of pixels without snagging', () => {
  const world = createScene({ shapes: [polygon([vec(0, 10), vec(40, 20), vec(40, 30), vec(0, 30)])] });
  const ball = spawnBody(world, { shape: Shape.Ball, at: vec(2, 9.85), mount: Mount.Falls });
  run(world, [BODY_LAW], 120);
  const rollingSpeed = ((2 / 3) * 39.24 * 2) / Math.hypot(4, 1);
  expect(length(velocityOf(ball)) / rollingSpeed).toBeGreaterThan(0.8);
});

test('no body at any speed or spin passes through a wall one pixel thick, even when shoved from behind', () => {
  const slopes = fc.oneof(fc.constantFrom(-1, 0, 1), between(-1, 1));
  const property = fc.property(
    shapes,
    slopes,
    fc.boolean(),
    angles,
    between(-1, 1),
    between(40, 4000),
    between(-200, 200),
    (shape, slope, upright, angle, slant, speed, spin) => {
      const world = createScene({ width: 64, height: 64 });
      const sideOf = thinWall(world, slope, upright);
      const toward = (upright ? Math.atan2(-slope, 1) : Math.atan2(1, -slope)) + slant / 2;
      const bodies = [shape, Shape.Boulder].map((each, i) => {
        const body = spawnBody(world, {
          shape: each,
          at: sub(vec(32, 32), scale(fromAngle(toward), 6 + 6 * i)),
          angle,
          spin,
        });
        setVelocity(body, scale(fromAngle(toward), speed));
        return body;
      });
      const side = sideOf(positionOf(bodies[0]));
      let last = positionOf(bodies[0]);
      run(world, [BODY_LAW], 25, () => {
        for (const body of bodies) {
          const turn = fromFixed(body.angle);
          for (const { centre } of geometryOf(body).probes) {
            const point = add(
              positionOf(body),
              scale(fromAngle(turn + Math.atan2(centre.y, centre.x)), length(centre)),
            );
            if (sideOf(point) !== side) throw new Error('It went through.');
          }
        }
        expect(distance(positionOf(bodies[0]), last)).toBeLessThan(MAX_BODY_TILES_PER_S / 60 + 0.3);
        last = positionOf(bodies[0]);
      });
    },
  );
  fc.assert(property, { seed: 1, numRuns: 150 });
});
