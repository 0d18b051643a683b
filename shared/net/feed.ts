// The authority's side of the stream: it turns a world's journal into diffs, once for everyone.
import type { Rect } from '../math/vec2.ts';
import { chunkOfIndex, chunksTouching } from '../world/chunks.ts';
import type { Layer } from '../world/layer.ts';
import type { Rules } from '../world/rules.ts';
import { type Schema, viewOf } from '../world/schema.ts';
import { TICKS_PER_SECOND } from '../world/units.ts';
import { clearJournal, type GameEvent, type World } from '../world/world.ts';
import { type Baseline, createBaseline, writeBaseline } from './codec/baseline.ts';
import { createWriter, takeBytes, type Writer } from './codec/bytes.ts';
import { type LayerSpans, spansOf, writeCells } from './codec/cells.ts';
import { writeEvents } from './codec/events.ts';
import { encodeState, layersOf, type State } from './codec/state.ts';
import { writeTableDiff } from './codec/tables.ts';
import { type ChunkUpdate, DIFF, type Diff, type Keyframe } from './messages.ts';
import { chunkParts, unstreamedParts } from './parts.ts';
import { RECEIPT, type Receipt } from './receipts.ts';
import { cellHash, sumCells, viewHash } from './view-hash.ts';

/** Spreads a join or a jump through a portal over a few snapshots. */
const MAX_NEW_CHUNKS = 12;
/** A chunk is kept this far outside the view, so that pacing along its border does not send it again and again. */
const KEEP_MARGIN_TILES = 8;

/** Cells that are sent and hashed together: a chunk, or all the unstreamed layers. */
interface Region {
  sum: number;
  changes: LayerSpans[];
  /** Encoded on first use in each snapshot. */
  changeBytes?: Uint8Array;
  wholeBytes?: Uint8Array;
  isWatched: boolean;
}

export interface Feed {
  readonly rules: Rules;
  readonly world: World;
  readonly epoch: number;
  readonly view: Schema;
  readonly layers: readonly Layer[];
  readonly isStreamed: boolean;
  readonly baseline: Baseline;
  readonly receiptBaseline: Baseline;
  readonly unstreamed: Region;
  /** Only the chunks that someone holds. */
  readonly chunks: Map<number, Region>;
  readonly writer: Writer;
  /** Since the last snapshot. */
  events: GameEvent[];
  /** The latest snapshot, without any chunks. */
  diff: Diff;
  state?: State;
  hashDueAt: number;
}

const NO_BYTES = new Uint8Array(0);

export function createFeed(rules: Rules, world: World, epoch: number, clock: number): Feed {
  const view = viewOf(world.schema);
  const layers = layersOf(world, view);
  clearJournal(world);
  return {
    rules,
    world,
    epoch,
    view,
    layers,
    isStreamed: view.layers.some(({ streamed }) => streamed),
    baseline: createBaseline(view.tables, world.tables),
    receiptBaseline: createBaseline([RECEIPT]),
    unstreamed: { sum: sumCells(unstreamedParts(layers)), changes: [], isWatched: true },
    chunks: new Map(),
    writer: createWriter(),
    events: [],
    diff: [DIFF, clock, NO_BYTES, NO_BYTES],
    hashDueAt: clock,
  };
}

/** Call after every step. */
export function collectEvents(feed: Feed): void {
  for (const event of feed.world.events) feed.events.push(event);
}

function sortJournalIntoRegions({ world, layers, chunks, unstreamed }: Feed): void {
  layers.forEach((layer, layerIndex) => {
    if (layer.journal.size === 0) return;
    const changed = new Map<Region, number[]>();
    for (const [index, before] of layer.journal) {
      const region = layer.spec.streamed ? chunks.get(chunkOfIndex(world, layer, index)) : unstreamed;
      const value = layer.cells[index];
      if (!region || value === before) continue;
      region.sum =
        (region.sum + cellHash(layerIndex, index, value) - cellHash(layerIndex, index, before)) | 0;
      if (!changed.get(region)?.push(index)) changed.set(region, [index]);
    }
    for (const [region, indices] of changed)
      region.changes.push({ index: layerIndex, layer, spans: spansOf(indices) });
    layer.journal.clear();
  });
}

/** Closes a snapshot. Then call `diffFor` or `keyframeFor` for each viewer, before the world steps again. */
export function takeSnapshot(feed: Feed, clock: number, receipts: Receipt[]): void {
  const { world, writer } = feed;
  feed.unstreamed.changes = [];
  for (const [chunk, { sum, isWatched }] of feed.chunks) {
    if (isWatched) feed.chunks.set(chunk, { sum, changes: [], isWatched: false });
    else feed.chunks.delete(chunk);
  }
  sortJournalIntoRegions(feed);

  writeTableDiff(writer, feed.baseline, world.tables);
  writeCells(writer, feed.unstreamed.changes);
  writeEvents(writer, feed.view, world.tick, feed.events);
  const body = takeBytes(writer);
  writeTableDiff(writer, feed.receiptBaseline, { [RECEIPT.name]: receipts });
  const receiptBytes = takeBytes(writer);
  feed.events = [];
  feed.state = undefined;
  feed.diff = [DIFF, clock, body, receiptBytes];
  if (clock >= feed.hashDueAt) {
    feed.diff = [DIFF, clock, body, receiptBytes, viewHash(world, feed.view, feed.unstreamed.sum)];
    feed.hashDueAt = clock + TICKS_PER_SECOND;
  }
}

function encodeCells({ writer }: Feed, parts: readonly LayerSpans[]): Uint8Array {
  writeCells(writer, parts);
  return takeBytes(writer);
}

function wholeChunk(feed: Feed, chunk: number): Uint8Array {
  const parts = (): LayerSpans[] => chunkParts(feed.world, feed.layers, chunk);
  const region = feed.chunks.get(chunk) ?? { sum: sumCells(parts()), changes: [], isWatched: true };
  feed.chunks.set(chunk, region);
  region.isWatched = true;
  region.wholeBytes ??= encodeCells(feed, parts());
  return region.wholeBytes;
}

function grown({ x, y, width, height }: Rect, by: number): Rect {
  return { x: x - by, y: y - by, width: width + 2 * by, height: height + 2 * by };
}

/** Brings the set of chunks that a viewer holds into line with the areas it watches. */
function updateChunks(feed: Feed, held: Set<number>, areas: readonly Rect[], maxNew: number): ChunkUpdate[] {
  const updates: ChunkUpdate[] = [];
  const kept = new Set(areas.flatMap((area) => chunksTouching(feed.world, grown(area, KEEP_MARGIN_TILES))));
  for (const chunk of held) {
    const region = kept.has(chunk) && feed.chunks.get(chunk);
    if (!region) {
      held.delete(chunk);
      updates.push([chunk, null]);
      continue;
    }
    region.isWatched = true;
    if (region.changes.length === 0) continue;
    region.changeBytes ??= encodeCells(feed, region.changes);
    updates.push([chunk, region.changeBytes]);
  }
  const wanted = new Set(areas.flatMap((area) => chunksTouching(feed.world, area)));
  for (const chunk of [...wanted].filter((candidate) => !held.has(candidate)).slice(0, maxNew)) {
    held.add(chunk);
    updates.push([chunk, wholeChunk(feed, chunk)]);
  }
  return updates;
}

/** Unless the world is streamed, this is the same object for every viewer. */
export function diffFor(feed: Feed, held: Set<number>, areas: readonly Rect[]): Diff {
  if (!feed.isStreamed) return feed.diff;
  const updates = updateChunks(feed, held, areas, MAX_NEW_CHUNKS);
  const [, clock, body, receipts, hash] = feed.diff;
  if (hash === undefined) return [DIFF, clock, body, receipts, null, updates];
  let sum = feed.unstreamed.sum;
  for (const chunk of held) sum = (sum + (feed.chunks.get(chunk)?.sum ?? 0)) | 0;
  return [DIFF, clock, body, receipts, viewHash(feed.world, feed.view, sum), updates];
}

export function keyframeFor(
  feed: Feed,
  held: Set<number>,
  areas: readonly Rect[],
  maxChunks = MAX_NEW_CHUNKS,
): Keyframe {
  feed.state ??= encodeState(
    feed.world,
    feed.rules.version,
    feed.view,
    feed.baseline,
    ({ streamed }) => !streamed,
  );
  held.clear();
  const chunks = feed.isStreamed ? updateChunks(feed, held, areas, maxChunks) : [];
  writeBaseline(feed.writer, feed.receiptBaseline);
  const receipts = takeBytes(feed.writer);
  return { type: 'keyframe', epoch: feed.epoch, clock: feed.diff[1], state: feed.state, receipts, chunks };
}
