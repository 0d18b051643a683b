import { cos } from '../math/trig.ts';
import { add, normalize, perpendicular, scale, sub, type Vec2, vec } from '../math/vec2.ts';
import { maskBit, maskIndex } from '../world/terrain.ts';
import { TILE_PIXELS } from '../world/units.ts';

/** For an x, the stretches of y that it covers, as top, bottom, top, bottom and so on. All in tiles. */
export type Shape = (x: number) => readonly number[];

/** Terrain being painted. These are also the fields of a map: `{ ...canvas, mode, name }`. */
export interface TerrainCanvas {
  readonly width: number;
  readonly height: number;
  readonly terrain: Uint16Array;
}

export function blankTerrain(width: number, height: number): TerrainCanvas {
  return { width, height, terrain: new Uint16Array(width * height * TILE_PIXELS) };
}

function paint({ width, height, terrain }: TerrainCanvas, shape: Shape, solid: boolean): void {
  for (let x = 0; x < width * TILE_PIXELS; x++) {
    const edges = shape((x + 0.5) / TILE_PIXELS);
    for (let edge = 0; edge < edges.length; edge += 2) {
      const bottom = Math.round(Math.min(height, edges[edge + 1]) * TILE_PIXELS);
      for (let y = Math.round(Math.max(0, edges[edge]) * TILE_PIXELS); y < bottom; y++) {
        if (solid) terrain[maskIndex(width, x, y)] |= maskBit(x);
        else terrain[maskIndex(width, x, y)] &= ~maskBit(x);
      }
    }
  }
}

export function fill(canvas: TerrainCanvas, ...shapes: Shape[]): void {
  paint(canvas, union(...shapes), true);
}

export function cut(canvas: TerrainCanvas, ...shapes: Shape[]): void {
  paint(canvas, union(...shapes), false);
}

export function union(...shapes: Shape[]): Shape {
  return (x) => shapes.flatMap((shape) => shape(x));
}

/** The shape and its reflection, on a map that is `width` tiles wide. */
export function mirrored(width: number, shape: Shape): Shape {
  return union(shape, (x) => shape(width - x));
}

export function box(left: number, top: number, width: number, height: number): Shape {
  return (x) => (x >= left && x < left + width ? [top, top + height] : []);
}

export function ellipse(centre: Vec2, radiusX: number, radiusY = radiusX): Shape {
  return (x) => {
    const across = (x - centre.x) / radiusX;
    if (Math.abs(across) >= 1) return [];
    const half = radiusY * Math.sqrt(1 - across * across);
    return [centre.y - half, centre.y + half];
  };
}

export function polygon(corners: readonly Vec2[]): Shape {
  return (x) =>
    corners
      .flatMap((a, index) => {
        const b = corners[(index + 1) % corners.length];
        return a.x <= x === b.x <= x ? [] : [a.y + ((b.y - a.y) * (x - a.x)) / (b.x - a.x)];
      })
      .sort((a, b) => a - b);
}

/** A line through the points, with round ends and joints. */
export function stroke(points: readonly Vec2[], radius: number): Shape {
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

export function below(surface: Curve): Shape {
  return (x) => [surface(x), Infinity];
}

export function above(ceiling: Curve): Shape {
  return (x) => [0, ceiling(x)];
}
