// Paper flames: three tongues, one inside another. A screen can hold a thousand, so each size, lean and
// frame of the flicker is painted once and then only copied.
import { clamp, TAU } from '../../../shared/engine/math/scalar.ts';
import type { Rect, Vec2 } from '../../../shared/engine/math/vec2.ts';
import { visibleArea } from '../camera.ts';
import type { Canvas2D } from '../shapes.ts';
import { ambientSeconds, createOffscreen, type PaneGroup, type Viewport } from '../viewport.ts';

const FRAMES = 14;
const FLICKERS_PER_SECOND = 1.5;
const SIZES_PER_TILE = 6;
const LEANS_EACH_WAY = 2;
/** In a pane, an inner tongue below this size is a speck that is not worth its time. */
const SMALLEST_INNER_IN_PANE = 3;
/** These three are fractions of the height. */
const HALF_WIDTH = 0.36;
const MAX_LEAN = 0.32;
const SWAY = 0.09;
/** The inner ones shrink away first, so that a dying flame is only red. */
const TONGUES = [
  { colour: '#e8452f', fraction: 1, shrink: 0 },
  { colour: '#ff9430', fraction: 0.82, shrink: 0.15 },
  { colour: '#ffe58a', fraction: 0.56, shrink: 0.35 },
];

/** The position of a flame's foot and its height, in tiles. */
export interface DrawnFlame extends Vec2 {
  readonly height: number;
  /** A value from 0 to 1 that differs between flames, so that no two flicker in step. */
  readonly noise: number;
}

interface FlameImage {
  image: HTMLCanvasElement | ImageBitmap;
  readonly height: number;
  /** From the image's left edge to the flame's foot, in pixels. */
  readonly foot: number;
}

const imagesByViewport = new WeakMap<
  Viewport | PaneGroup,
  { pixelsPerTile: number; images: Map<number, FlameImage> }
>();

/** Traces a tongue of height 1 with its foot at the origin. */
function traceTongue(ctx: Canvas2D, lean: number, phase: number): void {
  const tip = { x: lean + SWAY * Math.sin(phase), y: -0.91 - 0.09 * Math.sin(2 * phase) };
  const bend = lean * 0.3 - SWAY * Math.sin(phase + 1);
  const [left, right] = [0, 2.4].map((offset) => -0.56 - 0.12 * Math.sin(phase + offset));
  ctx.beginPath();
  ctx.moveTo(0, 0);
  ctx.bezierCurveTo(-HALF_WIDTH, 0, -HALF_WIDTH * 1.2, -0.26, lean * 0.5 - 0.28, left);
  ctx.lineTo(lean * 0.4 - 0.15, left + 0.12);
  ctx.quadraticCurveTo(bend - 0.12, -0.72, tip.x, tip.y);
  ctx.quadraticCurveTo(bend + 0.16, -0.7, lean * 0.4 + 0.15, right + 0.14);
  ctx.lineTo(lean * 0.5 + 0.28, right + 0.03);
  ctx.bezierCurveTo(HALF_WIDTH * 1.2, -0.26, HALF_WIDTH, 0, 0, 0);
}

function paintFlameImage(pixels: number, lean: number, phase: number, colour: string): FlameImage {
  const reach = (toward: number): number => Math.ceil(pixels * (HALF_WIDTH + Math.max(0, toward) * 0.45));
  const ctx = createOffscreen(reach(-lean) + reach(lean), pixels);
  ctx.setTransform(pixels, 0, 0, pixels, reach(-lean), ctx.canvas.height);
  traceTongue(ctx, lean, phase);
  ctx.fillStyle = colour;
  ctx.fill();
  const painted: FlameImage = { image: ctx.canvas, height: ctx.canvas.height, foot: reach(-lean) };
  // A bitmap is quicker to draw than a canvas, which serves until there is one.
  globalThis.createImageBitmap?.(ctx.canvas).then(
    (image) => Object.assign(painted, { image }),
    () => painted,
  );
  return painted;
}

function imagesOf(viewport: Viewport): Map<number, FlameImage> {
  const { pixelsPerTile } = viewport;
  const owner = viewport.pane?.group ?? viewport;
  const kept = imagesByViewport.get(owner);
  const cache = kept?.pixelsPerTile === pixelsPerTile ? kept : { pixelsPerTile, images: new Map() };
  imagesByViewport.set(owner, cache);
  return cache.images;
}

function mayShow(area: Rect, { x, y, height }: DrawnFlame): boolean {
  const reach = height * (HALF_WIDTH + MAX_LEAN);
  return (
    x + reach > area.x && x - reach < area.x + area.width && y > area.y && y - height < area.y + area.height
  );
}

/**
 * All the red goes down first, then all the orange, so that neighbours melt into one sheet of fire.
 * `lean` runs from -1 to 1.
 */
export function drawFlames(viewport: Viewport, flames: readonly DrawnFlame[], lean: number): void {
  const { ctx, pixelsPerTile } = viewport;
  const images = imagesOf(viewport);
  const area = visibleArea(viewport);
  const seen = flames.filter((flame) => mayShow(area, flame));
  const flickers = ambientSeconds(viewport) * FLICKERS_PER_SECOND;
  // On whole pixels and at its own size, an image is a plain copy.
  const origin = ctx.getTransform();
  ctx.save();
  ctx.setTransform(1, 0, 0, 1, origin.e, origin.f);
  ctx.imageSmoothingEnabled = false;
  TONGUES.forEach(({ colour, fraction, shrink }, tongue) => {
    for (const { x, y, height, noise } of seen) {
      const size = Math.round((height * fraction - shrink) * SIZES_PER_TILE);
      if (size < (viewport.pane && tongue > 0 ? SMALLEST_INNER_IN_PANE : 1)) continue;
      const frame =
        Math.floor((flickers * (0.8 + 0.4 * noise) + noise * 7 + 1 - tongue * 0.1) * FRAMES) % FRAMES;
      const tilt = Math.round(clamp(lean + (noise - 0.5) * 0.4, -1, 1) * LEANS_EACH_WAY);
      const key = ((size * FRAMES + frame) * (2 * LEANS_EACH_WAY + 1) + tilt) * TONGUES.length + tongue;
      let cached = images.get(key);
      if (!cached) {
        const pixels = (size * pixelsPerTile) / SIZES_PER_TILE;
        cached = paintFlameImage(pixels, (tilt / LEANS_EACH_WAY) * MAX_LEAN, (frame / FRAMES) * TAU, colour);
        images.set(key, cached);
      }
      const left = Math.round(x * pixelsPerTile) - cached.foot;
      const top = Math.round((y - tongue * 0.04 * height) * pixelsPerTile) - cached.height;
      ctx.drawImage(cached.image, left, top);
    }
  });
  ctx.restore();
}
