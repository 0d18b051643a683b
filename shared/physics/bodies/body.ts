import {
  fromFixed,
  positionOf,
  setPosition,
  setVelocity,
  toFixed,
  velocityOf,
} from '../../engine/math/fixed.ts';
import { wrapAngle } from '../../engine/math/scalar.ts';
import type { MutableVec2, Vec2 } from '../../engine/math/vec2.ts';
import * as v2 from '../../engine/math/vec2.ts';
import { all, defineKind, type EntityOf, field, NOBODY, spawn } from '../../engine/world/entities.ts';
import type { World } from '../../engine/world/world.ts';
import { earlier, type SweepHit, sweepPixels } from '../terrain/collision.ts';
import { type Geometry, geometryOf, hasPixel, type Shape } from './shapes.ts';

export const Mount = {
  /** It has no weight, so it rests until it is hit and then keeps going. */
  Floats: 0,
  Falls: 1,
  /** It turns on a fixed axle through its centre. */
  Axle: 2,
} as const;

export type Mount = (typeof Mount)[keyof typeof Mount];

/** A rigid body. Its numbers are fixed point, in tiles, seconds, radians and kilograms. */
export const BODY = defineKind(
  'body',
  {
    x: field.predicted(2),
    y: field.predicted(2),
    vx: field.predicted(1),
    vy: field.predicted(1),
    angle: field.predicted(1),
    spin: field.predicted(),
    shape: field.predicted(),
    mass: field.predicted(),
    mount: field.predicted(),
    /** The fraction of its speed and spin that it loses to the air in a second. */
    drag: field.predicted(),
    /** While 1, it passes through bodies of its own shape. */
    ghost: field.predicted(),
    /** The seat that steers it, or NOBODY. */
    owner: field.predicted(),
    /** The tick since which it has hardly moved, or 0. */
    stillSince: field.predicted(),
    /** The tick at which it was last put somewhere. */
    placedAt: field.predicted(),
  },
  (body) => ({
    ...positionOf(body),
    angle: fromFixed(body.angle),
    life: body.placedAt,
    owner: body.owner,
  }),
);

export type Body = EntityOf<typeof BODY>;

export interface BodyDef {
  readonly id?: number;
  readonly shape: Shape;
  readonly at: Vec2;
  readonly angle?: number;
  readonly spin?: number;
  readonly mount?: Mount;
  /** The default is the shape's own mass. */
  readonly massKg?: number;
  readonly dragPerSecond?: number;
  readonly owner?: number;
}

export function spawnBody(world: World, def: BodyDef): Body {
  return spawn(world, BODY, {
    ...(def.id === undefined ? {} : { id: def.id }),
    x: toFixed(def.at.x),
    y: toFixed(def.at.y),
    angle: toFixed(def.angle ?? 0),
    spin: toFixed(def.spin ?? 0),
    shape: def.shape,
    mass: toFixed(def.massKg ?? geometryOf(def).massKg),
    mount: def.mount ?? Mount.Floats,
    drag: toFixed(def.dragPerSecond ?? 0),
    owner: def.owner ?? NOBODY,
    placedAt: world.tick,
  });
}

/** A body's state in doubles, for a law to work on and then store. */
export interface BodyMotion {
  readonly body: Body;
  readonly geometry: Geometry;
  readonly inverseMass: number;
  readonly inverseInertia: number;
  readonly position: MutableVec2;
  readonly velocity: MutableVec2;
  angle: number;
  spin: number;
}

export function motionOf(body: Body): BodyMotion {
  const geometry = geometryOf(body);
  const mass = fromFixed(body.mass);
  return {
    body,
    geometry,
    inverseMass: body.mount === Mount.Axle ? 0 : 1 / mass,
    inverseInertia: 1 / (mass * geometry.inertiaPerKg),
    position: positionOf(body),
    velocity: velocityOf(body),
    angle: fromFixed(body.angle),
    spin: fromFixed(body.spin),
  };
}

export function storeMotion({ body, position, velocity, angle, spin }: BodyMotion): void {
  setPosition(body, position);
  setVelocity(body, velocity);
  body.angle = toFixed(wrapAngle(angle));
  body.spin = toFixed(spin);
}

/** v + ω × r */
export function velocityAt({ position, velocity, spin }: BodyMotion, point: Vec2): Vec2 {
  return v2.vec(velocity.x - (point.y - position.y) * spin, velocity.y + (point.x - position.x) * spin);
}

/** Δv = J / m and Δω = r × J / I. */
export function addImpulse(motion: BodyMotion, point: Vec2, impulse: Vec2): void {
  v2.moveBy(motion.velocity, impulse, motion.inverseMass);
  motion.spin += v2.cross(v2.sub(point, motion.position), impulse) * motion.inverseInertia;
}

/** Returns the speed that a unit impulse along `direction` gives the point along it: 1/m + (r × n)² / I. */
export function inverseEffectiveMass(motion: BodyMotion, point: Vec2, direction: Vec2): number {
  const lever = v2.cross(v2.sub(point, motion.position), direction);
  return motion.inverseMass + lever * lever * motion.inverseInertia;
}

export function toWorldSpace(body: Body, local: Vec2): Vec2 {
  return v2.add(positionOf(body), v2.rotate(local, fromFixed(body.angle)));
}

export function toBodySpace(body: Body, point: Vec2): Vec2 {
  return v2.rotate(v2.sub(point, positionOf(body)), -fromFixed(body.angle));
}

export function pointVelocity(body: Body, point: Vec2): Vec2 {
  return velocityAt(motionOf(body), point);
}

/** `impulse` is in kg·tiles/s. It wakes the body. */
export function applyImpulse(body: Body, point: Vec2, impulse: Vec2): void {
  const motion = motionOf(body);
  addImpulse(motion, point, impulse);
  storeMotion(motion);
}

/**
 * A point mass, such as an arrow, runs into the body and sticks. Returns the velocity that it then shares
 * with that point of the body. Both momenta are conserved, and energy is only lost.
 */
export function absorbHit(body: Body, point: Vec2, massKg: number, velocity: Vec2): Vec2 {
  const motion = motionOf(body);
  const closing = v2.sub(velocity, velocityAt(motion, point));
  // Solves K J = closing, where K = (1/m + 1/M) 1 + t tᵀ / I, and t is r turned by a quarter.
  const t = v2.perpendicular(v2.sub(point, motion.position));
  const linear = 1 / massKg + motion.inverseMass;
  const xx = linear + t.x * t.x * motion.inverseInertia;
  const yy = linear + t.y * t.y * motion.inverseInertia;
  const xy = t.x * t.y * motion.inverseInertia;
  const determinant = xx * yy - xy * xy;
  const adjugated = v2.vec(yy * closing.x - xy * closing.y, xx * closing.y - xy * closing.x);
  const impulse = v2.scale(adjugated, 1 / determinant);
  applyImpulse(body, point, impulse);
  return v2.addScaled(velocity, impulse, -1 / massKg);
}

interface BodyHit extends Omit<SweepHit, 'face'> {
  readonly body: Body;
}

export function sweepBody(body: Body, from: Vec2, to: Vec2): BodyHit | null {
  const geometry = geometryOf(body);
  const path = { from, to };
  if (!v2.isAroundSegment(path, fromFixed(body.x), fromFixed(body.y), geometry.boundingRadius)) return null;
  if (v2.distanceToSegment(path, positionOf(body)) > geometry.boundingRadius) return null;
  const hit = sweepPixels((x, y) => hasPixel(geometry, x, y), toBodySpace(body, from), toBodySpace(body, to));
  if (!hit) return null;
  return {
    body,
    fraction: hit.fraction,
    point: toWorldSpace(body, hit.point),
    inside: toWorldSpace(body, hit.inside),
  };
}

/** Returns the first pixel of any body on a straight line, or null. A line through a hole hits nothing. */
export function sweepBodies(
  world: World,
  from: Vec2,
  to: Vec2,
  skips?: (body: Body) => boolean,
): BodyHit | null {
  let first: BodyHit | null = null;
  for (const body of all(world, BODY)) if (!skips?.(body)) first = earlier(first, sweepBody(body, from, to));
  return first;
}
