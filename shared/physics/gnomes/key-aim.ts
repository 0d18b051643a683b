// Aiming a bow with keys: Up and Down tilt it while it is drawn.
import { clamp, cos, sin } from '../../engine/math/scalar.ts';
import { type Vec2, vec } from '../../engine/math/vec2.ts';
import { directionOf } from '../../engine/world/input.ts';

const TILT_RADIANS_PER_S = 1.1;
/** A longer gap between two readings is a stall, and must not throw the aim. */
const MAX_GAP_SECONDS = 0.1;

/** A tilt is the angle above the horizontal. */
export function tiltAfter(tilt: number, buttons: number, elapsedSeconds: number): number {
  const turn = directionOf(buttons).y * TILT_RADIANS_PER_S * Math.min(MAX_GAP_SECONDS, elapsedSeconds);
  return clamp(tilt - turn, -Math.PI / 2, Math.PI / 2);
}

export const tiltedDirection = (facing: number, tilt: number): Vec2 => vec(facing * cos(tilt), -sin(tilt));
