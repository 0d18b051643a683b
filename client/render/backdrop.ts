// The dusk behind everything: sky, moon and stars, and layers of paper hills that drift with the camera.
import { createRandom, randomUnit } from '../../shared/engine/math/random.ts';
import { clamp, modulo, TAU } from '../../shared/engine/math/scalar.ts';
import { equals, type Vec2, vec } from '../../shared/engine/math/vec2.ts';
import { COLOURS } from './palette.ts';
import { type Canvas2D, fillEllipse } from './shapes.ts';
import { coverWith, createOffscreen, deviceArea, setScreenTransform, type Viewport } from './viewport.ts';

const REST_SECONDS = 0.5;
/** A ridge repeats after this many hundredths of the screen's height. */
const PERIOD = 260;
/** `level` is a fraction of the screen's height, and `parallax` a fraction of the camera's motion. */
const RIDGES = [
  { colour: '#7b5490', level: 0.7, swell: 7, trees: 0, treeSize: 0, parallax: 0.04 },
  { colour: '#54437f', level: 0.77, swell: 5, trees: 26, treeSize: 3, parallax: 0.09 },
  { colour: '#363468', level: 0.85, swell: 4, trees: 18, treeSize: 5.5, parallax: 0.17 },
  { colour: '#222653', level: 0.94, swell: 3, trees: 9, treeSize: 10, parallax: 0.28 },
] as const;

function addPine(path: Path2D, x: number, foot: number, size: number): void {
  for (let tier = 0; tier < 3; tier++) {
    const [base, half] = [foot - size * tier * 0.25, size * (0.3 - tier * 0.06)];
    path.moveTo(x - half, base);
    path.lineTo(x, base - size * 0.52);
    path.lineTo(x + half, base);
  }
}

function ridgePath({ swell, trees, treeSize }: (typeof RIDGES)[number], index: number): Path2D {
  const random = createRandom(index, 11);
  const waves = [2, 3, 7].map((count) => ({ count, phase: randomUnit(random) * TAU }));
  const heightAt = (x: number): number => {
    const angle = (x / PERIOD) * TAU;
    return waves.reduce(
      (sum, { count, phase }) => sum + (Math.sin(angle * count + phase) * swell) / count,
      0,
    );
  };
  const path = new Path2D();
  path.moveTo(0, 60);
  for (let x = 0; x <= PERIOD + 2; x += 2) path.lineTo(x, heightAt(x));
  path.lineTo(PERIOD + 2, 60);
  for (let tree = 0; tree < trees; tree++) {
    const x = randomUnit(random) * (PERIOD - 8) + 4;
    addPine(path, x, heightAt(x) + treeSize * 0.1, treeSize * (0.7 + randomUnit(random) * 0.6));
  }
  return path;
}

function paintSky(width: number, height: number): HTMLCanvasElement {
  const ctx = createOffscreen(width, height, { alpha: false });
  const sky = ctx.createLinearGradient(0, 0, 0, height * 0.76);
  const { night, dusk, twilight, mauve, rose, peach } = COLOURS;
  const stops = [0, 0.3, 0.54, 0.73, 0.88, 1];
  for (const [i, colour] of [night, dusk, twilight, mauve, rose, peach].entries())
    sky.addColorStop(stops[i], colour);
  ctx.fillStyle = sky;
  ctx.fillRect(0, 0, width, height);

  const random = createRandom(7);
  const unit = Math.sqrt(width * height) / 1000;
  const fillDisc = (x: number, y: number, radius: number, alpha: number, colour: string = COLOURS.paper) => {
    ctx.globalAlpha = alpha;
    fillEllipse(ctx, colour, vec(x, y), radius);
  };
  for (let star = 0; star < 110; star++) {
    const [x, y, size] = [randomUnit(random), randomUnit(random), randomUnit(random)];
    fillDisc(x * width, y * height * 0.55, (0.7 + size * size * 1.6) * unit, (1 - y) * 0.8);
  }
  const [x, y, radius] = [width * 0.84, height * 0.2, 38 * unit];
  for (const halo of [2.6, 1.9, 1.4]) fillDisc(x, y, radius * halo, 0.045);
  fillDisc(x, y, radius, 0.92);

  fillDisc(x - radius * 0.35, y - radius * 0.2, radius * 0.22, 0.35, peach);
  fillDisc(x + radius * 0.3, y + radius * 0.4, radius * 0.15, 0.35, peach);
  return ctx.canvas;
}

let ridges: Path2D[] | undefined;

/** It draws in CSS pixels. `shift` is how far the camera has moved from where the hills are at rest. */
function paintHills(ctx: Canvas2D, { width, height }: Viewport, shift: Vec2): void {
  ridges ??= RIDGES.map(ridgePath);
  const unit = Math.min(height, width * 1.3) / 100;
  for (const [index, { colour, level, parallax }] of RIDGES.entries()) {
    const sink = clamp(-shift.y * parallax, -height * 0.06, height * 0.25);
    ctx.save();
    ctx.translate(-modulo(shift.x * parallax, PERIOD * unit), level * height + sink);
    ctx.scale(unit, unit);
    ctx.fillStyle = colour;
    for (let x = -PERIOD; x < width / unit; x += PERIOD) {
      ctx.fill(ridges[index]);
      ctx.translate(PERIOD, 0);
    }
    ctx.restore();
  }
}

interface Backdrop {
  readonly sky: HTMLCanvasElement;
  shift: Vec2;
  shiftedAt: number;
  /** Sky and hills in one, once the camera has come to rest. */
  whole: HTMLCanvasElement | null;
}

const backdrops = new WeakMap<Viewport, Backdrop>();

function backdropAt(viewport: Viewport, shift: Vec2): Backdrop {
  const { width, height } = deviceArea(viewport);
  let backdrop = backdrops.get(viewport);
  if (backdrop?.sky.width !== width || backdrop.sky.height !== height) {
    backdrop = { sky: paintSky(width, height), shift, shiftedAt: viewport.seconds, whole: null };
    backdrops.set(viewport, backdrop);
  }
  if (!equals(backdrop.shift, shift))
    Object.assign(backdrop, { shift, shiftedAt: viewport.seconds, whole: null });
  if (!backdrop.whole && viewport.seconds - backdrop.shiftedAt > REST_SECONDS) {
    const offscreen = createOffscreen(width, height, { alpha: false });
    offscreen.drawImage(backdrop.sky, 0, 0);
    offscreen.scale(viewport.pixelRatio, viewport.pixelRatio);
    paintHills(offscreen, viewport, shift);
    backdrop.whole = offscreen.canvas;
  }
  return backdrop;
}

/** Covers the whole viewport and keeps its transform. `horizonY` is the camera's usual height, in tiles. */
export function drawBackdrop(viewport: Viewport, horizonY = viewport.camera.centre.y): void {
  const { ctx, camera } = viewport;
  const pace = viewport.reducesMotion ? 0 : camera.scale;
  const shift = vec(Math.round(camera.centre.x * pace), Math.round((camera.centre.y - horizonY) * pace));
  const { sky, whole } = backdropAt(viewport, shift);
  coverWith(viewport, whole ?? sky);
  if (whole) return;
  ctx.save();
  setScreenTransform(viewport);
  paintHills(ctx, viewport, shift);
  ctx.restore();
}
