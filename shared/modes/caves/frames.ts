import { add, equals, type Vec2 } from '../../engine/math/vec2.ts';
import { all, find, only, SEAT, type Seat } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { Button } from '../../engine/world/input.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import type { World } from '../../engine/world/world.ts';
import { type Board, getTile, indexOf } from '../../physics/grid/board.ts';
import { type CaveFrame, locateHeroes, playCaveFrame } from '../../physics/grid/cave.ts';
import { centreOf } from '../../physics/grid/tiles.ts';
import {
  CAVE,
  type Cave,
  caveBoard,
  EVENTS,
  HERO,
  type Hero,
  HeroStatus,
  heroesIn,
  isShared,
  MATCH,
  MOVES,
  paceOf,
  ruleSetOf,
  setStatus,
  styleOf,
  ticksPerFrame,
} from './state.ts';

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

/** When the cave's next frame is due, unless the match is paused or over. */
export function nextFrameTick(world: World, cave: Cave): number {
  return Math.max(only(world, MATCH).startTick, cave.frameTick + ticksPerFrame(world));
}

function caveFrameOf(world: World, cave: Cave, board: Board): CaveFrame {
  const heroOf = (id: number): Hero => find(world, HERO, id) as Hero;
  return {
    frame: cave.frame,
    heartsLeft: cave.heartsLeft,
    sharesDoor: isShared(styleOf(world)),
    directionOf: (id) => MOVES[heroOf(id).move].direction,
    onAction(action, id, cell) {
      const hero = heroOf(id);
      if (action === 'collect') hero.hearts++;
      if (action === 'exit') setStatus(world, Object.assign(hero, cell), HeroStatus.Out);
      emit(world, EVENTS[action], centreOf(cell), {
        subject: indexOf(board, cell),
        seat: id,
        value: hero.hearts,
      });
    },
    onEvent(event, cell) {
      emit(world, EVENTS[event], centreOf(cell), {
        subject: indexOf(board, cell),
        value: getTile(board, cell),
      });
    },
  };
}

function trackHero(world: World, cave: Cave, hero: Hero, cell: Vec2 | undefined): void {
  if (cell) {
    Object.assign(hero, cell);
    return;
  }
  setStatus(world, hero, HeroStatus.Dead);
  emit(world, EVENTS.knockout, centreOf(hero), { subject: hero.id, seat: hero.id });
  if (styleOf(world) !== 'scramble') cave.failedFrame ||= cave.frame;
}

export function playFrame(world: World, cave: Cave): void {
  cave.frame++;
  cave.frameTick = world.tick;
  const board = caveBoard(world, cave);
  const heroes = heroesIn(world, cave);
  chooseMoves(world, heroes, cave.frame);

  const caveFrame = caveFrameOf(world, cave, board);
  playCaveFrame(board, ruleSetOf(world), caveFrame);
  cave.heartsLeft = caveFrame.heartsLeft;

  const living = locateHeroes(board);
  for (const hero of heroes)
    if (hero.status === HeroStatus.Playing) trackHero(world, cave, hero, living.get(hero.id));
}

export const playFrames = defineLaw('play frames', 'predicted', [], (world) => {
  const { paused, endTick } = only(world, MATCH);
  if (endTick > 0) return;
  for (const cave of all(world, CAVE)) {
    const isDue = paused ? pressedAlone(world) & Button.Advance : world.tick >= nextFrameTick(world, cave);
    if (isDue) playFrame(world, cave);
  }
});
