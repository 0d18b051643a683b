import { positionOf } from '../../engine/math/fixed.ts';
import { distance } from '../../engine/math/vec2.ts';
import type { Outcome } from '../../engine/mode/mode.ts';
import { all, find, SEAT } from '../../engine/world/entities.ts';
import { emit, eventsOf } from '../../engine/world/events.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { formatTime, seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { ballOf, CHECKPOINT, FINISHED, hasFinished, PASSED, RACER, type Racer, raceTicks } from './state.ts';

/** The points for each place. Every checkpoint passed is worth one more. */
const FINISH_POINTS = [10, 8, 6, 5, 4, 3, 2, 1];
export const TIME_LIMIT_TICKS = seconds(240);
/** Once someone has finished, the others have this long for each further checkpoint. */
export const STRAGGLER_TICKS = seconds(25);

const finishersOf = (world: World): Racer[] => all(world, RACER).filter((racer) => hasFinished(world, racer));

export const SCORING_LAW = defineLaw('score', 'shown', [RACER, CHECKPOINT, FINISHED], (world) => {
  for (const event of eventsOf(world, PASSED)) {
    const seat = find(world, SEAT, event.seat);
    const racer = find(world, RACER, event.seat);
    if (!seat || !racer) continue;
    seat.score++;
    if (!hasFinished(world, racer)) continue;
    const ahead = finishersOf(world).filter(({ passedAt }) => passedAt < world.tick);
    seat.score += FINISH_POINTS[ahead.length] ?? 0;
    emit(world, FINISHED, event, { subject: seat.id, seat: seat.id, value: raceTicks(world, racer) });
  }
});

/** Ranks the racers by checkpoints passed, then by who finished sooner or is nearer to the next one. */
export function standings(world: World): Racer[] {
  const checkpoints = all(world, CHECKPOINT);
  const behind = (racer: Racer): number => {
    if (hasFinished(world, racer)) return racer.passedAt;
    const from = ballOf(world, racer.id) ?? checkpoints[racer.passed];
    return distance(positionOf(from), positionOf(checkpoints[racer.passed + 1]));
  };
  return [...all(world, RACER)].sort((a, b) => b.passed - a.passed || behind(a) - behind(b) || a.id - b.id);
}

/** Returns when the race ends if nobody passes another checkpoint. Nobody who keeps going is cut off. */
export function closingTick(world: World): number {
  const racers = all(world, RACER);
  const finishers = finishersOf(world);
  if (finishers.length === 0) return TIME_LIMIT_TICKS;
  const latest = Math.max(...racers.map(({ passedAt }) => passedAt));
  const wait = finishers.length === racers.length ? seconds(1.5) : STRAGGLER_TICKS;
  return Math.min(TIME_LIMIT_TICKS, latest + wait);
}

export function outcome(world: World): Outcome | null {
  if (world.tick < closingTick(world)) return null;
  const racers = standings(world);
  const [first] = racers;
  if (!first || !hasFinished(world, first))
    return { winners: [], title: 'Time is up', detail: 'Nobody finished.' };
  const tied = racers.filter(
    ({ passed, passedAt }) => passed === first.passed && passedAt === first.passedAt,
  );
  const time = formatTime(raceTicks(world, first));
  const winners = tied.map(({ id }) => id);
  const times = racers
    .filter((racer) => hasFinished(world, racer))
    .map((racer) => ({ seat: racer.id, ticks: raceTicks(world, racer) }));
  return racers.length === 1
    ? { winners, times, title: `Finished in ${time}` }
    : {
        winners,
        isDraw: winners.length > 1,
        times,
        detail: `The winner was first through every hoop, in ${time}.`,
      };
}
