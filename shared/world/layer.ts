import type { CellType, LayerSpec, Visibility } from './schema.ts';

export type Cells = Uint8Array | Int8Array | Uint16Array | Int16Array | Int32Array;

export interface Layer {
  readonly spec: LayerSpec;
  readonly columns: number;
  readonly rows: number;
  /** Row by row. Once a match runs, only a private layer may be written without `setCell`. */
  cells: Cells;
  /** For each index written since the journal was last cleared, the value it had then. */
  readonly journal: Map<number, number>;
}

export const CELL_ARRAYS: Record<CellType, new (length: number) => Cells> = {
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
  return { spec, columns, rows, cells, journal: new Map() };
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
  if (layer.spec.visibility !== 'private' && !layer.journal.has(index)) layer.journal.set(index, before);
  layer.cells[index] = value;
}
