/** @module-tag slow */

import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { positionOf, setPosition, setVelocity, velocityOf } from '../../../../shared/engine/math/fixed.ts';
import { distance, vec } from '../../../../shared/engine/math/vec2.ts';
import { playBots } from '../../../../shared/engine/mode/match.ts';
import { all, find, SEAT } from '../../../../shared/engine/world/entities.ts';
import { Button } from '../../../../shared/engine/world/input.ts';
import { step } from '../../../../shared/engine/world/step.ts';
import { formatTime } from '../../../../shared/engine/world/units.ts';
import { SINK_TICKS } from '../../../../shared/modes/swing/ball.ts';
import { place, rings, route } from '../../../../shared/modes/swing/map-parts.ts';
import { SWING } from '../../../../shared/modes/swing/mode.ts';
import { STRAGGLER_TICKS, standings, TIME_LIMIT_TICKS } from '../../../../shared/modes/swing/scoring.ts';
import {
  BALL_RADIUS_TILES,
  ballOf,
  hasFinished,
  isInBubble,
  RACER,
  raceTicks,
} from '../../../../shared/modes/swing/state.ts';
import { BODY, Mount } from '../../../../shared/physics/bodies/body.ts';
import { Hook, ROPE } from '../../../../shared/physics/bodies/rope.ts';
import { geometryOf } from '../../../../shared/physics/bodies/shapes.ts';
import { MAX_BODY_TILES_PER_S } from '../../../../shared/physics/bodies/solver.ts';
import { circleContact } from '../../../../shared/physics/terrain/collision.ts';
import { blankTerrain, box, ellipse, fill } from '../../../../shared/physics/terrain/paint.ts';
import { between } from '../../../support/scenes.ts';
import { worldOf } from '../../../support/worlds.ts';

const ROUTE = route([10, 15], [30, 15], [50, 15]);

/** A ceiling, a floor under the left half, and water under the right. */
function yard(things = ROUTE, ...shapes) {
  const canvas = blankTerrain(64, 40);
  fill(canvas, box(0, 0, 64, 2), box(0, 26, 32, 14), ...shapes);
  return { ...canvas, mode: 'swing', name: 'Yard', author: 'Test', rows: [], things, settings: {} };
}

function play(world, ticks, ...inputs) {
  const commands = inputs.map((input, seat) => ({
    type: 'input',
    seat,
    input: { buttons: 0, aimX: 0, aimY: 0, ...input },
  }));
  for (let tick = 0; tick < ticks; tick++) step(SWING.rules, world, commands);
}

const started = (plan = {}) => worldOf(SWING, { players: 1, map: yard(), ...plan });

function put(world, seat, at, velocity = vec(0, 0)) {
  const ball = ballOf(world, seat);
  ball.mount = Mount.Falls;
  setPosition(ball, at);
  setVelocity(ball, velocity);
}

function pass(world, seat, x) {
  put(world, seat, vec(x, 15));
  play(world, 1);
}

test('a ball waits in its bubble until its hook catches', () => {
  const world = worldOf(SWING, { players: 1, map: yard() });
  const start = positionOf(ballOf(world, 0));
  play(world, 60, { buttons: Button.Right });
  expect([positionOf(ballOf(world, 0)), all(world, ROPE)]).toEqual([start, []]);
  play(world, 30, { buttons: Button.Primary | Button.Right, aimX: 5, aimY: -5 });
  expect(isInBubble(ballOf(world, 0))).toBe(false);
  expect(velocityOf(ballOf(world, 0)).x).toBeGreaterThan(10);
});

test('a ball rolls, and hops only off something', () => {
  const world = started();
  play(world, 10, { buttons: Button.Jump });
  expect(ballOf(world, 0).vy).toBeGreaterThan(0);
  play(world, 200, {});
  play(world, 30, { buttons: Button.Right });
  play(world, 1, { buttons: Button.Jump });
  expect(velocityOf(ballOf(world, 0)).x).toBeGreaterThan(6);
  expect(velocityOf(ballOf(world, 0)).y).toBeLessThan(-15);
});

test('checkpoints count only in order, and no speed jumps one', () => {
  const property = fc.property(between(0, 1), between(-8, 6), (lead, height) => {
    const world = started();
    pass(world, 0, 50);
    put(world, 0, vec(27 - lead, 15 + height), vec(MAX_BODY_TILES_PER_S, 0));
    expect(find(world, RACER, 0).passed).toBe(0);
    play(world, 8);
    expect(find(world, RACER, 0).passed).toBe(1);
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

test('a ring fires a ball along its heading', () => {
  const world = started({ map: yard([...ROUTE, ...rings([20, 15, -90])]) });
  put(world, 0, vec(20, 15), vec(10, 5));
  play(world, 1);
  expect(velocityOf(ballOf(world, 0)).y).toBe(-38);
  expect(velocityOf(ballOf(world, 0)).x).toBeLessThan(2);
});

test.each(['water', 'key'])(
  'by %s, a ball goes back to its last checkpoint, and ropes on it reset',
  (cause) => {
    const world = started({ players: 2 });
    pass(world, 0, 30);
    put(world, 0, vec(45, 20));
    put(world, 1, vec(38, 20));
    ballOf(world, 0).ghost = 0;
    play(world, 3, { buttons: Button.Primary, aimY: -1 }, { buttons: Button.Primary, aimX: 1 });
    expect(find(world, ROPE, 1).hook).toBe(Hook.Rival);
    if (cause === 'water') put(world, 0, vec(45, 36.5));
    play(world, 1, { buttons: cause === 'key' ? Button.Restart : 0 });
    expect([ballOf(world, 0), find(world, ROPE, 0), find(world, ROPE, 1).hook]).toEqual([
      undefined,
      undefined,
      Hook.Stowed,
    ]);
    play(world, SINK_TICKS);
    expect(distance(positionOf(ballOf(world, 0)), vec(30, 15))).toBeLessThan(2.1);
    expect(ballOf(world, 0)).toMatchObject({ vx: 0, vy: 0, mount: Mount.Floats });
  },
);

test.each([
  ['solid', true],
  ['ghosts', false],
])('with %s rivals, balls bump: %s', (rivals, bumps) => {
  const world = started({ players: 2, options: { rivals } });
  put(world, 0, vec(5, 25.3));
  put(world, 1, vec(10, 25.3));
  play(world, 150);
  play(world, 60, { buttons: Button.Right });
  expect(positionOf(ballOf(world, 1)).x > 11).toBe(bumps);
});

test('the first home wins, places score, and a straggler is waited for while they make progress', () => {
  const world = started({ players: 3 });
  for (const [seat, x] of [
    [1, 30],
    [1, 50],
    [0, 30],
    [0, 50],
  ])
    pass(world, seat, x);
  play(world, STRAGGLER_TICKS - 10);
  pass(world, 2, 30);
  play(world, STRAGGLER_TICKS - 1);
  expect(SWING.outcome(world)).toBeNull();
  play(world, 1);
  expect(SWING.outcome(world)).toEqual({
    winners: [1],
    isDraw: false,
    detail: 'The winner was first through every hoop, in 0:00.03.',
    times: [
      { seat: 1, ticks: 2 },
      { seat: 0, ticks: 4 },
    ],
  });
  expect(standings(world).map(({ id }) => id)).toEqual([1, 0, 2]);
  expect(all(world, SEAT).map(({ score }) => score)).toEqual([2 + 8, 2 + 10, 1]);
});

test('racers who finish in the same tick draw', () => {
  const world = started({ players: 2, options: { rivals: 'ghosts' } });
  for (const x of [30, 50]) {
    put(world, 0, vec(x, 15));
    pass(world, 1, x);
  }
  world.tick = TIME_LIMIT_TICKS;
  expect(SWING.outcome(world)).toMatchObject({ winners: [0, 1], isDraw: true });
});

test('a race that nobody finishes ends at the time limit, and a late joiner has their own clock', () => {
  const world = started();
  play(world, 100);
  step(SWING.rules, world, [{ type: 'join', seat: 5 }]);
  play(world, 20);
  expect(all(world, RACER).map((racer) => raceTicks(world, racer))).toEqual([121, 20]);
  world.tick = TIME_LIMIT_TICKS;
  expect(SWING.outcome(world)).toMatchObject({ winners: [], title: 'Time is up' });
  expect(SWING.outcome(world).isDraw).toBeFalsy();
});

test('times read as minutes, seconds and hundredths', () => {
  expect([0, 1875, 3599, 3600].map(formatTime)).toEqual(['0:00.00', '0:31.25', '0:59.98', '1:00.00']);
});

test('a course is refused with the cause', () => {
  const problems = (things) => SWING.customMaps.check(yard(things)).map(({ message }) => message);
  expect(problems(place('start', [10, 15]))).toEqual(['A course needs a finish.']);
  expect(problems(route([10, 30], [50, 35]))).toEqual([
    'There is no room for a ball at the start.',
    'The finish is too near the water.',
  ]);
});

test('no ball starts inside terrain, however cramped the start', () => {
  const blob = fc
    .tuple(between(5, 15), between(10, 20), between(0.2, 3))
    .map(([x, y, radius]) => ellipse(vec(x, y), radius));
  const property = fc.property(fc.array(blob, { minLength: 1, maxLength: 6 }), (blobs) => {
    const map = yard(ROUTE, ...blobs);
    fc.pre(SWING.customMaps.check(map).length === 0);
    const world = worldOf(SWING, { players: 8, map });
    return all(world, BODY).every((ball) => !circleContact(world, positionOf(ball), BALL_RADIUS_TILES));
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

describe.each(SWING.maps)('$name', ({ make }) => {
  test('is sound, and bots of every strength finish it, the strongest before the weakest', () => {
    const map = make(1);
    const world = worldOf(SWING, { players: 3, map });
    expect(SWING.customMaps.check(map)).toEqual([]);
    for (const body of all(world, BODY))
      expect(circleContact(world, positionOf(body), geometryOf(body).boundingRadius)).toBeNull();
    const tick = playBots(SWING, world, (seat) => seat + 1);
    while (!SWING.outcome(world)) tick();
    const [weak, middling, strong] = all(world, RACER);
    expect([weak, middling, strong].map((racer) => hasFinished(world, racer))).toEqual([true, true, true]);
    expect(strong.passedAt).toBeLessThan(weak.passedAt);
  });
});
