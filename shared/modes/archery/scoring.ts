import type { Outcome } from '../../engine/mode/mode.ts';
import { MOON, membersOf, rivalOf, SUN, teamOf } from '../../engine/mode/teams.ts';
import { all, find, SEAT } from '../../engine/world/entities.ts';
import { emit, eventsOf } from '../../engine/world/events.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds } from '../../engine/world/units.ts';
import type { GameEvent, World } from '../../engine/world/world.ts';
import { FELL, FORFEITED, SCORED, SNUFFED, STRUCK, TRIBE } from './state.ts';

export const POINTS = { hit: 1, longShot: 3, lantern: 5, fall: 2 };
/** A hit from nearer than this is easy, and so is worth less. */
const LONG_SHOT_TILES = 20;
const OVERTIME_TICKS = seconds(30);

/** The goal is for one archer a side. Each further pair adds half as much again. */
export const LENGTHS: Readonly<Record<string, { readonly goal: number; readonly ticks: number }>> = {
  standard: { goal: 60, ticks: seconds(180) },
  quick: { goal: 10, ticks: seconds(60) },
  long: { goal: 120, ticks: seconds(360) },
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

function award(world: World, event: GameEvent, points: number): void {
  const seat = find(world, SEAT, event.seat);
  if (!seat) return;
  seat.score += points;
  credit(world, seat.team, points);
  // The subject differs for each gnome and lantern, so that two scores at once are both shown.
  emit(world, SCORED, event, { subject: event.subject * 8 + points, seat: seat.id, value: points });
}

export const SCORING_LAW = defineLaw('scoring', 'shown', [TRIBE, SCORED, FORFEITED], (world) => {
  if (world.events.length === 0) return;
  for (const hit of eventsOf(world, STRUCK)) {
    award(world, hit, hit.value >= LONG_SHOT_TILES ? POINTS.longShot : POINTS.hit);
  }
  for (const hit of eventsOf(world, SNUFFED)) award(world, hit, POINTS.lantern);
  for (const fall of eventsOf(world, FELL)) {
    credit(world, rivalOf(teamOf(world, fall.seat)), POINTS.fall);
    emit(world, FORFEITED, fall, { subject: fall.seat, seat: fall.seat, value: POINTS.fall });
  }
});

/** It is negative in overtime. */
export const ticksLeft = (world: World): number => LENGTHS[world.setup.options.length].ticks - world.tick;

export const teamScores = (world: World): number[] => all(world, TRIBE).map(({ points }) => points);

export function outcome(world: World): Outcome | null {
  const [sun, moon] = all(world, TRIBE);
  const [most, fewest] = [Math.max(sun.points, moon.points), Math.min(sun.points, moon.points)];
  if (most < sun.goal && ticksLeft(world) > 0) return null;
  const detail = `${most} to ${fewest}`;
  if (most === fewest)
    return ticksLeft(world) > -OVERTIME_TICKS ? null : { winners: [], isDraw: true, title: 'A draw', detail };
  const team = sun.points === most ? SUN : MOON;
  const title = `The ${team === SUN ? 'Sun' : 'Moon'} tribe wins`;
  return { winners: membersOf(world, team).map(({ id }) => id), title, detail };
}
