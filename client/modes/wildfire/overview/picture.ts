// Paints the overview's fields as layers of cut paper. Each layer's edge is where its blended field crosses a level.
import { clamp } from '../../../../shared/engine/math/scalar.ts';
import { PATCH_SIDE } from '../../../../shared/engine/world/overview.ts';
import type { Canvas2D } from '../../../render/shapes.ts';
import { createOffscreen } from '../../../render/viewport.ts';
import type { FieldName, Fields } from './fields.ts';
import { createCanopyTexture, createNoiseTexture, textureIndex } from './textures.ts';

export const PIXELS_PER_DOT = 4;
const SIDE = PATCH_SIDE * PIXELS_PER_DOT;
/** These keep the work of a frame to a few milliseconds. */
const LAND_PATCHES_PER_FRAME = 8;
const FIRE_PATCHES_PER_FRAME = 16;

type Colour = readonly [red: number, green: number, blue: number];

interface PaperLayer {
  readonly field: FieldName;
  readonly level: number;
  /** How far the grain moves the level, which makes the edge ragged. */
  readonly roughness: number;
  readonly colour: Colour;
  /** The colour where its texture is 1. */
  readonly textured?: readonly [texture: keyof Textures, colour: Colour];
  /** What shows just below its edge. */
  readonly edge?: Colour;
  /** It lets this much of what is below show through. */
  readonly translucency?: number;
  /** How well it keeps the ash and the flames off, up to 1. The pixels' alpha holds what is left to burn. */
  readonly fireproofing?: number;
}

const MEADOW: Colour = [50, 96, 90];
const SUNLIT_MEADOW: Colour = [76, 120, 94];

/** From the bottom up. */
const LAND_LAYERS: readonly PaperLayer[] = [
  {
    field: 'forest',
    level: 0.5,
    roughness: 0.3,
    colour: [24, 52, 66],
    textured: ['canopy', [48, 112, 98]],
    edge: [32, 64, 72],
  },
  { field: 'crop', level: 0.4, roughness: 0, colour: [184, 154, 88], edge: [90, 84, 66] },
  { field: 'dug', level: 0.35, roughness: 0.1, colour: [110, 78, 70] },
  {
    field: 'road',
    level: 0.47,
    roughness: 0,
    colour: [176, 152, 140],
    translucency: 0.4,
    fireproofing: 0.25,
  },
  { field: 'sand', level: 0.3, roughness: 0.1, colour: [148, 134, 128] },
  {
    field: 'water',
    level: 0.27,
    roughness: 0.06,
    colour: [56, 122, 190],
    edge: [150, 200, 226],
    fireproofing: 1,
  },
  { field: 'water', level: 0.85, roughness: 0.1, colour: [42, 95, 164] },
  {
    field: 'wall',
    level: 0.4,
    roughness: 0.2,
    colour: [150, 154, 192],
    textured: ['grain', [225, 226, 245]],
    edge: [28, 28, 56],
    fireproofing: 1,
  },
];

const FIRE_LAYERS: readonly PaperLayer[] = [
  { field: 'ash', level: 0.2, roughness: 0.25, colour: [70, 50, 48], translucency: 0.4 },
  {
    field: 'ash',
    level: 0.42,
    roughness: 0.3,
    colour: [30, 25, 44],
    textured: ['grain', [48, 40, 62]],
    translucency: 0.1,
  },
  { field: 'embers', level: 0.4, roughness: 0.9, colour: [104, 28, 46], translucency: 0.35 },
  { field: 'embers', level: 0.72, roughness: 0.7, colour: [178, 44, 44], translucency: 0.15 },
  { field: 'fire', level: 0.24, roughness: 0.15, colour: [240, 80, 44] },
  { field: 'fire', level: 0.42, roughness: 0.35, colour: [255, 148, 48] },
  { field: 'fire', level: 0.7, roughness: 0.8, colour: [255, 229, 138] },
];

/** An edge goes from clear to solid over this fraction of a field's range, which is about a pixel. */
const EDGE_WIDTH = 0.16;

type Textures = Readonly<Record<'grain' | 'canopy' | 'hills', Float32Array>>;

export interface OverviewPicture {
  readonly offscreen: Canvas2D;
  readonly textures: Textures;
  /** Each patch without its fire. */
  readonly land: Map<number, Uint8ClampedArray>;
  readonly patch: ImageData;
}

export function createPicture({ width, height }: Fields): OverviewPicture {
  const offscreen = createOffscreen(width * PIXELS_PER_DOT, height * PIXELS_PER_DOT);
  // It stands for the patches that have yet to be painted.
  offscreen.fillStyle = `rgb(${MEADOW})`;
  offscreen.fillRect(0, 0, offscreen.canvas.width, offscreen.canvas.height);
  return {
    offscreen,
    textures: { grain: createNoiseTexture(4), canopy: createCanopyTexture(), hills: createNoiseTexture(64) },
    land: new Map(),
    patch: new ImageData(SIDE, SIDE),
  };
}

/** Scratch space: a patch's dots with a border of one, each row of those stretched, and a row of coverage. */
const DOTS_ACROSS = PATCH_SIDE + 2;
const stretched = new Float32Array(DOTS_ACROSS * SIDE);
const rowPeaks = new Float32Array(DOTS_ACROSS);
const coverAbove = new Float32Array(SIDE);

/** Where a pixel lies among the dots, counted from the border. */
const dotPlaceOf = (pixel: number): number => (pixel + 0.5) / PIXELS_PER_DOT + 0.5;

function stretchRows(fields: Fields, name: FieldName, left: number, top: number): void {
  const { width, height, [name]: values } = fields;
  const [firstColumn, firstRow] = [left / PIXELS_PER_DOT - 1, top / PIXELS_PER_DOT - 1];
  for (let row = 0; row < DOTS_ACROSS; row++) {
    const start = clamp(firstRow + row, 0, height - 1) * width;
    let peak = 0;
    for (let x = 0; x < SIDE; x++) {
      const place = dotPlaceOf(x);
      const column = firstColumn + (place | 0);
      const from = values[start + Math.max(0, column)];
      const value = from + (values[start + Math.min(width - 1, column + 1)] - from) * (place - (place | 0));
      stretched[row * SIDE + x] = value;
      if (value > peak) peak = value;
    }
    rowPeaks[row] = peak;
  }
}

function paintLayer(
  pixels: Uint8ClampedArray,
  textures: Textures,
  layer: PaperLayer,
  left: number,
  top: number,
): void {
  const { level, roughness, colour, edge, translucency = 0, fireproofing = 0 } = layer;
  const [textureName, bright] = layer.textured ?? ['grain', colour];
  const { grain, [textureName]: texture } = textures;
  const isFire = FIRE_LAYERS.includes(layer);
  const [red, green, blue] = colour;
  const [moreRed, moreGreen, moreBlue] = bright.map((part, channel) => part - colour[channel]);
  // No grain lifts a value below this to the level.
  const lowest = (level - EDGE_WIDTH / 2) / (1 + roughness / 2 / level);
  let wasCovered = false;
  coverAbove.fill(0);
  // The row above the patch is not painted, but its edge falls on the first row.
  for (let y = -1; y < SIDE; y++) {
    const place = dotPlaceOf(y);
    const row = place | 0;
    const down = place - row;
    if (Math.max(rowPeaks[row], rowPeaks[row + 1]) <= lowest && !wasCovered) continue;
    wasCovered = false;
    const textureRow = textureIndex(left, top + y);
    for (let x = 0, at = 4 * y * SIDE; x < SIDE; x++, at += 4) {
      const upper = stretched[row * SIDE + x];
      const value = upper + (stretched[(row + 1) * SIDE + x] - upper) * down;
      if (value <= lowest && coverAbove[x] === 0) continue;
      wasCovered = true;
      const excess = value * (1 + (roughness * grain[textureRow + x]) / level) - level;
      const cover = Math.max(0, Math.min(1, excess / EDGE_WIDTH + 0.5));
      const lip = coverAbove[x] - cover;
      coverAbove[x] = cover;
      if (y < 0) continue;
      if (cover > 0) {
        const alpha = (cover * (1 - translucency) * (isFire ? pixels[at + 3] : 255)) / 255;
        pixels[at + 3] *= 1 - cover * fireproofing;
        const shade = texture[textureRow + x];
        pixels[at] += (red + moreRed * shade - pixels[at]) * alpha;
        pixels[at + 1] += (green + moreGreen * shade - pixels[at + 1]) * alpha;
        pixels[at + 2] += (blue + moreBlue * shade - pixels[at + 2]) * alpha;
      }
      if (edge && lip > 0)
        for (let channel = 0; channel < 3; channel++)
          pixels[at + channel] += (edge[channel] - pixels[at + channel]) * lip;
    }
  }
}

function cornerOf({ source }: Fields, patch: number): [left: number, top: number] {
  return [(patch % source.columns) * SIDE, Math.floor(patch / source.columns) * SIDE];
}

function paintLayers(
  picture: OverviewPicture,
  fields: Fields,
  patch: number,
  pixels: Uint8ClampedArray,
  layers: readonly PaperLayer[],
): void {
  const [left, top] = cornerOf(fields, patch);
  layers.forEach((layer, index) => {
    if (layer.field !== layers[index - 1]?.field) stretchRows(fields, layer.field, left, top);
    paintLayer(pixels, picture.textures, layer, left, top);
  });
}

function paintLand(picture: OverviewPicture, fields: Fields, patch: number): void {
  const pixels = picture.land.get(patch) ?? new Uint8ClampedArray(4 * SIDE * SIDE);
  picture.land.set(patch, pixels.fill(255));
  const [left, top] = cornerOf(fields, patch);
  const { hills, grain } = picture.textures;
  for (let pixel = 0; pixel < SIDE * SIDE; pixel++) {
    const at = textureIndex(left + (pixel % SIDE), top + Math.floor(pixel / SIDE));
    const sun = 0.3 + 1.2 * hills[at] + 0.25 * grain[at];
    for (let channel = 0; channel < 3; channel++)
      pixels[4 * pixel + channel] = MEADOW[channel] + (SUNLIT_MEADOW[channel] - MEADOW[channel]) * sun;
  }
  paintLayers(picture, fields, patch, pixels, LAND_LAYERS);
}

function paintFire(picture: OverviewPicture, fields: Fields, patch: number): void {
  const land = picture.land.get(patch);
  if (!land) return;
  picture.patch.data.set(land);
  paintLayers(picture, fields, patch, picture.patch.data, FIRE_LAYERS);
  for (let at = 3; at < land.length; at += 4) picture.patch.data[at] = 255;
  picture.offscreen.putImageData(picture.patch, ...cornerOf(fields, patch));
}

function takeOldest(stale: Set<number>, count: number): number[] {
  const taken = [...stale].slice(0, count);
  for (const patch of taken) stale.delete(patch);
  return taken;
}

/** Paints the patches that have waited longest. */
export function updatePicture(picture: OverviewPicture, fields: Fields): void {
  const landed = takeOldest(fields.staleLand, LAND_PATCHES_PER_FRAME);
  for (const patch of landed) paintLand(picture, fields, patch);
  const burning = takeOldest(fields.staleFire, FIRE_PATCHES_PER_FRAME - landed.length);
  for (const patch of new Set([...landed, ...burning])) paintFire(picture, fields, patch);
}
