import { positionOf } from '../../../../shared/engine/math/fixed.ts';
import { add, vec } from '../../../../shared/engine/math/vec2.ts';
import { Button } from '../../../../shared/engine/world/input.ts';
import { step } from '../../../../shared/engine/world/step.ts';
import { seconds } from '../../../../shared/engine/world/units.ts';
import { ARCHERY } from '../../../../shared/modes/archery/mode.ts';
import { spawnArrow } from '../../../../shared/physics/gnomes/arrow.ts';
import { blankTerrain, box, fill } from '../../../../shared/physics/terrain/paint.ts';
import { worldOf } from '../../../support/worlds.ts';

export function mapOf(width, height, shapes, things = []) {
  const canvas = blankTerrain(width, height);
  fill(canvas, ...shapes);
  return { ...canvas, mode: 'archery', name: 'Test', author: '', rows: [], things, settings: {} };
}

export function play(world, ticks, commands = []) {
  for (let tick = 0; tick < ticks; tick++) step(ARCHERY.rules, world, tick === 0 ? commands : []);
}

/** Flat ground at y = 30, with everyone landed and open to hits. */
export function range({ apart = 30, players = 2, things = [], options = {} } = {}) {
  const starts = [
    { kind: 'sun-start', x: 10, y: 20 },
    { kind: 'moon-start', x: 10 + apart, y: 20 },
  ];
  const map = mapOf(64, 36, [box(0, 30, 64, 6)], [...starts, ...things]);
  const world = worldOf(ARCHERY, { map, players, options: { wind: 'calm', ...options } });
  play(world, seconds(2));
  return world;
}

export function dropOn(world, seat, thing) {
  const arrow = spawnArrow(world, seat, world.tick, {
    position: add(positionOf(thing), vec(0, -2)),
    velocity: vec(0, 40),
  });
  play(world, 6);
  return arrow;
}

export const points = (world) => world.tables.tribe.map((tribe) => tribe.points);

export const hold = (seat, buttons) => ({ type: 'input', seat, input: { buttons, aimX: 10, aimY: 10 } });

/** Taps the bow, which shoots at the ground nearby, and waits half a second. */
export function tapBow(world, ...seats) {
  play(
    world,
    1,
    seats.map((seat) => hold(seat, Button.Primary)),
  );
  play(
    world,
    29,
    seats.map((seat) => hold(seat, 0)),
  );
}

export const shots = (world) => world.tables.bow.map((bow) => bow.shots);
