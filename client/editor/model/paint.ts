import type { GameMap } from '../../../shared/maps/map.ts';
import { cut, fill, type TerrainShape } from '../../../shared/maps/shapes.ts';
import { scale, type Vec2, vec } from '../../../shared/math/vec2.ts';
import type { EditableMode } from '../../../shared/modes/mode.ts';
import { maskBit, maskIndex } from '../../../shared/world/terrain.ts';
import { cellOf } from '../../../shared/world/tiles.ts';
import { TILE_PIXELS } from '../../../shared/world/units.ts';
import { type BrushShape, cellsIn, flood, terrainShapeOf, toPixels } from './figures.ts';
import { FLIPS, type Flip, flipCell, flipName, type Mirror } from './mirror.ts';

/** A legend's first character is its bare tile. */
export const blankOf = ({ customMaps: { palette } }: EditableMode): string => palette.legend[0]?.char ?? '';

/** Rows that come out the same are the same strings, so a long history costs little. */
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

function moveSingle(mode: EditableMode, map: GameMap, char: string, at: Vec2): GameMap {
  const { x, y } = cellOf(at);
  if (map.rows[y]?.[x] === undefined) return map;
  return withCells({ ...map, rows: map.rows.map((row) => row.replaceAll(char, blankOf(mode))) }, (cells) => {
    cells[y][x] = char;
  });
}

export function paintTiles(
  mode: EditableMode,
  map: GameMap,
  brush: BrushShape,
  char: string,
  mirror: Mirror,
): GameMap {
  if (mode.editor.singles?.includes(char))
    return moveSingle(mode, map, char, brush.type === 'flood' ? brush.at : brush.to);
  return withCells(map, (cells) => {
    for (const flip of FLIPS[mirror])
      paintCells(cells, brush, flipName(mode.editor, char, flip), (cell) => flipCell(map, cell, flip));
  });
}

export function isGround({ terrain, width, height }: GameMap, at: Vec2): boolean {
  const { x, y } = cellOf(scale(at, TILE_PIXELS));
  const isOnMap = at.x >= 0 && at.y >= 0 && at.x < width && at.y < height;
  return isOnMap && !!terrain && (terrain[maskIndex(width, x, y)] & maskBit(x)) !== 0;
}

/** Its edges are put on whole pixels first, or rounding would make the halves differ. */
function flipShape({ width, height }: GameMap, shape: TerrainShape, flip: Flip): TerrainShape {
  return (x) => {
    const edges = shape(flip.x ? width - x : x).map(toPixels);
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
