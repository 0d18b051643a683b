import { clamp } from '../math/scalar.ts';
import { nearestOnSegment } from '../math/segment.ts';
import {
  add,
  addScaled,
  distance,
  dot,
  fromAngle,
  normalize,
  perpendicular,
  rotate,
  scale,
  sub,
  type Vec2,
  vec,
  ZERO,
} from '../math/vec2.ts';
import { defineEvent, emit } from '../world/events.ts';
import type { World } from '../world/world.ts';
import { type BodyMotion, pushAt, velocityAt, yieldAt } from './body.ts';
import { circleContact, isAreaFree } from './collision.ts';
import type { Probe } from './shapes.ts';

/** Its subject is a body, and its value the speed of the hit in tiles/s. */
export const BUMP = defineEvent('bump', 'predicted');

/** Slower hits do not bounce, so that things come to rest. */
const BOUNCE_MIN_TILES_PER_S = 3;
const BUMP_MIN_TILES_PER_S = 5;
/** How far a body may be left inside the ground or another body. */
const SLOP_TILES = 0.04;
/** The ground's slope is read over this wider patch, or its pixels would be a flight of stairs. */
const SMOOTHING_TILES = 0.12;
const SAME_SURFACE_COSINE = 0.85;
const GROUND_PASSES = 4;
/** The most that resting bodies are moved apart in a substep. */
const PART_TILES = 0.01;

interface Touch {
  readonly point: Vec2;
  /** Toward the first of the two. */
  readonly normal: Vec2;
  readonly depth: number;
}

/**
 * Exchanges impulses at one point: along the normal, then friction across it. Neither can add energy.
 * With no `other`, it is the ground. Returns the speed at which they met.
 */
function rebound(
  world: World,
  one: BodyMotion,
  other: BodyMotion | undefined,
  { point, normal }: Touch,
): number {
  const speedAlong = (direction: Vec2): number =>
    dot(sub(velocityAt(one, point), other ? velocityAt(other, point) : ZERO), direction);
  const give = (direction: Vec2): number =>
    yieldAt(one, point, direction) + (other ? yieldAt(other, point, direction) : 0);
  const exchange = (direction: Vec2, impulse: number): void => {
    pushAt(one, point, scale(direction, impulse));
    if (other) pushAt(other, point, scale(direction, -impulse));
  };

  const closing = -speedAlong(normal);
  if (closing <= 0) return closing;
  const second = (other ?? one).geometry;
  const bounce = closing > BOUNCE_MIN_TILES_PER_S ? Math.max(one.geometry.bounce, second.bounce) : 0;
  const impulse = ((1 + bounce) * closing) / give(normal);
  exchange(normal, impulse);

  const across = perpendicular(normal);
  const grip = Math.min(one.geometry.grip, second.grip) * impulse;
  exchange(across, clamp(-speedAlong(across) / give(across), -grip, grip));

  if (closing > BUMP_MIN_TILES_PER_S) {
    for (const { body } of other ? [one, other] : [one])
      emit(world, BUMP, point, { subject: body.id, value: Math.round(closing) });
  }
  return closing;
}

/** Its probes, turned as it is, but still about its own centre. */
function turnedProbes({ geometry, angle }: BodyMotion): readonly Probe[] {
  if (geometry.sweep === 0) return geometry.probes;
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
  for (const probe of turnedProbes(motion)) {
    const centre = add(motion.position, probe.centre);
    const contact = circleContact(world, centre, probe.radius);
    if (!contact) continue;
    // Left just touching, so that the other probes still feel the ground, and a log lies still.
    const depth = Math.max(0, contact.depth - SLOP_TILES / 2);
    const smooth = circleContact(world, centre, probe.radius + SMOOTHING_TILES)?.normal ?? ZERO;
    const normal = dot(smooth, contact.normal) > SAME_SURFACE_COSINE ? smooth : contact.normal;
    rebound(world, motion, undefined, { point: addScaled(centre, normal, -probe.radius), normal, depth });
    motion.position = addScaled(motion.position, normal, depth);
    moved += depth;
  }
  return moved;
}

function isClearOfGround(world: World, { position, geometry: { reach } }: BodyMotion): boolean {
  return isAreaFree(world, {
    x: position.x - reach,
    y: position.y - reach,
    width: 2 * reach,
    height: 2 * reach,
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

function deepestTouch(one: BodyMotion, other: BodyMotion): Touch | null {
  let deepest: Touch | null = null;
  for (const probe of turnedProbes(one)) {
    const centre = add(one.position, probe.centre);
    if (distance(centre, other.position) > probe.radius + other.geometry.reach) continue;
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
  if (distance(one.position, other.position) > one.geometry.reach + other.geometry.reach) return;
  const touch = deepestTouch(one, other);
  if (!touch) return;
  const closing = rebound(world, one, other, touch);
  // Moving a body changes its angular momentum, so those that bounce are left to part by themselves.
  if (Math.abs(closing) > BOUNCE_MIN_TILES_PER_S || touch.depth < SLOP_TILES) return;
  const share = Math.min(touch.depth, PART_TILES) / (one.inverseMass + other.inverseMass);
  one.position = addScaled(one.position, touch.normal, share * one.inverseMass);
  other.position = addScaled(other.position, touch.normal, -share * other.inverseMass);
}
