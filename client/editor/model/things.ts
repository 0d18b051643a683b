// Placing, moving and removing things. Their order is kept, since it pairs portals and numbers checkpoints.
import type { GameMap, Thing } from '../../../shared/engine/maps/map.ts';
import { clamp } from '../../../shared/engine/math/scalar.ts';
import { distance, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { cellOf, centreOf } from '../../../shared/physics/grid/tiles.ts';
import { FLIPS, type Flip, flipThing, type Mirror } from './mirror.ts';
import { maxCountOf, modeOf } from './modes.ts';

const STEPS_PER_TILE = 4;
const SAME_PLACE_TILES = 0.01;

export const countOf = (things: readonly Thing[], kind: string): number =>
  things.filter((thing) => thing.kind === kind).length;

/** On a map with tiles, things stand in the middle of one. */
export function snap({ rows, width, height }: GameMap, at: Vec2): Vec2 {
  const fine = (tiles: number): number => Math.round(tiles * STEPS_PER_TILE) / STEPS_PER_TILE;
  const [{ x, y }, edge] = rows.length > 0 ? [centreOf(cellOf(at)), 0.5] : [vec(fine(at.x), fine(at.y)), 0];
  return vec(clamp(x, edge, width - edge), clamp(y, edge, height - edge));
}

/** Returns the index of the nearest thing within reach, or -1. */
export function thingNear({ things }: GameMap, at: Vec2, reach: number): number {
  const distances = things.map((thing) => distance(thing, at));
  return distances.indexOf(Math.min(reach, ...distances));
}

const isAt = (a: Vec2, b: Vec2): boolean => distance(a, b) < SAME_PLACE_TILES;

/** A thing that a map has only one of is moved, and never mirrored. A thing beyond its kind's limit is left out. */
export function placeThing(map: GameMap, kind: string, at: Vec2, mirror: Mirror): GameMap {
  const thing = { kind, ...snap(map, at) };
  const isSingle = maxCountOf(map, kind) === 1;
  if (isSingle && countOf(map.things, kind) > 0)
    return { ...map, things: map.things.map((old) => (old.kind === kind ? { ...old, ...thing } : old)) };
  const things = [...map.things];
  for (const flip of [...FLIPS[isSingle ? 'off' : mirror]].reverse()) {
    const next = flipThing(modeOf(map).editor, map, thing, flip);
    if (countOf(things, next.kind) < maxCountOf(map, next.kind) && !things.some((old) => isAt(old, next)))
      things.push(next);
  }
  return { ...map, things };
}

/** The indices of a thing and of its reflections, each with the flip that leads to it. */
function reflectionsOf(map: GameMap, index: number, mirror: Mirror): Map<number, Flip> {
  const reflections = new Map<number, Flip>();
  for (const flip of map.things[index] ? FLIPS[mirror] : []) {
    const image = flipThing(modeOf(map).editor, map, map.things[index], flip);
    const found = map.things.findIndex((old) => old.kind === image.kind && isAt(old, image));
    reflections.set(flip.x || flip.y ? found : index, flip);
  }
  return reflections;
}

export function changeThing(map: GameMap, index: number, change: Partial<Thing>, mirror: Mirror): GameMap {
  const reflections = reflectionsOf(map, index, mirror);
  const things = map.things.map((thing, each) => {
    const flip = reflections.get(each);
    return flip ? flipThing(modeOf(map).editor, map, { ...map.things[index], ...change }, flip) : thing;
  });
  return { ...map, things };
}

export function removeThing(map: GameMap, index: number, mirror: Mirror): GameMap {
  const reflections = reflectionsOf(map, index, mirror);
  return { ...map, things: map.things.filter((_, each) => !reflections.has(each)) };
}

export function swapThings(map: GameMap, a: number, b: number): GameMap {
  if (!map.things[a] || !map.things[b]) return map;
  const things = [...map.things];
  [things[a], things[b]] = [things[b], things[a]];
  return { ...map, things };
}
