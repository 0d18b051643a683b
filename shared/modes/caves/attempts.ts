import { type Vec2, vec } from '../../math/vec2.ts';
import { type Board, cellsWith, look, put } from '../../physics/board.ts';
import { isOpenGround } from '../../physics/tunnel.ts';
import { all, find, only, remove, spawn } from '../../world/entities.ts';
import { emit } from '../../world/events.ts';
import { Button } from '../../world/input.ts';
import { defineLaw } from '../../world/rules.ts';
import { SEAT, type Seat } from '../../world/seats.ts';
import { centreOf, Tile } from '../../world/tiles.ts';
import type { World } from '../../world/world.ts';
import {
  CAVE,
  type Cave,
  caveBoard,
  caveIdOf,
  caveOf,
  EVENTS,
  HERO,
  type Hero,
  heroesIn,
  isShared,
  MATCH,
  MAX_HEROES,
  planBoard,
  Status,
  setStatus,
  styleOf,
} from './state.ts';

/** How long a cave plays on after a death, to show what went wrong. */
const AFTERMATH_FRAMES = 12;

/** Starts are handed out in reading order, and shared when there are too few. */
export function startOf(world: World, hero: Hero): Vec2 {
  const plan = planBoard(world);
  const starts = cellsWith(plan, Tile.Hero);
  const { x, y } = starts[hero.place % starts.length];
  return vec(x, y - plan.area.y + caveBoard(world, caveOf(world, hero)).area.y);
}

export function enterAt(world: World, hero: Hero, cell: Vec2): void {
  put(caveBoard(world, caveOf(world, hero)), cell, Tile.Hero, 0, hero.id);
  Object.assign(hero, { x: cell.x, y: cell.y, life: hero.life + 1, move: 0, taps: 0 });
  setStatus(world, hero, Status.Playing);
  emit(world, EVENTS.enter, centreOf(cell), { subject: hero.id, seat: hero.id });
}

function enterIfFree(world: World, hero: Hero): void {
  const start = startOf(world, hero);
  if (isOpenGround(look(caveBoard(world, caveOf(world, hero)), start))) enterAt(world, hero, start);
}

/** A start that nobody takes is grass, which holds up whatever a hero would have. */
function copyPlan(plan: Board, board: Board): void {
  for (let y = 0; y < plan.area.height; y++) {
    for (let x = 0; x < plan.area.width; x++) {
      const tile = look(plan, vec(x, plan.area.y + y));
      put(board, vec(x, board.area.y + y), tile === Tile.Hero ? Tile.Grass : tile);
    }
  }
}

export function beginAttempt(world: World, cave: Cave): void {
  const board = caveBoard(world, cave);
  copyPlan(planBoard(world), board);
  const heartsLeft = cellsWith(board, Tile.Heart).length;
  Object.assign(cave, { frame: 0, frameTick: world.tick, heartsLeft, failedFrame: 0, aided: 0 });
  for (const hero of heroesIn(world, cave)) {
    hero.hearts = 0;
    setStatus(world, hero, Status.Waiting);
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
  } else if (hero.status === Status.Playing) {
    const board = caveBoard(world, cave);
    const tile = look(board, hero);
    put(board, hero, tile === Tile.Hero ? Tile.Empty : tile);
  }
  remove(world, HERO, hero.id);
}

export const restartCaves = defineLaw('restart caves', 'predicted', [], (world) => {
  if (only(world, MATCH).endTick > 0 || styleOf(world) === 'scramble') return;
  for (const cave of all(world, CAVE)) {
    const heroes = heroesIn(world, cave);
    const isAsked = heroes.some(({ id }) => (find(world, SEAT, id) as Seat).pressed & Button.Restart);
    const isLost = cave.failedFrame > 0 && cave.frame >= cave.failedFrame + AFTERMATH_FRAMES;
    if (isAsked || isLost) beginAttempt(world, cave);
    else for (const hero of heroes) if (hero.status === Status.Waiting) enterIfFree(world, hero);
  }
});
