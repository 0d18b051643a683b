// Terrain as text: a sketch with one character for each tile, and the pixels of the tiles that are partly solid.
import { TILE_PIXELS } from '../../world/units.ts';
import type { Size } from '../map.ts';
import { type Line, quote } from '../source.ts';
import { readRow, refuseLine, writeRow } from './syntax.ts';

const [AIR, SOLID, EDGE] = ' #+';
const FULL_ROW = 0xffff;
const EDGE_LINE = new RegExp(`^(\\d+)\\s+(\\d+)((?:\\s+[0-9a-f]{4}){${TILE_PIXELS}})$`, 'i');

export interface TerrainText<T> {
  readonly sketch: T[];
  readonly edges: T[];
}

function tileOf(terrain: Uint16Array, index: number): Uint16Array {
  return terrain.subarray(index * TILE_PIXELS, (index + 1) * TILE_PIXELS);
}

export function writeTerrain(terrain: Uint16Array, { width, height }: Size): TerrainText<string> {
  const text: TerrainText<string> = { sketch: [], edges: [] };
  for (let y = 0; y < height; y++) {
    let row = '';
    for (let x = 0; x < width; x++) {
      const tile = tileOf(terrain, y * width + x);
      if (tile.every((bits) => bits === 0)) row += AIR;
      else if (tile.every((bits) => bits === FULL_ROW)) row += SOLID;
      else {
        row += EDGE;
        text.edges.push([x, y, ...Array.from(tile, (bits) => bits.toString(16).padStart(4, '0'))].join(' '));
      }
    }
    text.sketch.push(writeRow(row));
  }
  return text;
}

/** The sketch has `height` lines. */
export function readTerrain({ sketch, edges }: TerrainText<Line>, { width, height }: Size): Uint16Array {
  const terrain = new Uint16Array(width * height * TILE_PIXELS);
  const awaited = new Set<number>();
  sketch.forEach((line, y) => {
    const row = readRow(line);
    if (row.length !== width)
      throw refuseLine(line, `The map is ${width} tiles wide, and this row has ${row.length}.`);
    for (let x = 0; x < width; x++) {
      if (row[x] === SOLID) tileOf(terrain, y * width + x).fill(FULL_ROW);
      else if (row[x] === EDGE) awaited.add(y * width + x);
      else if (row[x] !== AIR)
        throw refuseLine(
          line,
          `Terrain has no character ${quote(row[x])}. Use a space, ${SOLID} or ${EDGE}.`,
        );
    }
  });
  for (const line of edges) {
    const match = EDGE_LINE.exec(line.text);
    if (!match)
      throw refuseLine(line, `An edge is x, y and ${TILE_PIXELS} groups of four hexadecimal digits.`);
    const [x, y] = [Number(match[1]), Number(match[2])];
    if (x >= width || !awaited.delete(y * width + x))
      throw refuseLine(line, `Tile ${x} ${y} is listed twice, or is no ${EDGE} in [terrain].`);
    const rows = match[3].trim().split(/\s+/);
    tileOf(terrain, y * width + x).set(rows.map((digits) => Number.parseInt(digits, 16)));
  }
  for (const index of awaited) {
    const [x, y] = [index % width, Math.floor(index / width)];
    throw refuseLine(sketch[y], `Tile ${x} ${y} is a ${EDGE}, and has no line in [edges].`);
  }
  return terrain;
}
