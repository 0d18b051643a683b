// Only the authority simulates fire. It announces each burning cell as a blaze, and the predicted laws go by those.

import { positionOf } from '../../engine/math/fixed.ts';
import {
  add,
  distanceToSegment,
  isAroundSegment,
  type LineSegment,
  type Vec2,
  vec,
} from '../../engine/math/vec2.ts';
import { all, type EntityOf, find, remove, spawn } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds } from '../../engine/world/units.ts';
import { type GameEvent, layerOf, type World } from '../../engine/world/world.ts';
import { type Combustion, defineCombustion } from '../../physics/fire/combustion.ts';
import { ignite } from '../../physics/fire/flames.ts';
import { type Material, WALL } from '../../physics/fire/materials.ts';
import { FIRE_LAYERS, FLAMES, Flame, isFireAsleep, TICKS_PER_FIRE_STEP } from '../../physics/fire/state.ts';
import { GNOME, GNOME_HALF_TILES } from '../../physics/gnomes/gnome.ts';
import { DOWN, LEFT, RIGHT, UP } from '../../physics/grid/board.ts';
import { triggerBomb } from '../../physics/grid/falling.ts';
import { cellAt, cellOf, centreOf, indexAt, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { ARENA_NEEDS, arenaBoard, cellsWithin, crumble, isWood, resetLayer } from './arena.ts';
import { hasHazard } from './hazards.ts';
import { HIT_NEEDS, knockBack } from './players.ts';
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
import { GUST } from './tuning.ts';
import { windStrengthAt } from './wind.ts';

/** A blaze is announced this far ahead, which is further than a client on a slow link predicts. */
const NOTICE_TICKS = seconds(0.4);
const BLAST_IGNITION_TILES = 4;
const TORCH_REACH_TILES = 1.3;
const BURN_CHECK_TICKS = 6;
/** A burning cell hurts a gnome whose box is this near to its middle. */
const BURN_REACH_TILES = 0.65;
const KNOCKBACK = { tilesPerSecond: vec(0, -17), dazeTicks: seconds(0.4), cause: KnockbackCause.Flame };

const wood = (ignitionSteps: number, burnSteps: number): Material => ({
  fuel: { ignitionDegrees: 40, ignitionSteps, burnSteps, degreesPerStep: 220, embersPerStep: 0.06 },
});

export const COMBUSTION: Combustion = defineCombustion({
  tiles: {
    [Tile.Metal]: WALL,
    [Tile.Stone]: WALL,
    [Tile.Crate]: wood(5, 30),
    [Tile.Timber]: wood(4, 36),
  },
  wind: (world) => vec(windStrengthAt(world.setup, world.tick), 0),
  needs: [BLAZE],
  burnOut(world, cell) {
    const blaze = find(world, BLAZE, indexAt(world, cell));
    if (blaze?.spentAt === 0) blaze.spentAt = world.tick + NOTICE_TICKS;
  },
});

const litTorches = (world: World): Vec2[] => (hasHazard(world, 'fire') ? sitesOf(world, SiteRole.Torch) : []);

function extinguishAll(world: World): void {
  for (const spec of FIRE_LAYERS) resetLayer(layerOf(world, spec));
  for (const { id } of all(world, BLAZE).slice()) remove(world, BLAZE, id);
}

function handleEvent(world: World, event: GameEvent): void {
  if (event.name === STUCK.name && event.value === 1) ignite(COMBUSTION.stateOf(world), cellOf(event));
  if (event.name === HALF_TIME.name) extinguishAll(world);
  if (event.name !== EXPLODED.name || !hasHazard(world, 'fire')) return;
  const fire = COMBUSTION.stateOf(world);
  for (const cell of cellsWithin(world, event, BLAST_IGNITION_TILES)) ignite(fire, cell);
}

function bendTorches(world: World): void {
  const direction = Math.trunc(windStrengthAt(world.setup, world.tick));
  if (direction === 0) return;
  const fire = COMBUSTION.stateOf(world);
  for (const { x, y } of litTorches(world)) {
    for (let reach = 1; reach <= GUST.torchTiles; reach++) ignite(fire, vec(x + direction * reach, y));
  }
}

function announceBlazes(world: World): void {
  const { cells } = layerOf(world, FLAMES);
  for (const { id, spentAt } of all(world, BLAZE).slice()) {
    const isOver = spentAt > 0 ? world.tick > spentAt : cells[id] !== Flame.Burning;
    if (isOver) remove(world, BLAZE, id);
  }
  if (isFireAsleep(world)) return;
  for (let id = cells.indexOf(Flame.Burning); id >= 0; id = cells.indexOf(Flame.Burning, id + 1)) {
    if (find(world, BLAZE, id) || !isWood(tileAt(world, cellAt(world, id)))) continue;
    spawn(world, BLAZE, { id, hotAt: world.tick + NOTICE_TICKS });
    emit(world, CAUGHT_FIRE, centreOf(cellAt(world, id)), { subject: id });
  }
}

const KINDLING_NEEDS = [...COMBUSTION.law.needs, SITE, CAUGHT_FIRE];

export const KINDLING_LAW = defineLaw('kindling', 'shown', KINDLING_NEEDS, (world) => {
  for (const event of world.events) handleEvent(world, event);
  if (world.tick % TICKS_PER_FIRE_STEP !== 0) return;
  bendTorches(world);
  announceBlazes(world);
});

/** Returns a blaze's cell, if its wood is burning now. */
function hotCellOf(world: World, { id, hotAt }: EntityOf<typeof BLAZE>): Vec2 | undefined {
  const cell = cellAt(world, id);
  return world.tick >= hotAt && isWood(tileAt(world, cell)) ? cell : undefined;
}

const passesCell = (path: LineSegment, x: number, y: number): boolean =>
  isAroundSegment(path, x + 0.5, y + 0.5, 2 * TORCH_REACH_TILES) &&
  distanceToSegment(path, centreOf(vec(x, y))) <= TORCH_REACH_TILES;

/** Whether a path goes through the flame of a torch or of burning wood. */
export function passesFlame(world: World, path: LineSegment): boolean {
  for (const { role, x, y } of all(world, SITE)) {
    if (role === SiteRole.Torch && passesCell(path, x, y) && hasHazard(world, 'fire')) return true;
  }
  for (const blaze of all(world, BLAZE)) {
    const cell = hotCellOf(world, blaze);
    if (cell && passesCell(path, cell.x, cell.y)) return true;
  }
  return false;
}

function burnAround(world: World, cell: Vec2): void {
  for (const side of [UP, LEFT, RIGHT, DOWN]) {
    if (tileAt(world, add(cell, side)) === Tile.Bomb) triggerBomb(arenaBoard(world), add(cell, side));
  }
  const flame = centreOf(cell);
  for (const gnome of all(world, GNOME)) {
    const { x, y } = positionOf(gnome);
    const half = GNOME_HALF_TILES;
    const gap = Math.max(Math.abs(x - flame.x) - half.x, Math.abs(y - flame.y) - half.y);
    if (gap <= BURN_REACH_TILES && !isSafe(world, gnome.id)) knockBack(world, gnome, KNOCKBACK, 0);
  }
}

export const BLAZE_LAW = defineLaw('blazes', 'predicted', [...ARENA_NEEDS, ...HIT_NEEDS, BLAZE], (world) => {
  const blazes = all(world, BLAZE);
  for (const { id, spentAt } of blazes) {
    if (spentAt === world.tick && isWood(tileAt(world, cellAt(world, id)))) crumble(world, cellAt(world, id));
  }
  if (world.tick % BURN_CHECK_TICKS !== 0) return;
  for (const blaze of blazes) {
    const cell = hotCellOf(world, blaze);
    if (cell) burnAround(world, cell);
  }
});
