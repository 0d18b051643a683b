import type { Outcome } from '../../engine/mode/mode.ts';
import { MOON, membersOf, SUN } from '../../engine/mode/teams.ts';
import { all, find, SEAT } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import type { GameEvent, World } from '../../engine/world/world.ts';
import { CORNERED, FELLED, HEART_TAKEN, KNOCKOUT, SCORED, TEAM, ticksLeft } from './state.ts';
import { CORNER_HEARTS, OVERTIME_TICKS } from './tuning.ts';

/** A player with no hearts has none to lose, and so costs their team none. The scores then add up to the team's. */
function credit(world: World, id: number, hearts: number): void {
  const seat = find(world, SEAT, id);
  const team = seat && find(world, TEAM, seat.team);
  if (!seat || !team) return;
  const change = Math.max(hearts, -seat.score);
  seat.score += change;
  team.hearts += change;
}

function award(world: World, event: GameEvent, hearts: number): void {
  credit(world, event.seat, hearts);
  emit(world, SCORED, event, { subject: event.subject, seat: event.seat, value: hearts });
}

export const SCORING_LAW = defineLaw('scoring', 'shown', [TEAM, SCORED, KNOCKOUT], (world) => {
  for (const event of world.events) {
    if (event.name === CORNERED.name) award(world, event, CORNER_HEARTS);
    if (event.name === HEART_TAKEN.name) award(world, event, 1);
    if (event.name !== FELLED.name) continue;
    credit(world, event.subject, -1);
    emit(world, KNOCKOUT, event, event);
  }
});

export const teamScores = (world: World): number[] => all(world, TEAM).map(({ hearts }) => hearts);

export function outcome(world: World): Outcome | null {
  if (ticksLeft(world) > 0) return null;
  const [sun, moon] = teamScores(world);
  const detail = `${Math.max(sun, moon)} hearts to ${Math.min(sun, moon)}`;
  if (sun === moon)
    return ticksLeft(world) > -OVERTIME_TICKS ? null : { winners: [], isDraw: true, title: 'A draw', detail };
  const winners = membersOf(world, sun > moon ? SUN : MOON).map(({ id }) => id);
  return { winners, title: `Team ${sun > moon ? 'Sun' : 'Moon'} wins`, detail };
}
