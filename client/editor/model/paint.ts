// What the drawing tools do: they set cells on the tiles, and fill or cut shapes in the terrain.
import type { GameMap } from '../../../shared/engine/maps/map.ts';
import type { Rect, Vec2 } from '../../../shared/engine/math/vec2.ts';
import { add, cellsApart, equals, length, mix, scale, vec } from '../../../shared/engine/math/vec2.ts';
import { TILE_PIXELS } from '../../../shared/engine/world/units.ts';
import { cellOf, cellsOf } from '../../../shared/physics/grid/tiles.ts';
import { maskBit, maskIndex } from '../../../shared/physics/terrain/mask.ts';
import { box, cut, fill, stroke, type TerrainShape } from '../../../shared/physics/terrain/paint.ts';
import { blankOf } from '../../ui/drafts.ts';
import { FLIPS, type Flip, flipCell, flipName, type Mirror } from './mirror.ts';
import { modeOf } from './modes.ts';

/** Points are in tiles, and so is `size`, the brush's width. */
export type BrushShape =
  | { readonly type: 'line'; readonly from: Vec2; readonly to: Vec2; readonly size: number }
  | { readonly type: 'box'; readonly from: Vec2; readonly to: Vec2 }
  | { readonly type: 'flood'; readonly at: Vec2 };

type OutlinedShape = Exclude<BrushShape, { type: 'flood' }>;

const roundToPixel = (tiles: number): number => Math.round(tiles * TILE_PIXELS) / TILE_PIXELS;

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

function terrainShapeOf(brush: OutlinedShape): TerrainShape {
  const { from, to } = brush;
  if (brush.type === 'line') return stroke(equals(from, to) ? [from] : [from, to], brush.size / 2);
  const { x, y, width, height } = between(from, to, 0);
  return box(x, y, width, height);
}

/**
 * Spreads sideways, up and down from a seed, over cells or pixels alike.
 * `visit` must make `isOpen` false for what it is given.
 */
function flood(
  seed: Vec2,
  isOpen: (x: number, y: number) => boolean,
  visit: (x: number, y: number) => void,
): void {
  const seeds = [seed];
  for (let next = seeds.pop(); next; next = seeds.pop()) {
    const { y } = next;
    if (!isOpen(next.x, y)) continue;
    let [left, right] = [next.x, next.x];
    while (isOpen(left - 1, y)) left--;
    while (isOpen(right + 1, y)) right++;
    for (let x = left; x <= right; x++) visit(x, y);
    for (const row of [y - 1, y + 1]) {
      for (let x = left, wasOpen = false; x <= right; x++) {
        const opens = isOpen(x, row);
        if (opens && !wasOpen) seeds.push(vec(x, row));
        wasOpen = opens;
      }
    }
  }
}

/** A row that has not changed stays the same string, so that a long history costs little memory. */
export function withCells(map: GameMap, write: (cells: string[][]) => void): GameMap {
  const cells = map.rows.map((row) => [...row]);
  write(cells);
  const rows = cells.map((row, y) => (row.join('') === map.rows[y] ? map.rows[y] : row.join('')));
  return { ...map, rows };
}

function paintCells(cells: string[][], brush: BrushShape, char: string, place: (cell: Vec2) => Vec2): void {
  if (brush.type === 'flood') {
    const seed = place(cellOf(brush.at));
    const old = cells[seed.y]?.[seed.x];
    if (old === undefined || old === char) return;
    flood(
      seed,
      (x, y) => cells[y]?.[x] === old,
      (x, y) => {
        cells[y][x] = char;
      },
    );
  } else
    for (const { x, y } of cellsIn(brush).map(place)) if (cells[y]?.[x] !== undefined) cells[y][x] = char;
}

function moveSingle(map: GameMap, char: string, at: Vec2): GameMap {
  const { x, y } = cellOf(at);
  if (map.rows[y]?.[x] === undefined) return map;
  return withCells(
    { ...map, rows: map.rows.map((row) => row.replaceAll(char, blankOf(modeOf(map)))) },
    (cells) => {
      cells[y][x] = char;
    },
  );
}

export function paintTiles(map: GameMap, brush: BrushShape, char: string, mirror: Mirror): GameMap {
  if (modeOf(map).editor.singles?.includes(char))
    return moveSingle(map, char, brush.type === 'flood' ? brush.at : brush.to);
  return withCells(map, (cells) => {
    for (const flip of FLIPS[mirror])
      paintCells(cells, brush, flipName(modeOf(map).editor, char, flip), (cell) => flipCell(map, cell, flip));
  });
}

export function isGround({ terrain, width, height }: GameMap, at: Vec2): boolean {
  const { x, y } = cellOf(scale(at, TILE_PIXELS));
  const isOnMap = at.x >= 0 && at.y >= 0 && at.x < width && at.y < height;
  return isOnMap && !!terrain && (terrain[maskIndex(width, x, y)] & maskBit(x)) !== 0;
}

/** The edges are rounded to pixels before the flip, or rounding would make the two halves differ. */
function flipShape({ width, height }: GameMap, shape: TerrainShape, flip: Flip): TerrainShape {
  return (x) => {
    const edges = shape(flip.x ? width - x : x).map(roundToPixel);
    return flip.y ? edges.map((y) => height - y).reverse() : edges;
  };
}

function floodGround(map: GameMap, terrain: Uint16Array, at: Vec2, isSolid: boolean, flip: Flip): void {
  const pixels = vec(map.width * TILE_PIXELS, map.height * TILE_PIXELS);
  const isOpen = (x: number, y: number): boolean =>
    x >= 0 &&
    y >= 0 &&
    x < pixels.x &&
    y < pixels.y &&
    ((terrain[maskIndex(map.width, x, y)] & maskBit(x)) === 0) === isSolid;
  const seed = flipCell({ width: pixels.x, height: pixels.y }, cellOf(scale(at, TILE_PIXELS)), flip);
  flood(seed, isOpen, (x, y) => {
    terrain[maskIndex(map.width, x, y)] ^= maskBit(x);
  });
}

export function paintGround(map: GameMap, brush: BrushShape, isSolid: boolean, mirror: Mirror): GameMap {
  if (!map.terrain) return map;
  const painted = { ...map, terrain: map.terrain.slice() };
  for (const flip of FLIPS[mirror]) {
    if (brush.type === 'flood') floodGround(map, painted.terrain, brush.at, isSolid, flip);
    else (isSolid ? fill : cut)(painted, flipShape(map, terrainShapeOf(brush), flip));
  }
  return painted;
}
