// Fire on the authority: what burns, what lights it, and announcing each blaze to the predicted laws.

import { positionOf } from '../../engine/math/fixed.ts';
import { add, distanceToSegment, type LineSegment, type Vec2, vec } from '../../engine/math/vec2.ts';
import { all, find, remove, spawn } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { setCell } from '../../engine/world/layer.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds } from '../../engine/world/units.ts';
import { type GameEvent, layerOf, type World } from '../../engine/world/world.ts';
import { defineCombustion } from '../../physics/fire/combustion.ts';
import { ignite } from '../../physics/fire/flames.ts';
import { type Material, WALL } from '../../physics/fire/materials.ts';
import { FIRE_LAYERS, FLAMES, Flame, TICKS_PER_FIRE_STEP } from '../../physics/fire/state.ts';
import { GNOME, GNOME_HALF_TILES } from '../../physics/gnomes/gnome.ts';
import { DOWN, LEFT, RIGHT, UP } from '../../physics/grid/board.ts';
import { triggerBomb } from '../../physics/grid/falling.ts';
import { cellOf, centreOf, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { arenaBoard, cellAt, cellsWithin, crumble, indexAt, isWood } from './arena.ts';
import { knockBack } from './players.ts';
import {
  BLAZE,
  CAUGHT_FIRE,
  EXPLODED,
  HALF_TIME,
  isSafe,
  KnockbackCause,
  SITE,
  SiteRole,
  STUCK,
  sitesOf,
} from './state.ts';
import { BLAST_IGNITION_TILES, FLAME_KNOCKBACK, GUST, TORCH_REACH_TILES } from './tuning.ts';
import { windStrengthAt } from './wind.ts';

/** Further than a client on a slow link predicts. */
const NOTICE_TICKS = seconds(0.4);

const wood = (ignitionSteps: number, burnSteps: number): Material => ({
  fuel: { ignitionDegrees: 40, ignitionSteps, burnSteps, degreesPerStep: 220, embersPerStep: 0.06 },
});

export const COMBUSTION = defineCombustion({
  tiles: {
    [Tile.Metal]: WALL,
    [Tile.Stone]: WALL,
    [Tile.Crate]: wood(5, 30),
    [Tile.Timber]: wood(4, 36),
  },
  wind: (world) => vec(windStrengthAt(world.setup.seed, world.tick), 0),
  burnOut(world, cell) {
    const blaze = find(world, BLAZE, indexAt(world, cell));
    if (blaze?.spentAt === 0) blaze.spentAt = world.tick + NOTICE_TICKS;
  },
});

function extinguishAll(world: World): void {
  for (const spec of FIRE_LAYERS) {
    const layer = layerOf(world, spec);
    for (let index = 0; index < layer.cells.length; index++) setCell(layer, index, 0);
  }
  for (const { id } of all(world, BLAZE).slice()) remove(world, BLAZE, id);
}

function handleEvent(world: World, event: GameEvent): void {
  if (event.name === STUCK.name && event.value === 1) ignite(COMBUSTION.stateOf(world), cellOf(event));
  if (event.name === HALF_TIME.name) extinguishAll(world);
  if (event.name !== EXPLODED.name) return;
  const field = COMBUSTION.stateOf(world);
  for (const cell of cellsWithin(world, event, BLAST_IGNITION_TILES)) ignite(field, cell);
}

function bendTorches(world: World): void {
  const way = Math.trunc(windStrengthAt(world.setup.seed, world.tick));
  if (way === 0) return;
  const field = COMBUSTION.stateOf(world);
  for (const { x, y } of sitesOf(world, SiteRole.Torch)) {
    for (let reach = 1; reach <= GUST.torchTiles; reach++) ignite(field, vec(x + way * reach, y));
  }
}

function announceBlazes(world: World): void {
  const { cells } = layerOf(world, FLAMES);
  for (const { id, spentAt } of all(world, BLAZE).slice()) {
    const isOver = spentAt > 0 ? world.tick > spentAt : cells[id] !== Flame.Burning;
    if (isOver) remove(world, BLAZE, id);
  }
  for (let id = cells.indexOf(Flame.Burning); id >= 0; id = cells.indexOf(Flame.Burning, id + 1)) {
    if (find(world, BLAZE, id) || !isWood(tileAt(world, cellAt(world, id)))) continue;
    spawn(world, BLAZE, { id, hotAt: world.tick + NOTICE_TICKS });
    emit(world, CAUGHT_FIRE, centreOf(cellAt(world, id)), { subject: id });
  }
}

export const KINDLING_LAW = defineLaw('kindling', 'shown', [], (world) => {
  for (const event of world.events) handleEvent(world, event);
  if (world.tick % TICKS_PER_FIRE_STEP !== 0) return;
  bendTorches(world);
  announceBlazes(world);
});

// What fire does to the rest of the arena. All of it is predicted, from the blazes that fire.ts announces.

const BURN_CHECK_TICKS = 6;
/** From the middle of a burning cell to the edge of what it scorches. */
const BURN_REACH_TILES = 0.65;

function hotCells(world: World): Vec2[] {
  return all(world, BLAZE)
    .filter(({ hotAt }) => world.tick >= hotAt)
    .map(({ id }) => cellAt(world, id))
    .filter((cell) => isWood(tileAt(world, cell)));
}

/** Whether a path goes through the flame of a torch or of burning wood. */
export function passesFlame(world: World, path: LineSegment): boolean {
  const isNear = (cell: Vec2): boolean => distanceToSegment(path, centreOf(cell)) <= TORCH_REACH_TILES;
  return (
    all(world, SITE).some((site) => site.role === SiteRole.Torch && isNear(site)) ||
    hotCells(world).some(isNear)
  );
}

function burnAround(world: World, cell: Vec2): void {
  for (const side of [UP, LEFT, RIGHT, DOWN]) {
    if (tileAt(world, add(cell, side)) === Tile.Bomb) triggerBomb(arenaBoard(world), add(cell, side));
  }
  const flame = centreOf(cell);
  for (const gnome of all(world, GNOME)) {
    const { x, y } = positionOf(gnome);
    const gap = Math.max(
      Math.abs(x - flame.x) - GNOME_HALF_TILES.x,
      Math.abs(y - flame.y) - GNOME_HALF_TILES.y,
    );
    if (gap <= BURN_REACH_TILES && !isSafe(world, gnome.id))
      knockBack(world, gnome, FLAME_KNOCKBACK, 0, KnockbackCause.Flame);
  }
}

export const BLAZE_LAW = defineLaw('blazes', 'predicted', [], (world) => {
  for (const { id, spentAt } of all(world, BLAZE)) {
    if (spentAt === world.tick && isWood(tileAt(world, cellAt(world, id)))) crumble(world, cellAt(world, id));
  }
  if (world.tick % BURN_CHECK_TICKS === 0) for (const cell of hotCells(world)) burnAround(world, cell);
});
