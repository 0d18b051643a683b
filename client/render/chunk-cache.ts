// Draws what seldom changes from cached chunks, and repaints only the chunks whose cells have changed.
import { inflate, type Rect, type Vec2, vec } from '../../shared/engine/math/vec2.ts';
import type { World } from '../../shared/engine/world/world.ts';
import { visibleArea } from './camera.ts';
import type { Frame } from './frame.ts';
import type { Canvas2D } from './shapes.ts';
import { createOffscreen, type Surface, type Viewport } from './viewport.ts';

/** While a zoom goes on, chunks are stretched by up to this much. They are repainted once it rests. */
const MAX_STRETCH = 1.5;
const ZOOM_REST_SECONDS = 0.25;
/** Chunks that have left the screen are kept, up to this many, in case it comes back. */
const SPARE_CHUNKS = 48;
const KEY_ROW = 4096;

interface ChunkCacheSpec {
  /** A change to one of these repaints the chunks that it touches. */
  readonly layers: readonly { readonly name: string }[];
  /** How many tiles beyond itself a cell affects, as by a shadow or a rounded join. */
  readonly reach?: number;
  readonly chunkTiles?: number;
  /** If set, it shows the confirmed world, so that a change is never shown and then taken back. */
  readonly isConfirmed?: boolean;
  /** A chunk that keeps changing is repainted no more often than this. */
  readonly repaintSeconds?: number;
  /** Whether there is nothing to paint in an area. Such a chunk is never copied to the screen. */
  isBlank?(world: World, area: Rect): boolean;
  /** Paints these tiles, in the world's coordinates. The area includes the reach, and lies on the map. */
  paint(surface: Surface, world: World, area: Rect): void;
}

interface Chunk {
  readonly offscreen: Canvas2D;
  isStale: boolean;
  paintedAt?: number;
  isBlank?: boolean;
}

export interface ChunkCache extends Required<ChunkCacheSpec> {
  /** Least recently drawn first. */
  readonly chunks: Map<number, Chunk>;
  world: World | null;
  pixelsPerTile: number;
  upright: number;
  zoom: { pixelsPerTile: number; since: number };
  /** How many chunks were drawn in the latest frame, and that frame's number if panes share the cache. */
  latest: { drawn: number; readonly frameNumber?: number };
}

export function createChunkCache(spec: ChunkCacheSpec): ChunkCache {
  const defaults = { isBlank: () => false, reach: 1, chunkTiles: 8, isConfirmed: false, repaintSeconds: 0 };
  const zoom = { pixelsPerTile: 0, since: 0 };
  return {
    ...defaults,
    ...spec,
    chunks: new Map(),
    world: null,
    pixelsPerTile: 0,
    upright: 0,
    zoom,
    latest: { drawn: 0 },
  };
}

function eachChunk(chunkTiles: number, area: Rect, visit: (key: number, x: number, y: number) => void): void {
  const first = (tiles: number): number => Math.max(0, Math.floor(tiles / chunkTiles));
  for (let row = first(area.y); row * chunkTiles < area.y + area.height; row++) {
    for (let column = first(area.x); column * chunkTiles < area.x + area.width; column++) {
      visit(row * KEY_ROW + column, column * chunkTiles, row * chunkTiles);
    }
  }
}

function onMap(world: World, area: Rect): Rect {
  const [x, y] = [Math.max(0, area.x), Math.max(0, area.y)];
  const width = Math.min(world.width, area.x + area.width) - x;
  return { x, y, width, height: Math.min(world.height, area.y + area.height) - y };
}

/** A mode calls this for a change that no layer shows, as when a sliding tile comes to rest. */
export function invalidateCell(cache: ChunkCache, cell: Vec2, side = 1): void {
  eachChunk(cache.chunkTiles, inflate({ ...cell, width: side, height: side }, cache.reach), (key) => {
    const chunk = cache.chunks.get(key);
    if (chunk) chunk.isStale = true;
  });
}

function invalidateChanges(
  viewport: Viewport,
  cache: ChunkCache,
  world: World,
  changed: Frame['changed'],
): void {
  const { pixelsPerTile, upright, seconds } = viewport;
  if (cache.zoom.pixelsPerTile !== pixelsPerTile) cache.zoom = { pixelsPerTile, since: seconds };
  const sharp = Math.max(1, Math.round(pixelsPerTile));
  const stretch = Math.max(sharp / cache.pixelsPerTile, cache.pixelsPerTile / sharp);
  const isBlurred = stretch > (seconds - cache.zoom.since > ZOOM_REST_SECONDS ? 1 : MAX_STRETCH);
  if (isBlurred || cache.world !== world || cache.upright !== upright) {
    cache.chunks.clear();
    Object.assign(cache, { world, upright, pixelsPerTile: sharp });
  }
  invalidateCells(cache, world, changed);
}

function invalidateCells(cache: ChunkCache, world: World, changed: Frame['changed']): void {
  for (const { name } of cache.layers) {
    const { columns, spec } = world.layers[name];
    const side = spec.tilesPerCell;
    for (const index of changed[name]?.keys() ?? []) {
      const cell = Math.floor(index / spec.valuesPerCell);
      invalidateCell(cache, vec((cell % columns) * side, Math.floor(cell / columns) * side), side);
    }
  }
}

function paintChunk(cache: ChunkCache, world: World, chunk: Chunk, origin: Vec2): void {
  const { pixelsPerTile, upright, chunkTiles } = cache;
  const surface = { ctx: chunk.offscreen, pixelsPerTile, upright, isIncomplete: false };
  surface.ctx.save();
  surface.ctx.scale(pixelsPerTile, pixelsPerTile);
  surface.ctx.clearRect(0, 0, chunkTiles, chunkTiles);
  surface.ctx.translate(-origin.x, -origin.y);
  const area = onMap(world, inflate({ ...origin, width: chunkTiles, height: chunkTiles }, cache.reach));
  chunk.isBlank = cache.isBlank(world, area);
  if (!chunk.isBlank) cache.paint(surface, world, area);
  surface.ctx.restore();
  chunk.isStale = surface.isIncomplete;
}

function dropOldChunks({ chunks, latest }: ChunkCache): void {
  for (const key of chunks.keys()) {
    if (chunks.size <= latest.drawn + SPARE_CHUNKS) break;
    chunks.delete(key);
  }
}

const changesFor = ({ isConfirmed }: ChunkCache, frame: Frame): Frame['changed'] =>
  (isConfirmed && frame.confirmedChanged) || frame.changed;

/** Takes the place of `drawChunks` in a frame that shows something else. */
export function skipChunks(cache: ChunkCache, frame: Frame): void {
  invalidateCells(cache, frame.world, changesFor(cache, frame));
}

/** Call it in every frame, while drawing in tiles, or it misses that frame's changes. */
export function drawChunks(viewport: Viewport, cache: ChunkCache, frame: Frame): void {
  const world = cache.isConfirmed ? frame.confirmed : frame.world;
  const frameNumber = viewport.pane?.group.frameNumber;
  if (frameNumber === undefined || frameNumber !== cache.latest.frameNumber) {
    dropOldChunks(cache);
    invalidateChanges(viewport, cache, world, changesFor(cache, frame));
    cache.latest = { drawn: 0, frameNumber };
  }
  const { chunks, chunkTiles, pixelsPerTile } = cache;
  const side = chunkTiles * pixelsPerTile;
  // Edges lie on whole device pixels, so that no seam shows between chunks.
  const snap = (tiles: number): number => Math.round(tiles * viewport.pixelsPerTile) / viewport.pixelsPerTile;
  // The extra tile is for the camera's shake.
  const shaken = inflate(visibleArea(viewport), 1);
  eachChunk(cache.chunkTiles, onMap(world, shaken), (key, x, y) => {
    const chunk = chunks.get(key) ?? { offscreen: createOffscreen(side, side), isStale: true };
    chunks.delete(key);
    chunks.set(key, chunk);
    const isResting =
      cache.repaintSeconds > 0 && viewport.seconds < (chunk.paintedAt ?? -Infinity) + cache.repaintSeconds;
    if (chunk.isStale && !isResting) {
      paintChunk(cache, world, chunk, vec(x, y));
      chunk.paintedAt = viewport.seconds;
    }
    const [right, bottom] = [snap(x + chunkTiles), snap(y + chunkTiles)];
    if (!chunk.isBlank)
      viewport.ctx.drawImage(chunk.offscreen.canvas, snap(x), snap(y), right - snap(x), bottom - snap(y));
    cache.latest.drawn++;
  });
}
