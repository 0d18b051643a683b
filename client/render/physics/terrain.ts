// Per-pixel terrain, as layers of cut paper or as an uploaded picture cut by the mask, and its explosions.
import {
  createRandom,
  pick,
  type Random,
  randomBetween,
  randomUnit,
} from '../../../shared/engine/math/random.ts';
import { inflate, type Rect, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { TILE_PIXELS } from '../../../shared/engine/world/units.ts';
import { layerOf, type World } from '../../../shared/engine/world/world.ts';
import { cellOf, cellsOf, Tile, tileAt } from '../../../shared/physics/grid/tiles.ts';
import { normalOf, sweepPoint, toPixel } from '../../../shared/physics/terrain/collision.ts';
import { maskBit, maskIndex, TERRAIN } from '../../../shared/physics/terrain/mask.ts';
import { noise } from '../../audio/waveforms.ts';
import { shake } from '../camera.ts';
import { type ChunkCache, createChunkCache } from '../chunk-cache.ts';
import { type BurstStyle, burst, flash, ring } from '../effects.ts';
import { COLOURS } from '../palette.ts';
import { type Canvas2D, fillEllipse, fillPath, fillRect, strokePath } from '../shapes.ts';
import type { Viewport } from '../viewport.ts';
import { type MaskLayer, outlineOf } from './outline.ts';

export interface TerrainTheme {
  readonly turf: string;
  /** From just under the turf to the deepest. */
  readonly soils: readonly [string, string, string];
  /** The colours of the flowers on the turf. */
  readonly petals: readonly string[];
}

export const MEADOW: TerrainTheme = {
  turf: '#86c06c',
  soils: ['#a8683f', '#85503a', '#613b38'],
  petals: [COLOURS.paper, COLOURS.gold, COLOURS.rose],
};
export const SANDSTONE: TerrainTheme = {
  turf: '#f2c777',
  soils: ['#cf7a4e', '#ab5a48', '#7e4048'],
  petals: [COLOURS.berry],
};
export const ISLES: TerrainTheme = {
  turf: '#7fd6b0',
  soils: ['#b9a3c4', '#9381b0', '#6c5f96'],
  petals: [COLOURS.paper, '#ffb3c7'],
};

const SOIL_DEPTHS_PIXELS = [6, 32, 80];
const SHADOW_OFFSET = vec(0.12, 0.2);
/** Room for the blur, so that neighbouring chunks agree. */
const RIM_PIXELS = 4;
/** Small, so that a crater repaints little. */
const CHUNK_TILES = 4;

function outlineIn(mask: MaskLayer, area: Rect): Path2D {
  const [x, y, width, height] = [area.x, area.y, area.width, area.height].map(toPixel);
  return outlineOf(mask, inflate({ x, y, width, height }, RIM_PIXELS));
}

/** The pixels that have at least `pixels` of solid straight above them. Each pass doubles the depth. */
function buriedBy({ columns, rows, cells }: MaskLayer, pixels: number): MaskLayer {
  const buried = Uint16Array.from(cells);
  for (let depth = 0; depth < pixels; depth = 2 * depth + 1) {
    const shift = Math.min(depth + 1, pixels - depth);
    for (let y = rows * TILE_PIXELS - 1; y >= shift; y--) {
      for (let x = 0; x < columns * TILE_PIXELS; x += TILE_PIXELS) {
        buried[maskIndex(columns, x, y)] &= buried[maskIndex(columns, x, y - shift)];
      }
    }
  }
  return { columns, rows, cells: buried };
}

function eachTile(area: Rect, key: number, visit: (x: number, y: number, random: Random) => void): void {
  for (let y = area.y; y < area.y + area.height; y++) {
    for (let x = area.x; x < area.x + area.width; x++) visit(x, y, createRandom(key, x, y));
  }
}

function paintPlant(ctx: Canvas2D, theme: TerrainTheme, { x, y }: Vec2, random: Random): void {
  const height = randomBetween(random, 0.25, 0.6);
  ctx.fillStyle = theme.turf;
  ctx.beginPath();
  for (const lean of [-0.22, 0, 0.2]) {
    ctx.moveTo(x + lean / 2 - 0.07, y + 0.2);
    ctx.lineTo(x + lean, y - height + Math.abs(lean));
    ctx.lineTo(x + lean / 2 + 0.07, y + 0.2);
  }
  ctx.fill();
  if (height >= 0.48) fillEllipse(ctx, pick(random, theme.petals), vec(x, y - height), 0.13);
}

/** Plants grow only on ground that was the surface of the original terrain, so that a crater is bare. */
function paintPlants(
  ctx: Canvas2D,
  theme: TerrainTheme,
  world: World,
  original: MaskLayer,
  area: Rect,
): void {
  eachTile(area, 1, (column, row, random) => {
    const x = column + randomUnit(random);
    const hit = randomUnit(random) < 0.7 && sweepPoint(world, vec(x, row - 0.01), vec(x, row + 0.99));
    if (!hit || hit.fraction === 0 || hit.point.y < 0 || normalOf(world, hit, vec(0, 1)).y > -0.6) return;
    if (world.layers.tiles && tileAt(world, cellOf(hit.inside)) !== Tile.Empty) return;
    const wasBuried =
      original.cells[maskIndex(original.columns, toPixel(x), toPixel(hit.point.y))] & maskBit(toPixel(x));
    if (!wasBuried) paintPlant(ctx, theme, hit.point, random);
  });
}

function paintPebbles(ctx: Canvas2D, area: Rect): void {
  eachTile(area, 2, (x, y, random) => {
    if (randomUnit(random) > 0.22) return;
    const size = randomBetween(random, 0.1, 0.32);
    const colour = pick(random, ['rgba(255, 225, 190, 0.13)', 'rgba(18, 20, 46, 0.16)']);
    const at = vec(x + randomUnit(random), y + randomUnit(random));
    fillEllipse(ctx, colour, at, size, size * 0.62, randomBetween(random, -0.5, 0.5));
  });
}

/** The soils lie as they did when the terrain was first seen, so a crater cuts through them. */
function paintPaper(ctx: Canvas2D, theme: TerrainTheme, soils: readonly MaskLayer[], area: Rect): void {
  fillRect(ctx, theme.turf, area);
  for (const [layer, soil] of soils.entries()) {
    const outline = outlineIn(soil, area);
    ctx.save();
    ctx.clip(outline);
    fillPath(ctx, theme.soils[layer], outline);
    strokePath(ctx, 'rgba(18, 20, 46, 0.2)', 0.26, outline);
    ctx.restore();
  }
}

function paintPicture(ctx: Canvas2D, picture: ImageBitmap, { x, y, width, height }: Rect): void {
  const [left, top, across, down] = [x, y, width, height].map((tiles) => tiles * TILE_PIXELS);
  // A pixel that is almost transparent is solid all the same, and must be seen.
  ctx.fillStyle = COLOURS.dusk;
  ctx.fillRect(x, y, width, height);
  ctx.drawImage(picture, left, top, across, down, x, y, width, height);
}

const localPictures = new Map<string, { png?: Uint8Array; image: Promise<ImageBitmap | null> }>();

/** Supplies the picture of a map that exists only in this page, or says that it has none. */
export function registerPicture(mapId: string, png: Uint8Array | undefined): void {
  const decode = async (): Promise<ImageBitmap | null> =>
    png ? createImageBitmap(new Blob([png.slice()])).catch(() => null) : null;
  const known = [...localPictures.values()].find((local) => local.png === png);
  localPictures.set(mapId, known ?? { png, image: decode() });
}

/** The picture of an uploaded map. Null if it has none, or if that cannot be had. */
export async function loadPicture(mapId: string): Promise<ImageBitmap | null> {
  const local = localPictures.get(mapId);
  if (local) return local.image;
  try {
    const response = await fetch(`api/maps/${encodeURIComponent(mapId)}/picture`);
    return response.ok ? await createImageBitmap(await response.blob()) : null;
  } catch {
    return null;
  }
}

function isAllAir(world: World, { x, y }: Vec2): boolean {
  const { columns, cells } = layerOf(world, TERRAIN);
  const first = maskIndex(columns, toPixel(x), toPixel(y));
  return cells.subarray(first, first + TILE_PIXELS).every((row) => row === 0);
}

function strataOf(world: World): { original: MaskLayer; soils: MaskLayer[] } {
  const mask = layerOf(world, TERRAIN);
  return { original: buriedBy(mask, 0), soils: SOIL_DEPTHS_PIXELS.map((depth) => buriedBy(mask, depth)) };
}

/** Draw it with `drawChunks`. It is cut paper until `picture` arrives, if one does. */
export function createTerrain(theme: TerrainTheme, picture?: Promise<ImageBitmap | null>): ChunkCache {
  let strata: ReturnType<typeof strataOf> | undefined;
  let image: ImageBitmap | null = null;
  const cache = createChunkCache({
    layers: [TERRAIN],
    chunkTiles: CHUNK_TILES,
    isConfirmed: true,
    isBlank: (world, area) => cellsOf(area).every((cell) => isAllAir(world, cell)),
    paint({ ctx }, world, area) {
      const ground = outlineIn(layerOf(world, TERRAIN), area);
      ctx.translate(SHADOW_OFFSET.x, SHADOW_OFFSET.y);
      fillPath(ctx, COLOURS.shadow, ground);
      ctx.translate(-SHADOW_OFFSET.x, -SHADOW_OFFSET.y);
      if (image) {
        ctx.clip(ground);
        paintPicture(ctx, image, area);
        return;
      }
      strata ??= strataOf(world);
      paintPlants(ctx, theme, world, strata.original, area);
      ctx.clip(ground);
      paintPaper(ctx, theme, strata.soils, area);
      paintPebbles(ctx, area);
    },
  });
  picture?.then((loaded) => {
    image = loaded;
    if (image) cache.chunks.clear();
  });
  return cache;
}

const SMOKE: BurstStyle = { colours: ['rgba(74, 68, 137, 0.6)'], fall: -2, shape: 'dot' };
export const FIREBALL: BurstStyle = { colours: [COLOURS.gold, COLOURS.ember, COLOURS.paper], shape: 'dot' };

export const BOOM = noise(1, 70, { sustain: 0.08, release: 0.55, bitCrush: 0.4, filter: -900 });

export function showExplosion(viewport: Viewport, at: Vec2, radius: number, theme: TerrainTheme): void {
  const earth = [theme.turf, ...theme.soils];
  burst(viewport, at, { ...SMOKE, count: 9, reach: 2.5, size: 1.3, seconds: 1.1 });
  burst(viewport, at, { ...FIREBALL, count: 14, reach: 2.6, size: 1.1, seconds: 0.4 });
  burst(viewport, at, { colours: earth, count: 24, reach: 7, size: 0.35, seconds: 0.9, fall: 5 });
  flash(viewport, at, 7, COLOURS.gold);
  ring(viewport, at, radius, COLOURS.paper);
  shake(viewport, 10);
}
