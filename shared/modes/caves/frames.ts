// A cave moves a frame at a time, every few ticks. In between, taps are queued.

import { add, equals, type Vec2 } from '../../engine/math/vec2.ts';
import { all, find, only, SEAT, type Seat } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { Button } from '../../engine/world/input.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import type { World } from '../../engine/world/world.ts';
import { above, type Board, getTile, indexOf, isTunnel } from '../../physics/grid/board.ts';
import { type CaveFrame, locateHeroes, playCaveFrame } from '../../physics/grid/cave.ts';
import { centreOf, Tile } from '../../physics/grid/tiles.ts';
import type { Cave, Hero } from './state.ts';
import * as state from './state.ts';
import { keepUndoPoint, UNDO_NEEDS } from './undo.ts';

/** `taps` is a queue of moves, the oldest in the lowest bits. A longer one would feel like lag. */
const TAP_BITS = 3;
const TAP_MASK = (1 << TAP_BITS) - 1;

export const nextTap = (hero: Hero): number => hero.taps & TAP_MASK;

/** Two taps are kept, and a third replaces the second. */
function keepTap(hero: Hero, move: number): void {
  hero.taps = hero.taps === 0 ? move : nextTap(hero) | (move << TAP_BITS);
}

export const STEERING_LAW = defineLaw('steer', 'predicted', [state.MATCH, state.HERO], (world) => {
  const { paused, startTick } = only(world, state.MATCH);
  for (const hero of all(world, state.HERO)) {
    const { pressed } = find(world, SEAT, hero.id) as Seat;
    const move = state.MOVES.findIndex(({ button }) => pressed & button);
    if (move < 0) continue;
    hero.lastTap = move;
    if (paused) hero.taps = move;
    else if (hero.status === state.HeroStatus.Playing && world.tick > startTick - state.paceOf(world))
      keepTap(hero, move);
  }
});

/** A kept tap comes first. Of several held keys, the one pressed last counts. */
function takeMove(hero: Hero, { buttons }: Seat): number {
  const tap = nextTap(hero);
  hero.taps >>= TAP_BITS;
  if (tap > 0) return tap;
  if (buttons & state.MOVES[hero.lastTap].button) return hero.lastTap;
  const held = state.MOVES.findIndex(({ button }) => buttons & button);
  return Math.max(0, held);
}

/**
 * Sets each hero's move for a frame. The scan would always give a contested cell to whoever is further up
 * and left, so contests are settled first. The hero with fewer hearts wins, and equals take turns.
 */
function chooseMoves(world: World, heroes: readonly Hero[], frame: number): void {
  const tieBreak = frame % 2 === 1 ? 1 : -1;
  const claimed: Vec2[] = [];
  for (const hero of [...heroes].sort((a, b) => a.hearts - b.hearts || (a.id - b.id) * tieBreak)) {
    const move = takeMove(hero, find(world, SEAT, hero.id) as Seat);
    const { direction } = state.MOVES[move];
    const target = direction && hero.status === state.HeroStatus.Playing ? add(hero, direction) : undefined;
    hero.move = target && !claimed.some((cell) => equals(cell, target)) ? move : 0;
    if (target) claimed.push(target);
  }
}

/** Returns the buttons that went down in this tick, if one player has the match to themselves. */
function pressedAlone(world: World): number {
  const seats = all(world, SEAT);
  return seats.length === 1 ? seats[0].pressed : 0;
}

export const TIME_CONTROL_LAW = defineLaw('control time', 'predicted', [state.MATCH, state.CAVE], (world) => {
  const match = only(world, state.MATCH);
  const pressed = pressedAlone(world);
  if (pressed & Button.Pause) match.paused ^= 1;
  if (pressed & Button.Advance) match.paused = 1;
  if (pressed & Button.Slow) match.slow ^= 1;
  if (all(world, SEAT).length !== 1) match.paused = match.slow = 0;
  if (match.paused || match.slow) for (const cave of all(world, state.CAVE)) cave.aided = 1;
});

/** Returns when the cave's next frame is due, unless the match is paused or over. */
export function nextFrameTick(world: World, cave: Cave): number {
  return Math.max(only(world, state.MATCH).startTick, cave.frameTick + state.ticksPerFrame(world));
}

function caveFrameOf(world: World, cave: Cave, board: Board): CaveFrame {
  const heroOf = (id: number): Hero => find(world, state.HERO, id) as Hero;
  const report = (name: keyof typeof state.FRAME_EVENTS, cell: Vec2, value: number, seat?: number): void =>
    emit(world, state.FRAME_EVENTS[name], centreOf(cell), { subject: indexOf(board, cell), seat, value });
  return {
    frame: cave.frame,
    heartsLeft: cave.heartsLeft,
    sharesDoor: state.isShared(state.styleOf(world)),
    directionOf: (id) => state.MOVES[heroOf(id).move].direction,
    onAction(action, id, cell) {
      const hero = heroOf(id);
      if (action === 'collect') hero.hearts++;
      if (action === 'exit') state.setStatus(world, Object.assign(hero, cell), state.HeroStatus.Out);
      report(action, cell, hero.hearts, id);
    },
    onCrush: (id, cell) =>
      knockOut(world, cave, Object.assign(heroOf(id), cell), getTile(board, above(cell))),
    onEvent: (event, cell) => report(event, cell, getTile(board, cell)),
  };
}

function knockOut(world: World, cave: Cave, hero: Hero, cause: Tile): void {
  state.setStatus(world, hero, state.HeroStatus.Dead);
  emit(world, state.FRAME_EVENTS.knockout, centreOf(hero), { subject: hero.id, seat: hero.id, value: cause });
  if (state.styleOf(world) !== 'scramble') cave.failedFrame ||= cave.frame;
}

export function playFrame(world: World, cave: Cave): void {
  const board = state.caveBoard(world, cave);
  const heroes = state.heroesIn(world, cave);
  const moveBefore = heroes[0]?.move;
  chooseMoves(world, heroes, cave.frame + 1);
  keepUndoPoint(world, cave, moveBefore);
  cave.frame++;
  cave.frameTick = world.tick;

  const caveFrame = caveFrameOf(world, cave, board);
  playCaveFrame(board, state.ruleSetOf(world), caveFrame);
  cave.heartsLeft = caveFrame.heartsLeft;

  const living = locateHeroes(board);
  for (const hero of heroes.filter(({ status }) => status === state.HeroStatus.Playing)) {
    const tile = getTile(board, hero);
    if (living.has(hero.id)) Object.assign(hero, living.get(hero.id));
    else knockOut(world, cave, hero, isTunnel(tile) ? tile : Tile.Blast);
  }
}

const FRAME_NEEDS = [...state.CAVE_NEEDS, ...UNDO_NEEDS, ...Object.values(state.FRAME_EVENTS)];

export const FRAME_LAW = defineLaw('play frames', 'predicted', FRAME_NEEDS, (world) => {
  const { paused, endTick } = only(world, state.MATCH);
  if (endTick > 0) return;
  for (const cave of all(world, state.CAVE)) {
    const isDue = paused ? pressedAlone(world) & Button.Advance : world.tick >= nextFrameTick(world, cave);
    if (isDue) playFrame(world, cave);
  }
});
