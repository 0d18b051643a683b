import { describe, expect, test } from 'vitest';
import {
  fromFixed,
  positionOf,
  setVelocity,
  toFixed,
  velocityOf,
} from '../../../../shared/engine/math/fixed.ts';
import { add, length, rotate, vec, ZERO } from '../../../../shared/engine/math/vec2.ts';
import {
  dot3,
  IDENTITY,
  quaternionLength,
  rotated,
  rotationMatrix,
  transform,
  vec3,
  ZERO3,
} from '../../../../shared/engine/math/vec3.ts';
import {
  GRAVITY_TILES_PER_S2 as G,
  seconds,
  TICK_SECONDS,
  TILE_METRES,
} from '../../../../shared/engine/world/units.ts';
import { BODY, Mount, spawnBody, toWorldSpace } from '../../../../shared/physics/bodies/body.ts';
import {
  bungeeForce,
  bungeeForce3,
  spawnTether,
  storedBungee,
  TETHER,
} from '../../../../shared/physics/bodies/bungee.ts';
import {
  LANTERN,
  LANTERN_HALF_HEIGHT_TILES,
  LANTERN_KG,
  LANTERN_LAW,
  lanternMotion,
  pushLantern,
  spawnLantern,
  spinOf,
  storeLantern,
  sweepLanterns,
} from '../../../../shared/physics/bodies/lantern.ts';
import { geometryOf, Shape } from '../../../../shared/physics/bodies/shapes.ts';
import { BODY_LAW, isAtRest } from '../../../../shared/physics/bodies/solver.ts';
import { conserved, run, total } from '../../../support/bodies.ts';
import { scene } from '../../../support/scenes.ts';

const KNOT = LANTERN_HALF_HEIGHT_TILES;
const createScene = () => scene({ width: 1, height: 1, kinds: [BODY, TETHER, LANTERN] });

// The same experiment in each: a mass on a bungee from the origin, with its knot at `knot`, turned by `angle`.
const PENDULUMS = {
  '2D': (cord, knot, angle = 0) => {
    const world = createScene();
    const at = add(knot, rotate(vec(0, KNOT), angle));
    const body = spawnBody(world, { shape: Shape.Star, at, angle, massKg: LANTERN_KG, mount: Mount.Falls });
    spawnTether(world, { body, knot: vec(0, -KNOT), anchor: ZERO, ...cord });
    return {
      run: (ticks, each) => run(world, [BODY_LAW], ticks, each),
      position: () => positionOf(body),
      knot: () => ({ ...toWorldSpace(body, vec(0, -KNOT)), z: 0 }),
      kinetic: () => conserved(body).energy,
      spinMomentum: () => fromFixed(body.spin) * LANTERN_KG * geometryOf(body).inertiaPerKg,
    };
  },
  '3D': (cord, knot, angle = 0, depthSpeed = 0) => {
    const world = createScene();
    const lantern = Object.assign(spawnLantern(world, ZERO, 5), storedBungee(cord), { drag: 0 });
    storeLantern(lantern, {
      position: { ...add(knot, rotate(vec(0, KNOT), angle)), z: 0 },
      velocity: vec3(0, 0, depthSpeed),
      orientation: rotated(IDENTITY, vec3(0, 0, angle)),
      angularMomentum: ZERO3,
    });
    return {
      lantern,
      knot: () => lanternKnot(lantern),
      run: (ticks, each) => run(world, [LANTERN_LAW], ticks, each),
      position: () => positionOf(lantern),
      kinetic: () => {
        const { velocity, orientation, angularMomentum } = lanternMotion(lantern);
        const spin = spinOf(rotationMatrix(orientation), angularMomentum);
        return (LANTERN_KG * dot3(velocity, velocity) + dot3(spin, angularMomentum)) / 2;
      },
      spinMomentum: () => fromFixed(lantern.lz),
    };
  },
};

test('a bungee pulls with k × stretch plus damping, and never pushes', () => {
  const cord = { restTiles: 4, stiffness: 10, damping: 2 };
  expect(bungeeForce(cord, vec(6, 0), vec(1, 5))).toEqual(vec(22, 0));
  expect(bungeeForce3(cord, vec3(0, 0, 6), vec3(5, 0, 1))).toEqual(vec3(0, 0, 22));
  expect(length(bungeeForce(cord, vec(3.9, 0), vec(50, 0)))).toBe(0);
  expect(length(bungeeForce(cord, vec(4.1, 0), vec(-50, 0)))).toBe(0);
  expect(bungeeForce({ ...cord, restTiles: 0 }, ZERO, vec(1, 1))).toEqual(ZERO);
});

describe.each(['2D', '3D'])('in %s', (name) => {
  const hang = PENDULUMS[name];
  const cord = { restTiles: 4, stiffness: 20 * LANTERN_KG, damping: 0 };
  const sag = (LANTERN_KG * G) / cord.stiffness;

  test('a slack bungee gives no force', () => {
    const pendulum = hang({ ...cord, damping: 5 }, vec(1, -1));
    pendulum.run(20);
    expect(pendulum.position().x).toBe(1);
    expect(pendulum.position().y).toBeCloseTo(KNOT - 1 + (G * (20 * TICK_SECONDS) ** 2) / 2, 3);
  });

  test('the resting stretch is mg/k', () => {
    const pendulum = hang({ ...cord, damping: 3 }, vec(0, 4));
    pendulum.run(seconds(20));
    expect(Math.abs((pendulum.position().y - KNOT - 4) / sag - 1)).toBeLessThan(0.01);
  });

  test('the bounce period is 2π√(m/k)', () => {
    const pendulum = hang(cord, vec(0, 4 + 1.5 * sag));
    const crossings = [];
    let [tick, last] = [0, 1];
    pendulum.run(seconds(30), () => {
      const offset = pendulum.position().y - KNOT - 4 - sag;
      if (last < 0 && offset >= 0) crossings.push(tick);
      [tick, last] = [tick + 1, offset];
    });
    const period = ((crossings.at(-1) - crossings[0]) / (crossings.length - 1)) * TICK_SECONDS;
    expect(Math.abs(period / (2 * Math.PI * Math.sqrt(LANTERN_KG / cord.stiffness)) - 1)).toBeLessThan(0.01);
  });

  test('an off-centre pull gives the torque r × F', () => {
    const pendulum = hang(cord, vec(-6, 0));
    pendulum.run(1);
    const torque = KNOT * cord.stiffness * 2;
    expect(Math.abs(pendulum.spinMomentum() / (torque * TICK_SECONDS) - 1)).toBeLessThan(0.01);
  });

  test.each([0, -Math.PI / 2])(
    'undamped, energy stays within a tenth of mgL for ten minutes (turned %d)',
    (angle) => {
      const metre = 1 / TILE_METRES;
      const pendulum = hang({ ...cord, restTiles: metre }, vec(metre, 0), angle, angle * 2);
      const energy = () => {
        const knot = pendulum.knot();
        const stretch = Math.max(0, Math.sqrt(dot3(knot, knot)) - metre);
        return (
          pendulum.kinetic() -
          LANTERN_KG * G * pendulum.position().y +
          (cord.stiffness * stretch * stretch) / 2
        );
      };
      const start = energy();
      let [worst, worstLength] = [0, 0];
      pendulum.run(seconds(600), () => {
        worst = Math.max(worst, Math.abs(energy() - start));
        if (pendulum.lantern)
          worstLength = Math.max(
            worstLength,
            Math.abs(quaternionLength(lanternMotion(pendulum.lantern).orientation) - 1),
          );
      });
      expect(worst).toBeLessThan(0.1 * LANTERN_KG * G * metre);
      expect(worstLength).toBeLessThan(1e-6);
    },
  );
});

function lanternKnot(lantern) {
  const { position, orientation } = lanternMotion(lantern);
  const lever = transform(rotationMatrix(orientation), vec3(0, -KNOT, 0));
  return vec3(position.x + lever.x, position.y + lever.y, position.z + lever.z);
}

test('a bungee between two bodies pulls them equally and oppositely', () => {
  const world = createScene();
  const log = spawnBody(world, { shape: Shape.Log, at: vec(0, 0) });
  const boulder = spawnBody(world, { shape: Shape.Boulder, at: vec(12, 3) });
  spawnTether(world, {
    body: log,
    knot: vec(0, 0.4),
    other: boulder,
    anchor: vec(0, -1),
    restTiles: 10,
    stiffness: 10,
    damping: 1,
  });
  run(world, [BODY_LAW], 60);
  expect(velocityOf(log).x).toBeGreaterThan(1);
  expect([log.spin, boulder.spin]).not.toContain(0);
  const sum = total(conserved(log), conserved(boulder));
  for (const part of [sum.x, sum.y, sum.angular]) expect(Math.abs(part)).toBeLessThan(0.02);
});

test('a hanging body falls asleep, and swings again when pushed', () => {
  const world = createScene();
  const body = spawnBody(world, { shape: Shape.Star, at: vec(2, 5), mount: Mount.Falls, dragPerSecond: 1 });
  spawnTether(world, { body, knot: vec(0, -1), anchor: ZERO, restTiles: 4, stiffness: 40, damping: 2 });
  run(world, [BODY_LAW], seconds(20));
  expect(isAtRest(world, body)).toBe(true);
  setVelocity(body, vec(10, 0));
  run(world, [BODY_LAW], 20);
  expect(positionOf(body).x).toBeGreaterThan(2);
});

test('a quarter turn about z takes x to y', () => {
  const image = transform(rotationMatrix(rotated(IDENTITY, vec3(0, 0, Math.PI / 2))), vec3(1, 0, 0));
  expect([image.x, image.y, image.z].map(toFixed)).toEqual([0, toFixed(1), 0]);
});

test('a lantern hit off centre swings in depth and tumbles, and then comes to rest', () => {
  const strike = (offset) => {
    const world = createScene();
    const lantern = spawnLantern(world, vec(10, 0), 6);
    run(world, [LANTERN_LAW], 2);
    expect([lantern.asleep, positionOf(lantern).y]).toEqual([1, 6]);
    expect(sweepLanterns(world, { from: vec(5, 7), to: vec(15, 7) })).toBeNull();
    pushLantern(
      lantern,
      sweepLanterns(world, { from: vec(5, 6 + offset), to: vec(15, 6 + offset) }).point,
      vec(10, 0),
    );
    let [depth, tilt] = [0, 0];
    run(world, [LANTERN_LAW], seconds(30), () => {
      depth = Math.max(depth, Math.abs(fromFixed(lantern.z)));
      tilt = Math.max(tilt, Math.acos(rotationMatrix(lanternMotion(lantern).orientation)[1].y));
    });
    expect(lantern.asleep).toBe(1);
    return { depth, tilt };
  };
  expect(strike(0).depth).toBeLessThan(0.01);
  expect(strike(0.6).depth).toBeGreaterThan(1);
  expect(strike(0.6).tilt).toBeGreaterThan(1);
});
