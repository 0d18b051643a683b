// The far side of the stream: the confirmed world, built from a keyframe and diffs alone.
// It follows the schema that it was sent and needs no rules, so it outlives any change to them.
import * as v from 'valibot';
import { chunkCount } from '../world/chunks.ts';
import { type Layer, setCell } from '../world/layer.ts';
import type { Row, World } from '../world/world.ts';
import { type Baseline, fillTables, readBaseline } from './codec/baseline.ts';
import { createReader, Malformed, type Reader } from './codec/bytes.ts';
import { readCells } from './codec/cells.ts';
import { readEvents } from './codec/events.ts';
import { decodeState, layersOf, STATE } from './codec/state.ts';
import { readTableDiff } from './codec/tables.ts';
import { BYTES, INT32, integer, list, validate } from './codec/validate.ts';
import { type ChunkUpdate, DIFF } from './messages.ts';
import { chunkParts, unstreamedParts } from './parts.ts';
import { RECEIPT, type Receipt } from './receipts.ts';
import { cellHash, sumCells, viewHash } from './view-hash.ts';

const CHUNKS = list(v.tuple([integer(0, 1 << 14), v.nullable(BYTES)]), 1 << 14);
const KEYFRAME = v.object({ epoch: INT32, clock: INT32, state: STATE, receipts: BYTES, chunks: CHUNKS });
const DIFF_MESSAGE = v.tuple([v.literal(DIFF), INT32, BYTES, BYTES, v.nullish(INT32), v.optional(CHUNKS)]);

export interface Mirror {
  /** Its journal names the cells that diffs have changed. Whoever reads the journal clears it. */
  readonly world: World;
  readonly epoch: number;
  readonly rulesVersion: number;
  readonly layers: readonly Layer[];
  readonly baseline: Baseline;
  readonly receiptBaseline: Baseline;
  receipts: readonly Receipt[];
  clock: number;
  cellSum: number;
}

function fillCells(mirror: Mirror, layer: Layer, start: number, end: number, value: number): void {
  const layerIndex = mirror.layers.indexOf(layer);
  for (let i = start; i < end; i++) {
    const before = cellHash(layerIndex, i, layer.cells[i]);
    setCell(layer, i, value);
    mirror.cellSum = (mirror.cellSum + cellHash(layerIndex, i, layer.cells[i]) - before) | 0;
  }
}

function applyCells(mirror: Mirror, reader: Reader): void {
  readCells(reader, mirror.layers, (layer, start, end, value) => fillCells(mirror, layer, start, end, value));
}

function applyChunks(mirror: Mirror, updates: readonly ChunkUpdate[]): void {
  const { world } = mirror;
  for (const [chunk, cells] of updates) {
    if (!world.heldChunks || chunk >= chunkCount(world))
      throw new Malformed('A chunk lies outside the world.');
    if (cells) {
      world.heldChunks.add(chunk);
      applyCells(mirror, createReader(cells));
    } else if (world.heldChunks.delete(chunk)) {
      for (const { layer, spans } of chunkParts(world, mirror.layers, chunk)) {
        for (const [start, end] of spans) fillCells(mirror, layer, start, end, 0);
      }
    }
  }
}

function receiptsOf(baseline: Baseline): Receipt[] {
  const tables: Record<string, Row[]> = {};
  fillTables(tables, baseline);
  return tables[RECEIPT.name] as Receipt[];
}

export function createMirror(message: unknown): Mirror {
  const { epoch, clock, state, receipts, chunks } = validate(KEYFRAME, message, 'The keyframe');
  const { world, baseline } = decodeState(state);
  const layers = layersOf(world);
  if (layers.some(({ spec }) => spec.streamed)) world.heldChunks = new Set();
  const receiptBaseline = readBaseline(createReader(receipts), [RECEIPT]);
  const mirror: Mirror = {
    world,
    epoch,
    rulesVersion: state.rules,
    layers,
    baseline,
    receiptBaseline,
    receipts: receiptsOf(receiptBaseline),
    clock,
    cellSum: sumCells(unstreamedParts(layers)),
  };
  applyChunks(mirror, chunks);
  return mirror;
}

/** Returns false for a desync: the diff carried a hash, and the world does not match it. */
export function applyDiff(mirror: Mirror, message: unknown): boolean {
  const [, clock, body, receipts, hash, chunks] = validate(DIFF_MESSAGE, message, 'The diff');
  const { world } = mirror;
  const reader = createReader(body);
  mirror.clock = clock;
  world.tick = Math.max(world.tick, clock);
  readTableDiff(reader, mirror.baseline);
  fillTables(world.tables, mirror.baseline);
  applyCells(mirror, reader);
  world.events = readEvents(reader, world.schema, world.tick);
  applyChunks(mirror, chunks ?? []);
  readTableDiff(createReader(receipts), mirror.receiptBaseline);
  mirror.receipts = receiptsOf(mirror.receiptBaseline);
  return typeof hash !== 'number' || hash === viewHash(world, world.schema, mirror.cellSum);
}
