import type { Vec2 } from '../../math/vec2.ts';
import { type Board, indexOf, look } from '../../physics/board.ts';
import { locateHeroes, type Party, playCaveFrame } from '../../physics/hero.ts';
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
  heroesIn,
  isShared,
  MATCH,
  MOVES,
  policyOf,
  Status,
  setStatus,
  styleOf,
  ticksPerFrame,
} from './state.ts';
import { chooseMoves, pressedAlone } from './steering.ts';

/** When the cave's next frame is due, unless the match is paused or over. */
export function nextFrameTick(world: World, cave: Cave): number {
  return Math.max(only(world, MATCH).startTick, cave.frameTick + ticksPerFrame(world));
}

function partyOf(world: World, cave: Cave, board: Board): Party {
  const heroOf = (id: number): Hero => find(world, HERO, id) as Hero;
  return {
    frame: cave.frame,
    heartsLeft: cave.heartsLeft,
    sharesDoor: isShared(styleOf(world)),
    directionOf: (id) => MOVES[heroOf(id).move].direction,
    did(deed, id, cell) {
      const hero = heroOf(id);
      if (deed === 'collect') hero.hearts++;
      if (deed === 'exit') setStatus(world, Object.assign(hero, cell), Status.Out);
      emit(world, EVENTS[deed], centreOf(cell), {
        subject: indexOf(board, cell),
        seat: id,
        value: hero.hearts,
      });
    },
    saw(happening, cell) {
      emit(world, EVENTS[happening], centreOf(cell), {
        subject: indexOf(board, cell),
        value: look(board, cell),
      });
    },
  };
}

function follow(world: World, cave: Cave, hero: Hero, cell: Vec2 | undefined): void {
  if (cell) {
    Object.assign(hero, cell);
    return;
  }
  setStatus(world, hero, Status.Dead);
  emit(world, EVENTS.knockout, centreOf(hero), { subject: hero.id, seat: hero.id });
  if (styleOf(world) !== 'scramble') cave.failedFrame ||= cave.frame;
}

export function playFrame(world: World, cave: Cave): void {
  cave.frame++;
  cave.frameTick = world.tick;
  const board = caveBoard(world, cave);
  const heroes = heroesIn(world, cave);
  chooseMoves(world, heroes, cave.frame);

  const party = partyOf(world, cave, board);
  playCaveFrame(board, policyOf(world), party);
  cave.heartsLeft = party.heartsLeft;

  const living = locateHeroes(board);
  for (const hero of heroes)
    if (hero.status === Status.Playing) follow(world, cave, hero, living.get(hero.id));
}

export const playFrames = defineLaw('play frames', 'predicted', [], (world) => {
  const { paused, endTick } = only(world, MATCH);
  if (endTick > 0) return;
  for (const cave of all(world, CAVE)) {
    const isDue = paused ? pressedAlone(world) & Button.Advance : world.tick >= nextFrameTick(world, cave);
    if (isDue) playFrame(world, cave);
  }
});
