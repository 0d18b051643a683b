import { add, addScaled, clampLength, type Vec2, vec } from '../../engine/math/vec2.ts';
import { GRAVITY_TILES_PER_S2, TICK_SECONDS } from '../../engine/world/units.ts';

export const GRAVITY: Vec2 = vec(0, GRAVITY_TILES_PER_S2);
/** This is 22.5 m/s. The limit bounds the work of every sweep. */
export const MAX_SPEED_TILES_PER_S = 90;

/** A position in tiles, and a velocity in tiles a second. */
export interface Motion {
  readonly position: Vec2;
  readonly velocity: Vec2;
}

/**
 * Flies freely for one tick. Moving by the mean of the old and new velocity is exact under a constant
 * acceleration, where moving by either alone puts an arrow's range 1% off.
 */
export function stepFlight({ position, velocity }: Motion, acceleration: Vec2 = GRAVITY): Motion {
  const before = clampLength(velocity, MAX_SPEED_TILES_PER_S);
  const after = clampLength(addScaled(before, acceleration, TICK_SECONDS), MAX_SPEED_TILES_PER_S);
  return { position: addScaled(position, add(before, after), TICK_SECONDS / 2), velocity: after };
}
