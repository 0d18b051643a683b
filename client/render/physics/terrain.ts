// Per-pixel terrain, as layers of cut paper or as an uploaded picture cut by the mask.

import {
  createRandom,
  pick,
  type Random,
  randomBetween,
  randomUnit,
} from '../../../shared/engine/math/random.ts';
import { TAU } from '../../../shared/engine/math/scalar.ts';
import { type Rect, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { TILE_PIXELS } from '../../../shared/engine/world/units.ts';
import { layerOf, type World } from '../../../shared/engine/world/world.ts';
import { cellOf, cellsOf, Tile, tileAt } from '../../../shared/physics/grid/tiles.ts';
import { sweepPoint, toPixel } from '../../../shared/physics/terrain/collision.ts';
import { maskBit, maskIndex, TERRAIN } from '../../../shared/physics/terrain/mask.ts';
import { type Sound, Wave } from '../../audio/sound.ts';
import { shake } from '../camera.ts';
import { type ChunkCache, createChunkCache } from '../chunk-cache.ts';
import { burst, flash, ring } from '../effects.ts';
import { COLOURS } from '../palette.ts';
import type { Viewport } from '../viewport.ts';
import { type MaskLayer, outlineOf } from './outline.ts';

export interface TerrainTheme {
  readonly turf: string;
  /** From just under the turf to the deepest. */
  readonly soils: readonly [string, string, string];
  /** Of what grows on the turf. */
  readonly petals: readonly string[];
}

export const MEADOW: TerrainTheme = {
  turf: '#86c06c',
  soils: ['#a8683f', '#85503a', '#613b38'],
  petals: [COLOURS.paper, COLOURS.gold, COLOURS.rose],
};

const SOIL_DEPTHS_PIXELS = [6, 32, 80];
const SHADOW_OFFSET = vec(0.12, 0.2);
/** Room for the blur, so that neighbouring chunks agree. */
const RIM_PIXELS = 4;
/** Small, so that a crater repaints little. */
const CHUNK_TILES = 4;

type Context = CanvasRenderingContext2D;

function outlineIn(mask: MaskLayer, area: Rect): Path2D {
  return outlineOf(mask, {
    x: toPixel(area.x) - RIM_PIXELS,
    y: toPixel(area.y) - RIM_PIXELS,
    width: area.width * TILE_PIXELS + 2 * RIM_PIXELS,
    height: area.height * TILE_PIXELS + 2 * RIM_PIXELS,
  });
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

function fillMoved(ctx: Context, path: Path2D, colour: string, { x, y }: Vec2): void {
  ctx.translate(x, y);
  ctx.fillStyle = colour;
  ctx.fill(path);
  ctx.translate(-x, -y);
}

function eachTile(area: Rect, key: number, visit: (x: number, y: number, random: Random) => void): void {
  for (let y = area.y; y < area.y + area.height; y++) {
    for (let x = area.x; x < area.x + area.width; x++) visit(x, y, createRandom(key, x, y));
  }
}

function paintPlant(ctx: Context, theme: TerrainTheme, { x, y }: Vec2, random: Random): void {
  const height = randomBetween(random, 0.25, 0.6);
  ctx.fillStyle = theme.turf;
  ctx.beginPath();
  for (const lean of [-0.22, 0, 0.2]) {
    ctx.moveTo(x + lean / 2 - 0.07, y + 0.2);
    ctx.lineTo(x + lean, y - height + Math.abs(lean));
    ctx.lineTo(x + lean / 2 + 0.07, y + 0.2);
  }
  ctx.fill();
  if (height < 0.48) return;
  ctx.fillStyle = pick(random, theme.petals);
  ctx.beginPath();
  ctx.arc(x, y - height, 0.13, 0, TAU);
  ctx.fill();
}

/** Only on ground that was the surface from the first, so that a crater is bare. */
function paintPlants(ctx: Context, theme: TerrainTheme, world: World, first: MaskLayer, area: Rect): void {
  eachTile(area, 1, (column, row, random) => {
    const x = column + randomUnit(random);
    const hit = randomUnit(random) < 0.7 && sweepPoint(world, vec(x, row - 0.01), vec(x, row + 0.99));
    if (!hit || hit.fraction === 0 || hit.normal.y > -0.6 || hit.point.y < 0) return;
    if (world.layers.tiles && tileAt(world, cellOf(hit.inside)) !== Tile.Empty) return;
    const wasBuried =
      first.cells[maskIndex(first.columns, toPixel(x), toPixel(hit.point.y))] & maskBit(toPixel(x));
    if (!wasBuried) paintPlant(ctx, theme, hit.point, random);
  });
}

function paintPebbles(ctx: Context, area: Rect): void {
  eachTile(area, 2, (x, y, random) => {
    if (randomUnit(random) > 0.22) return;
    const size = randomBetween(random, 0.1, 0.32);
    ctx.fillStyle = pick(random, ['rgba(255, 225, 190, 0.13)', 'rgba(18, 20, 46, 0.16)']);
    ctx.beginPath();
    ctx.ellipse(
      x + randomUnit(random),
      y + randomUnit(random),
      size,
      size * 0.62,
      randomBetween(random, -0.5, 0.5),
      0,
      TAU,
    );
    ctx.fill();
  });
}

/** The soils lie as they did when the terrain was first seen, so a crater cuts through them. */
function paintPaper(ctx: Context, theme: TerrainTheme, soils: readonly MaskLayer[], area: Rect): void {
  ctx.fillStyle = theme.turf;
  ctx.fillRect(area.x, area.y, area.width, area.height);
  for (const [layer, soil] of soils.entries()) {
    const sheet = outlineIn(soil, area);
    ctx.save();
    ctx.clip(sheet);
    ctx.fillStyle = theme.soils[layer];
    ctx.fill(sheet);
    ctx.strokeStyle = 'rgba(18, 20, 46, 0.2)';
    ctx.lineWidth = 0.26;
    ctx.stroke(sheet);
    ctx.restore();
  }
}

function paintPicture(ctx: Context, picture: ImageBitmap, { x, y, width, height }: Rect): void {
  const [left, top, across, down] = [x, y, width, height].map((tiles) => tiles * TILE_PIXELS);
  // A pixel that is almost transparent is solid all the same, and must be seen.
  ctx.fillStyle = COLOURS.dusk;
  ctx.fillRect(x, y, width, height);
  ctx.drawImage(picture, left, top, across, down, x, y, width, height);
}

const localPictures = new Map<
  string,
  { readonly png?: Uint8Array; readonly image: Promise<ImageBitmap | null> }
>();

/** Gives the picture, or the lack of one, of a map that is only in this page. */
export function registerPicture(mapId: string, png: Uint8Array | undefined): void {
  const decode = async (): Promise<ImageBitmap | null> =>
    png ? createImageBitmap(new Blob([png.slice()])).catch(() => null) : null;
  localPictures.set(
    mapId,
    [...localPictures.values()].find((loan) => loan.png === png) ?? { png, image: decode() },
  );
}

/** The picture of an uploaded map. Null if it has none, or if that cannot be had. */
export async function loadPicture(mapId: string): Promise<ImageBitmap | null> {
  const loan = localPictures.get(mapId);
  if (loan) return loan.image;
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

function survey(world: World): { first: MaskLayer; soils: MaskLayer[] } {
  const mask = layerOf(world, TERRAIN);
  return { first: buriedBy(mask, 0), soils: SOIL_DEPTHS_PIXELS.map((depth) => buriedBy(mask, depth)) };
}

/** Draw it with `drawGrid`. It is cut paper until `picture` arrives, if one does. */
export function createTerrain(theme: TerrainTheme, picture?: Promise<ImageBitmap | null>): ChunkCache {
  let surveyed: ReturnType<typeof survey> | undefined;
  let image: ImageBitmap | null = null;
  const cache = createChunkCache({
    layers: [TERRAIN],
    chunkTiles: CHUNK_TILES,
    isBlank: (world, area) => cellsOf(area).every((cell) => isAllAir(world, cell)),
    paint({ ctx }, world, area) {
      const ground = outlineIn(layerOf(world, TERRAIN), area);
      fillMoved(ctx, ground, COLOURS.shadow, SHADOW_OFFSET);
      if (image) {
        ctx.clip(ground);
        paintPicture(ctx, image, area);
        return;
      }
      surveyed ??= survey(world);
      paintPlants(ctx, theme, world, surveyed.first, area);
      ctx.clip(ground);
      paintPaper(ctx, theme, surveyed.soils, area);
      paintPebbles(ctx, area);
    },
  });
  picture?.then((loaded) => {
    image = loaded;
    if (image) cache.chunks.clear();
  });
  return cache;
}

export const FIRE_COLOURS = [COLOURS.gold, COLOURS.ember, COLOURS.paper];

export const BOOM: Sound = {
  volume: 1,
  frequency: 70,
  sustain: 0.08,
  release: 0.55,
  shape: Wave.Noise,
  bitCrush: 0.4,
  filter: -900,
};

export function showExplosion(viewport: Viewport, at: Vec2, radius: number, theme: TerrainTheme): void {
  burst(viewport, at, {
    colours: ['rgba(74, 68, 137, 0.6)'],
    count: 9,
    reach: 2.5,
    size: 1.3,
    seconds: 1.1,
    fall: -2,
    shape: 'dot',
  });
  burst(viewport, at, {
    colours: FIRE_COLOURS,
    count: 14,
    reach: 2.6,
    size: 1.1,
    seconds: 0.4,
    shape: 'dot',
  });
  burst(viewport, at, {
    colours: [theme.turf, ...theme.soils],
    count: 24,
    reach: 7,
    size: 0.35,
    seconds: 0.9,
    fall: 5,
  });
  flash(viewport, at, 7, COLOURS.gold);
  ring(viewport, at, radius, COLOURS.paper);
  shake(viewport, 10);
}
