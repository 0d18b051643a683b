import { clamp } from '../../engine/math/scalar.ts';
import {
  add,
  addScaled,
  distance,
  dot,
  fromAngle,
  nearestOnSegment,
  normalize,
  perpendicular,
  rotate,
  scale,
  sub,
  type Vec2,
  vec,
  ZERO,
} from '../../engine/math/vec2.ts';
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
/** The ground's slope is read over this wider patch, or its pixels would be a flight of stairs. */
const SMOOTHING_TILES = 0.12;
const SAME_SURFACE_COSINE = 0.85;
const GROUND_PASSES = 4;
/** The most that resting bodies are moved apart in a substep. */
const MAX_CORRECTION_TILES = 0.01;

interface Manifold {
  readonly point: Vec2;
  /** Toward the first of the two. */
  readonly normal: Vec2;
  readonly depth: number;
}

/**
 * Exchanges impulses at one point: along the normal, then friction across it. Neither can add energy.
 * With no `other`, it is the ground. Returns the speed at which they met.
 */
function solveContact(
  world: World,
  one: BodyMotion,
  other: BodyMotion | undefined,
  { point, normal }: Manifold,
): number {
  const speedAlong = (direction: Vec2): number =>
    dot(sub(velocityAt(one, point), other ? velocityAt(other, point) : ZERO), direction);
  const inverseMassAlong = (direction: Vec2): number =>
    inverseEffectiveMass(one, point, direction) + (other ? inverseEffectiveMass(other, point, direction) : 0);
  const exchange = (direction: Vec2, impulse: number): void => {
    addImpulse(one, point, scale(direction, impulse));
    if (other) addImpulse(other, point, scale(direction, -impulse));
  };

  const closing = -speedAlong(normal);
  if (closing <= 0) return closing;
  const second = (other ?? one).geometry;
  const restitution =
    closing > RESTITUTION_THRESHOLD_TILES_PER_S ? Math.max(one.geometry.restitution, second.restitution) : 0;
  const impulse = ((1 + restitution) * closing) / inverseMassAlong(normal);
  exchange(normal, impulse);

  const tangent = perpendicular(normal);
  const friction = Math.min(one.geometry.friction, second.friction) * impulse;
  exchange(tangent, clamp(-speedAlong(tangent) / inverseMassAlong(tangent), -friction, friction));

  if (closing > BUMP_MIN_TILES_PER_S) {
    for (const { body } of other ? [one, other] : [one])
      emit(world, BUMP, point, { subject: body.id, value: Math.round(closing) });
  }
  return closing;
}

/** Its probes, turned as it is, but still about its own centre. */
function rotatedProbes({ geometry, angle }: BodyMotion): readonly Probe[] {
  if (geometry.turnRadius === 0) return geometry.probes;
  const turn = fromAngle(angle);
  const side = perpendicular(turn);
  return geometry.probes.map(({ centre, radius }) => ({
    centre: addScaled(scale(turn, centre.x), side, centre.y),
    radius,
  }));
}

/** Bounces each probe off the ground and moves the body out. Returns how far it moved it in all. */
function pushOutOfGround(world: World, motion: BodyMotion): number {
  let moved = 0;
  for (const probe of rotatedProbes(motion)) {
    const centre = add(motion.position, probe.centre);
    const contact = circleContact(world, centre, probe.radius);
    if (!contact) continue;
    // Left just touching, so that the other probes still feel the ground, and a log lies still.
    const depth = Math.max(0, contact.depth - SLOP_TILES / 2);
    const smooth = circleContact(world, centre, probe.radius + SMOOTHING_TILES)?.normal ?? ZERO;
    const normal = dot(smooth, contact.normal) > SAME_SURFACE_COSINE ? smooth : contact.normal;
    solveContact(world, motion, undefined, {
      point: addScaled(centre, normal, -probe.radius),
      normal,
      depth,
    });
    motion.position = addScaled(motion.position, normal, depth);
    moved += depth;
  }
  return moved;
}

function isClearOfGround(world: World, { position, geometry: { boundingRadius } }: BodyMotion): boolean {
  return isAreaFree(world, {
    x: position.x - boundingRadius,
    y: position.y - boundingRadius,
    width: 2 * boundingRadius,
    height: 2 * boundingRadius,
  });
}

/** A body that cannot be got out of the ground goes back to where it was, so it never works through a wall. */
export function collideWithGround(
  world: World,
  motion: BodyMotion,
  lastPosition: Vec2,
  lastAngle: number,
): void {
  if (isClearOfGround(world, motion)) return;
  for (let pass = 0; pass < GROUND_PASSES; pass++) {
    if (pushOutOfGround(world, motion) <= SLOP_TILES / 2) return;
  }
  motion.position = lastPosition;
  motion.angle = lastAngle;
  pushOutOfGround(world, motion);
}

function deepestManifold(one: BodyMotion, other: BodyMotion): Manifold | null {
  let deepest: Manifold | null = null;
  for (const probe of rotatedProbes(one)) {
    const centre = add(one.position, probe.centre);
    if (distance(centre, other.position) > probe.radius + other.geometry.boundingRadius) continue;
    const local = rotate(sub(centre, other.position), -other.angle);
    for (const part of other.geometry.parts) {
      const nearest = nearestOnSegment(part, local);
      const gap = distance(local, nearest);
      const depth = probe.radius + part.radius - gap;
      if (depth <= (deepest?.depth ?? 0)) continue;
      const normal = gap === 0 ? vec(0, -1) : rotate(normalize(sub(local, nearest)), other.angle);
      deepest = { point: addScaled(centre, normal, depth / 2 - probe.radius), normal, depth };
    }
  }
  return deepest;
}

export function canCollide({ body: a, inverseMass }: BodyMotion, other: BodyMotion): boolean {
  const b = other.body;
  return inverseMass + other.inverseMass > 0 && !(a.shape === b.shape && (a.ghost || b.ghost));
}

export function collideBodies(world: World, one: BodyMotion, other: BodyMotion): void {
  if (distance(one.position, other.position) > one.geometry.boundingRadius + other.geometry.boundingRadius)
    return;
  const manifold = deepestManifold(one, other);
  if (!manifold) return;
  const closing = solveContact(world, one, other, manifold);
  // Moving a body changes its angular momentum, so those that bounce are left to part by themselves.
  if (Math.abs(closing) > RESTITUTION_THRESHOLD_TILES_PER_S || manifold.depth < SLOP_TILES) return;
  const fraction = Math.min(manifold.depth, MAX_CORRECTION_TILES) / (one.inverseMass + other.inverseMass);
  one.position = addScaled(one.position, manifold.normal, fraction * one.inverseMass);
  other.position = addScaled(other.position, manifold.normal, -fraction * other.inverseMass);
}
