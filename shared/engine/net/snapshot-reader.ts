// Builds the confirmed world from a keyframe and diffs alone. It follows the schema that it was sent and
// needs no rules, so it keeps working when they change.

import * as v from 'valibot';
import { chunkCount, type Layer, setCell } from '../world/layer.ts';
import { overviewOf } from '../world/overview.ts';
import type { Row, World } from '../world/world.ts';
import { type ByteReader, createReader, Malformed } from './codec/bytes.ts';
import { cellHash, chunkParts, readCells, sumCells, unstreamedParts, viewHash } from './codec/cells.ts';
import { readEvents } from './codec/events.ts';
import { decodeState, layersOf, STATE } from './codec/state.ts';
import { type Baseline, fillTables, readBaseline, readTableDiff } from './codec/tables.ts';
import { BYTES, INT32, integer, list, validate } from './codec/validate.ts';
import { INPUT_ACK, type InputAck } from './input-queue.ts';
import { applyPlanes } from './overview-stream.ts';
import { type ChunkUpdate, DIFF, RELAY } from './protocol.ts';
import { type RelayedInputs, readAllInputs, readNewInputs } from './relay.ts';

const CHUNKS = list(v.tuple([integer(0, 1 << 14), v.nullable(BYTES)]), 1 << 14);
const KEYFRAME = v.object({
  epoch: INT32,
  clock: INT32,
  state: STATE,
  receipts: BYTES,
  chunks: CHUNKS,
  inputs: v.optional(BYTES),
});
const DIFF_MESSAGE = v.tuple([
  v.literal(DIFF),
  INT32,
  BYTES,
  BYTES,
  v.nullish(INT32),
  v.optional(CHUNKS),
  v.nullish(BYTES),
  v.optional(list(v.tuple([integer(0, 1 << 10), BYTES]), 1 << 10)),
]);

const RELAY_MESSAGE = v.tuple([v.literal(RELAY), INT32, BYTES]);

export interface SnapshotReader {
  /** Its journal names the cells that diffs have changed. Whoever reads the journal clears it. */
  readonly world: World;
  readonly epoch: number;
  readonly rulesVersion: number;
  readonly layers: readonly Layer[];
  readonly baseline: Baseline;
  readonly ackBaseline: Baseline;
  acks: readonly InputAck[];
  readonly relayed: RelayedInputs;
  clock: number;
  cellSum: number;
}

function fillCells(reader: SnapshotReader, layer: Layer, start: number, end: number, value: number): void {
  const layerIndex = reader.layers.indexOf(layer);
  for (let i = start; i < end; i++) {
    const before = cellHash(layerIndex, i, layer.cells[i]);
    setCell(layer, i, value);
    reader.cellSum = (reader.cellSum + cellHash(layerIndex, i, layer.cells[i]) - before) | 0;
  }
}

function applyCells(reader: SnapshotReader, input: ByteReader): void {
  readCells(input, reader.layers, (layer, start, end, value) => fillCells(reader, layer, start, end, value));
}

function applyChunks(reader: SnapshotReader, updates: readonly ChunkUpdate[]): void {
  const { world } = reader;
  for (const [chunk, cells] of updates) {
    if (!world.heldChunks || chunk >= chunkCount(world))
      throw new Malformed('A chunk lies outside the world.');
    if (cells) {
      world.heldChunks.add(chunk);
      applyCells(reader, createReader(cells));
    } else if (world.heldChunks.delete(chunk)) {
      for (const { layer, spans } of chunkParts(world, reader.layers, chunk)) {
        for (const [start, end] of spans) fillCells(reader, layer, start, end, 0);
      }
    }
  }
}

function acksOf(baseline: Baseline): InputAck[] {
  const tables: Record<string, Row[]> = {};
  fillTables(tables, baseline);
  return tables[INPUT_ACK.name] as InputAck[];
}

export function createSnapshotReader(message: unknown): SnapshotReader {
  const { epoch, clock, state, receipts, chunks, inputs } = validate(KEYFRAME, message, 'The keyframe');
  const { world, baseline } = decodeState(state);
  const layers = layersOf(world);
  if (layers.some(({ spec }) => spec.streamed)) world.heldChunks = new Set();
  const ackBaseline = readBaseline(createReader(receipts), [INPUT_ACK]);
  const reader: SnapshotReader = {
    world,
    epoch,
    rulesVersion: state.rules,
    layers,
    baseline,
    ackBaseline,
    acks: acksOf(ackBaseline),
    relayed: inputs ? readAllInputs(createReader(inputs)) : [],
    clock,
    cellSum: sumCells(unstreamedParts(layers)),
  };
  applyChunks(reader, chunks);
  return reader;
}

/** Returns false for a desync: the diff carried a hash, and the world does not match it. */
export function applyDiff(reader: SnapshotReader, message: unknown): boolean {
  const [, clock, body, receipts, hash, chunks, inputs, planes] = validate(DIFF_MESSAGE, message, 'The diff');
  const { world } = reader;
  const input = createReader(body);
  reader.clock = clock;
  world.tick = Math.max(world.tick, clock);
  readTableDiff(input, reader.baseline);
  fillTables(world.tables, reader.baseline);
  applyCells(reader, input);
  world.events = readEvents(input, world.schema, world.tick);
  applyChunks(reader, chunks ?? []);
  if (planes) applyPlanes(overviewOf(world), planes);
  readTableDiff(createReader(receipts), reader.ackBaseline);
  reader.acks = acksOf(reader.ackBaseline);
  if (inputs) readNewInputs(createReader(inputs), reader.relayed, clock);
  return typeof hash !== 'number' || hash === viewHash(world, world.schema, reader.cellSum);
}

export function applyRelay(reader: SnapshotReader, message: unknown): void {
  const [, clock, inputs] = validate(RELAY_MESSAGE, message, 'The relay');
  readNewInputs(createReader(inputs), reader.relayed, clock);
}
