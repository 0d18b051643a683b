// These helpers serve any mode in which two teams meet.
import { all, findSeat, SEAT, type Seat } from '../world/entities.ts';
import type { World } from '../world/world.ts';

/** The two values of a seat's `team`. Sun starts in the west. */
export const SUN = 1;
export const MOON = 2;

export const teamOf = (world: World, seat: number): number => findSeat(world, seat)?.team ?? 0;

export const rivalOf = (team: number): number => SUN + MOON - team;

export const membersOf = (world: World, team: number): Seat[] =>
  all(world, SEAT).filter((seat) => seat.team === team);

/** Returns the team that a newcomer should join. */
export function smallerTeam(world: World): number {
  return membersOf(world, MOON).length < membersOf(world, SUN).length ? MOON : SUN;
}
