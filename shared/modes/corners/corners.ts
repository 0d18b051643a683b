// A corner is taken by the ball, shows a warning, drops its load, and later lights again with the others.

import { createRandom, shuffled } from '../../engine/math/random.ts';
import { type Vec2, vec } from '../../engine/math/vec2.ts';
import { teamOf } from '../../engine/mode/teams.ts';
import { all } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds } from '../../engine/world/units.ts';
import { layerOf, type World } from '../../engine/world/world.ts';
import { above, cellsWith, putTile } from '../../physics/grid/board.ts';
import { cellsOf, centreOf, indexAt, isSolidTile, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { ARENA_NEEDS, arenaBoard, crumble, isOpen } from './arena.ts';
import { hazardTick, TILE_HAZARDS } from './hazards.ts';
import type { ArenaCorner } from './state.ts';
import { CORNER, CORNERED, cornerArea, DROPPED, isLit, middleOf, PLANNED_TILES, RELIT } from './state.ts';
import { DROP_WARNING_TICKS, RELIGHT_TICKS, RELIGHT_TIMEOUT_TICKS } from './tuning.ts';

const LOAD = [Tile.Rock, Tile.Rock, Tile.Rock, Tile.Bomb, Tile.Heart, Tile.Heart];
/** These are counted inward from the middle of the corner. */
const DROP_COLUMNS = [2, 3, 4, 5, 6, 7, 8, 9];
const CLEAR_TICKS = seconds(0.5);

export interface CornerDrop {
  readonly cell: Vec2;
  readonly tile: Tile;
}

export function takeCorner(world: World, corner: ArenaCorner, seat: number): void {
  corner.takenAt = world.tick;
  corner.takenBy = teamOf(world, seat);
  emit(world, CORNERED, middleOf(corner), { subject: corner.id, seat });
}

/** It is negative once the corner has dropped its load, and while it is lit. */
export function ticksToDrop(world: World, corner: ArenaCorner): number {
  return isLit(corner) ? -1 : corner.takenAt + DROP_WARNING_TICKS - world.tick;
}

/** Returns what a taken corner drops, each thing from under the roof of its column. The warning shows the same. */
export function dropsOf(world: World, corner: ArenaCorner): CornerDrop[] {
  const middle = middleOf(corner);
  const inward = corner.x === 0 ? 1 : -1;
  const columns = shuffled(createRandom(world.setup.seed, corner.takenAt), DROP_COLUMNS);
  return LOAD.flatMap((tile, index) => {
    const hazard = TILE_HAZARDS[tile];
    if (hazard && corner.takenAt < hazardTick(world.setup, hazard)) return [];
    let cell = vec(Math.floor(middle.x + inward * (columns[index] + 0.5)), middle.y - 1);
    for (let climbed = 0; !isOpen(world, cell) && climbed < 3; climbed++) cell = above(cell);
    while (isOpen(world, above(cell))) cell = above(cell);
    return isOpen(world, cell) ? [{ cell, tile }] : [];
  });
}

function dropLoad(world: World, corner: ArenaCorner): void {
  for (const { cell, tile } of dropsOf(world, corner)) {
    putTile(arenaBoard(world), cell, tile);
    emit(world, DROPPED, centreOf(cell), { subject: indexAt(world, cell), value: tile });
  }
}

/** Returns the tick at which all four light again, or Infinity while all are lit. */
export function relightTick(world: World): number {
  let latest = 0;
  let wait = RELIGHT_TICKS;
  for (const corner of all(world, CORNER)) {
    latest = Math.max(latest, corner.takenAt);
    if (isLit(corner)) wait = RELIGHT_TIMEOUT_TICKS;
  }
  return latest === 0 ? Infinity : latest + wait;
}

export function lightCorners(world: World): void {
  for (const corner of all(world, CORNER)) {
    if (!isLit(corner)) emit(world, RELIT, middleOf(corner), { subject: corner.id });
    corner.takenAt = corner.takenBy = 0;
  }
}

/** Without this, dropped rocks would fill the arena. */
function crumbleFallenRocks(world: World): void {
  const planned = layerOf(world, PLANNED_TILES).cells;
  for (const cell of cellsWith(arenaBoard(world), Tile.Rock)) {
    if (planned[indexAt(world, cell)] !== Tile.Rock) crumble(world, cell);
  }
}

/** Crumbles whatever has come to rest in a corner, so that nothing can wall it up. */
function clearCorner(world: World, corner: ArenaCorner): void {
  for (const cell of cellsOf(cornerArea(corner))) {
    const tile = tileAt(world, cell);
    if (tile !== Tile.Metal && isSolidTile(tile)) crumble(world, cell);
  }
}

const NEEDS = [...ARENA_NEEDS, PLANNED_TILES, CORNER, DROPPED, RELIT];

export const CORNER_LAW = defineLaw('corners', 'predicted', NEEDS, (world) => {
  for (const corner of all(world, CORNER)) {
    if (ticksToDrop(world, corner) === 0) dropLoad(world, corner);
    if (world.tick % CLEAR_TICKS === corner.id) clearCorner(world, corner);
  }
  if (world.tick < relightTick(world)) return;
  lightCorners(world);
  crumbleFallenRocks(world);
});
