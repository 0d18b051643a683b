import { clamp } from '../../shared/engine/math/scalar.ts';
import { type Rect, type Vec2, ZERO } from '../../shared/engine/math/vec2.ts';
import { prefersReducedMotion } from '../storage/settings.ts';

/** Beyond this, a canvas with no GPU behind it cannot keep up, and nobody sees the difference. */
const MAX_CANVAS_PIXELS = 4_500_000;
const MAX_STEP_SECONDS = 0.1;

/** Something to draw on in tiles: the stage, or a cached chunk. */
export interface Surface {
  readonly ctx: CanvasRenderingContext2D;
  /** In device pixels. */
  pixelsPerTile: number;
  /** The angle in the world that looks upright on the screen. */
  upright: number;
  /** Set when a sprite was left out because it is still loading, so that a cache tries again. */
  isIncomplete: boolean;
}

export interface Camera {
  /** The place in the world that is shown in the middle of the safe area. */
  centre: Vec2;
  /** Where the view has aimed it, which is the same unless it is steered. */
  lookAt: Vec2;
  /** CSS pixels to a tile. 0 until it is first aimed. */
  scale: number;
  /** A quarter turn clockwise, for a wide board on a tall screen. */
  isRotated: boolean;
  /** In CSS pixels, dying away. */
  shake: number;
  shakeOffset: Vec2;
}

/** Drawn over the scene until its time is up. `share` runs from 0 to 1. */
export interface Effect {
  readonly bornAt: number;
  readonly seconds: number;
  draw(viewport: Viewport, fraction: number): void;
}

export interface Viewport extends Surface {
  /** In CSS pixels, as is all that is said to be on the screen. */
  width: number;
  height: number;
  pixelRatio: number;
  /** What the top bar and the touch buttons cover. On a wide screen, thumbs cover only the lower corners. */
  insets: { top: number; bottom: number; hasThumbsInCorners?: boolean };
  camera: Camera;
  /** A free camera: it overrules where a view aims, and multiplies its scale or replaces it. */
  cameraOverride: {
    centre: Vec2 | null;
    zoom: number;
    scale?: number;
    /** Keeps it inside the view's own picture, which knows where the map ends. */
    isConfined?: boolean;
  };
  effects: Effect[];
  /** The page's clock, for ornaments that move even while the world stands still. */
  seconds: number;
  /** Since the last picture. */
  deltaSeconds: number;
  /** The player has asked for reduced motion. The kit obeys it; a view's own ornaments should too. */
  reducesMotion: boolean;
  isSilent: boolean;
}

const createCamera = (): Camera => ({
  centre: ZERO,
  lookAt: ZERO,
  scale: 0,
  isRotated: false,
  shake: 0,
  shakeOffset: ZERO,
});

export function createViewport(canvas: HTMLCanvasElement): Viewport {
  return {
    ctx: canvas.getContext('2d', { alpha: false }) as CanvasRenderingContext2D,
    pixelsPerTile: 1,
    upright: 0,
    isIncomplete: false,
    width: 1,
    height: 1,
    pixelRatio: 1,
    insets: { top: 0, bottom: 0 },
    camera: createCamera(),
    cameraOverride: { centre: null, zoom: 1 },
    effects: [],
    seconds: 0,
    deltaSeconds: 0,
    reducesMotion: false,
    isSilent: false,
  };
}

export function resetViewport(viewport: Viewport): void {
  viewport.camera = createCamera();
  viewport.effects = [];
}

export function beginFrame(viewport: Viewport, nowMs: number): void {
  const { canvas } = viewport.ctx;
  viewport.width = Math.max(1, canvas.clientWidth);
  viewport.height = Math.max(1, canvas.clientHeight);
  const affordable = Math.max(1, Math.sqrt(MAX_CANVAS_PIXELS / (viewport.width * viewport.height)));
  viewport.pixelRatio = Math.min(devicePixelRatio, affordable);
  const [width, height] = [viewport.width, viewport.height].map((side) =>
    Math.round(side * viewport.pixelRatio),
  );
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  viewport.deltaSeconds = clamp(nowMs / 1000 - viewport.seconds, 0, MAX_STEP_SECONDS);
  viewport.seconds = nowMs / 1000;
  viewport.reducesMotion = prefersReducedMotion();
  viewport.ctx.globalAlpha = 1;
}

/** The part of the screen that nothing covers. */
export function safeArea({ width, height, insets }: Viewport): Rect {
  return { x: 0, y: insets.top, width, height: Math.max(1, height - insets.top - insets.bottom) };
}

/** From here on, draw in CSS pixels. `inWorld` goes back to tiles. */
export function setScreenTransform({ ctx, pixelRatio }: Viewport): void {
  ctx.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
}

export function createOffscreen(
  width: number,
  height: number,
  { alpha = true } = {},
): CanvasRenderingContext2D {
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(1, Math.ceil(width));
  canvas.height = Math.max(1, Math.ceil(height));
  return canvas.getContext('2d', { alpha }) as CanvasRenderingContext2D;
}
