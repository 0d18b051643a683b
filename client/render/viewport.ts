// A viewport is a canvas, or one pane of it, together with its size, camera, effects and clock.
import { clamp } from '../../shared/engine/math/scalar.ts';
import { type Rect, type Vec2, ZERO } from '../../shared/engine/math/vec2.ts';
import type { Sound } from '../audio/sound.ts';
import { prefersReducedMotion } from '../storage/settings.ts';
import type { Canvas2D } from './shapes.ts';

/** A canvas with no GPU cannot keep up with more pixels than this, and nobody sees the difference. */
const MAX_CANVAS_PIXELS = 4_500_000;
const MAX_STEP_SECONDS = 0.1;

/** Something to draw on in tiles: the viewport, or a cached chunk. */
export interface Surface {
  readonly ctx: Canvas2D;
  /** In device pixels. */
  pixelsPerTile: number;
  /** The angle in the world that looks upright on the screen. */
  upright: number;
  /** Set when a sprite was left out because it is still loading, so that a cache tries again. */
  isIncomplete: boolean;
}

interface Camera {
  /** The place in the world that is shown in the middle of the safe area. */
  centre: Vec2;
  /** Where the scene has aimed it. This is `centre`, unless the camera is overridden. */
  lookAt: Vec2;
  /** CSS pixels to a tile. 0 until it is first aimed. */
  scale: number;
  /** A quarter turn clockwise, for a wide board on a tall screen. */
  isRotated: boolean;
  /** The amplitude in CSS pixels, which decays. */
  shake: number;
  shakeOffset: Vec2;
}

/** Drawn over the scene until its time is up. `fraction` runs from 0 to 1. */
export interface Effect {
  readonly bornAt: number;
  readonly seconds: number;
  draw(viewport: Viewport, fraction: number): void;
}

/** What the panes of a split screen have in common. */
export interface PaneGroup {
  /** It rises once a frame, so that a cache can tell the first pane to use it from the rest. */
  frameNumber: number;
  readonly caches: Map<string, unknown>;
  /** The loudest request for each sound in this frame. */
  readonly sounds: Map<Sound, { readonly volume: number; readonly pitch?: number; readonly pan: number }>;
}

export interface Viewport extends Surface {
  /** It is set in a split screen. Screen coordinates then count from the pane's corner. */
  pane?: {
    readonly group: PaneGroup;
    /** It is twice as wide as the other panes. */
    readonly isWide: boolean;
    /** That corner's place on the canvas. */
    readonly origin: Vec2;
    /** The fraction of the canvas that the pane covers. */
    readonly share: number;
  };
  /** In CSS pixels, as are all screen coordinates. */
  width: number;
  height: number;
  pixelRatio: number;
  /** A video's size, which does not follow the canvas's size on the page. */
  fixedSize?: Pick<Viewport, 'width' | 'height' | 'pixelRatio'>;
  /** What the top bar and the touch buttons cover. On a wide screen, thumbs cover only the lower corners. */
  insets: { top: number; bottom: number; hasThumbsInCorners?: boolean };
  camera: Camera;
  /** Replays and the editor use this to replace the scene's centre, and to multiply or replace its scale. */
  cameraOverride: {
    centre: Vec2 | null;
    zoom: number;
    scale?: number;
    /** Keeps the camera inside the area that the scene would show, since the scene knows where the map ends. */
    isConfined?: boolean;
  };
  effects: Effect[];
  /** labels.ts and markers.ts keep these three, each by seat. Their times are by `seconds`. */
  /** Where on the screen its name was last drawn, and when. */
  readonly nameTags: Map<number, Vec2 & { readonly drawnAt: number }>;
  readonly playerMarkers: Map<
    number,
    { readonly life: number; readonly shownAt: number; readonly seenAt: number }
  >;
  /** A line for whoever looks at the viewport is kept under NOBODY. */
  readonly causes: Map<number, { readonly text: string; readonly until: number }>;
  /** The page's clock, for decorations that move even while the world stands still. */
  seconds: number;
  /** The time since the last frame. */
  deltaSeconds: number;
  /** The player has asked for reduced motion. This folder obeys it, and a mode's decorations must too. */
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
    ctx: canvas.getContext('2d', { alpha: false }) as Canvas2D,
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
    nameTags: new Map(),
    playerMarkers: new Map(),
    causes: new Map(),
    seconds: 0,
    deltaSeconds: 0,
    reducesMotion: false,
    isSilent: false,
  };
}

export function resetViewport(viewport: Viewport): void {
  viewport.camera = createCamera();
  viewport.effects = [];
  viewport.playerMarkers.clear();
  viewport.causes.clear();
}

export function beginFrame(viewport: Viewport, nowMs: number): void {
  const { canvas } = viewport.ctx;
  viewport.width = Math.max(1, canvas.clientWidth);
  viewport.height = Math.max(1, canvas.clientHeight);
  const affordable = Math.max(1, Math.sqrt(MAX_CANVAS_PIXELS / (viewport.width * viewport.height)));
  viewport.pixelRatio = Math.min(devicePixelRatio, affordable);
  Object.assign(viewport, viewport.fixedSize);
  const width = Math.round(viewport.width * viewport.pixelRatio);
  const height = Math.round(viewport.height * viewport.pixelRatio);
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

/** From here on, draw in CSS pixels. `setWorldTransform` goes back to tiles. */
export function setScreenTransform(viewport: Viewport): void {
  const { ctx, pixelRatio } = viewport;
  const { x, y } = deviceArea(viewport);
  ctx.setTransform(pixelRatio, 0, 0, pixelRatio, x, y);
}

/** The part of the canvas that the viewport covers, in device pixels. */
export function deviceArea({ pane, width, height, pixelRatio }: Viewport): Rect {
  const { x, y } = pane?.origin ?? ZERO;
  const pixels = (cssPixels: number): number => Math.round(cssPixels * pixelRatio);
  return { x: pixels(x), y: pixels(y), width: pixels(width), height: pixels(height) };
}

/** Covers the viewport with an image of its own size, and keeps the transform. */
export function coverWith(viewport: Viewport, image: HTMLCanvasElement): void {
  const { ctx } = viewport;
  const { x, y } = deviceArea(viewport);
  ctx.save();
  ctx.resetTransform();
  ctx.drawImage(image, x, y);
  ctx.restore();
}

/** Returns one value for all the panes of a split screen, such as a chunk cache. Elsewhere it returns a new one. */
export function sharedByPanes<Value>({ pane }: Viewport, key: string, create: () => Value): Value {
  const value = (pane?.group.caches.get(key) as Value | undefined) ?? create();
  pane?.group.caches.set(key, value);
  return value;
}

export function createOffscreen(width: number, height: number, { alpha = true } = {}): Canvas2D {
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(1, Math.ceil(width));
  canvas.height = Math.max(1, Math.ceil(height));
  return canvas.getContext('2d', { alpha }) as Canvas2D;
}

/** The clock for decorative motion. It stands still when the player has asked for reduced motion. */
export const ambientSeconds = (viewport: Viewport): number => (viewport.reducesMotion ? 0 : viewport.seconds);

/** A sine wave for decorative motion, which is 0 when the player has asked for reduced motion. */
export function sway({ seconds, reducesMotion }: Viewport, radiansPerSecond: number, phase = 0): number {
  return reducesMotion ? 0 : Math.sin(seconds * radiansPerSecond + phase);
}

/** The fraction of an exponentially decaying value that is left after this frame. */
export const decay = (viewport: Viewport, halfLifeSeconds: number): number =>
  0.5 ** (viewport.deltaSeconds / halfLifeSeconds);
