// The arena as the grid physics sees it. That knows only cells, so terrain counts where it covers a cell's middle.

import { toCell, toFixed } from '../../engine/math/fixed.ts';
import { distance, type Rect, type Vec2, vec } from '../../engine/math/vec2.ts';
import { NOBODY } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { type Layer, setCell } from '../../engine/world/layer.ts';
import { TILE_PIXELS } from '../../engine/world/units.ts';
import { defineScratch, isKnown, type World } from '../../engine/world/world.ts';
import { GNOME_HALF_TILES, type Gnome } from '../../physics/gnomes/gnome.ts';
import { type Board, boardOf, MARKS, putTile } from '../../physics/grid/board.ts';
import { cellOf, cellsOf, centreOf, indexAt, TILES, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { TERRAIN } from '../../physics/terrain/mask.ts';
import { CRUMBLED, HEART_TAKEN } from './state.ts';

/** Both middle pixels of a row count, so that a mirrored map plays the same. */
const MIDDLE_PIXELS = 0b11 << (TILE_PIXELS / 2 - 1);

export const boundsOf = ({ width, height }: World): Rect => ({ x: 0, y: 0, width, height });
export const isWood = (tile: Tile): boolean => tile === Tile.Crate || tile === Tile.Timber;

/** What a law that reads or changes the arena needs. */
export const ARENA_NEEDS = [TILES, MARKS, TERRAIN, CRUMBLED];

/** Sets every value to that of `plan`, or else to 0. */
export function resetLayer(layer: Layer, plan?: Layer): void {
  for (let index = 0; index < layer.cells.length; index++) setCell(layer, index, plan?.cells[index] ?? 0);
}

function isTerrain(world: World, cell: Vec2): boolean {
  const row = indexAt(world, cell) * TILE_PIXELS + TILE_PIXELS / 2;
  return (world.layers.terrain.cells[row] & MIDDLE_PIXELS) !== 0;
}

/** Whether the ball can pass, and a block can float there. */
export function isOpen(world: World, cell: Vec2): boolean {
  const tile = tileAt(world, cell);
  return (tile === Tile.Empty || tile === Tile.Heart || tile === Tile.Blast) && !isTerrain(world, cell);
}

/** To falling things, stone is round, and terrain is soft enough to catch a bomb. */
export const arenaBoard = defineScratch(
  (world): Board => ({
    ...boardOf(world, boundsOf(world)),
    treatAs(cell, tile) {
      if (tile === Tile.Stone) return Tile.Brick;
      return tile === Tile.Empty && isTerrain(world, cell) ? Tile.Grass : tile;
    },
  }),
);

export function cellsWithin(world: World, centre: Vec2, radius: number): Vec2[] {
  const reach = Math.ceil(radius);
  const { x, y } = cellOf(centre);
  return cellsOf({ x: x - reach, y: y - reach, width: 2 * reach + 1, height: 2 * reach + 1 }).filter(
    (cell) => isKnown(world, cell.x, cell.y) && distance(centreOf(cell), centre) <= radius,
  );
}

// The pixel that a gnome leans into, when flush with a wall, does not count.
const TOUCH_HALF_WIDTH = toFixed(GNOME_HALF_TILES.x - 1 / TILE_PIXELS);
const TOUCH_HALF_HEIGHT = toFixed(GNOME_HALF_TILES.y - 1 / TILE_PIXELS);

/** Returns the first cell with this tile that a gnome's box overlaps. It runs every tick, so it allocates nothing. */
export function cellTouching(world: World, gnome: Gnome, tile: Tile): Vec2 | undefined {
  const { cells } = world.layers.tiles;
  const left = toCell(gnome.x - TOUCH_HALF_WIDTH);
  const right = toCell(gnome.x + TOUCH_HALF_WIDTH - 1);
  const top = toCell(gnome.y - TOUCH_HALF_HEIGHT);
  const bottom = toCell(gnome.y + TOUCH_HALF_HEIGHT - 1);
  const { width } = world;
  // The box spans at most two columns and three rows. Testing all six first spares the loops' mispredicted ends.
  const isNear =
    cells[top * width + left] === tile ||
    cells[top * width + right] === tile ||
    cells[(top + 1) * width + left] === tile ||
    cells[(top + 1) * width + right] === tile ||
    cells[bottom * width + left] === tile ||
    cells[bottom * width + right] === tile;
  if (!isNear) return undefined;
  for (let row = top; row <= bottom; row++) {
    for (let column = left; column <= right; column++) {
      if (cells[row * width + column] === tile) return vec(column, row);
    }
  }
  return undefined;
}

export function crumble(world: World, cell: Vec2): void {
  emit(world, CRUMBLED, centreOf(cell), { subject: indexAt(world, cell), value: tileAt(world, cell) });
  putTile(arenaBoard(world), cell, Tile.Empty);
}

export function takeHeart(world: World, cell: Vec2, seat: number): void {
  if (seat === NOBODY || tileAt(world, cell) !== Tile.Heart) return;
  putTile(arenaBoard(world), cell, Tile.Empty);
  emit(world, HEART_TAKEN, centreOf(cell), { subject: indexAt(world, cell), seat });
}
