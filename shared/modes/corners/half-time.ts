import { ARROW } from '../../physics/arrow.ts';
import { MARKS } from '../../physics/board.ts';
import { all, remove } from '../../world/entities.ts';
import { emit } from '../../world/events.ts';
import { type Layer, setCell } from '../../world/layer.ts';
import { defineLaw } from '../../world/rules.ts';
import { SEAT } from '../../world/seats.ts';
import { TERRAIN } from '../../world/terrain.ts';
import { TILES } from '../../world/tiles.ts';
import { layerOf, type World } from '../../world/world.ts';
import { serve } from './balls.ts';
import { halfTime } from './clock.ts';
import { lightCorners } from './corners.ts';
import { removeGnome } from './knocks.ts';
import { spawnPlayer } from './players.ts';
import { HALF_TIME, PLANNED_TERRAIN, PLANNED_TILES } from './state.ts';

function restore(layer: Layer, plan?: Layer): void {
  for (let index = 0; index < layer.cells.length; index++) setCell(layer, index, plan?.cells[index] ?? 0);
}

function restoreArena(world: World): void {
  restore(layerOf(world, TILES), layerOf(world, PLANNED_TILES));
  restore(layerOf(world, TERRAIN), layerOf(world, PLANNED_TERRAIN));
  restore(layerOf(world, MARKS));
}

/** The ball escapes to the right and rocks roll to the left, so each team plays a fresh arena from each side. */
export const HALF_TIME_LAW = defineLaw('halfTime', 'predicted', [], (world, random) => {
  if (world.tick !== halfTime(world)) return;
  emit(world, HALF_TIME, { x: world.width / 2, y: world.height / 2 });
  restoreArena(world);
  lightCorners(world);
  for (const { id } of all(world, ARROW).slice()) remove(world, ARROW, id);
  for (const seat of all(world, SEAT)) {
    removeGnome(world, seat.id);
    spawnPlayer(world, seat);
  }
  serve(world, 0, random);
});
