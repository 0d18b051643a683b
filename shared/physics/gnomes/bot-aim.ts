// How a bot aims a bow. `pull` is an arrow's acceleration, from `pullOn`.
import { addScaled, length, scale, sub, type Vec2 } from '../../engine/math/vec2.ts';
import type { World } from '../../engine/world/world.ts';
import { sweepBodies } from '../bodies/body.ts';
import { sweepPoint } from '../terrain/collision.ts';
import { accelerationIn, type Wind } from './arrow.ts';
import { FASTEST_SHOT_TILES_PER_S, SLOWEST_SHOT_TILES_PER_S } from './bow.ts';
import type { Motion } from './flight.ts';

const CHORDS = 14;
/** An arrow that gets this far along its way has as good as arrived. */
const NEAR_ENOUGH = 0.985;

export const arrowAccelerationAt = (world: World, wind: Wind, at: Vec2): Vec2 =>
  accelerationIn(wind(world.tick, at));

/** p + v t + a t² / 2 */
export function positionAfter({ position, velocity }: Motion, acceleration: Vec2, duration: number): Vec2 {
  return addScaled(addScaled(position, velocity, duration), acceleration, (duration * duration) / 2);
}

/** The same formula, solved for the velocity that arrives in `duration` seconds. */
export function velocityToReach(from: Vec2, to: Vec2, acceleration: Vec2, duration: number): Vec2 {
  return addScaled(scale(sub(to, from), 1 / duration), acceleration, -duration / 2);
}

/** Outside 0 to 1 for a shot that the bow cannot make. */
export function drawFor(velocity: Vec2): number {
  return (
    (length(velocity) - SLOWEST_SHOT_TILES_PER_S) / (FASTEST_SHOT_TILES_PER_S - SLOWEST_SHOT_TILES_PER_S)
  );
}

export function isClearShot(world: World, wind: Wind, from: Vec2, to: Vec2, duration: number): boolean {
  const acceleration = arrowAccelerationAt(world, wind, from);
  const launch = { position: from, velocity: velocityToReach(from, to, acceleration, duration) };
  const draw = drawFor(launch.velocity);
  if (draw < 0 || draw > 1) return false;
  for (let chord = 1, start = from; chord <= CHORDS; chord++) {
    const end = positionAfter(launch, acceleration, (duration * NEAR_ENOUGH * chord) / CHORDS);
    if (sweepPoint(world, start, end) || sweepBodies(world, start, end)) return false;
    start = end;
  }
  return true;
}
