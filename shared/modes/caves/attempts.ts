// Heroes enter and leave caves, and a cave starts again when it is lost.
import { type Vec2, vec } from '../../engine/math/vec2.ts';
import { all, find, only, remove, SEAT, type Seat, spawn } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { Button } from '../../engine/world/input.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import type { World } from '../../engine/world/world.ts';
import { type Board, cellsWith, getTile, putTile } from '../../physics/grid/board.ts';
import { isOpenGround } from '../../physics/grid/cave.ts';
import { centreOf, Tile } from '../../physics/grid/tiles.ts';
import type { Cave, Hero } from './state.ts';
import * as state from './state.ts';

/** How long a cave plays on after a death, to show what went wrong. */
const RESTART_DELAY_FRAMES = 12;

const heroBoard = (world: World, hero: Hero): Board => state.caveBoard(world, state.caveOf(world, hero));

/** Starts are handed out in reading order, and shared when there are too few. */
export function startOf(world: World, hero: Hero): Vec2 {
  const template = state.templateBoard(world);
  const starts = cellsWith(template, Tile.Hero);
  const { x, y } = starts[hero.place % starts.length];
  return vec(x, y - template.area.y + heroBoard(world, hero).area.y);
}

export function enterAt(world: World, hero: Hero, cell: Vec2): void {
  putTile(heroBoard(world, hero), cell, Tile.Hero, 0, hero.id);
  Object.assign(hero, { x: cell.x, y: cell.y, life: hero.life + 1, move: 0, taps: 0 });
  state.setStatus(world, hero, state.HeroStatus.Playing);
  emit(world, state.EVENTS.enter, centreOf(cell), { subject: hero.id, seat: hero.id });
}

function enterIfFree(world: World, hero: Hero): void {
  const start = startOf(world, hero);
  if (isOpenGround(getTile(heroBoard(world, hero), start))) enterAt(world, hero, start);
}

/** A start that nobody takes is grass, which holds up whatever a hero would have. */
function copyTemplate(template: Board, board: Board): void {
  for (let y = 0; y < template.area.height; y++) {
    for (let x = 0; x < template.area.width; x++) {
      const tile = getTile(template, vec(x, template.area.y + y));
      putTile(board, vec(x, board.area.y + y), tile === Tile.Hero ? Tile.Grass : tile);
    }
  }
}

export function beginAttempt(world: World, cave: Cave): void {
  const board = state.caveBoard(world, cave);
  copyTemplate(state.templateBoard(world), board);
  const heartsLeft = cellsWith(board, Tile.Heart).length;
  Object.assign(cave, { frame: 0, frameTick: world.tick, heartsLeft, failedFrame: 0, aided: 0 });
  for (const hero of state.heroesIn(world, cave)) {
    hero.hearts = 0;
    state.setStatus(world, hero, state.HeroStatus.Waiting);
    enterIfFree(world, hero);
  }
}

export function join(world: World, seat: Seat): void {
  const taken = all(world, state.HERO).map(({ place }) => place);
  let place = 0;
  while (taken.includes(place)) place++;
  if (place >= state.MAX_HEROES) return;
  const hero = spawn(world, state.HERO, { id: seat.id, place });
  const id = state.caveIdOf(world, hero);
  if (find(world, state.CAVE, id)) enterIfFree(world, hero);
  else beginAttempt(world, spawn(world, state.CAVE, { id }));
}

export function leave(world: World, seat: Seat): void {
  const hero = find(world, state.HERO, seat.id);
  if (!hero) return;
  const cave = state.caveOf(world, hero);
  if (!state.isShared(state.styleOf(world))) {
    remove(world, state.CAVE, cave.id);
  } else if (hero.status === state.HeroStatus.Playing) {
    const board = state.caveBoard(world, cave);
    const tile = getTile(board, hero);
    putTile(board, hero, tile === Tile.Hero ? Tile.Empty : tile);
  }
  remove(world, state.HERO, hero.id);
}

/** What a law needs to put a hero into a cave. */
export const ATTEMPT_NEEDS = [...state.CAVE_NEEDS, state.EVENTS.enter];

export const RESTART_LAW = defineLaw('restart caves', 'predicted', ATTEMPT_NEEDS, (world) => {
  if (only(world, state.MATCH).endTick > 0 || state.styleOf(world) === 'scramble') return;
  for (const cave of all(world, state.CAVE)) {
    const heroes = state.heroesIn(world, cave);
    const isAsked = heroes.some(({ id }) => (find(world, SEAT, id) as Seat).pressed & Button.Restart);
    const isLost = cave.failedFrame > 0 && cave.frame >= cave.failedFrame + RESTART_DELAY_FRAMES;
    if (isAsked || isLost) beginAttempt(world, cave);
    else for (const hero of heroes) if (hero.status === state.HeroStatus.Waiting) enterIfFree(world, hero);
  }
});
