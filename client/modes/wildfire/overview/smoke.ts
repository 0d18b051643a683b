// Firelight and smoke over the overview, on a coarse grid that reaches out over the sea.
import { clamp, lerp } from '../../../../shared/engine/math/scalar.ts';
import { vec } from '../../../../shared/engine/math/vec2.ts';
import type { World } from '../../../../shared/engine/world/world.ts';
import { windOver } from '../../../../shared/modes/wildfire/wind.ts';
import type { Canvas2D } from '../../../render/shapes.ts';
import { createOffscreen, type Viewport } from '../../../render/viewport.ts';
import { blur } from '../lighting.ts';
import type { Fields } from './fields.ts';
import { createNoiseTexture, textureIndex } from './textures.ts';

const DOTS_PER_CELL = 2;
const MARGIN_CELLS = 24;
const STEP_SECONDS = 1 / 20;
/** In the strongest wind. */
const DRIFT_CELLS_PER_SECOND = 6;
/** Smoke also rises, which is up the screen. */
const RISE_CELLS_PER_SECOND = 1.5;
const SMOKE_PER_SECOND = 2;
const SMOKE_HALF_LIFE_SECONDS = 1.3;
/** The wind is looked up once for a square of this many cells. */
const WIND_CELLS = 4;
const MOST_SMOKE = 0.62;
/** Thinner smoke does not show, which gives a plume an edge and keeps the land clear of haze. */
const THINNEST_SMOKE = 0.09;
const MOST_LIGHT = 0.42;
const SMOKE = [138, 124, 164];
const LIT_SMOKE = [236, 146, 118];
const FIRELIGHT = [255, 84, 24];

export interface Smoke {
  readonly width: number;
  readonly height: number;
  density: Float32Array;
  spare: Float32Array;
  readonly light: Float32Array;
  readonly billows: Float32Array;
  readonly pixels: ImageData;
  readonly offscreen: Canvas2D;
  steppedAt: number;
}

export function createSmoke(fields: Fields): Smoke {
  const [width, height] = [fields.width, fields.height].map(
    (dots) => dots / DOTS_PER_CELL + 2 * MARGIN_CELLS,
  );
  const [density, spare, light] = [0, 1, 2].map(() => new Float32Array(width * height));
  const [pixels, offscreen] = [new ImageData(width, height), createOffscreen(width, height)];
  return {
    width,
    height,
    density,
    spare,
    light,
    billows: createNoiseTexture(8),
    pixels,
    offscreen,
    steppedAt: 0,
  };
}

function gatherFire({ light, width }: Smoke, fields: Fields, rows: number, columns: number): void {
  light.fill(0);
  for (let y = 0; y < rows; y++) {
    const start = (Math.floor(y / DOTS_PER_CELL) + MARGIN_CELLS) * width + MARGIN_CELLS;
    for (let x = 0; x < columns; x++)
      light[start + Math.floor(x / DOTS_PER_CELL)] += fields.fire[y * fields.width + x] / DOTS_PER_CELL ** 2;
  }
}

/** Each cell takes its smoke from upwind. The fire's own share comes in gusts, which makes the plumes billow. */
function driftSmoke(smoke: Smoke, world: World, tilesPerCell: number, seconds: number): void {
  const { width, height, density, spare, light, billows } = smoke;
  const kept = 0.5 ** (seconds / SMOKE_HALF_LIFE_SECONDS);
  const gust = Math.floor(smoke.steppedAt * 3);
  const windAt = windOver(world, world.tick);
  for (let top = 0; top < height; top += WIND_CELLS) {
    for (let left = 0; left < width; left += WIND_CELLS) {
      const tile = (cell: number): number => (cell + WIND_CELLS / 2 - MARGIN_CELLS) * tilesPerCell;
      const wind = windAt(vec(tile(left), tile(top)));
      const across = wind.x * DRIFT_CELLS_PER_SECOND * seconds;
      const down = (wind.y * DRIFT_CELLS_PER_SECOND - RISE_CELLS_PER_SECOND) * seconds;
      for (let y = top; y < top + WIND_CELLS; y++) {
        for (let x = left; x < left + WIND_CELLS; x++) {
          const fromX = clamp(x - across, 0, width - 1.001);
          const fromY = clamp(y - down, 0, height - 1.001);
          const at = (fromY | 0) * width + (fromX | 0);
          const fraction = fromX - (fromX | 0);
          const upper = lerp(density[at], density[at + 1], fraction);
          const carried = lerp(
            upper,
            lerp(density[at + width], density[at + width + 1], fraction),
            fromY - (fromY | 0),
          );
          const given = light[y * width + x] * Math.max(0, 1 + 4 * billows[textureIndex(x + gust, y)]);
          spare[y * width + x] = carried * kept + given * SMOKE_PER_SECOND * seconds;
        }
      }
    }
  }
  Object.assign(smoke, { density: spare, spare: density });
}

/** The light lies under the smoke, and colours it from below. Smoke thins over flames, so that it never hides them. */
function paintSmoke({ width, height, density, light, billows, pixels, offscreen }: Smoke): void {
  const { data } = pixels;
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      const fade = Math.min(1, Math.min(x, y, width - 1 - x, height - 1 - y) / MARGIN_CELLS);
      const lit = Math.min(1, 1.3 * Math.sqrt(light[at]));
      const billowing = density[at] * (1 + 2.6 * billows[textureIndex(2 * x, 2 * y)]);
      const thickness = Math.max(0, billowing - THINNEST_SMOKE);
      const smoke = (MOST_SMOKE * fade * (1 - 0.9 * lit) * thickness) / (thickness + 0.15);
      const glow = MOST_LIGHT * lit * (1 - smoke);
      data[4 * at + 3] = 255 * (smoke + glow);
      const smokeShare = smoke / (smoke + glow + 1e-6);
      for (let channel = 0; channel < 3; channel++)
        data[4 * at + channel] = lerp(
          FIRELIGHT[channel],
          lerp(SMOKE[channel], LIT_SMOKE[channel], lit),
          smokeShare,
        );
    }
  }
  offscreen.putImageData(pixels, 0, 0);
}

export function updateSmoke(
  viewport: Viewport,
  smoke: Smoke,
  fields: Fields,
  world: World,
  surfaceRows: number,
): void {
  const seconds = Math.min(4 * STEP_SECONDS, viewport.seconds - smoke.steppedAt);
  if (seconds < 0.9 * STEP_SECONDS) return;
  smoke.steppedAt = viewport.seconds;
  const { tilesPerDot } = fields.source;
  gatherFire(smoke, fields, Math.ceil(surfaceRows / tilesPerDot), Math.ceil(world.width / tilesPerDot));
  if (viewport.reducesMotion) smoke.density.fill(0);
  else driftSmoke(smoke, world, tilesPerDot * DOTS_PER_CELL, seconds);
  blur(smoke.light, smoke, 3);
  paintSmoke(smoke);
}

export function drawSmokeOver(
  { ctx }: Viewport,
  { offscreen, width, height }: Smoke,
  tilesPerDot: number,
): void {
  const tiles = tilesPerDot * DOTS_PER_CELL;
  ctx.drawImage(
    offscreen.canvas,
    -MARGIN_CELLS * tiles,
    -MARGIN_CELLS * tiles,
    width * tiles,
    height * tiles,
  );
}
