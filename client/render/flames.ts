// Paper flames: three tongues, one inside another. A screen can hold a thousand, so each size, lean and
// moment of the flicker is painted once and then only stamped.
import { clamp } from '../../shared/math/scalar.ts';
import { TAU } from '../../shared/math/trig.ts';
import { createSheet, type Stage } from './kit/stage.ts';

const MOMENTS = 14;
const FLICKERS_PER_SECOND = 1.5;
const SIZES_PER_TILE = 5;
const LEANS_EACH_WAY = 2;
/** Shares of the height. */
const HALF_WIDTH = 0.3;
const MAX_LEAN = 0.32;
const SWAY = 0.09;
const TONGUES = [
  { colour: '#e8452f', size: 1 },
  { colour: '#ff9430', size: 0.76 },
  { colour: '#ffe58a', size: 0.46 },
];

interface Stamp {
  readonly image: HTMLCanvasElement;
  /** From the image's left edge to the flame's foot, in pixels. */
  readonly foot: number;
}

const stampsByStage = new WeakMap<Stage, { pixelsPerTile: number; stamps: Map<number, Stamp> }>();

/** With its foot at the origin, and 1 high. */
function traceTongue(ctx: CanvasRenderingContext2D, lean: number, phase: number): void {
  const tip = { x: lean + SWAY * Math.sin(phase), y: -0.91 - 0.09 * Math.sin(2 * phase) };
  const bend = lean * 0.3 - SWAY * Math.sin(phase + 1);
  const [left, right] = [0, 2.4].map((offset) => -0.56 - 0.12 * Math.sin(phase + offset));
  ctx.beginPath();
  ctx.moveTo(0, 0);
  ctx.bezierCurveTo(-HALF_WIDTH, 0, -HALF_WIDTH * 1.2, -0.26, lean * 0.5 - 0.24, left);
  ctx.lineTo(lean * 0.4 - 0.15, left + 0.12);
  ctx.quadraticCurveTo(bend - 0.12, -0.72, tip.x, tip.y);
  ctx.quadraticCurveTo(bend + 0.16, -0.7, lean * 0.4 + 0.15, right + 0.14);
  ctx.lineTo(lean * 0.5 + 0.24, right + 0.03);
  ctx.bezierCurveTo(HALF_WIDTH * 1.2, -0.26, HALF_WIDTH, 0, 0, 0);
}

function paintStamp(height: number, lean: number, phase: number): Stamp {
  const reach = (toward: number): number =>
    Math.ceil(height * (HALF_WIDTH + 0.02 + Math.max(0, toward) * 0.45));
  const ctx = createSheet(reach(-lean) + reach(lean), height);
  TONGUES.forEach(({ colour, size }, i) => {
    ctx.setTransform(height * size, 0, 0, height * size, reach(-lean), height * (1 - 0.015 * i));
    traceTongue(ctx, lean, phase - i * 0.8);
    ctx.fillStyle = colour;
    ctx.fill();
  });
  return { image: ctx.canvas, foot: reach(-lean) };
}

/** Its foot is at `x`, `y` and its height is in tiles. `lean` runs from -1 to 1, and `lot` from 0 to 1. */
export function drawFlame(
  stage: Stage,
  x: number,
  y: number,
  height: number,
  lean: number,
  lot: number,
): void {
  const { ctx, pixelsPerTile } = stage;
  const size = Math.round(height * SIZES_PER_TILE);
  if (size < 1) return;
  let cache = stampsByStage.get(stage);
  if (cache?.pixelsPerTile !== pixelsPerTile) {
    cache = { pixelsPerTile, stamps: new Map() };
    stampsByStage.set(stage, cache);
  }
  const time = stage.isStill ? 0 : stage.seconds * FLICKERS_PER_SECOND * (0.8 + 0.4 * lot);
  const moment = Math.floor((time + lot * 7) * MOMENTS) % MOMENTS;
  const tilt = Math.round(clamp(lean, -1, 1) * LEANS_EACH_WAY);
  const key = (size * MOMENTS + moment) * (2 * LEANS_EACH_WAY + 1) + tilt;
  let stamp = cache.stamps.get(key);
  if (!stamp) {
    const pixels = Math.ceil((size * pixelsPerTile) / SIZES_PER_TILE);
    stamp = paintStamp(pixels, (tilt / LEANS_EACH_WAY) * MAX_LEAN, (moment / MOMENTS) * TAU);
    cache.stamps.set(key, stamp);
  }
  // On whole pixels and at its own size, a stamp is a plain copy.
  const { image, foot } = stamp;
  const [left, top] = [Math.round(x * pixelsPerTile) - foot, Math.round(y * pixelsPerTile) - image.height];
  const tile = 1 / pixelsPerTile;
  ctx.drawImage(image, left * tile, top * tile, image.width * tile, image.height * tile);
}
