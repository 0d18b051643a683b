import { clamp } from '../../../shared/math/scalar.ts';
import { type Rect, type Vec2, ZERO } from '../../../shared/math/vec2.ts';
import { prefersStillness } from '../../settings.ts';

/** Beyond this, a canvas with no GPU behind it cannot keep up, and nobody sees the difference. */
const MAX_CANVAS_PIXELS = 4_500_000;
const MAX_STEP_SECONDS = 0.1;

/** Something to draw on in tiles: the stage, or a cached chunk. */
export interface Pen {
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
  aim: Vec2;
  /** CSS pixels to a tile. 0 until it is first aimed. */
  scale: number;
  /** A quarter turn clockwise, for a wide board on a tall screen. */
  isTurned: boolean;
  /** In CSS pixels, dying away. */
  shake: number;
  jolt: Vec2;
}

/** Drawn over the scene until its time is up. `share` runs from 0 to 1. */
export interface Effect {
  readonly bornAt: number;
  readonly seconds: number;
  draw(stage: Stage, share: number): void;
}

export interface Stage extends Pen {
  /** In CSS pixels, as is all that is said to be on the screen. */
  width: number;
  height: number;
  pixelRatio: number;
  /** What the top bar and the touch buttons cover. On a wide screen, thumbs cover only the lower corners. */
  insets: { top: number; bottom: number; hasThumbsInCorners?: boolean };
  camera: Camera;
  /** A free camera: it overrules where a view aims, and multiplies its scale or replaces it. */
  steering: {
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
  elapsedSeconds: number;
  /** The player has asked for reduced motion. The kit obeys it; a view's own ornaments should too. */
  isStill: boolean;
  isSilent: boolean;
}

const restingCamera = (): Camera => ({
  centre: ZERO,
  aim: ZERO,
  scale: 0,
  isTurned: false,
  shake: 0,
  jolt: ZERO,
});

export function createStage(canvas: HTMLCanvasElement): Stage {
  return {
    ctx: canvas.getContext('2d', { alpha: false }) as CanvasRenderingContext2D,
    pixelsPerTile: 1,
    upright: 0,
    isIncomplete: false,
    width: 1,
    height: 1,
    pixelRatio: 1,
    insets: { top: 0, bottom: 0 },
    camera: restingCamera(),
    steering: { centre: null, zoom: 1 },
    effects: [],
    seconds: 0,
    elapsedSeconds: 0,
    isStill: false,
    isSilent: false,
  };
}

export function resetStage(stage: Stage): void {
  stage.camera = restingCamera();
  stage.effects = [];
}

export function beginPicture(stage: Stage, nowMs: number): void {
  const { canvas } = stage.ctx;
  stage.width = Math.max(1, canvas.clientWidth);
  stage.height = Math.max(1, canvas.clientHeight);
  const affordable = Math.max(1, Math.sqrt(MAX_CANVAS_PIXELS / (stage.width * stage.height)));
  stage.pixelRatio = Math.min(devicePixelRatio, affordable);
  const [width, height] = [stage.width, stage.height].map((side) => Math.round(side * stage.pixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  stage.elapsedSeconds = clamp(nowMs / 1000 - stage.seconds, 0, MAX_STEP_SECONDS);
  stage.seconds = nowMs / 1000;
  stage.isStill = prefersStillness();
  stage.ctx.globalAlpha = 1;
}

/** The part of the screen that nothing covers. */
export function safeArea({ width, height, insets }: Stage): Rect {
  return { x: 0, y: insets.top, width, height: Math.max(1, height - insets.top - insets.bottom) };
}

/** From here on, draw in CSS pixels. `inWorld` goes back to tiles. */
export function inScreen({ ctx, pixelRatio }: Stage): void {
  ctx.setTransform(pixelRatio, 0, 0, pixelRatio, 0, 0);
}

export function createSheet(width: number, height: number, { alpha = true } = {}): CanvasRenderingContext2D {
  const canvas = document.createElement('canvas');
  canvas.width = Math.max(1, Math.ceil(width));
  canvas.height = Math.max(1, Math.ceil(height));
  return canvas.getContext('2d', { alpha }) as CanvasRenderingContext2D;
}
