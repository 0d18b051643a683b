// SVG files, rasterised once for each tint and size. Import one with `?raw`.
import { type Vec2, vec } from '../../shared/engine/math/vec2.ts';
import { createOffscreen, type Surface } from './viewport.ts';

/** Sizes are rounded up to these steps, so that a zoom does not rasterise at every frame. */
const SIZES_PER_DOUBLING = 4;
const MAX_RASTER_PIXELS = 2048;
const MIDDLE = vec(0.5, 0.5);

interface TintedImage {
  readonly image: HTMLImageElement;
  /** By width in pixels. */
  readonly rasters: Map<number, HTMLCanvasElement>;
}

export interface Sprite {
  readonly svg: string;
  /** In tiles. */
  readonly width: number;
  readonly height: number;
  /** The point that is placed and turned about, as fractions of the width and height. */
  readonly anchor: Vec2;
  /** By tint. */
  readonly images: Map<string, TintedImage>;
}

/** The file needs a `viewBox` and no width or height. What it paints in `currentColor` takes the tint. */
export function defineSprite(svg: string, widthTiles = 1, anchor = MIDDLE): Sprite {
  const box = /viewBox="([^"]+)"/.exec(svg)?.[1].split(' ').map(Number);
  if (!box) throw new Error('A sprite needs a viewBox.');
  return { svg, width: widthTiles, height: (widthTiles * box[3]) / box[2], anchor, images: new Map() };
}

export function spriteUrl({ svg, width, height }: Sprite, tint = '#fff'): string {
  const sized = svg.replace('<svg', `<svg color="${tint}" width="256" height="${(256 * height) / width}"`);
  return `data:image/svg+xml,${encodeURIComponent(sized)}`;
}

function rasterOf(sprite: Sprite, tint: string, pixels: number): HTMLCanvasElement | undefined {
  let tinted = sprite.images.get(tint);
  if (!tinted) {
    tinted = { image: Object.assign(new Image(), { src: spriteUrl(sprite, tint) }), rasters: new Map() };
    sprite.images.set(tint, tinted);
  }
  if (!tinted.image.complete || tinted.image.naturalWidth === 0) return undefined;
  const step = Math.ceil(Math.log2(Math.max(4, pixels)) * SIZES_PER_DOUBLING) / SIZES_PER_DOUBLING;
  const width = Math.min(MAX_RASTER_PIXELS, Math.ceil(2 ** step));
  if (!tinted.rasters.has(width)) {
    const offscreen = createOffscreen(width, (width * sprite.height) / sprite.width);
    offscreen.drawImage(tinted.image, 0, 0, offscreen.canvas.width, offscreen.canvas.height);
    tinted.rasters.set(width, offscreen.canvas);
  }
  return tinted.rasters.get(width);
}

interface SpriteStyle {
  /** Use only a few fixed colours, since each is rasterised separately. */
  readonly tint?: string;
  readonly scale?: number;
  /** In radians, from what looks upright on the screen. */
  readonly angle?: number;
  readonly flip?: boolean;
  /** Above 1 it is taller and thinner, and below 1 it is squashed. */
  readonly stretch?: number;
  readonly alpha?: number;
}

export function drawSprite(surface: Surface, sprite: Sprite, at: Vec2, style: SpriteStyle = {}): void {
  const { tint = '#fff', scale = 1, angle = 0, flip = false, stretch = 1, alpha = 1 } = style;
  const { width, height, anchor } = sprite;
  const raster = rasterOf(sprite, tint, width * Math.max(1, scale) * surface.pixelsPerTile);
  surface.isIncomplete ||= !raster;
  if (!raster) return;
  const { ctx } = surface;
  ctx.save();
  ctx.globalAlpha *= alpha;
  ctx.translate(at.x, at.y);
  ctx.rotate(angle + surface.upright);
  ctx.scale((flip ? -scale : scale) / stretch, scale * stretch);
  ctx.drawImage(raster, -anchor.x * width, -anchor.y * height, width, height);
  ctx.restore();
}

const GLOW = defineSprite(
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="-1 -1 2 2"><radialGradient id="g"><stop stop-color="currentColor"/><stop offset=".4" stop-color="currentColor" stop-opacity=".4"/><stop offset="1" stop-color="currentColor" stop-opacity="0"/></radialGradient><circle r="1" fill="url(#g)"/></svg>`,
  2,
);

/** A soft pool of light. It costs far less than a gradient or a canvas shadow. */
export function drawGlow(surface: Surface, at: Vec2, radius: number, colour: string, alpha = 0.5): void {
  drawSprite(surface, GLOW, at, { tint: colour, scale: radius, alpha });
}

/** A drawing order in which nothing hides the entities with these ids. */
export function withLast<T extends { readonly id: number }>(entities: readonly T[], ...ids: number[]): T[] {
  return [...entities].sort((a, b) => Number(ids.includes(a.id)) - Number(ids.includes(b.id)));
}
