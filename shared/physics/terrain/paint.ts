import { clamp, cos } from '../../engine/math/scalar.ts';
import { add, normalize, perpendicular, scale, sub, type Vec2, vec } from '../../engine/math/vec2.ts';
import { TILE_PIXELS } from '../../engine/world/units.ts';
import { maskBit, maskIndex } from './mask.ts';

/** For an x, the stretches of y that it covers, as top, bottom, top, bottom and so on. All in tiles. */
export type TerrainShape = (x: number) => readonly number[];

/** Terrain being painted. These are also the fields of a map: `{ ...canvas, mode, name }`. */
export interface TerrainCanvas {
  readonly width: number;
  readonly height: number;
  readonly terrain: Uint16Array;
}

export function blankTerrain(width: number, height: number): TerrainCanvas {
  return { width, height, terrain: new Uint16Array(width * height * TILE_PIXELS) };
}

/** It works on a strip one tile wide, whose rows of 16 pixels lie side by side in memory. */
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

/** The shape and its reflection, on a map that is `width` tiles wide. */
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
  return (x) =>
    x < left || x > right
      ? []
      : corners
          .flatMap((a, index) => {
            const b = corners[(index + 1) % corners.length];
            return a.x <= x === b.x <= x ? [] : [a.y + ((b.y - a.y) * (x - a.x)) / (b.x - a.x)];
          })
          .sort((a, b) => a - b);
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

/** A height for each x. */
export type Curve = (x: number) => number;

/** Passes through the points, given from left to right as [x, y], and is level at each and beyond the ends. */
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
