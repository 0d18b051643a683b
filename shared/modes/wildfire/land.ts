import { type Vec2, vec } from '../../engine/math/vec2.ts';
import { defineKind, field, find, spawn } from '../../engine/world/entities.ts';
import { defineLayer, setCell } from '../../engine/world/layer.ts';
import { isKnown, layerOf, type World } from '../../engine/world/world.ts';
import { cellAt, indexAt, setTile, Tile, tileAt } from '../../physics/grid/tiles.ts';

/** What lies under a tile. Saves store the numbers, so a number is never reused. */
export const Floor = {
  Grass: 0,
  Woodland: 1,
  Crop: 2,
  Water: 3,
  Sand: 4,
  Road: 5,
  Bridge: 6,
  Cobbles: 7,
  Dug: 8,
  Ash: 9,
  Stump: 10,
  Cellar: 11,
} as const;

export type Floor = (typeof Floor)[keyof typeof Floor];

export const FLOOR = defineLayer('floor', 'predicted', { streamed: true });

export const isGreen = (floor: number): boolean => floor <= Floor.Crop;

export function floorAt(world: World, cell: Vec2): Floor {
  if (!isKnown(world, cell.x, cell.y)) return Floor.Cellar;
  return world.layers.floor.cells[indexAt(world, cell)] as Floor;
}

export function setFloor(world: World, cell: Vec2, floor: Floor): void {
  if (isKnown(world, cell.x, cell.y)) setCell(layerOf(world, FLOOR), indexAt(world, cell), floor);
}

/** Returns the cells whose centres lie within `radius` of this one's: 1 gives a plus, and 1.5 a square of nine. */
export function cellsAround({ x, y }: Vec2, radius: number): Vec2[] {
  const reach = Math.floor(radius);
  const cells: Vec2[] = [];
  for (let down = -reach; down <= reach; down++) {
    for (let across = -reach; across <= reach; across++) {
      if (across * across + down * down <= radius * radius) cells.push(vec(x + across, y + down));
    }
  }
  return cells;
}

/** Counts the cells of `cellsAround` that pass a test, without making the list. */
export function countAround(
  world: World,
  { x, y }: Vec2,
  radius: number,
  test: (world: World, cell: Vec2) => boolean,
): number {
  const reach = Math.floor(radius);
  const cell = { x, y };
  let count = 0;
  for (let down = -reach; down <= reach; down++) {
    for (let across = -reach; across <= reach; across++) {
      cell.x = x + across;
      cell.y = y + down;
      if (across * across + down * down <= radius * radius && test(world, cell)) count++;
    }
  }
  return count;
}

export const SIDES: readonly Vec2[] = [vec(1, 0), vec(0, 1), vec(-1, 0), vec(0, -1)];

/** Returns the item with the lowest cost, or undefined if none has a finite one. The first wins a tie. */
export function minBy<T>(items: readonly T[], costOf: (item: T) => number): T | undefined {
  let best: T | undefined;
  let lowest = Infinity;
  for (const item of items) {
    const cost = costOf(item);
    if (!(cost < lowest)) continue;
    best = item;
    lowest = cost;
  }
  return best;
}

/** One end of a pair. Its id is the index of its cell, and `to` is that of the other end. */
export const PORTAL = defineKind('portal', { to: field.shown() });

function addPortal(world: World, from: Vec2, to: Vec2): void {
  setTile(world, from, Tile.Portal);
  spawn(world, PORTAL, { id: indexAt(world, from), to: indexAt(world, to) });
}

export function linkPortals(world: World, one: Vec2, other: Vec2): void {
  addPortal(world, one, other);
  addPortal(world, other, one);
}

/** Returns where stepping onto this cell leads, if it is a portal. */
export function portalExit(world: World, cell: Vec2): Vec2 | undefined {
  const portal = tileAt(world, cell) === Tile.Portal ? find(world, PORTAL, indexAt(world, cell)) : undefined;
  return portal && cellAt(world, portal.to);
}
