import { positionOf, setVelocity, velocityOf } from '../../math/fixed.ts';
import { distance } from '../../math/vec2.ts';
import { BODY, type Body } from '../../physics/body.ts';
import { dropRopes } from '../../physics/rope.ts';
import { all, find, remove } from '../../world/entities.ts';
import { defineEvent, emit, eventsOf } from '../../world/events.ts';
import { Button } from '../../world/input.ts';
import { defineLaw } from '../../world/rules.ts';
import { SEAT } from '../../world/seats.ts';
import { seconds } from '../../world/units.ts';
import type { World } from '../../world/world.ts';
import { boostedVelocity, CHECKPOINT, CHECKPOINT_GRACE_TILES, isInHoop, RING } from './hoops.ts';
import {
  ballOf,
  hasFinished,
  isInBubble,
  RACER,
  type Racer,
  raceTicks,
  spawnBall,
  waterLevel,
} from './racer.ts';

export const SINK_TICKS = seconds(0.75);
const BOOST_COOLDOWN_TICKS = 15;
/** By place. A checkpoint is worth one more. */
const FINISH_POINTS = [10, 8, 6, 5, 4, 3, 2, 1];
export const TIME_LIMIT_TICKS = seconds(240);
/** Once someone has finished, the others have this long for each further checkpoint. */
export const STRAGGLER_TICKS = seconds(25);

// Their subject and seat are the racer's seat.
/** Its value is the checkpoint. */
export const PASSED = defineEvent('passed', 'predicted');
/** Its value is the racer's time in ticks. */
export const FINISHED = defineEvent('finished', 'shown');
/** Its value is the ring. */
export const BOOSTED = defineEvent('boosted', 'predicted');
export const SANK = defineEvent('sank', 'predicted');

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

export const COURSE_LAW = defineLaw('course', 'predicted', [], (world) => {
  for (const racer of all(world, RACER)) {
    const ball = ballOf(world, racer.id);
    if (ball && !isInBubble(ball)) followCourse(world, racer, ball);
    else if (!ball && world.tick - racer.sankAt >= SINK_TICKS) spawnBall(world, racer);
  }
});

export const SCORING_LAW = defineLaw('score', 'shown', [], (world) => {
  for (const event of eventsOf(world, PASSED)) {
    const seat = find(world, SEAT, event.seat);
    const racer = find(world, RACER, event.seat);
    if (!seat || !racer) continue;
    seat.score++;
    if (!hasFinished(world, racer)) continue;
    const ahead = all(world, RACER).filter(
      (other) => hasFinished(world, other) && other.passedAt < world.tick,
    );
    seat.score += FINISH_POINTS[ahead.length] ?? 0;
    emit(world, FINISHED, event, { subject: seat.id, seat: seat.id, value: raceTicks(world, racer) });
  }
});

/** The leader first: by checkpoints passed, then by who finished sooner or is nearer to the next. */
export function standings(world: World): Racer[] {
  const checkpoints = all(world, CHECKPOINT);
  const behind = (racer: Racer): number => {
    if (hasFinished(world, racer)) return racer.passedAt;
    const from = ballOf(world, racer.id) ?? checkpoints[racer.passed];
    return distance(positionOf(from), positionOf(checkpoints[racer.passed + 1]));
  };
  return [...all(world, RACER)].sort((a, b) => b.passed - a.passed || behind(a) - behind(b) || a.id - b.id);
}

/** The tick at which the race ends if nobody passes another checkpoint. Nobody who keeps going is cut off. */
export function closingTick(world: World): number {
  const racers = all(world, RACER);
  const finishers = racers.filter((racer) => hasFinished(world, racer));
  if (finishers.length === 0) return TIME_LIMIT_TICKS;
  const latest = Math.max(...racers.map(({ passedAt }) => passedAt));
  return Math.min(
    TIME_LIMIT_TICKS,
    latest + (finishers.length === racers.length ? seconds(1.5) : STRAGGLER_TICKS),
  );
}
