import type { Rect, Vec2 } from '../math/vec2.ts';
import { vec } from '../math/vec2.ts';
import { setTile, Tile, tileAt } from '../world/tiles.ts';
import type { World } from '../world/world.ts';
import type { LegendEntry } from './map.ts';

export function paintRows(
  world: World,
  legend: readonly LegendEntry[],
  rows: readonly string[],
  origin = vec(0, 0),
): void {
  const tiles = new Map(legend.map(({ char, tile }) => [char, tile]));
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++)
      setTile(world, vec(origin.x + x, origin.y + y), (tiles.get(row[x]) ?? Tile.Empty) as Tile);
  });
}

/** The reverse of `paintRows`. Where two characters share a tile, the legend's first wins. */
export function readRows(world: World, legend: readonly LegendEntry[], area: Rect): string[] {
  const charOf = (tile: Tile): string => legend.find((entry) => entry.tile === tile)?.char ?? '?';
  return Array.from({ length: area.height }, (_row, y) =>
    Array.from({ length: area.width }, (_cell, x) => charOf(tileAt(world, vec(area.x + x, area.y + y)))).join(
      '',
    ),
  );
}

export function findChar(rows: readonly string[], char: string): Vec2[] {
  return rows.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === char ? [vec(x, y)] : [])));
}
