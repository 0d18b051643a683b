import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  fromFixed,
  positionOf,
  setPosition,
  setVelocity,
  toFixed,
  velocityOf,
} from '../../../../shared/engine/math/fixed.ts';
import {
  addScaled,
  distance,
  fromAngle,
  length,
  scale,
  sub,
  vec,
} from '../../../../shared/engine/math/vec2.ts';
import {
  all,
  defineKind,
  field,
  find,
  remove,
  SEAT,
  spawn,
} from '../../../../shared/engine/world/entities.ts';
import { Button } from '../../../../shared/engine/world/input.ts';
import { defineLaw } from '../../../../shared/engine/world/rules.ts';
import { TICK_SECONDS } from '../../../../shared/engine/world/units.ts';
import { BODY, spawnBody } from '../../../../shared/physics/bodies/body.ts';
import { anchorOf, TETHER } from '../../../../shared/physics/bodies/bungee.ts';
import {
  dropRopes,
  Hook,
  MIN_ROPE_TILES,
  ROPE,
  ROPE_REACH_TILES,
  ropeLaw,
  STALL_STRETCH_TILES,
} from '../../../../shared/physics/bodies/rope.ts';
import { Shape } from '../../../../shared/physics/bodies/shapes.ts';
import { BODY_LAW } from '../../../../shared/physics/bodies/solver.ts';
import { setTile, TILES, Tile } from '../../../../shared/physics/grid/tiles.ts';
import { carveCrater } from '../../../../shared/physics/terrain/craters.ts';
import { TERRAIN } from '../../../../shared/physics/terrain/mask.ts';
import { box } from '../../../../shared/physics/terrain/paint.ts';
import { run } from '../../../support/bodies.ts';
import { between, scene, thinWall } from '../../../support/scenes.ts';

// The holders here are bare weightless points, since the rope must not care what holds it.
const POINT = defineKind('point', {
  x: field.predicted(),
  y: field.predicted(),
  vx: field.predicted(),
  vy: field.predicted(),
});
const SPEC = {
  holders: POINT,
  holderKg: 2,
  holderRadiusTiles: 0.5,
  button: Button.Primary,
};
const COAST = defineLaw('coast', 'predicted', [], (world) => {
  for (const point of all(world, POINT))
    setPosition(point, addScaled(positionOf(point), velocityOf(point), TICK_SECONDS));
});
const LAWS = [ropeLaw(SPEC), COAST, BODY_LAW];

const createScene = (plan = {}) => scene({ kinds: [POINT, ROPE, BODY, TETHER], ...plan });
const ceiling = () => createScene({ shapes: [box(0, 0, 40, 2)] });
const hookOf = (world) => find(world, ROPE, 0)?.hook;

function player(world, id, at, aim = undefined) {
  const input = aim && {
    buttons: Button.Primary,
    aimX: Math.round(aim.x * 1000),
    aimY: Math.round(aim.y * 1000),
  };
  const seat = spawn(world, SEAT, { id, ...input });
  return { seat, point: spawn(world, POINT, { id, x: toFixed(at.x), y: toFixed(at.y) }) };
}

test('it hooks terrain, reels in and out within its limits, and lets go', () => {
  const world = ceiling();
  const { seat, point } = player(world, 0, vec(20, 12), vec(0, -1));
  run(world, LAWS, 5);
  expect(hookOf(world)).toBe(Hook.Ground);
  const restAfter = (button) => {
    seat.buttons = Button.Primary | button;
    run(world, [LAWS[0]], 120);
    return fromFixed(find(world, ROPE, 0).rest);
  };
  expect(restAfter(Button.Down)).toBe(ROPE_REACH_TILES);
  // The holder is held still, so the reel stalls.
  expect(positionOf(point).y - 2 - restAfter(Button.Up)).toBeCloseTo(STALL_STRETCH_TILES + 0.1, 0);
  setPosition(point, vec(20, 3));
  expect(restAfter(Button.Up)).toBe(MIN_ROPE_TILES);
  seat.buttons = 0;
  run(world, LAWS, 1);
  expect(all(world, ROPE)).toEqual([]);
});

test('it hooks a tile, but not the edge of the map', () => {
  const world = createScene({ layers: [TILES, TERRAIN] });
  player(world, 0, vec(20.5, 8), vec(0, -1));
  run(world, LAWS, 40, () => expect(hookOf(world)).toBeLessThanOrEqual(Hook.Flying));
  setTile(world, vec(20, 2), Tile.Crate);
  run(world, LAWS, 20);
  expect(hookOf(world)).toBe(Hook.Ground);
});

test('a hooked rival or body is pulled equally and oppositely, and a body spins', () => {
  const world = createScene();
  const thrower = player(world, 0, vec(5, 10), vec(1, 0));
  const rival = player(world, 1, vec(15, 10));
  const second = player(world, 2, vec(5, 21), vec(1, 0));
  const log = spawnBody(world, { shape: Shape.Log, at: vec(15, 20), angle: Math.PI / 2, massKg: 4 });
  run(world, LAWS, 20);
  expect(all(world, ROPE).map(({ hook }) => hook)).toEqual([Hook.Rival, Hook.Body]);
  expect(velocityOf(thrower.point).x).toBeGreaterThan(1);
  expect(velocityOf(rival.point).x).toBeCloseTo(-velocityOf(thrower.point).x, 3);
  expect(4 * velocityOf(log).x).toBeCloseTo(-2 * velocityOf(second.point).x, 2);
  expect(log.spin).toBeGreaterThan(0);
});

test('a miss resets it without touching the holder, and a held button throws again', () => {
  const world = ceiling();
  const { seat, point } = player(world, 0, vec(20, 12), vec(0, 1));
  run(world, LAWS, 8);
  expect([hookOf(world), point.vx, point.vy]).toEqual([Hook.Stowed, 0, 0]);
  seat.aimY = -1000;
  run(world, LAWS, 15);
  expect(hookOf(world)).toBe(Hook.Ground);
});

const LOSSES = {
  'its ground is blasted away': {
    aim: vec(0, -1),
    lose: (world) => carveCrater(world, anchorOf(find(world, ROPE, 0)), 1),
  },
  'its holder is knocked out': { aim: vec(0, -1), lose: (world) => remove(world, POINT, 0) },
  'the rival is knocked out': { aim: vec(1, 0), lose: (world) => remove(world, POINT, 1) },
  'the rival respawns': { aim: vec(1, 0), lose: (world) => dropRopes(world, 1) },
  'the rival is suddenly far away': {
    aim: vec(1, 0),
    lose: (world) => setPosition(find(world, POINT, 1), vec(900, 0)),
  },
  'the body is removed': { aim: vec(-1, 0), lose: (world) => remove(world, BODY, 0) },
  'the body is replaced': {
    aim: vec(-1, 0),
    lose: (world) => spawnBody(world, { id: 0, shape: Shape.Log, at: vec(5, 20) }),
  },
};

test.each(Object.keys(LOSSES))('it resets, with no parting tug, when %s', (name) => {
  const property = fc.property(
    fc.integer({ min: 6, max: 20 }),
    fc.constantFrom(0, Button.Up, Button.Down),
    (ticks, reel) => {
      const world = ceiling();
      const { seat, point } = player(world, 0, vec(20, 12), LOSSES[name].aim);
      player(world, 1, vec(30, 12));
      spawnBody(world, { shape: Shape.Boulder, at: vec(10, 12) });
      seat.buttons |= reel;
      run(world, LAWS, ticks);
      expect(hookOf(world)).toBeGreaterThan(Hook.Flying);
      LOSSES[name].lose(world);
      const before = velocityOf(point);
      run(world, LAWS, 1);
      expect(hookOf(world) ?? Hook.Stowed).toBe(Hook.Stowed);
      expect(velocityOf(point)).toEqual(before);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 10 });
});

test('a rope of zero or full length never flings', () => {
  // The catch stretches it by 0.75 tiles at k/m = 60/s², and that is all the energy it ever has to give.
  const tug = 60 * 0.75 ** 2;
  const gaps = fc.oneof(
    fc.constantFrom(-0.01, 0, 0.01, ROPE_REACH_TILES - 0.05),
    between(0, ROPE_REACH_TILES - 0.05),
  );
  const property = fc.property(
    gaps,
    between(0, 2 * Math.PI),
    between(0, 45),
    fc.boolean(),
    (gap, heading, speed, paysOut) => {
      const world = ceiling();
      const { seat, point } = player(world, 0, vec(20, 2 + gap), vec(0, -1));
      if (paysOut) seat.buttons |= Button.Down;
      setVelocity(point, scale(fromAngle(heading), speed));
      run(world, LAWS, 6);
      expect(hookOf(world)).toBe(Hook.Ground);
      let fastest = 0;
      run(world, LAWS, 120, () => {
        fastest = Math.max(fastest, length(velocityOf(point)));
      });
      expect(fastest).toBeLessThanOrEqual(1.02 * Math.sqrt(speed * speed + tug));
    },
  );
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test('the hook never passes through a wall one pixel thick', () => {
  const slopes = fc.oneof(fc.constantFrom(-1, 0, 1), between(-1, 1));
  const property = fc.property(slopes, between(-0.5, 0.5), between(1, 12), (slope, slant, gap) => {
    const world = createScene({ width: 32, height: 32 });
    thinWall(world, slope, false);
    const heading = fromAngle(Math.atan2(1, -slope) + slant);
    player(world, 0, sub(vec(16, 16), scale(heading, gap)), heading);
    run(world, LAWS, 5);
    expect(hookOf(world)).toBe(Hook.Ground);
    expect(distance(anchorOf(find(world, ROPE, 0)), vec(16, 16))).toBeLessThan(0.25);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
