// Cells travel as runs. One form serves a diff, a chunk and a whole layer: they differ only in their spans.

import { hashStep } from '../../math/hash.ts';
import { chunkSpans, type Layer, type Span } from '../../world/layer.ts';
import type { Schema } from '../../world/schema.ts';
import { hashTables, type World } from '../../world/world.ts';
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

/** Unstreamed layers are sent whole. Streamed ones are sent by the chunk, as `chunkParts`. */
export function unstreamedParts(layers: readonly Layer[]): LayerSpans[] {
  return layers.flatMap((layer, index) =>
    layer.spec.streamed ? [] : { index, layer, spans: [[0, layer.cells.length]] },
  );
}

export function chunkParts(world: World, layers: readonly Layer[], chunk: number): LayerSpans[] {
  return layers.flatMap((layer, index) =>
    layer.spec.streamed ? { index, layer, spans: chunkSpans(world, layer, chunk) } : [],
  );
}

// The view hash covers what a client is sent. Its cells' part is a sum, so a write updates it in
// constant time, and the hash of any set of chunks is the sum of theirs.

/** Zero counts for nothing, so a chunk that a client lacks is like one that is empty. */
export function cellHash(layerIndex: number, index: number, value: number): number {
  return value === 0 ? 0 : hashStep(hashStep(layerIndex, index), value);
}

export function sumCells(parts: readonly LayerSpans[]): number {
  let sum = 0;
  for (const { index, layer, spans } of parts) {
    for (const [start, end] of spans) {
      for (let i = start; i < end; i++) sum = (sum + cellHash(index, i, layer.cells[i])) | 0;
    }
  }
  return sum;
}

export function viewHash(world: World, view: Schema, cellSum: number): number {
  return hashStep(hashTables(world, view.tables), cellSum);
}
