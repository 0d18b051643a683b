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
import {
  CAVE,
  CAVE_NEEDS,
  type Cave,
  caveBoard,
  caveIdOf,
  caveOf,
  EVENTS,
  HERO,
  type Hero,
  HeroStatus,
  heroesIn,
  isShared,
  MATCH,
  MAX_HEROES,
  setStatus,
  styleOf,
  templateBoard,
} from './state.ts';

/** How long a cave plays on after a death, to show what went wrong. */
const RESTART_DELAY_FRAMES = 12;

/** Starts are handed out in reading order, and shared when there are too few. */
export function startOf(world: World, hero: Hero): Vec2 {
  const template = templateBoard(world);
  const starts = cellsWith(template, Tile.Hero);
  const { x, y } = starts[hero.place % starts.length];
  return vec(x, y - template.area.y + caveBoard(world, caveOf(world, hero)).area.y);
}

export function enterAt(world: World, hero: Hero, cell: Vec2): void {
  putTile(caveBoard(world, caveOf(world, hero)), cell, Tile.Hero, 0, hero.id);
  Object.assign(hero, { x: cell.x, y: cell.y, life: hero.life + 1, move: 0, taps: 0 });
  setStatus(world, hero, HeroStatus.Playing);
  emit(world, EVENTS.enter, centreOf(cell), { subject: hero.id, seat: hero.id });
}

function enterIfFree(world: World, hero: Hero): void {
  const start = startOf(world, hero);
  if (isOpenGround(getTile(caveBoard(world, caveOf(world, hero)), start))) enterAt(world, hero, start);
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
  const board = caveBoard(world, cave);
  copyTemplate(templateBoard(world), board);
  const heartsLeft = cellsWith(board, Tile.Heart).length;
  Object.assign(cave, { frame: 0, frameTick: world.tick, heartsLeft, failedFrame: 0, aided: 0 });
  for (const hero of heroesIn(world, cave)) {
    hero.hearts = 0;
    setStatus(world, hero, HeroStatus.Waiting);
    enterIfFree(world, hero);
  }
}

export function join(world: World, seat: Seat): void {
  const taken = all(world, HERO).map(({ place }) => place);
  const place = Array.from({ length: MAX_HEROES }, (_, index) => index).find((free) => !taken.includes(free));
  if (place === undefined) return;
  const hero = spawn(world, HERO, { id: seat.id, place });
  const id = caveIdOf(world, hero);
  if (find(world, CAVE, id)) enterIfFree(world, hero);
  else beginAttempt(world, spawn(world, CAVE, { id }));
}

export function leave(world: World, seat: Seat): void {
  const hero = find(world, HERO, seat.id);
  if (!hero) return;
  const cave = caveOf(world, hero);
  if (!isShared(styleOf(world))) {
    remove(world, CAVE, cave.id);
  } else if (hero.status === HeroStatus.Playing) {
    const board = caveBoard(world, cave);
    const tile = getTile(board, hero);
    putTile(board, hero, tile === Tile.Hero ? Tile.Empty : tile);
  }
  remove(world, HERO, hero.id);
}

/** What a law needs to put a hero into a cave. */
export const ATTEMPT_NEEDS = [...CAVE_NEEDS, EVENTS.enter];

export const RESTART_LAW = defineLaw('restart caves', 'predicted', ATTEMPT_NEEDS, (world) => {
  if (only(world, MATCH).endTick > 0 || styleOf(world) === 'scramble') return;
  for (const cave of all(world, CAVE)) {
    const heroes = heroesIn(world, cave);
    const isAsked = heroes.some(({ id }) => (find(world, SEAT, id) as Seat).pressed & Button.Restart);
    const isLost = cave.failedFrame > 0 && cave.frame >= cave.failedFrame + RESTART_DELAY_FRAMES;
    if (isAsked || isLost) beginAttempt(world, cave);
    else for (const hero of heroes) if (hero.status === HeroStatus.Waiting) enterIfFree(world, hero);
  }
});
