import { add, equals, type Vec2 } from '../../math/vec2.ts';
import { all, find, only } from '../../world/entities.ts';
import { Button } from '../../world/input.ts';
import { defineLaw } from '../../world/rules.ts';
import { SEAT, type Seat } from '../../world/seats.ts';
import type { World } from '../../world/world.ts';
import { CAVE, HERO, type Hero, HeroStatus, MATCH, MOVES, paceOf } from './state.ts';

/** `taps` is a queue of moves, the oldest in the lowest bits. A longer one would feel like lag. */
const TAP_BITS = 3;
const TAP_MASK = (1 << TAP_BITS) - 1;

export const nextTap = (hero: Hero): number => hero.taps & TAP_MASK;

/** Two taps are kept, and a third replaces the second. */
function keepTap(hero: Hero, move: number): void {
  hero.taps = hero.taps === 0 ? move : nextTap(hero) | (move << TAP_BITS);
}

export const steer = defineLaw('steer', 'predicted', [], (world) => {
  const { paused, startTick } = only(world, MATCH);
  for (const hero of all(world, HERO)) {
    const { pressed } = find(world, SEAT, hero.id) as Seat;
    const move = MOVES.findIndex(({ button }) => pressed & button);
    if (move < 0) continue;
    hero.lastTap = move;
    if (paused) hero.taps = move;
    else if (hero.status === HeroStatus.Playing && world.tick > startTick - paceOf(world))
      keepTap(hero, move);
  }
});

/** A kept tap comes first. Of several held keys, the one pressed last counts. */
function takeMove(hero: Hero, { buttons }: Seat): number {
  const tap = nextTap(hero);
  hero.taps >>= TAP_BITS;
  if (tap > 0) return tap;
  if (buttons & MOVES[hero.lastTap].button) return hero.lastTap;
  return Math.max(
    0,
    MOVES.findIndex(({ button }) => buttons & button),
  );
}

/**
 * Sets each hero's move for a frame. The sweep would always give a contested cell to whoever is further up
 * and left, so it is settled first: fewer hearts has the right of way, and between equals it alternates.
 */
export function chooseMoves(world: World, heroes: readonly Hero[], frame: number): void {
  const turnabout = frame % 2 === 1 ? 1 : -1;
  const claimed: Vec2[] = [];
  for (const hero of [...heroes].sort((a, b) => a.hearts - b.hearts || (a.id - b.id) * turnabout)) {
    const move = takeMove(hero, find(world, SEAT, hero.id) as Seat);
    const { direction } = MOVES[move];
    const target = direction && hero.status === HeroStatus.Playing ? add(hero, direction) : undefined;
    hero.move = target && !claimed.some((cell) => equals(cell, target)) ? move : 0;
    if (target) claimed.push(target);
  }
}

/** The buttons that went down in this tick, if one player has the match to themselves. */
export function pressedAlone(world: World): number {
  const seats = all(world, SEAT);
  return seats.length === 1 ? seats[0].pressed : 0;
}

export const controlTime = defineLaw('control time', 'predicted', [], (world) => {
  const match = only(world, MATCH);
  const pressed = pressedAlone(world);
  if (pressed & Button.Pause) match.paused ^= 1;
  if (pressed & Button.Advance) match.paused = 1;
  if (pressed & Button.Slow) match.slow ^= 1;
  if (all(world, SEAT).length !== 1) match.paused = match.slow = 0;
  if (match.paused || match.slow) for (const cave of all(world, CAVE)) cave.aided = 1;
});
