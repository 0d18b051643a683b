import { clamp } from '../../engine/math/scalar.ts';
import type { Vec2 } from '../../engine/math/vec2.ts';
import * as v2 from '../../engine/math/vec2.ts';
import { defineEvent, emit } from '../../engine/world/events.ts';
import type { World } from '../../engine/world/world.ts';
import { circleContact, isAreaFree } from '../terrain/collision.ts';
import { addImpulse, type BodyMotion, inverseEffectiveMass, velocityAt } from './body.ts';
import type { Probe } from './shapes.ts';

/** Its subject is a body, and its value the speed of the hit in tiles/s. */
export const BUMP = defineEvent('bump', 'predicted');

/** Slower hits do not bounce, so that things come to rest. */
const RESTITUTION_THRESHOLD_TILES_PER_S = 3;
const BUMP_MIN_TILES_PER_S = 5;
/** How far a body may be left inside the ground or another body. */
const SLOP_TILES = 0.04;
/** The ground's normal is averaged over this much more radius, so that its pixels do not act as stairs. */
const SMOOTHING_TILES = 0.12;
const SAME_SURFACE_COSINE = 0.85;
const GROUND_PASSES = 4;
/** The most that resting bodies are moved apart in a substep. */
const MAX_CORRECTION_TILES = 0.01;

interface Manifold {
  readonly point: Vec2;
  /** It points toward the first of the two bodies. */
  readonly normal: Vec2;
  readonly depth: number;
}

/**
 * Exchanges impulses at one point: first along the normal, then friction along the tangent. Neither adds energy.
 * With no `other`, the contact is with the ground. Returns the closing speed.
 */
function solveContact(
  world: World,
  { point, normal }: Manifold,
  one: BodyMotion,
  other?: BodyMotion,
): number {
  const speedAlong = (direction: Vec2): number =>
    v2.dot(v2.sub(velocityAt(one, point), other ? velocityAt(other, point) : v2.ZERO), direction);
  const inverseMassAlong = (direction: Vec2): number =>
    inverseEffectiveMass(one, point, direction) + (other ? inverseEffectiveMass(other, point, direction) : 0);
  const exchange = (direction: Vec2, impulse: number): void => {
    addImpulse(one, point, v2.scale(direction, impulse));
    if (other) addImpulse(other, point, v2.scale(direction, -impulse));
  };

  const closing = -speedAlong(normal);
  if (closing <= 0) return closing;
  const second = (other ?? one).geometry;
  const restitution =
    closing > RESTITUTION_THRESHOLD_TILES_PER_S ? Math.max(one.geometry.restitution, second.restitution) : 0;
  const impulse = ((1 + restitution) * closing) / inverseMassAlong(normal);
  exchange(normal, impulse);

  const tangent = v2.perpendicular(normal);
  const friction = Math.min(one.geometry.friction, second.friction) * impulse;
  exchange(tangent, clamp(-speedAlong(tangent) / inverseMassAlong(tangent), -friction, friction));

  if (closing > BUMP_MIN_TILES_PER_S) {
    for (const { body } of other ? [one, other] : [one])
      emit(world, BUMP, point, { subject: body.id, value: Math.round(closing) });
  }
  return closing;
}

/** Returns the body's probes, rotated by its angle but still relative to its centre. */
function rotatedProbes({ geometry, angle }: BodyMotion): readonly Probe[] {
  if (geometry.turnRadius === 0) return geometry.probes;
  const turn = v2.fromAngle(angle);
  const side = v2.perpendicular(turn);
  return geometry.probes.map(({ centre, radius }) => ({
    centre: v2.addScaled(v2.scale(turn, centre.x), side, centre.y),
    radius,
  }));
}

/** Bounces each probe off the ground and moves the body out. Returns how far it moved it in all. */
function pushOutOfGround(world: World, motion: BodyMotion): number {
  let moved = 0;
  for (const probe of rotatedProbes(motion)) {
    const centre = v2.add(motion.position, probe.centre);
    const contact = circleContact(world, centre, probe.radius);
    if (!contact) continue;
    // The body is left just touching, so that its other probes still meet the ground and a log lies still.
    const depth = Math.max(0, contact.depth - SLOP_TILES / 2);
    const smooth = circleContact(world, centre, probe.radius + SMOOTHING_TILES)?.normal ?? v2.ZERO;
    const normal = v2.dot(smooth, contact.normal) > SAME_SURFACE_COSINE ? smooth : contact.normal;
    solveContact(world, { point: v2.addScaled(centre, normal, -probe.radius), normal, depth }, motion);
    v2.moveBy(motion.position, normal, depth);
    moved += depth;
  }
  return moved;
}

/** Whether nothing solid is in the square around a body, widened by `margin`. */
export function isInOpenAir(world: World, { position, geometry }: BodyMotion, margin: number): boolean {
  const radius = geometry.boundingRadius + margin;
  const side = 2 * radius;
  return isAreaFree(world, { x: position.x - radius, y: position.y - radius, width: side, height: side });
}

/** A body that cannot be pushed out returns to its `last` pose, so it never works its way through a wall. */
export function collideWithGround(world: World, motion: BodyMotion, last: Vec2, lastAngle: number): void {
  if (isInOpenAir(world, motion, 0)) return;
  for (let pass = 0; pass < GROUND_PASSES; pass++) {
    if (pushOutOfGround(world, motion) <= SLOP_TILES / 2) return;
  }
  motion.position.x = last.x;
  motion.position.y = last.y;
  motion.angle = lastAngle;
  pushOutOfGround(world, motion);
}

function deepestManifold(one: BodyMotion, other: BodyMotion): Manifold | null {
  let deepest: Manifold | null = null;
  for (const probe of rotatedProbes(one)) {
    const centre = v2.add(one.position, probe.centre);
    if (v2.distance(centre, other.position) > probe.radius + other.geometry.boundingRadius) continue;
    const local = v2.rotate(v2.sub(centre, other.position), -other.angle);
    for (const part of other.geometry.parts) {
      const nearest = v2.nearestOnSegment(part, local);
      const gap = v2.distance(local, nearest);
      const depth = probe.radius + part.radius - gap;
      if (depth <= (deepest?.depth ?? 0)) continue;
      const normal = gap === 0 ? v2.vec(0, -1) : v2.rotate(v2.normalize(v2.sub(local, nearest)), other.angle);
      deepest = { point: v2.addScaled(centre, normal, depth / 2 - probe.radius), normal, depth };
    }
  }
  return deepest;
}

export function canCollide({ body: a, inverseMass }: BodyMotion, other: BodyMotion): boolean {
  const b = other.body;
  return inverseMass + other.inverseMass > 0 && !(a.shape === b.shape && (a.ghost || b.ghost));
}

export function collideBodies(world: World, one: BodyMotion, other: BodyMotion): void {
  if (v2.distance(one.position, other.position) > one.geometry.boundingRadius + other.geometry.boundingRadius)
    return;
  const manifold = deepestManifold(one, other);
  if (!manifold) return;
  const closing = solveContact(world, manifold, one, other);
  // Moving a body changes its angular momentum, so those that bounce are left to separate by themselves.
  if (Math.abs(closing) > RESTITUTION_THRESHOLD_TILES_PER_S || manifold.depth < SLOP_TILES) return;
  const correction = Math.min(manifold.depth, MAX_CORRECTION_TILES) / (one.inverseMass + other.inverseMass);
  v2.moveBy(one.position, manifold.normal, correction * one.inverseMass);
  v2.moveBy(other.position, manifold.normal, -correction * other.inverseMass);
}
