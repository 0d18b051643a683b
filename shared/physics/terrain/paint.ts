import type { GameMap, Size } from '../../engine/maps/map.ts';
import { clamp, cos } from '../../engine/math/scalar.ts';
import { add, normalize, perpendicular, scale, sub, type Vec2, vec } from '../../engine/math/vec2.ts';
import { emptyWorld } from '../../engine/mode/match.ts';
import type { BuiltInMap } from '../../engine/mode/mode.ts';
import type { Rules } from '../../engine/world/rules.ts';
import { TILE_PIXELS } from '../../engine/world/units.ts';
import { layerOf, type Setup, type World } from '../../engine/world/world.ts';
import { maskBit, maskIndex, TERRAIN } from './mask.ts';

/** Returns the spans of y that it covers at an x, as top, bottom, top, bottom and so on. All are in tiles. */
export type TerrainShape = (x: number) => readonly number[];

/** Terrain that is being painted. Its fields are also those of a map. */
export type TerrainCanvas = Size & { readonly terrain: Uint16Array };

export function blankTerrain(width: number, height: number): TerrainCanvas {
  return { width, height, terrain: new Uint16Array(width * height * TILE_PIXELS) };
}

/** Paints in strips one tile wide, because a strip's rows of 16 pixels lie side by side in memory. */
function paint({ width, height, terrain }: TerrainCanvas, shape: TerrainShape, solid: boolean): void {
  const strip = new Uint16Array(height * TILE_PIXELS);
  for (let left = 0; left < width * TILE_PIXELS; left += TILE_PIXELS) {
    let [first, last] = [strip.length, 0];
    for (let x = left; x < left + TILE_PIXELS; x++) {
      const edges = shape((x + 0.5) / TILE_PIXELS);
      const bit = maskBit(x);
      for (let edge = 0; edge < edges.length; edge += 2) {
        const top = Math.round(clamp(edges[edge], 0, height) * TILE_PIXELS) | 0;
        const bottom = Math.round(clamp(edges[edge + 1], 0, height) * TILE_PIXELS) | 0;
        for (let y = top; y < bottom; y++) strip[y] |= bit;
        [first, last] = [Math.min(first, top), Math.max(last, bottom)];
      }
    }
    for (let y = first; y < last; y++) {
      const index = maskIndex(width, left, y);
      terrain[index] = solid ? terrain[index] | strip[y] : terrain[index] & ~strip[y];
      strip[y] = 0;
    }
  }
}

export function fill(canvas: TerrainCanvas, ...shapes: TerrainShape[]): void {
  paint(canvas, union(...shapes), true);
}

export function cut(canvas: TerrainCanvas, ...shapes: TerrainShape[]): void {
  paint(canvas, union(...shapes), false);
}

export function union(...shapes: TerrainShape[]): TerrainShape {
  return (x) => {
    const edges: number[] = [];
    for (const shape of shapes) for (const edge of shape(x)) edges.push(edge);
    return edges;
  };
}

/** Adds the shape's reflection, on a map that is `width` tiles wide. */
export function mirrored(width: number, shape: TerrainShape): TerrainShape {
  return union(shape, (x) => shape(width - x));
}

export function box(left: number, top: number, width: number, height: number): TerrainShape {
  return (x) => (x >= left && x < left + width ? [top, top + height] : []);
}

export function ellipse(centre: Vec2, radiusX: number, radiusY = radiusX): TerrainShape {
  return (x) => {
    const across = (x - centre.x) / radiusX;
    if (Math.abs(across) >= 1) return [];
    const half = radiusY * Math.sqrt(1 - across * across);
    return [centre.y - half, centre.y + half];
  };
}

export function polygon(corners: readonly Vec2[]): TerrainShape {
  const [left, right] = [Math.min, Math.max].map((extreme) => extreme(...corners.map(({ x }) => x)));
  return (x) => {
    if (x < left || x > right) return [];
    const crossings = corners.flatMap((a, index) => {
      const b = corners[(index + 1) % corners.length];
      return a.x <= x === b.x <= x ? [] : [a.y + ((b.y - a.y) * (x - a.x)) / (b.x - a.x)];
    });
    return crossings.sort((a, b) => a - b);
  };
}

/** A line through the points, with round ends and joints. */
export function stroke(points: readonly Vec2[], radius: number): TerrainShape {
  const bars = points.slice(1).map((to, index) => {
    const from = points[index];
    const side = scale(perpendicular(normalize(sub(to, from))), radius);
    return polygon([add(from, side), add(to, side), sub(to, side), sub(from, side)]);
  });
  return union(...bars, ...points.map((point) => ellipse(point, radius)));
}

/** Returns the y of a line at an x. */
export type Curve = (x: number) => number;

/** Passes through the points, given as [x, y] from left to right. It is level at each and beyond the ends. */
export function curve(...pairs: (readonly [number, number])[]): Curve {
  const points = pairs.map(([x, y]) => vec(x, y));
  return (x) => {
    const next = points.findIndex((point) => point.x > x);
    if (next <= 0) return points[next === 0 ? 0 : points.length - 1].y;
    const [a, b] = [points[next - 1], points[next]];
    return a.y + ((b.y - a.y) * (1 - cos((Math.PI * (x - a.x)) / (b.x - a.x)))) / 2;
  };
}

export function below(surface: Curve): TerrainShape {
  return (x) => [surface(x), Infinity];
}

export function above(ceiling: Curve): TerrainShape {
  return (x) => [0, ceiling(x)];
}

/** Defines a built-in map, whose terrain is painted only when the map is made. */
export function paintedMap(
  { mode, id, name, width, height }: Size & Record<'mode' | 'id' | 'name', string>,
  draw: (canvas: TerrainCanvas, seed: number) => Pick<GameMap, 'things'> & Partial<GameMap>,
): BuiltInMap {
  const make = (seed: number): GameMap => {
    const canvas = blankTerrain(width, height);
    return { ...canvas, mode, name, author: 'Tumbledown', rows: [], ...draw(canvas, seed), settings: {} };
  };
  return { id, name, make };
}

/** Returns a world that holds only the map's terrain. Checking a map needs no `setup`. */
export function terrainWorld(rules: Rules, map: GameMap, setup?: Setup): World {
  const world = emptyWorld(rules, setup ?? { mode: map.mode, map: map.name, seed: 0, options: {} }, map);
  if (map.terrain) layerOf(world, TERRAIN).cells.set(map.terrain);
  return world;
}
