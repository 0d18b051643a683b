import type { Outcome } from '../../engine/mode/mode.ts';
import { MOON, membersOf, rivalOf, SUN, teamOf } from '../../engine/mode/teams.ts';
import { all, find, MAX_SEATS, SEAT } from '../../engine/world/entities.ts';
import { emit, eventsOf } from '../../engine/world/events.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds } from '../../engine/world/units.ts';
import type { GameEvent, World } from '../../engine/world/world.ts';
import { FELL, FORFEITED, SCORED, SNUFFED, STRUCK, TRIBE } from './state.ts';
import { roundOf, tribeOf, turnOf } from './turns.ts';

/** Stray arrows often hit a lantern, so it is worth little beyond its flame. */
export const POINTS = { hit: 1, longShot: 3, lantern: 1, fall: 2 };
/** A hit from nearer than this is easy, and so is worth less. */
const LONG_SHOT_TILES = 20;
/** The subject of a score is the seat that was hit, or this plus the lantern's id. */
export const FIRST_LANTERN_SUBJECT = MAX_SEATS;
const OVERTIME_TICKS = seconds(30);
const OVERTIME_ROUNDS = 3;

interface Length {
  /** It is for one archer a side. Each further pair adds half as much again. */
  readonly goal: number;
  readonly ticks: number;
  /** Tribes that take turns have these instead of a goal and a time. The wind blows each way for half of them. */
  readonly rounds: number;
}

export const LENGTHS: Readonly<Record<string, Length>> = {
  standard: { goal: 40, ticks: seconds(180), rounds: 18 },
  quick: { goal: 10, ticks: seconds(60), rounds: 6 },
  long: { goal: 80, ticks: seconds(360), rounds: 36 },
};

/** Sets the goal for the number of players. It never falls, so that leaving cannot end a match. */
export function raiseGoal(world: World): void {
  const pairs = Math.ceil(all(world, SEAT).length / 2);
  const goal = (LENGTHS[world.setup.options.length].goal * (1 + pairs)) / 2;
  for (const tribe of all(world, TRIBE)) tribe.goal = Math.max(tribe.goal, goal);
}

function credit(world: World, team: number, points: number): void {
  const tribe = find(world, TRIBE, team);
  if (tribe) tribe.points += points;
}

function award(world: World, event: GameEvent, points: number, subject = event.subject): void {
  const seat = find(world, SEAT, event.seat);
  if (!seat) return;
  seat.score += points;
  credit(world, seat.team, points);
  emit(world, SCORED, event, { subject, seat: seat.id, value: points });
}

export const SCORING_LAW = defineLaw('scoring', 'shown', [TRIBE, SCORED, FORFEITED], (world) => {
  if (world.events.length === 0) return;
  for (const hit of eventsOf(world, STRUCK)) {
    award(world, hit, hit.value >= LONG_SHOT_TILES ? POINTS.longShot : POINTS.hit);
  }
  for (const hit of eventsOf(world, SNUFFED))
    award(world, hit, POINTS.lantern, FIRST_LANTERN_SUBJECT + hit.subject);
  for (const fall of eventsOf(world, FELL)) {
    credit(world, rivalOf(teamOf(world, fall.seat)), POINTS.fall);
    emit(world, FORFEITED, fall, { subject: fall.seat, seat: fall.seat, value: POINTS.fall });
  }
});

/** It is negative in overtime. */
export const ticksLeft = (world: World): number => LENGTHS[world.setup.options.length].ticks - world.tick;

export const roundsOf = (world: World): number => LENGTHS[world.setup.options.length].rounds;

export const teamScores = (world: World): number[] => all(world, TRIBE).map(({ points }) => points);

/** Returns why the match is over, or null. A tie goes on into overtime. */
function endingOf(world: World, most: number, isTied: boolean): string | null {
  const turn = turnOf(world);
  if (turn) {
    const rounds = roundsOf(world) + (isTied ? OVERTIME_ROUNDS : 0);
    // It ends only between rounds, so that both tribes have had as many turns.
    const isBetweenRounds = tribeOf(turn) === SUN && world.tick < turn.startsAt;
    return isBetweenRounds && roundOf(turn) >= rounds ? `after ${roundOf(turn)} rounds` : null;
  }
  const [{ goal }] = all(world, TRIBE);
  if (most >= goal && !isTied) return `in a race to ${goal}`;
  return ticksLeft(world) > (isTied ? -OVERTIME_TICKS : 0) ? null : 'when time ran out';
}

export function outcome(world: World): Outcome | null {
  const [sun, moon] = all(world, TRIBE);
  const [most, fewest] = [Math.max(sun.points, moon.points), Math.min(sun.points, moon.points)];
  const ending = endingOf(world, most, most === fewest);
  if (!ending) return null;
  const detail = `The points were ${most} to ${fewest} ${ending}.`;
  if (most === fewest) return { winners: [], isDraw: true, title: 'A draw', detail };
  const team = sun.points === most ? SUN : MOON;
  const title = `Team ${team === SUN ? 'Sun' : 'Moon'} wins`;
  return { winners: membersOf(world, team).map(({ id }) => id), title, detail };
}
