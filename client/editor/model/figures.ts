// What the drawing tools make: cells on the tiles, and shapes on the terrain.
import { box, stroke, type TerrainShape } from '../../../shared/maps/shapes.ts';
import {
  add,
  cellsApart,
  equals,
  length,
  mix,
  type Rect,
  type Vec2,
  vec,
} from '../../../shared/math/vec2.ts';
import { cellOf, cellsOf } from '../../../shared/world/tiles.ts';
import { TILE_PIXELS } from '../../../shared/world/units.ts';

/** Points are in tiles, and so is `size`, the brush's width. */
export type BrushShape =
  | { readonly type: 'line'; readonly from: Vec2; readonly to: Vec2; readonly size: number }
  | { readonly type: 'box'; readonly from: Vec2; readonly to: Vec2 }
  | { readonly type: 'flood'; readonly at: Vec2 };

export type OutlinedShape = Exclude<BrushShape, { type: 'flood' }>;

export const toPixels = (tiles: number): number => Math.round(tiles * TILE_PIXELS) / TILE_PIXELS;

function between(a: Vec2, b: Vec2, extra: number): Rect {
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return { x, y, width: Math.abs(a.x - b.x) + extra, height: Math.abs(a.y - b.y) + extra };
}

/** The whole tiles that two corners span. */
export const areaBetween = (from: Vec2, to: Vec2): Rect => between(cellOf(from), cellOf(to), 1);

/** A round tip, as offsets from the cell under the pointer. */
function tipOf(size: number): Vec2[] {
  const side = Math.max(1, Math.round(size));
  const [first, middle] = [-Math.floor((side - 1) / 2), side % 2 ? 0 : 0.5];
  return cellsOf({ x: first, y: first, width: side, height: side }).filter(
    ({ x, y }) => length(vec(x - middle, y - middle)) <= side / 2,
  );
}

export function cellsIn(brush: OutlinedShape): Vec2[] {
  if (brush.type === 'box') return cellsOf(areaBetween(brush.from, brush.to));
  const [from, to, tip] = [cellOf(brush.from), cellOf(brush.to), tipOf(brush.size)];
  const steps = cellsApart(from, to);
  return Array.from({ length: steps + 1 }, (_, step) => mix(from, to, step / (steps || 1))).flatMap(
    ({ x, y }) => tip.map((offset) => add(vec(Math.round(x), Math.round(y)), offset)),
  );
}

export function terrainShapeOf(brush: OutlinedShape): TerrainShape {
  const { from, to } = brush;
  if (brush.type === 'line') return stroke(equals(from, to) ? [from] : [from, to], brush.size / 2);
  const { x, y, width, height } = between(from, to, 0);
  return box(x, y, width, height);
}

/**
 * Spreads sideways, up and down from a seed, over cells or pixels alike.
 * `take` must make `isOpen` false for what it is given.
 */
export function flood(
  seed: Vec2,
  isOpen: (x: number, y: number) => boolean,
  take: (x: number, y: number) => void,
): void {
  const seeds = [seed];
  for (let next = seeds.pop(); next; next = seeds.pop()) {
    const { y } = next;
    if (!isOpen(next.x, y)) continue;
    let [left, right] = [next.x, next.x];
    while (isOpen(left - 1, y)) left--;
    while (isOpen(right + 1, y)) right++;
    for (let x = left; x <= right; x++) take(x, y);
    for (const row of [y - 1, y + 1]) {
      for (let x = left, wasOpen = false; x <= right; x++) {
        const opens = isOpen(x, row);
        if (opens && !wasOpen) seeds.push(vec(x, row));
        wasOpen = opens;
      }
    }
  }
}
