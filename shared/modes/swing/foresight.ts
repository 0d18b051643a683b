import { positionOf } from '../../math/fixed.ts';
import { addScaled, clampLength, distance, scale, sub, type Vec2, vec } from '../../math/vec2.ts';
import { MAX_BODY_TILES_PER_S } from '../../physics/body-law.ts';
import { bungeeForce } from '../../physics/bungee.ts';
import { isSolidAt } from '../../physics/collision.ts';
import { GRAVITY, type Motion } from '../../physics/flight.ts';
import { HOOK_TILES_PER_TICK, restAfterReeling, restOnCatch, ropeBungee } from '../../physics/rope.ts';
import { all } from '../../world/entities.ts';
import { TICK_SECONDS } from '../../world/units.ts';
import type { World } from '../../world/world.ts';
import { leanedVelocity } from './ball.ts';
import { boostedVelocity, CHECKPOINT, type Hoop, isInHoop, RING } from './hoops.ts';
import { BALL_RADIUS_TILES, waterLevel } from './racer.ts';
import { distanceField } from './route.ts';

// A bot's guess at the next second. It uses the real forces, but long strides and a rough idea of the ground.

const STEP_TICKS = 2;
const STEP_SECONDS = STEP_TICKS * TICK_SECONDS;
export const HORIZON_TICKS = 54;
const RING_SIGHT_TILES = 40;
const SLIDE_SPEED_FACTOR = 0.9;
// In tiles of progress.
const SINKING_COST = 90;
const BUMP_COST_PER_SPEED = 0.15;

export interface SwingMove {
  /** What it holds or throws at. With none, it flies free. */
  readonly anchor?: Vec2;
  /** The rope's length, if it holds that anchor already. */
  readonly rest?: number;
  readonly holdTicks: number;
  readonly reel: number;
  readonly lean: number;
}

export interface Lookahead {
  readonly world: World;
  readonly start: Motion;
  readonly next: Hoop;
  readonly rings: readonly Hoop[];
  readonly toNext: (point: Vec2) => number;
  /** The way on, counted from 0 at the next checkpoint. */
  readonly beyond: (point: Vec2) => number;
}

export function lookaheadFrom(world: World, start: Motion, checkpoint: number): Lookahead {
  const checkpoints = all(world, CHECKPOINT);
  const next = checkpoints[checkpoint];
  const onward = checkpoint + 1 < checkpoints.length ? distanceField(world, checkpoint + 1) : undefined;
  const leg = onward?.(positionOf(next)) ?? 0;
  return {
    world,
    start,
    next,
    rings: all(world, RING).filter((ring) => distance(positionOf(ring), start.position) < RING_SIGHT_TILES),
    toNext: distanceField(world, checkpoint),
    beyond: (point) => (onward ? onward(point) - leg : 0) - 15,
  };
}

/** The velocity with whatever would carry it into the ground taken out, one axis at a time. */
function slide(world: World, { x, y }: Vec2, velocity: Vec2): Vec2 {
  const ahead = (speed: number): number => speed * STEP_SECONDS + Math.sign(speed) * BALL_RADIUS_TILES;
  const stopsX = isSolidAt(world, vec(x + ahead(velocity.x), y));
  const stopsY = isSolidAt(world, vec(stopsX ? x : x + velocity.x * STEP_SECONDS, y + ahead(velocity.y)));
  if (!stopsX && !stopsY) return velocity;
  return vec(stopsX ? 0 : velocity.x * SLIDE_SPEED_FACTOR, stopsY ? 0 : velocity.y * SLIDE_SPEED_FACTOR);
}

/** How far from the goal a move would leave the ball, in tiles. Lower is better. */
export function costOfMove(
  { world, start, next, rings, toNext, beyond }: Lookahead,
  move: SwingMove,
): number {
  const { anchor, holdTicks, reel, lean } = move;
  const caughtAt =
    anchor && move.rest === undefined ? 1 + distance(anchor, start.position) / HOOK_TILES_PER_TICK : 0;
  let { position, velocity } = start;
  let { rest } = move;
  let [remaining, cost, boostedAt] = [toNext, 0, -HORIZON_TICKS];
  for (let tick = 0; tick < HORIZON_TICKS; tick += STEP_TICKS) {
    const isSwinging = anchor !== undefined && tick >= caughtAt && tick < holdTicks;
    if (isSwinging) {
      const span = distance(anchor, position);
      rest = restAfterReeling(rest ?? restOnCatch(span), span, reel, STEP_SECONDS);
      velocity = addScaled(
        velocity,
        bungeeForce(ropeBungee(rest, 1), sub(anchor, position), scale(velocity, -1)),
        STEP_SECONDS,
      );
    }
    const free = clampLength(
      addScaled(leanedVelocity(velocity, lean, isSwinging, STEP_SECONDS), GRAVITY, STEP_SECONDS),
      MAX_BODY_TILES_PER_S,
    );
    velocity = slide(world, position, free);
    if (velocity !== free) cost += distance(velocity, free) * BUMP_COST_PER_SPEED;
    position = addScaled(position, velocity, STEP_SECONDS);
    if (isInHoop(next, position)) remaining = beyond;
    for (const ring of rings) {
      if (tick - boostedAt > 15 && isInHoop(ring, position))
        [velocity, boostedAt] = [boostedVelocity(ring, velocity), tick];
    }
    if (position.y > waterLevel(world))
      return remaining(position) + cost + SINKING_COST + HORIZON_TICKS - tick;
  }
  // Speed and height are progress that is still to come.
  const coasted = addScaled(position, velocity, 0.15);
  const drop = coasted.y + Math.max(0, velocity.y) * 0.3;
  const danger = Math.max(0, drop - waterLevel(world) + 10);
  return Math.min(remaining(coasted), remaining(position) + 8) + cost + 0.35 * coasted.y + 2 * danger;
}
