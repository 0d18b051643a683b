import { fromFixed, positionOf } from '../../engine/math/fixed.ts';
import { TAU } from '../../engine/math/scalar.ts';
import { addScaled, cross, dot, fromAngle, scale, sub, type Vec2, vec } from '../../engine/math/vec2.ts';
import { all, defineKind, type EntityOf, field, find } from '../../engine/world/entities.ts';
import { defineEvent } from '../../engine/world/events.ts';
import { Button } from '../../engine/world/input.ts';
import type { World } from '../../engine/world/world.ts';
import { BODY, type Body, Mount, spawnBody } from '../../physics/bodies/body.ts';
import { dropRopes, type RopeSpec } from '../../physics/bodies/rope.ts';
import { geometryOf, Shape } from '../../physics/bodies/shapes.ts';
import { findFreeSpot } from '../../physics/terrain/collision.ts';

const HOOP_FIELDS = {
  x: field.shown(),
  y: field.shown(),
  /** A unit vector that points the way through it. */
  headingX: field.shown(),
  headingY: field.shown(),
  radius: field.shown(),
};

/** Checkpoints are passed in order of id. The first is the start, and the last is the finish. */
export const CHECKPOINT = defineKind('checkpoint', HOOP_FIELDS);
/** A small hoop that fires a ball along its heading. Nobody has to take it. */
export const RING = defineKind('ring', HOOP_FIELDS);

export type Hoop = EntityOf<typeof RING>;

/** This is more than a ball flies in a tick, so no ball jumps over a hoop. */
const HALF_DEPTH_TILES = 0.9;
/** A checkpoint also counts this far outside its hoop, because turning back for one is no fun. */
export const CHECKPOINT_GRACE_TILES = 16;
const BOOST_TILES_PER_S = 10;
const MIN_BOOSTED_TILES_PER_S = 38;
/** The fraction of its sideways speed that a boosted ball keeps. */
const BOOST_DRIFT = 0.15;

export const headingOf = (hoop: Hoop): Vec2 => vec(fromFixed(hoop.headingX), fromFixed(hoop.headingY));

export function isInHoop(hoop: Hoop, point: Vec2, graceTiles = HALF_DEPTH_TILES): boolean {
  const offset = sub(point, positionOf(hoop));
  const heading = headingOf(hoop);
  return (
    Math.abs(dot(offset, heading)) <= HALF_DEPTH_TILES &&
    Math.abs(cross(offset, heading)) <= fromFixed(hoop.radius) + graceTiles
  );
}

export function boostedVelocity(ring: Hoop, velocity: Vec2): Vec2 {
  const heading = headingOf(ring);
  const along = dot(velocity, heading);
  const sideways = addScaled(velocity, heading, -along);
  const speed = Math.max(MIN_BOOSTED_TILES_PER_S, along + BOOST_TILES_PER_S);
  return addScaled(scale(sideways, BOOST_DRIFT), heading, speed);
}

const BALL_GEOMETRY = geometryOf({ shape: Shape.Ball });
export const BALL_RADIUS_TILES = BALL_GEOMETRY.parts[0].radius;
export const BALL_HALF_TILES = vec(BALL_GEOMETRY.boundingRadius, BALL_GEOMETRY.boundingRadius);
const WATER_DEPTH_TILES = 4;
/** Balls wait on a circle about a checkpoint, so that each can be seen. */
const SPAWN_RADIUS_TILES = 2;
const SPAWN_POINTS = 8;

/** A seat's progress. Its ball is the body with the same id, and is absent while it is in the water. */
export const RACER = defineKind('racer', {
  /** The id of the last checkpoint passed. */
  passed: field.predicted(),
  passedAt: field.predicted(),
  /** When its own clock started, which is later for someone who joins in mid-race. */
  startedAt: field.predicted(),
  sankAt: field.predicted(),
  boostedAt: field.predicted(),
  hoppedAt: field.predicted(),
});

export type Racer = EntityOf<typeof RACER>;

export const waterLevel = (size: { readonly height: number }): number => size.height - WATER_DEPTH_TILES;

export const ballOf = (world: World, seat: number): Body | undefined => find(world, BODY, seat);

/** A fresh ball hangs in a bubble until its player moves it. */
export const isInBubble = (ball: Body): boolean => ball.mount === Mount.Floats;

export function hasFinished(world: World, racer: Racer): boolean {
  return racer.passed === all(world, CHECKPOINT).length - 1;
}

export function raceTicks(world: World, racer: Racer): number {
  return Math.max(0, (hasFinished(world, racer) ? racer.passedAt : world.tick) - racer.startedAt);
}

export const ROPE_SPEC: RopeSpec = {
  holders: BODY,
  isCatchable: (world, seat) => !ballOf(world, seat)?.ghost,
  holderKg: BALL_GEOMETRY.massKg,
  holderRadiusTiles: BALL_RADIUS_TILES,
  button: Button.Primary,
};

/** Puts a fresh ball at the racer's last checkpoint. */
export function spawnBall(world: World, racer: Racer): Body {
  const centre = positionOf(all(world, CHECKPOINT)[racer.passed]);
  // Steps of three eighths spread any number of players around the circle.
  const heading = fromAngle(TAU * (0.75 + (racer.id * 3) / SPAWN_POINTS));
  const at = findFreeSpot(world, addScaled(centre, heading, SPAWN_RADIUS_TILES), BALL_HALF_TILES) ?? centre;
  const ball = spawnBody(world, { id: racer.id, shape: Shape.Ball, at, owner: racer.id });
  ball.ghost = 1;
  dropRopes(world, racer.id);
  return ball;
}

// The subject and seat of these events are the racer's seat.
export const HOPPED = defineEvent('hopped', 'predicted');
export const POPPED = defineEvent('popped', 'predicted');
/** Its value is the checkpoint. */
export const PASSED = defineEvent('passed', 'predicted');
/** Its value is the racer's time in ticks. */
export const FINISHED = defineEvent('finished', 'shown');
/** Its value is the ring. */
export const BOOSTED = defineEvent('boosted', 'predicted');
export const SANK = defineEvent('sank', 'predicted');
