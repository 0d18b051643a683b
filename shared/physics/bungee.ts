import { dot, length, scale, type Vec2, ZERO } from '../math/vec2.ts';
import { dot3, length3, scale3, type Vec3, ZERO3 } from '../math/vec3.ts';

export interface Bungee {
  readonly restTiles: number;
  /** In kg/s², which is also N/m. */
  readonly stiffness: number;
  /** In kg/s. */
  readonly damping: number;
}

/** k × stretch + c × the speed of stretching, in kg·tiles/s². It pulls and never pushes. */
export function tension(bungee: Bungee, spanTiles: number, partingSpeed: number): number {
  const stretch = spanTiles - bungee.restTiles;
  return stretch > 0 ? Math.max(0, bungee.stiffness * stretch + bungee.damping * partingSpeed) : 0;
}

/** The force on one end, given the other end's position and velocity relative to it. */
export function bungeeForce(bungee: Bungee, offset: Vec2, velocity: Vec2): Vec2 {
  const span = length(offset);
  return span === 0 ? ZERO : scale(offset, tension(bungee, span, dot(velocity, offset) / span) / span);
}

export function bungeeForce3(bungee: Bungee, offset: Vec3, velocity: Vec3): Vec3 {
  const span = length3(offset);
  return span === 0 ? ZERO3 : scale3(offset, tension(bungee, span, dot3(velocity, offset) / span) / span);
}
