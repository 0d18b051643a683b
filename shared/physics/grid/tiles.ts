import type { LegendEntry } from '../../engine/maps/map.ts';
import { type Rect, type Vec2, vec } from '../../engine/math/vec2.ts';
import { defineLayer, setCell } from '../../engine/world/layer.ts';
import { isKnown, layerOf, type World } from '../../engine/world/world.ts';

/** What stands in a cell. All laws share these, and saves store the numbers, so a number is never reused. */
export const Tile = {
  Empty: 0,
  /** Nothing destroys it. Everything off the map is metal. */
  Metal: 1,
  Stone: 2,
  Crate: 3,
  Target: 4,
  Grass: 5,
  Brick: 6,
  Plasma: 7,
  Rock: 8,
  Heart: 9,
  Bomb: 10,
  Balloon: 11,
  TunnelLeft: 12,
  TunnelRight: 13,
  Door: 14,
  Hero: 15,
  Blast: 16,
  Timber: 17,
  Tree: 18,
  Bush: 19,
  House: 20,
  Fence: 21,
  Well: 22,
  Portal: 23,
} as const;

export type Tile = (typeof Tile)[keyof typeof Tile];

export const TILES = defineLayer('tiles', 'predicted');

const PASSABLE: readonly Tile[] = [Tile.Empty, Tile.Target, Tile.Heart, Tile.Blast, Tile.Bush, Tile.Portal];
const IS_PASSABLE = Uint8Array.from({ length: 256 }, (_, tile) => Number(PASSABLE.includes(tile as Tile)));

/** A solid tile stops the things that move freely, such as gnomes and arrows. */
export const isSolidTile = (tile: Tile): boolean => IS_PASSABLE[tile] === 0;

export function tileAt(world: World, { x, y }: Vec2): Tile {
  return isKnown(world, x, y) ? (world.layers.tiles.cells[y * world.width + x] as Tile) : Tile.Metal;
}

export function setTile(world: World, { x, y }: Vec2, tile: Tile): void {
  if (isKnown(world, x, y)) setCell(layerOf(world, TILES), y * world.width + x, tile);
}

/** Returns a cell's index in any layer that has one value for each tile. `cellAt` is the reverse. */
export const indexAt = ({ width }: World, { x, y }: Vec2): number => y * width + x;
export const cellAt = ({ width }: World, at: number): Vec2 => vec(at % width, Math.floor(at / width));

export const centreOf = (cell: Vec2): Vec2 => ({ x: cell.x + 0.5, y: cell.y + 0.5 });
export const cellOf = (point: Vec2): Vec2 => ({ x: Math.floor(point.x), y: Math.floor(point.y) });

/** Returns the cells row by row. */
export function cellsOf({ x, y, width, height }: Rect): Vec2[] {
  const cells: Vec2[] = [];
  for (let row = y; row < y + height; row++) {
    for (let column = x; column < x + width; column++) cells.push({ x: column, y: row });
  }
  return cells;
}

type Legend = readonly LegendEntry[];

export function paintRows(world: World, legend: Legend, rows: readonly string[], origin = vec(0, 0)): void {
  const tiles = new Map(legend.map(({ char, tile }) => [char, tile]));
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++)
      setTile(world, vec(origin.x + x, origin.y + y), (tiles.get(row[x]) ?? Tile.Empty) as Tile);
  });
}

/** This is the reverse of `paintRows`. Where two characters share a tile, the legend's first wins. */
export function readRows(world: World, legend: Legend, area: Rect): string[] {
  const charAt = (cell: Vec2): string => legend.find(({ tile }) => tile === tileAt(world, cell))?.char ?? '?';
  const rowAt = (y: number): Vec2[] => cellsOf({ ...area, y: area.y + y, height: 1 });
  return Array.from({ length: area.height }, (_, y) => rowAt(y).map(charAt).join(''));
}
