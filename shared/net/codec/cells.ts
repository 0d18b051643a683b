// Cells travel as runs. One form serves a diff, a chunk and a whole layer: they differ only in their spans.
import type { Span } from '../../world/chunks.ts';
import type { Layer } from '../../world/layer.ts';
import {
  type ByteReader,
  type ByteWriter,
  Malformed,
  readByte,
  readInt,
  readItem,
  readUint,
  writeByte,
  writeInt,
  writeUint,
} from './bytes.ts';

/** Fewer equal values than this are cheaper written out. */
const MIN_REPEAT = 4;

export interface LayerSpans {
  /** The layer's place in the schema. */
  readonly index: number;
  readonly layer: Layer;
  readonly spans: readonly Span[];
}

/** Joins neighbouring indices into spans. */
export function spansOf(indices: readonly number[]): Span[] {
  const spans: [number, number][] = [];
  for (const index of Int32Array.from(indices).sort()) {
    const last = spans[spans.length - 1];
    if (last?.[1] === index) last[1]++;
    else spans.push([index, index + 1]);
  }
  return spans;
}

function writeRuns(writer: ByteWriter, { layer: { cells }, spans }: LayerSpans): void {
  const writeValue = cells.BYTES_PER_ELEMENT === 1 ? writeByte : writeInt;
  let written = 0;
  const writeRun = (start: number, end: number, repeats: boolean): void => {
    if (start === end) return;
    writeUint(writer, (end - start) * 2 + Number(repeats));
    writeUint(writer, start - written);
    for (let i = start; i < (repeats ? start + 1 : end); i++) writeValue(writer, cells[i]);
    written = end;
  };
  for (const [start, end] of spans) {
    let pending = start;
    for (let from = start, to = start; from < end; from = to) {
      while (to < end && cells[to] === cells[from]) to++;
      if (to - from < MIN_REPEAT) continue;
      writeRun(pending, from, false);
      writeRun(from, to, true);
      pending = to;
    }
    writeRun(pending, end, false);
  }
  writeUint(writer, 0);
}

export function writeCells(writer: ByteWriter, parts: readonly LayerSpans[]): void {
  writeUint(writer, parts.length);
  for (const part of parts) {
    writeUint(writer, part.index);
    writeRuns(writer, part);
  }
}

/** Gives `fill` each stretch of equal values. Runs only move forward, so the work is bounded by the layers' size. */
export function readCells(
  reader: ByteReader,
  layers: readonly Layer[],
  fill: (layer: Layer, start: number, end: number, value: number) => void,
): void {
  const count = readUint(reader);
  if (count > layers.length) throw new Malformed('The data has more layers than its schema.');
  for (let part = 0; part < count; part++) {
    const layer = readItem(reader, layers);
    const readValue = layer.cells.BYTES_PER_ELEMENT === 1 ? readByte : readInt;
    for (let header = readUint(reader), end = 0; header !== 0; header = readUint(reader)) {
      const start = end + readUint(reader);
      end = start + (header >>> 1);
      if (end > layer.cells.length) throw new Malformed('A run of cells lies outside its layer.');
      if (header & 1) fill(layer, start, end, readValue(reader));
      else for (let i = start; i < end; i++) fill(layer, i, i + 1, readValue(reader));
    }
  }
}
