// Arrows are scarce, and one that hits a rival is given back. A stream of blind shots therefore runs dry.
import { find } from '../../engine/world/entities.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { ARCHER, type Archer } from './state.ts';
import { hasShot, isWaiting, turnOf } from './turns.ts';

export const QUIVER_ARROWS = 3;
/** It is about as long as it takes to draw, watch the arrow land, and correct the aim. */
export const REFILL_TICKS = seconds(3.5);

/** Returns how many arrows a seat has. The fraction is how far the next one has grown. */
export function arrowsOf(world: World, seat: number): number {
  const turn = turnOf(world);
  if (turn) return isWaiting(world, seat) || hasShot(world, turn, seat) ? 0 : 1;
  return QUIVER_ARROWS - Math.max(0, (find(world, ARCHER, seat)?.fullAt ?? 0) - world.tick) / REFILL_TICKS;
}

export const hasArrow = (world: World, seat: number): boolean => arrowsOf(world, seat) >= 1;

export function takeArrow(world: World, archer: Archer): void {
  archer.fullAt = Math.max(archer.fullAt, world.tick) + REFILL_TICKS;
}

export function returnArrow(world: World, seat: number): void {
  const archer = find(world, ARCHER, seat);
  if (archer) archer.fullAt -= REFILL_TICKS;
}
