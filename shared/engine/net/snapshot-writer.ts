// Turns the authoritative world's changes into diffs, which are encoded once for all of a room's clients.

import { inflate, type Rect } from '../math/vec2.ts';
import { chunkOfIndex, chunksTouching, type Layer } from '../world/layer.ts';
import { overviewOf, surveyPatches } from '../world/overview.ts';
import type { AreaOfInterest, Rules } from '../world/rules.ts';
import { type Schema, viewOf } from '../world/schema.ts';
import { TICKS_PER_SECOND } from '../world/units.ts';
import { clearJournal, type GameEvent, type World } from '../world/world.ts';
import { type ByteWriter, createWriter, takeBytes } from './codec/bytes.ts';
import {
  cellHash,
  chunkParts,
  type LayerSpans,
  spansOf,
  sumCells,
  unstreamedParts,
  viewHash,
  writeCells,
} from './codec/cells.ts';
import { writeEvents } from './codec/events.ts';
import { encodeState, layersOf } from './codec/state.ts';
import { type Baseline, createBaseline, writeBaseline, writeTableDiff } from './codec/tables.ts';
import { INPUT_ACK, type InputAck } from './input-queue.ts';
import { createOverviewStream, type OverviewStream, takePlanes } from './overview-stream.ts';
import {
  type ChunkUpdate,
  DIFF,
  type Diff,
  type Keyframe,
  type PlaneUpdate,
  RELAY,
  type RelayPacket,
  type WorldState,
} from './protocol.ts';
import { createRelay, type Relay, writeAllInputs, writeNewInputs } from './relay.ts';

/** This limit spreads the download after a join or a teleport over a few snapshots. */
const MAX_NEW_CHUNKS = 12;
/** A chunk is kept this far outside the view, so that pacing along its border does not send it again and again. */
const KEEP_MARGIN_TILES = 8;
/** At this pace, the whole overview is surveyed in a little over half a second. */
export const PATCHES_PER_SNAPSHOT = 16;
/** About what msgpack and the socket add to a diff. */
const FRAMING_BYTES = 24;

/** Cells that are sent and hashed together: a chunk, or all the unstreamed layers. */
interface Region {
  sum: number;
  changes: LayerSpans[];
  /** Encoded on first use in each snapshot. */
  changeBytes?: Uint8Array;
  wholeBytes?: Uint8Array;
  isWatched: boolean;
}

export interface SnapshotWriter {
  readonly rules: Rules;
  readonly world: World;
  readonly epoch: number;
  readonly view: Schema;
  readonly layers: readonly Layer[];
  readonly isStreamed: boolean;
  readonly baseline: Baseline;
  readonly ackBaseline: Baseline;
  readonly relay: Relay;
  readonly unstreamed: Region;
  /** It has only the chunks that some client holds. */
  readonly chunks: Map<number, Region>;
  readonly buffer: ByteWriter;
  /** These are the events since the last snapshot. */
  events: GameEvent[];
  /** The latest snapshot, without any chunks. */
  diff: Diff;
  state?: WorldState;
  hashDueAt: number;
  /** By the set of chunks that the viewer holds. */
  readonly overviewStreams: WeakMap<Set<number>, OverviewStream>;
  /** Whether the overview has had its turn in this snapshot. */
  isSurveyed: boolean;
}

const NO_BYTES = new Uint8Array(0);
const NO_CHUNKS: readonly ChunkUpdate[] = [];

export function createSnapshotWriter(
  rules: Rules,
  world: World,
  epoch: number,
  clock: number,
): SnapshotWriter {
  const view = viewOf(world.schema);
  const layers = layersOf(world, view);
  clearJournal(world);
  const chunks = new Map<number, Region>();
  // Most of a burning continent's changes are in chunks that nobody is sent.
  for (const layer of layers.filter(({ spec }) => spec.streamed))
    layer.isJournaled = (index) => chunks.has(chunkOfIndex(world, layer, index));
  return {
    rules,
    world,
    epoch,
    view,
    layers,
    isStreamed: view.layers.some(({ streamed }) => streamed),
    baseline: createBaseline(view.tables, world.tables),
    ackBaseline: createBaseline([INPUT_ACK]),
    relay: createRelay(),
    unstreamed: { sum: sumCells(unstreamedParts(layers)), changes: [], isWatched: true },
    chunks,
    buffer: createWriter(),
    events: [],
    diff: [DIFF, clock, NO_BYTES, NO_BYTES],
    hashDueAt: clock,
    overviewStreams: new WeakMap(),
    isSurveyed: false,
  };
}

/** Call after every step. */
export function collectEvents(snapshots: SnapshotWriter): void {
  for (const event of snapshots.world.events) snapshots.events.push(event);
}

function sortJournalIntoRegions({ world, layers, chunks, unstreamed }: SnapshotWriter): void {
  layers.forEach((layer, layerIndex) => {
    if (layer.journal.size === 0) return;
    const changed = new Map<Region, number[]>();
    // A burning view has thousands of entries, and `for of` would make an array for each.
    layer.journal.forEach((before, index) => {
      const region = layer.spec.streamed ? chunks.get(chunkOfIndex(world, layer, index)) : unstreamed;
      if (!region) return;
      const value = layer.cells[index];
      if (value === before) return;
      region.sum =
        (region.sum + cellHash(layerIndex, index, value) - cellHash(layerIndex, index, before)) | 0;
      if (!changed.get(region)?.push(index)) changed.set(region, [index]);
    });
    for (const [region, indices] of changed)
      region.changes.push({ index: layerIndex, layer, spans: spansOf(indices) });
    layer.journal.clear();
  });
}

/** Closes a snapshot. Then call `diffFor` or `keyframeFor` for each viewer, before the world steps again. */
export function takeSnapshot(snapshots: SnapshotWriter, clock: number, acks: InputAck[]): void {
  const { world, buffer } = snapshots;
  snapshots.unstreamed.changes = [];
  for (const [chunk, { sum, isWatched }] of snapshots.chunks) {
    if (isWatched) snapshots.chunks.set(chunk, { sum, changes: [], isWatched: false });
    else snapshots.chunks.delete(chunk);
  }
  sortJournalIntoRegions(snapshots);

  writeTableDiff(buffer, snapshots.baseline, world.tables);
  writeCells(buffer, snapshots.unstreamed.changes);
  writeEvents(buffer, snapshots.view, world.tick, snapshots.events);
  const body = takeBytes(buffer);
  writeTableDiff(buffer, snapshots.ackBaseline, { [INPUT_ACK.name]: acks });
  const ackBytes = takeBytes(buffer);
  snapshots.events = [];
  snapshots.state = undefined;
  snapshots.isSurveyed = false;
  const inputs = writeNewInputs(buffer, snapshots.relay, clock) ? takeBytes(buffer) : undefined;
  const hash =
    clock >= snapshots.hashDueAt ? viewHash(world, snapshots.view, snapshots.unstreamed.sum) : null;
  if (hash !== null) snapshots.hashDueAt = clock + TICKS_PER_SECOND;
  if (inputs) snapshots.diff = [DIFF, clock, body, ackBytes, hash, NO_CHUNKS, inputs];
  else snapshots.diff = hash === null ? [DIFF, clock, body, ackBytes] : [DIFF, clock, body, ackBytes, hash];
}

/** Between snapshots, returns the inputs that have yet to be relayed. Every live viewer must be sent the packet. */
export function takeNewInputs({ buffer, relay }: SnapshotWriter, clock: number): RelayPacket | undefined {
  return writeNewInputs(buffer, relay, clock) ? [RELAY, clock, takeBytes(buffer)] : undefined;
}

function encodeCells({ buffer }: SnapshotWriter, parts: readonly LayerSpans[]): Uint8Array {
  writeCells(buffer, parts);
  return takeBytes(buffer);
}

function wholeChunk(snapshots: SnapshotWriter, chunk: number): Uint8Array {
  const parts = (): LayerSpans[] => chunkParts(snapshots.world, snapshots.layers, chunk);
  const region = snapshots.chunks.get(chunk) ?? { sum: sumCells(parts()), changes: [], isWatched: true };
  snapshots.chunks.set(chunk, region);
  region.isWatched = true;
  region.wholeBytes ??= encodeCells(snapshots, parts());
  return region.wholeBytes;
}

/** Brings the set of chunks that a viewer holds into line with the areas it watches. */
function updateChunks(
  snapshots: SnapshotWriter,
  held: Set<number>,
  areas: readonly Rect[],
  maxNew: number,
): ChunkUpdate[] {
  const updates: ChunkUpdate[] = [];
  const kept = new Set(
    areas.flatMap((area) => chunksTouching(snapshots.world, inflate(area, KEEP_MARGIN_TILES))),
  );
  for (const chunk of held) {
    const region = kept.has(chunk) && snapshots.chunks.get(chunk);
    if (!region) {
      held.delete(chunk);
      updates.push([chunk, null]);
      continue;
    }
    region.isWatched = true;
    if (region.changes.length === 0) continue;
    region.changeBytes ??= encodeCells(snapshots, region.changes);
    updates.push([chunk, region.changeBytes]);
  }
  const wanted = new Set(areas.flatMap((area) => chunksTouching(snapshots.world, area)));
  for (const chunk of [...wanted].filter((candidate) => !held.has(candidate)).slice(0, maxNew)) {
    held.add(chunk);
    updates.push([chunk, wholeChunk(snapshots, chunk)]);
  }
  return updates;
}

function hashWithChunks({ world, view, unstreamed, chunks }: SnapshotWriter, held: Set<number>): number {
  let { sum } = unstreamed;
  for (const chunk of held) sum = (sum + (chunks.get(chunk)?.sum ?? 0)) | 0;
  return viewHash(world, view, sum);
}

function updateOverview(
  snapshots: SnapshotWriter,
  held: Set<number>,
  chunks: readonly ChunkUpdate[],
): PlaneUpdate[] {
  const { world, rules, overviewStreams } = snapshots;
  if (rules.surveyDot && !snapshots.isSurveyed) surveyPatches(world, rules.surveyDot, PATCHES_PER_SNAPSHOT);
  snapshots.isSurveyed = true;
  const [, clock, body, receipts, , , inputs] = snapshots.diff;
  const stream = overviewStreams.get(held) ?? createOverviewStream(overviewOf(world), clock);
  overviewStreams.set(held, stream);
  const parts = [body, receipts, inputs, ...chunks.map(([, cells]) => cells)];
  const otherBytes = parts.reduce((sum, part) => sum + (part?.length ?? 0), FRAMING_BYTES);
  return takePlanes(stream, overviewOf(world), clock, otherBytes);
}

/** Unless the world is streamed, this is the same object for every viewer. */
export function diffFor(
  snapshots: SnapshotWriter,
  held: Set<number>,
  areas: readonly AreaOfInterest[],
): Diff {
  if (!snapshots.isStreamed) return snapshots.diff;
  const updates = updateChunks(snapshots, held, areas, MAX_NEW_CHUNKS);
  const [, clock, body, receipts, commonHash, , inputs] = snapshots.diff;
  const hash = typeof commonHash === 'number' ? hashWithChunks(snapshots, held) : null;
  const planes = areas.some(({ isOverview }) => isOverview) ? updateOverview(snapshots, held, updates) : [];
  if (planes.length > 0) return [DIFF, clock, body, receipts, hash, updates, inputs ?? null, planes];
  return inputs
    ? [DIFF, clock, body, receipts, hash, updates, inputs]
    : [DIFF, clock, body, receipts, hash, updates];
}

export function keyframeFor(
  snapshots: SnapshotWriter,
  held: Set<number>,
  areas: readonly Rect[],
  maxChunks = MAX_NEW_CHUNKS,
): Keyframe {
  snapshots.state ??= encodeState(
    snapshots.world,
    snapshots.rules.clientVersion,
    snapshots.view,
    snapshots.baseline,
    ({ streamed }) => !streamed,
  );
  held.clear();
  snapshots.overviewStreams.delete(held);
  const chunks = snapshots.isStreamed ? updateChunks(snapshots, held, areas, maxChunks) : [];
  writeBaseline(snapshots.buffer, snapshots.ackBaseline);
  const receipts = takeBytes(snapshots.buffer);
  writeAllInputs(snapshots.buffer, snapshots.relay.sent);
  return {
    type: 'keyframe',
    epoch: snapshots.epoch,
    clock: snapshots.diff[1],
    state: snapshots.state,
    receipts,
    chunks,
    inputs: takeBytes(snapshots.buffer),
  };
}
