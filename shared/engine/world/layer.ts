import type { Rect } from '../math/vec2.ts';
import type { CellType, LayerSpec, Visibility } from './schema.ts';

export type Cells = Uint8Array | Int8Array | Uint16Array | Int16Array | Int32Array;

export interface Layer {
  readonly spec: LayerSpec;
  readonly columns: number;
  readonly rows: number;
  /**
   * Row by row. Once a match runs, only a private layer may be written without `setCell`. A law may replace the array
   * with `moveLayers`, so keep the layer from one law to the next, and not its cells.
   */
  cells: Cells;
  /** For each index written since the journal was last cleared, the value it had then. */
  readonly journal: Map<number, number>;
  /** If set, the journal leaves out the indices for which it is false, since nobody would read them. */
  isJournaled: ((index: number) => boolean) | null;
  /** It follows from the cells, and is null until `occupancyOf` is first called. */
  occupancy: Int32Array | null;
}

interface CellArray {
  new (length: number): Cells;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): Cells;
}

export const CELL_ARRAYS: Record<CellType, CellArray> = {
  u8: Uint8Array,
  i8: Int8Array,
  u16: Uint16Array,
  i16: Int16Array,
  i32: Int32Array,
};

export function defineLayer(
  name: string,
  visibility: Visibility,
  shape: Partial<Omit<LayerSpec, 'name' | 'visibility'>> = {},
): LayerSpec {
  return { name, visibility, type: 'u8', tilesPerCell: 1, valuesPerCell: 1, streamed: false, ...shape };
}

/** With no cells given, it is all zeros. */
export function createLayer(spec: LayerSpec, width: number, height: number, given?: Cells): Layer {
  const columns = Math.ceil(width / spec.tilesPerCell);
  const rows = Math.ceil(height / spec.tilesPerCell);
  const cells = given ?? new CELL_ARRAYS[spec.type](columns * rows * spec.valuesPerCell);
  return { spec, columns, rows, cells, journal: new Map(), isJournaled: null, occupancy: null };
}

/** A moved layer starts on a cache line. */
const ALIGNMENT_BYTES = 64;
const COPIED_CELLS = 4096;

const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT_BYTES) * ALIGNMENT_BYTES;

/** Returns the room that `moveLayers` needs. */
export const storageBytes = (layers: readonly Layer[]): number =>
  layers.reduce((sum, { cells }) => sum + aligned(cells.byteLength), ALIGNMENT_BYTES);

/** Memory that is never written takes no room, so stretches of zeros are left out. */
function copyIntoZeros(from: Cells, to: Cells): void {
  for (let start = 0; start < from.length; start += COPIED_CELLS) {
    const end = Math.min(start + COPIED_CELLS, from.length);
    let first = start;
    while (first < end && from[first] === 0) first++;
    if (first < end) to.set(from.subarray(first, end), first);
  }
}

/**
 * Lets a law provide the storage of layers, such as a WebAssembly memory. They move into an unused part of the buffer
 * and stay there. Copies and saves of the world are plain arrays again, and only those can go to another thread.
 */
export function moveLayers(layers: readonly Layer[], buffer: ArrayBuffer, byteOffset: number): void {
  let address = aligned(byteOffset);
  for (const layer of layers) {
    const cells = new CELL_ARRAYS[layer.spec.type](buffer, address, layer.cells.length);
    copyIntoZeros(layer.cells, cells);
    layer.cells = cells;
    address += aligned(cells.byteLength);
  }
}

export function isInside(layer: Layer, column: number, row: number): boolean {
  return column >= 0 && row >= 0 && column < layer.columns && row < layer.rows;
}

/** The index of a cell's first value. */
export function cellIndex(layer: Layer, column: number, row: number): number {
  return (row * layer.columns + column) * layer.spec.valuesPerCell;
}

export function setCell(layer: Layer, index: number, value: number): void {
  const before = layer.cells[index];
  if (before === value || before === undefined) return;
  const isJournaled = layer.spec.visibility !== 'private' && (layer.isJournaled?.(index) ?? true);
  if (isJournaled && !layer.journal.has(index)) layer.journal.set(index, before);
  layer.cells[index] = value;
  if (layer.occupancy) noteOccupancy(layer, layer.occupancy, index);
}

/** Each row of cells starts a new word of an occupancy. */
export const wordsPerRow = (columns: number): number => (columns + 31) >> 5;

function noteOccupancy({ spec, cells, columns }: Layer, occupancy: Int32Array, index: number): void {
  const cell = Math.floor(index / spec.valuesPerCell);
  const column = cell % columns;
  const word = Math.floor(cell / columns) * wordsPerRow(columns) + (column >> 5);
  if (cells[index] !== 0) occupancy[word] |= 1 << column;
  else if (spec.valuesPerCell === 1) occupancy[word] &= ~(1 << column);
}

function buildOccupancy(layer: Layer): Int32Array {
  const { cells, columns, rows } = layer;
  const occupancy = new Int32Array(rows * wordsPerRow(columns));
  for (let index = 0; index < cells.length; index++) {
    if (cells[index] !== 0) noteOccupancy(layer, occupancy, index);
  }
  layer.occupancy = occupancy;
  return occupancy;
}

/**
 * Returns a bit for each cell, which is clear only if all the cell's values are 0. One word tests 32 cells, and the
 * whole stays in the processor's cache. From the first call on, the layer must be written only with `setCell`.
 */
export const occupancyOf = (layer: Layer): Int32Array => layer.occupancy ?? buildOccupancy(layer);

/** The side of the squares in which streamed layers are sent and hashed. */
export const CHUNK_TILES = 32;

interface Size {
  readonly width: number;
  readonly height: number;
}

/** Indices from `start` up to, but not including, `end`. */
export type Span = readonly [start: number, end: number];

const chunkColumns = (size: Size): number => Math.ceil(size.width / CHUNK_TILES);

export function chunkCount(size: Size): number {
  return chunkColumns(size) * Math.ceil(size.height / CHUNK_TILES);
}

export function chunkAt(size: Size, x: number, y: number): number {
  return Math.floor(y / CHUNK_TILES) * chunkColumns(size) + Math.floor(x / CHUNK_TILES);
}

export function chunkOfIndex(size: Size, layer: Layer, index: number): number {
  const { tilesPerCell, valuesPerCell } = layer.spec;
  // With `| 0`, these are divisions of integers.
  const cell = (index / valuesPerCell) | 0;
  const row = (cell / layer.columns) | 0;
  return chunkAt(size, (cell - row * layer.columns) * tilesPerCell, row * tilesPerCell);
}

/** The chunk's tiles. Those at the right and bottom edges may be cut short. */
function chunkRect(size: Size, chunk: number): Rect {
  const x = (chunk % chunkColumns(size)) * CHUNK_TILES;
  const y = Math.floor(chunk / chunkColumns(size)) * CHUNK_TILES;
  return {
    x,
    y,
    width: Math.min(CHUNK_TILES, size.width - x),
    height: Math.min(CHUNK_TILES, size.height - y),
  };
}

export function chunksTouching(size: Size, area: Rect): number[] {
  const first = (from: number): number => Math.max(0, Math.floor(from / CHUNK_TILES)) * CHUNK_TILES;
  const chunks: number[] = [];
  for (let y = first(area.y); y < Math.min(size.height, area.y + area.height); y += CHUNK_TILES) {
    for (let x = first(area.x); x < Math.min(size.width, area.x + area.width); x += CHUNK_TILES) {
      chunks.push(chunkAt(size, x, y));
    }
  }
  return chunks;
}

/** Where a chunk lies in a layer: one span for each row of cells. */
export function chunkSpans(size: Size, layer: Layer, chunk: number): Span[] {
  const { x, y, width, height } = chunkRect(size, chunk);
  const side = layer.spec.tilesPerCell;
  const spans: Span[] = [];
  for (let row = y / side; row < (y + height) / side; row++) {
    spans.push([cellIndex(layer, x / side, row), cellIndex(layer, Math.ceil((x + width) / side), row)]);
  }
  return spans;
}
