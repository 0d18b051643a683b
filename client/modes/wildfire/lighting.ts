// Firelight and the heat overlay. Each is a picture of one pixel a tile, stretched smoothly over the land.
import { clamp, lerp } from '../../../shared/engine/math/scalar.ts';
import type { Rect } from '../../../shared/engine/math/vec2.ts';
import { layerOf, type World } from '../../../shared/engine/world/world.ts';
import { AIR_TILES } from '../../../shared/physics/fire/layout.ts';
import { FLAMES, Flame, GLOW, MAX_GLOW } from '../../../shared/physics/fire/state.ts';
import type { Canvas2D } from '../../render/shapes.ts';
import { createOffscreen, sway, type Viewport } from '../../render/viewport.ts';
import { eachTile } from './cells.ts';
import type { DrawnFire } from './fire.ts';

type Colour = readonly [red: number, green: number, blue: number, alpha: number];

/** From dark to the heart of a fire. */
const FIRELIGHT: readonly Colour[] = [
  [255, 60, 0, 0],
  [255, 64, 0, 62],
  [255, 56, 0, 108],
  [255, 52, 0, 142],
  [255, 60, 0, 170],
];
/** From cold to hottest. It also runs from dark to bright, for those who see no hue. */
const HEAT_SCALE: readonly Colour[] = [
  [14, 16, 60, 150],
  [84, 34, 150, 165],
  [196, 44, 130, 175],
  [250, 104, 48, 185],
  [255, 208, 70, 200],
  [255, 255, 230, 215],
];

/** Smoothing is slow with no GPU, so it is done only up to this many pixels a tile. */
const SMOOTH_PIXELS = 7;

const LIGHT_REACH_TILES = 6;

interface OverlayBuffers {
  readonly pixels: ImageData;
  readonly small: Canvas2D;
  readonly enlarged: Canvas2D;
}

const buffersByViewport = new WeakMap<Viewport, OverlayBuffers>();

/** The buffers only ever grow, so that nothing is allocated while the screen's size holds. */
function buffersFor(viewport: Viewport, area: Rect): OverlayBuffers {
  const kept = buffersByViewport.get(viewport);
  const width = Math.max(area.width, kept?.pixels.width ?? 0);
  const height = Math.max(area.height, kept?.pixels.height ?? 0);
  if (kept?.pixels.width === width && kept.pixels.height === height) return kept;
  const enlarged = createOffscreen(width * SMOOTH_PIXELS, height * SMOOTH_PIXELS);
  enlarged.globalCompositeOperation = 'copy';
  const buffers = { pixels: new ImageData(width, height), small: createOffscreen(width, height), enlarged };
  buffersByViewport.set(viewport, buffers);
  return buffers;
}

/** Each pass averages a tile with its neighbours, across and then down. */
export function blur(
  values: Float32Array,
  { width, height }: Pick<Rect, 'width' | 'height'>,
  passes: number,
): void {
  const run = (start: number, count: number, stride: number): void => {
    for (let i = 0, at = start, before = values[at]; i < count; i++, at += stride) {
      const own = values[at];
      values[at] = (before + own + (i + 1 < count ? values[at + stride] : own)) / 3;
      before = own;
    }
  };
  for (let pass = 0; pass < passes; pass++) {
    for (let y = 0; y < height; y++) run(y * width, width, 1);
    for (let x = 0; x < width; x++) run(x, height, width);
  }
}

function drawOverlay(
  viewport: Viewport,

  area: Rect,
  values: Float32Array,
  scale: readonly Colour[],
): void {
  const { width, height } = area;
  if (width === 0 || height === 0) return;
  const { pixels, small, enlarged } = buffersFor(viewport, area);
  const { data, width: stride } = pixels;
  data.fill(0);
  values.forEach((value, i) => {
    const place = clamp(value, 0, 0.999) * (scale.length - 1);
    const [low, high] = [scale[Math.floor(place)], scale[Math.floor(place) + 1]];
    const at = 4 * (Math.floor(i / width) * stride + (i % width));
    for (let channel = 0; channel < 4; channel++)
      data[at + channel] = lerp(low[channel], high[channel], place % 1);
  });
  small.putImageData(pixels, 0, 0);
  const [across, down] = [width * SMOOTH_PIXELS, height * SMOOTH_PIXELS];
  enlarged.drawImage(small.canvas, 0, 0, width, height, 0, 0, across, down);
  viewport.ctx.imageSmoothingEnabled = false;
  viewport.ctx.drawImage(enlarged.canvas, 0, 0, across, down, area.x, area.y, width, height);
  viewport.ctx.imageSmoothingEnabled = true;
}

/** The part of the visible area that these flames can light. */
function litArea({ tongues }: DrawnFire, visible: Rect): Rect {
  const span = (axis: 'x' | 'y', size: number): [number, number] => {
    const values = tongues.map((flame) => flame[axis]);
    const from = Math.max(visible[axis], Math.floor(Math.min(...values)) - LIGHT_REACH_TILES);
    return [from, Math.min(visible[axis] + size, Math.ceil(Math.max(...values)) + LIGHT_REACH_TILES) - from];
  };
  const [[x, width], [y, height]] = [span('x', visible.width), span('y', visible.height)];
  return { x, y, width, height };
}

export function drawFirelight(
  viewport: Viewport,

  fire: DrawnFire,
  visible: Rect,
): void {
  if (fire.tongues.length === 0) return;
  const area = litArea(fire, visible);
  const near = new Float32Array(area.width * area.height);
  for (const { x, y, height, noise } of fire.tongues) {
    const flicker = 1 + 0.25 * sway(viewport, 6 + 6 * noise, 40 * noise);
    const column = clamp(Math.floor(x - area.x), 0, area.width - 1);
    near[clamp(Math.floor(y - 0.3 - area.y), 0, area.height - 1) * area.width + column] += height * flicker;
  }
  blur(near, area, 1);
  const far = near.slice();
  blur(far, area, 6);
  // The square root lifts the faint edge of the pool, as the eye would.
  const light = near.map((value, i) => 0.3 * value + 0.5 * Math.max(0, Math.sqrt(far[i]) - 0.03));
  viewport.ctx.globalCompositeOperation = 'lighter';
  drawOverlay(viewport, area, light, FIRELIGHT);
  viewport.ctx.globalCompositeOperation = 'source-over';
}

export function drawHeat(viewport: Viewport, world: World, visible: Rect): void {
  const glow = layerOf(world, GLOW);
  const flames = layerOf(world, FLAMES).cells;
  const heat = new Float32Array(visible.width * visible.height);
  eachTile(world, visible, (x, y, index) => {
    const level = glow.cells[Math.floor(y / AIR_TILES) * glow.columns + Math.floor(x / AIR_TILES)];
    const warmth = (0.75 * level) / MAX_GLOW + (flames[index] === Flame.Burning ? 0.3 : 0);
    heat[(y - visible.y) * visible.width + x - visible.x] = flames[index] === Flame.Wet ? 0 : warmth;
  });
  blur(heat, visible, 2);
  drawOverlay(viewport, visible, heat, HEAT_SCALE);
}
