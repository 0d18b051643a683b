import type { Vec2 } from '../../math/vec2.ts';
import { type Board, getTile, indexOf } from '../../physics/board.ts';
import { type CaveFrame, locateHeroes, playCaveFrame } from '../../physics/hero.ts';
import { all, find, only } from '../../world/entities.ts';
import { emit } from '../../world/events.ts';
import { Button } from '../../world/input.ts';
import { defineLaw } from '../../world/rules.ts';
import { centreOf } from '../../world/tiles.ts';
import type { World } from '../../world/world.ts';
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
  ruleSetOf,
  setStatus,
  styleOf,
  ticksPerFrame,
} from './state.ts';
import { chooseMoves, pressedAlone } from './steering.ts';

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
