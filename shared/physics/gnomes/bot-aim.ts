// How a bot aims a bow. It takes the wind at the bow to hold for the whole flight.

import { positionOf } from '../../engine/math/fixed.ts';
import { add, addScaled, length, scale, sub, type Vec2 } from '../../engine/math/vec2.ts';
import type { World } from '../../engine/world/world.ts';
import { sweepBodies } from '../bodies/body.ts';
import { sweepPoint } from '../terrain/collision.ts';
import { accelerationIn, type Wind } from './arrow.ts';
import { BOW_HAND, FASTEST_SHOT_TILES_PER_S, SLOWEST_SHOT_TILES_PER_S } from './bow.ts';
import type { Motion } from './flight.ts';
import type { Gnome } from './gnome.ts';

const CHORDS = 14;
/** A path is tested only to this fraction of its duration, so that the target itself does not block it. */
const NEAR_ENOUGH = 0.985;

export const handOf = (gnome: Gnome): Vec2 => add(positionOf(gnome), BOW_HAND);

/** p + v t + a t² / 2 */
export function positionAfter({ position, velocity }: Motion, acceleration: Vec2, duration: number): Vec2 {
  return addScaled(addScaled(position, velocity, duration), acceleration, (duration * duration) / 2);
}

/** Solves the same formula for the velocity with which an arrow arrives in `duration` seconds. */
export function velocityToReach(world: World, wind: Wind, from: Vec2, to: Vec2, duration: number): Vec2 {
  const acceleration = accelerationIn(wind(world.tick, from));
  return addScaled(scale(sub(to, from), 1 / duration), acceleration, -duration / 2);
}

/** Returns the draw that gives this speed. It is outside 0 to 1 for a shot that the bow cannot make. */
export function drawFor(velocity: Vec2): number {
  const range = FASTEST_SHOT_TILES_PER_S - SLOWEST_SHOT_TILES_PER_S;
  return (length(velocity) - SLOWEST_SHOT_TILES_PER_S) / range;
}

export function isClearShot(world: World, wind: Wind, from: Vec2, to: Vec2, duration: number): boolean {
  const acceleration = accelerationIn(wind(world.tick, from));
  const launch = { position: from, velocity: velocityToReach(world, wind, from, to, duration) };
  const draw = drawFor(launch.velocity);
  if (draw < 0 || draw > 1) return false;
  for (let chord = 1, start = from; chord <= CHORDS; chord++) {
    const end = positionAfter(launch, acceleration, (duration * NEAR_ENOUGH * chord) / CHORDS);
    if (sweepPoint(world, start, end) || sweepBodies(world, start, end)) return false;
    start = end;
  }
  return true;
}
