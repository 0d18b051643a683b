import { fromFixed } from '../../engine/math/fixed.ts';
import { clampFactor, type Vec2, vec, ZERO } from '../../engine/math/vec2.ts';
import { GRAVITY_TILES_PER_S2, TICK_SECONDS } from '../../engine/world/units.ts';

export const GRAVITY: Vec2 = vec(0, GRAVITY_TILES_PER_S2);
/** This is 22.5 m/s. The limit bounds the work of every sweep. */
export const MAX_SPEED_TILES_PER_S = 90;

/** A position in tiles, and a velocity in tiles a second. */
export interface Motion {
  readonly position: Vec2;
  readonly velocity: Vec2;
}

const AT_REST: Motion = { position: ZERO, velocity: ZERO };

/** The same as a Motion, but changed in place, so that a tick of flight allocates nothing. */
export interface Flight {
  x: number;
  y: number;
  vx: number;
  vy: number;
}

/** With `x` first, V8 would share its shape with declarations of kinds, and allocate for each number stored. */
export const createFlight = ({ position, velocity }: Motion = AT_REST): Flight => ({
  vx: velocity.x,
  vy: velocity.y,
  x: position.x,
  y: position.y,
});

/** Sets a flight to a stored position and velocity. */
export function loadFlight(flight: Flight, stored: Readonly<Flight>): void {
  flight.x = fromFixed(stored.x);
  flight.y = fromFixed(stored.y);
  flight.vx = fromFixed(stored.vx);
  flight.vy = fromFixed(stored.vy);
}

/**
 * Flies freely for one tick. Moving by the mean of the old and new velocity is exact under a constant
 * acceleration, where moving by either alone puts an arrow's range 1% off.
 */
export function stepFlight(flight: Flight, acceleration: Vec2): void {
  const keptBefore = clampFactor(flight.vx, flight.vy, MAX_SPEED_TILES_PER_S);
  const beforeX = flight.vx * keptBefore;
  const beforeY = flight.vy * keptBefore;
  const afterX = beforeX + acceleration.x * TICK_SECONDS;
  const afterY = beforeY + acceleration.y * TICK_SECONDS;
  const keptAfter = clampFactor(afterX, afterY, MAX_SPEED_TILES_PER_S);
  flight.vx = afterX * keptAfter;
  flight.vy = afterY * keptAfter;
  flight.x += (beforeX + flight.vx) * (TICK_SECONDS / 2);
  flight.y += (beforeY + flight.vy) * (TICK_SECONDS / 2);
}
