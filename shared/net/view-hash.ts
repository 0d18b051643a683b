// The view hash covers what a client is sent. Its cells' part is a sum, so a write updates it in
// constant time, and the hash of any set of chunks is the sum of theirs.
import { hashStep } from '../math/hash.ts';
import { hashTables } from '../world/save-hash.ts';
import type { Schema } from '../world/schema.ts';
import type { World } from '../world/world.ts';
import type { LayerSpans } from './codec/cells.ts';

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
