// Draws what seldom changes from cached chunks, and repaints only those that the journal names.
import { type Rect, type Vec2, vec } from '../../../shared/math/vec2.ts';
import type { World } from '../../../shared/world/world.ts';
import type { Frame } from '../frame.ts';
import { visibleArea } from './camera.ts';
import { createSheet, type Pen, type Stage } from './stage.ts';

/** While a zoom goes on, chunks are stretched by up to this much. They are repainted once it rests. */
const MAX_STRETCH = 1.5;
const ZOOM_REST_SECONDS = 0.25;
/** Chunks that have left the screen are kept, up to this many, in case it comes back. */
const SPARE_CHUNKS = 48;
const KEY_ROW = 4096;

export interface GridSpec {
  /** A change to one of these repaints the chunks that it touches. */
  readonly layers: readonly { readonly name: string }[];
  /** How many tiles beyond itself a cell affects, as by a shadow or a rounded join. */
  readonly reach?: number;
  readonly chunkTiles?: number;
  /** Whether there is nothing to paint in an area. Such a chunk is never copied to the screen. */
  isBlank?(world: World, area: Rect): boolean;
  /** Paints these tiles, in the world's coordinates. The area includes the reach, and lies on the map. */
  paint(pen: Pen, world: World, area: Rect): void;
}

interface Chunk {
  readonly sheet: CanvasRenderingContext2D;
  isStale: boolean;
  isBlank?: boolean;
}

export interface Grid extends Required<GridSpec> {
  /** Least recently drawn first. */
  readonly chunks: Map<number, Chunk>;
  world: World | null;
  pixelsPerTile: number;
  upright: number;
  zoom: { pixelsPerTile: number; since: number };
}

export function createGrid({ isBlank = () => false, reach = 1, chunkTiles = 8, ...spec }: GridSpec): Grid {
  const zoom = { pixelsPerTile: 0, since: 0 };
  return {
    ...spec,
    isBlank,
    reach,
    chunkTiles,
    chunks: new Map(),
    world: null,
    pixelsPerTile: 0,
    upright: 0,
    zoom,
  };
}

function eachChunk(
  { chunkTiles }: Grid,
  area: Rect,
  visit: (key: number, x: number, y: number) => void,
): void {
  const first = (tiles: number): number => Math.max(0, Math.floor(tiles / chunkTiles));
  for (let row = first(area.y); row * chunkTiles < area.y + area.height; row++) {
    for (let column = first(area.x); column * chunkTiles < area.x + area.width; column++) {
      visit(row * KEY_ROW + column, column * chunkTiles, row * chunkTiles);
    }
  }
}

function grown({ x, y }: Vec2, side: number, reach: number): Rect {
  return { x: x - reach, y: y - reach, width: side + 2 * reach, height: side + 2 * reach };
}

function onMap(world: World, area: Rect): Rect {
  const [x, y] = [Math.max(0, area.x), Math.max(0, area.y)];
  const width = Math.min(world.width, area.x + area.width) - x;
  return { x, y, width, height: Math.min(world.height, area.y + area.height) - y };
}

/** For a change that no layer shows, as when a sliding tile comes to rest. */
export function repaintCell(grid: Grid, cell: Vec2, side = 1): void {
  eachChunk(grid, grown(cell, side, grid.reach), (key) => {
    const chunk = grid.chunks.get(key);
    if (chunk) chunk.isStale = true;
  });
}

function noteChanges(stage: Stage, grid: Grid, { world, changed }: Pick<Frame, 'world' | 'changed'>): void {
  const { pixelsPerTile, upright, seconds } = stage;
  if (grid.zoom.pixelsPerTile !== pixelsPerTile) grid.zoom = { pixelsPerTile, since: seconds };
  const sharp = Math.max(1, Math.round(pixelsPerTile));
  const stretch = Math.max(sharp / grid.pixelsPerTile, grid.pixelsPerTile / sharp);
  const isBlurred = stretch > (seconds - grid.zoom.since > ZOOM_REST_SECONDS ? 1 : MAX_STRETCH);
  if (isBlurred || grid.world !== world || grid.upright !== upright) {
    grid.chunks.clear();
    Object.assign(grid, { world, upright, pixelsPerTile: sharp });
  }
  for (const { name } of grid.layers) {
    const { columns, spec } = world.layers[name];
    const side = spec.tilesPerCell;
    for (const index of changed[name]?.keys() ?? []) {
      const cell = Math.floor(index / spec.valuesPerCell);
      repaintCell(grid, vec((cell % columns) * side, Math.floor(cell / columns) * side), side);
    }
  }
}

function paintChunk(grid: Grid, world: World, chunk: Chunk, origin: Vec2): void {
  const { pixelsPerTile, upright, chunkTiles } = grid;
  const pen = { ctx: chunk.sheet, pixelsPerTile, upright, isIncomplete: false };
  pen.ctx.save();
  pen.ctx.scale(pixelsPerTile, pixelsPerTile);
  pen.ctx.clearRect(0, 0, chunkTiles, chunkTiles);
  pen.ctx.translate(-origin.x, -origin.y);
  const area = onMap(world, grown(origin, chunkTiles, grid.reach));
  chunk.isBlank = grid.isBlank(world, area);
  if (!chunk.isBlank) grid.paint(pen, world, area);
  pen.ctx.restore();
  chunk.isStale = pen.isIncomplete;
}

/** Call it in every picture, while drawing in tiles, or it misses that frame's changes. */
export function drawGrid(stage: Stage, grid: Grid, frame: Pick<Frame, 'world' | 'changed'>): void {
  noteChanges(stage, grid, frame);
  const { chunks, chunkTiles, pixelsPerTile } = grid;
  const side = chunkTiles * pixelsPerTile;
  // Edges lie on whole device pixels, so that no seam shows between chunks.
  const snap = (tiles: number): number => Math.round(tiles * stage.pixelsPerTile) / stage.pixelsPerTile;
  const { x: left, y: top, width, height } = visibleArea(stage);
  const shaken = { x: left - 1, y: top - 1, width: width + 2, height: height + 2 };
  let drawn = 0;
  eachChunk(grid, onMap(frame.world, shaken), (key, x, y) => {
    const chunk = chunks.get(key) ?? { sheet: createSheet(side, side), isStale: true };
    chunks.delete(key);
    chunks.set(key, chunk);
    if (chunk.isStale) paintChunk(grid, frame.world, chunk, vec(x, y));
    const [right, bottom] = [snap(x + chunkTiles), snap(y + chunkTiles)];
    if (!chunk.isBlank)
      stage.ctx.drawImage(chunk.sheet.canvas, snap(x), snap(y), right - snap(x), bottom - snap(y));
    drawn++;
  });
  for (const key of chunks.keys()) {
    if (chunks.size <= drawn + SPARE_CHUNKS) break;
    chunks.delete(key);
  }
}
