import { positionOf } from '../../math/fixed.ts';
import { TAU } from '../../math/trig.ts';
import { addScaled, fromAngle, vec } from '../../math/vec2.ts';
import { BODY, type Body, Mount, spawnBody } from '../../physics/body.ts';
import { findFreeSpot } from '../../physics/free-spot.ts';
import { dropRopes, type RopeSpec } from '../../physics/rope.ts';
import { geometryOf, Shape } from '../../physics/shapes.ts';
import { all, defineKind, type EntityOf, field, find } from '../../world/entities.ts';
import { Button } from '../../world/input.ts';
import type { World } from '../../world/world.ts';
import { CHECKPOINT } from './hoops.ts';

export const BALL_GEOMETRY = geometryOf({ shape: Shape.Ball });
export const BALL_RADIUS_TILES = BALL_GEOMETRY.parts[0].radius;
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
  holderOf: ballOf,
  isCatchable: (world, seat) => !ballOf(world, seat)?.ghost,
  holderKg: BALL_GEOMETRY.massKg,
  holderRadiusTiles: BALL_RADIUS_TILES,
  button: Button.Primary,
};

/** Puts a fresh ball at the racer's last checkpoint. */
export function spawnBall(world: World, racer: Racer): Body {
  const centre = positionOf(all(world, CHECKPOINT)[racer.passed]);
  // Steps of three eighths spread any number of players around the circle.
  const preferred = addScaled(
    centre,
    fromAngle(TAU * (0.75 + (racer.id * 3) / SPAWN_POINTS)),
    SPAWN_RADIUS_TILES,
  );
  const at =
    findFreeSpot(world, preferred, vec(BALL_GEOMETRY.boundingRadius, BALL_GEOMETRY.boundingRadius)) ?? centre;
  const ball = spawnBody(world, { id: racer.id, shape: Shape.Ball, at, owner: racer.id });
  ball.ghost = 1;
  dropRopes(world, racer.id);
  return ball;
}
