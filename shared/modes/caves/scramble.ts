// In Scramble, a crushed hero spills hearts and comes back, and the cave grows back as it is dug.
import { chance, pick, type Random } from '../../engine/math/random.ts';
import { distance, type Vec2 } from '../../engine/math/vec2.ts';
import { all, only } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import {
  above,
  type Board,
  below,
  canFall,
  cellsWith,
  getTile,
  indexOf,
  isEmpty,
  isFalling,
  isResting,
  putTile,
} from '../../physics/grid/board.ts';
import { centreOf, Tile } from '../../physics/grid/tiles.ts';
import { ATTEMPT_NEEDS, enterAt, startOf } from './attempts.ts';
import { CAVE, caveBoard, EVENTS, HERO, type Hero, HeroStatus, styleOf, templateBoard } from './state.ts';

export const RESPAWN_TICKS = seconds(2);
/** A knockout costs this fraction of a hero's hearts, up to a limit. */
const SPILLED_FRACTION = 0.25;
const MAX_SPILLED_HEARTS = 12;
/** Nothing grows this near to a hero, so that growth never blocks or traps one in mid-stride. */
const CLEARING_TILES = 2.5;
/** These are the chances, for each hero and frame, that a missing tile of each kind sprouts and a fallen rock crumbles. */
const SPROUT_CHANCE = 0.3;
const CRUMBLE_CHANCE = 0.15;
/** Grass grows back while more than this fraction of the cave is empty. */
const OPEN_FRACTION = 0.22;

function nearest(cells: Vec2[], to: Vec2): Vec2[] {
  return cells.sort((a, b) => distance(a, to) - distance(b, to) || a.y - b.y || a.x - b.x);
}

function sprout(world: World, board: Board, cell: Vec2, tile: Tile): void {
  putTile(board, cell, tile);
  emit(world, EVENTS.sprout, centreOf(cell), { subject: indexOf(board, cell), value: tile });
}

/** The hearts land in grass, where they stay put for whoever comes first. */
function spill(world: World, board: Board, hero: Hero): void {
  const count = Math.min(Math.ceil(hero.hearts * SPILLED_FRACTION), MAX_SPILLED_HEARTS);
  const cells = nearest(cellsWith(board, Tile.Grass), hero).slice(0, count);
  for (const cell of cells) sprout(world, board, cell, Tile.Heart);
  hero.hearts -= cells.length;
}

function respawn(world: World, board: Board, hero: Hero): void {
  const isSheltered = (cell: Vec2): boolean =>
    !isEmpty(board, above(cell)) && !canFall(getTile(board, above(cell)));
  const [cell] = nearest(cellsWith(board, Tile.Grass, Tile.Empty).filter(isSheltered), startOf(world, hero));
  if (cell) enterAt(world, hero, cell);
}

/** The cave grows back toward its template's numbers of hearts, rocks and bombs, so that it lasts the whole match. */
function regrow(world: World, board: Board, random: Random): void {
  const heroes = all(world, HERO);
  const pickAside = (cells: Vec2[], odds: number): Vec2 | undefined => {
    const cell = chance(random, odds) ? pick(random, cells) : undefined;
    return cell && heroes.every((hero) => distance(hero, cell) > CLEARING_TILES) ? cell : undefined;
  };
  const isBedded = (cell: Vec2): boolean => getTile(board, below(cell)) === Tile.Grass;

  for (const tile of [Tile.Heart, Tile.Rock, Tile.Bomb]) {
    if (cellsWith(board, tile).length >= cellsWith(templateBoard(world), tile).length) continue;
    const grass = cellsWith(board, Tile.Grass);
    for (const cell of heroes.map(() => pickAside(grass, SPROUT_CHANCE))) {
      if (cell && isBedded(cell)) sprout(world, board, cell, tile);
    }
  }
  // Rocks crumble, or they would all end up in a heap on the floor, with hearts buried under them.
  const rock = pickAside(cellsWith(board, Tile.Rock), CRUMBLE_CHANCE * heroes.length);
  if (rock && !isBedded(rock) && isResting(board, rock)) sprout(world, board, rock, Tile.Grass);

  const gaps = cellsWith(board, Tile.Empty);
  const spare = gaps.length - OPEN_FRACTION * board.area.width * board.area.height;
  for (let tries = Math.min(spare, heroes.length); tries > 0; tries--) {
    const gap = pickAside(gaps, 1);
    if (gap && !isFalling(board, above(gap))) putTile(board, gap, Tile.Grass);
  }
}

const NEEDS = [...ATTEMPT_NEEDS, EVENTS.sprout];

export const SCRAMBLE_LAW = defineLaw('tend scramble', 'predicted', NEEDS, (world, random) => {
  const cave = only(world, CAVE);
  if (styleOf(world) !== 'scramble' || cave?.frameTick !== world.tick) return;
  const board = caveBoard(world, cave);
  for (const hero of all(world, HERO)) {
    const deadTicks = hero.status === HeroStatus.Dead ? world.tick - hero.statusTick : -1;
    if (deadTicks === 0) spill(world, board, hero);
    if (deadTicks >= RESPAWN_TICKS || hero.status === HeroStatus.Waiting) respawn(world, board, hero);
  }
  regrow(world, board, random);
  // The count is one more than there are, so that a door in the map never opens.
  cave.heartsLeft = cellsWith(board, Tile.Heart).length + 1;
});
