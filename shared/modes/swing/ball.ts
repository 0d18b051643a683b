import { positionOf, setVelocity, velocityOf } from '../../engine/math/fixed.ts';
import { add, addScaled, distance, dot, normalize, type Vec2, vec } from '../../engine/math/vec2.ts';
import { all, find, remove, SEAT, type Seat } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { Button, directionOf } from '../../engine/world/input.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds, TICK_SECONDS } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { BODY, type Body, Mount } from '../../physics/bodies/body.ts';
import { dropRopes, isHooked, ROPE } from '../../physics/bodies/rope.ts';
import { circleContact } from '../../physics/terrain/collision.ts';
import {
  BALL_RADIUS_TILES,
  BOOSTED,
  ballOf,
  boostedVelocity,
  CHECKPOINT,
  CHECKPOINT_GRACE_TILES,
  HOPPED,
  hasFinished,
  isInBubble,
  isInHoop,
  PASSED,
  POPPED,
  RACER,
  type Racer,
  RING,
  SANK,
  spawnBall,
  waterLevel,
} from './state.ts';

const LEAN_TILES_PER_S2 = 20;
/** Leaning alone takes a ball no faster than this. More speed comes from the rope. */
const LEAN_TOP_TILES_PER_S = 17;
const SWINGING_TOP_TILES_PER_S = 30;
const HOP_TILES_PER_S = 17;
const HOP_REACH_TILES = 0.25;
const HOP_COOLDOWN_TICKS = 15;
const GHOST_TICKS = seconds(2);
export const SINK_TICKS = seconds(0.75);
export const BOOST_COOLDOWN_TICKS = 15;

/** Returns the velocity after leaning left (-1) or right (1) for a time. */
export function leanedVelocity(velocity: Vec2, side: number, isSwinging: boolean, duration: number): Vec2 {
  if (velocity.x * side >= (isSwinging ? SWINGING_TOP_TILES_PER_S : LEAN_TOP_TILES_PER_S)) return velocity;
  return vec(velocity.x + side * LEAN_TILES_PER_S2 * duration, velocity.y);
}

/** Jumps off the ground or a wall. With the button held, it jumps as soon as it touches. */
function hop(world: World, racer: Racer, ball: Body): void {
  if (racer.hoppedAt > 0 && world.tick - racer.hoppedAt < HOP_COOLDOWN_TICKS) return;
  const contact = circleContact(world, positionOf(ball), BALL_RADIUS_TILES + HOP_REACH_TILES);
  if (!contact || contact.normal.y > 0.5) return;
  const away = normalize(add(contact.normal, vec(0, -1)));
  const velocity = velocityOf(ball);
  const gain = Math.max(HOP_TILES_PER_S / 3, HOP_TILES_PER_S - dot(velocity, away));
  setVelocity(ball, addScaled(velocity, away, gain));
  racer.hoppedAt = world.tick;
  emit(world, HOPPED, positionOf(ball), { subject: racer.id, seat: racer.id });
}

/** A ghost turns solid only when clear of the others, so that no two ever start out overlapping. */
function canTurnSolid(world: World, racer: Racer, ball: Body): boolean {
  if (world.setup.options.rivals === 'ghosts' || hasFinished(world, racer) || isInBubble(ball)) return false;
  if (world.tick - ball.placedAt < GHOST_TICKS) return false;
  const overlaps = (other: Body): boolean =>
    other !== ball &&
    other.shape === ball.shape &&
    distance(positionOf(other), positionOf(ball)) < 3 * BALL_RADIUS_TILES;
  return !all(world, BODY).some(overlaps);
}

function steer(world: World, seat: Seat, racer: Racer, ball: Body): void {
  const side = directionOf(seat.buttons).x;
  const isSwinging = isHooked(find(world, ROPE, seat.id));
  if (isInBubble(ball)) {
    // Leaning does not pop it: a key still held from before a fall would drop the ball straight back in.
    const isStruck = ball.vx !== 0 || ball.vy !== 0;
    if (!isSwinging && !isStruck && !(seat.pressed & Button.Jump)) return;
    ball.mount = Mount.Falls;
    emit(world, POPPED, positionOf(ball), { subject: seat.id, seat: seat.id });
  }
  if (side !== 0) setVelocity(ball, leanedVelocity(velocityOf(ball), side, isSwinging, TICK_SECONDS));
  if (seat.buttons & Button.Jump) hop(world, racer, ball);
  if (ball.ghost && canTurnSolid(world, racer, ball)) ball.ghost = 0;
}

const STEER_NEEDS = [RACER, BODY, ROPE, CHECKPOINT, HOPPED, POPPED];

export const STEER_LAW = defineLaw('steer', 'predicted', STEER_NEEDS, (world) => {
  for (const seat of all(world, SEAT)) {
    const racer = find(world, RACER, seat.id);
    const ball = ballOf(world, seat.id);
    if (racer && ball) steer(world, seat, racer, ball);
  }
});

function followCourse(world: World, racer: Racer, ball: Body): void {
  const at = positionOf(ball);
  const who = { subject: racer.id, seat: racer.id };
  const next = all(world, CHECKPOINT)[racer.passed + 1];
  if (next && isInHoop(next, at, CHECKPOINT_GRACE_TILES)) {
    racer.passed++;
    racer.passedAt = world.tick;
    if (hasFinished(world, racer)) ball.ghost = 1;
    emit(world, PASSED, at, { ...who, value: racer.passed });
  }
  const isRested = racer.boostedAt === 0 || world.tick - racer.boostedAt >= BOOST_COOLDOWN_TICKS;
  const ring = isRested && all(world, RING).find((each) => isInHoop(each, at));
  if (ring) {
    setVelocity(ball, boostedVelocity(ring, velocityOf(ball)));
    racer.boostedAt = world.tick;
    emit(world, BOOSTED, at, { ...who, value: ring.id });
  }
  const sinks = at.y > waterLevel(world);
  if (sinks || (find(world, SEAT, racer.id)?.pressed ?? 0) & Button.Restart) {
    remove(world, BODY, ball.id);
    dropRopes(world, racer.id);
    racer.sankAt = world.tick;
    emit(world, SANK, at, { ...who, value: sinks ? 1 : 0 });
  }
}

const COURSE_NEEDS = [RACER, BODY, ROPE, CHECKPOINT, RING, PASSED, BOOSTED, SANK];

export const COURSE_LAW = defineLaw('course', 'predicted', COURSE_NEEDS, (world) => {
  for (const racer of all(world, RACER)) {
    const ball = ballOf(world, racer.id);
    if (ball && !isInBubble(ball)) followCourse(world, racer, ball);
    else if (!ball && world.tick - racer.sankAt >= SINK_TICKS) spawnBall(world, racer);
  }
});
