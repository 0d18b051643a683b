// Edits to whole tiles, with their terrain and the things on them: moving, copying, clearing and resizing.
import type { GameMap, Size, Thing } from '../../../shared/engine/maps/map.ts';
import { add, contains, type Rect, type Vec2, vec, ZERO } from '../../../shared/engine/math/vec2.ts';
import { TILE_PIXELS } from '../../../shared/engine/world/units.ts';
import { cellsOf } from '../../../shared/physics/grid/tiles.ts';
import { blankMap } from '../../ui/drafts.ts';
import { maxCountOf, modeOf } from './modes.ts';
import { withCells } from './paint.ts';
import { countOf, snap } from './things.ts';

export const wholeOf = ({ width, height }: Size): Rect => ({ ...ZERO, width, height });

export const isOn = ({ width, height }: Size, { x, y }: Vec2): boolean =>
  x >= 0 && y >= 0 && x <= width && y <= height;
export const shifted = (thing: Thing, by: Vec2): Thing => ({ ...thing, ...add(thing, by) });

/** Copies the tiles and terrain of an area, as far as it lies on both maps. */
export function stamp(from: GameMap, area: Rect, onto: GameMap, by: Vec2): GameMap {
  const terrain = onto.terrain?.slice();
  const startOf = ({ width }: Size, { x, y }: Vec2): number => (y * width + x) * TILE_PIXELS;
  const stamped = withCells(onto, (cells) => {
    for (const cell of cellsOf(area)) {
      const to = add(cell, by);
      if (!contains(wholeOf(from), cell) || !contains(wholeOf(onto), to)) continue;
      if (cells.length > 0 && from.rows.length > 0) cells[to.y][to.x] = from.rows[cell.y][cell.x];
      const start = startOf(from, cell);
      if (from.terrain) terrain?.set(from.terrain.subarray(start, start + TILE_PIXELS), startOf(onto, to));
    }
  });
  return terrain ? { ...stamped, terrain } : stamped;
}

export function clearArea(map: GameMap, area: Rect): GameMap {
  const things = map.things.filter((thing) => !contains(area, thing));
  return { ...stamp(blankMap(modeOf(map), map), area, map, ZERO), things };
}

export function moveArea(map: GameMap, area: Rect, by: Vec2): GameMap {
  const things = map.things
    .map((thing) => (contains(area, thing) ? shifted(thing, by) : thing))
    .filter((thing) => isOn(map, thing));
  return { ...stamp(map, area, clearArea(map, area), by), things };
}

export function copyArea(map: GameMap, area: Rect, by: Vec2): GameMap {
  if (by.x === 0 && by.y === 0) return map;
  const things = [...map.things];
  for (const copy of map.things.filter((thing) => contains(area, thing)).map((thing) => shifted(thing, by)))
    if (isOn(map, copy) && countOf(things, copy.kind) < maxCountOf(map, copy.kind)) things.push(copy);
  return { ...stamp(map, area, map, by), things };
}

/** A map's picture is drawn from the top left, and must fit on the map. */
export function keepsPicture(map: GameMap, size: Size, anchor: Vec2): boolean {
  const stays = (before: number, after: number, fraction: number): boolean =>
    after === before || (after > before && fraction === 0);
  return stays(map.width, size.width, anchor.x) && stays(map.height, size.height, anchor.y);
}

export const withoutPicture = ({ picture: _, ...map }: GameMap): GameMap => map;

/**
 * A map with tiles takes only the shape of the ground, which must be of its size. Any other takes the picture and
 * its size too, and its things keep their places in proportion.
 */
export function withGround(map: GameMap, ground: Size & Pick<GameMap, 'terrain' | 'picture'>): GameMap {
  const { width, height, terrain, picture } = ground;
  if (map.rows.length > 0) return { ...withoutPicture(map), terrain };
  const sized = { ...map, width, height, terrain, picture };
  const things = map.things.map((thing) => ({
    ...thing,
    ...snap(sized, vec((thing.x * width) / map.width, (thing.y * height) / map.height)),
  }));
  return { ...sized, things };
}

/** `anchor` is the place that stays put, as fractions of the width and the height. */
export function resize(map: GameMap, size: Size, anchor: Vec2): GameMap {
  const [wider, taller] = [size.width - map.width, size.height - map.height];
  const by = vec(Math.trunc(wider * anchor.x), Math.trunc(taller * anchor.y));
  const { width, height, rows, terrain } = stamp(map, wholeOf(map), blankMap(modeOf(map), size), by);
  const things = map.things.map((thing) => shifted(thing, by)).filter((thing) => isOn(size, thing));
  const kept = keepsPicture(map, size, anchor) ? map : withoutPicture(map);
  return { ...kept, width, height, rows, things, ...(terrain && { terrain }) };
}
