// Turns a playtest's counts into a picture with a pixel for each tile.
import type { Size } from '../../../shared/engine/maps/map.ts';
import { lerp } from '../../../shared/engine/math/scalar.ts';

/** Red, green, blue and alpha, from rare to frequent. It grows lighter, so it reads without colour too. */
const RAMP = [
  [120, 60, 220, 70],
  [230, 60, 130, 160],
  [255, 150, 50, 200],
  [255, 250, 190, 225],
];
/** The counts above this quantile all look the same, so that a place where someone stood does not dim the rest. */
const BRIGHTEST_QUANTILE = 0.98;

function colourOf(fraction: number): number[] {
  const place = fraction * (RAMP.length - 1);
  const below = Math.min(Math.floor(place), RAMP.length - 2);
  return RAMP[below].map((from, channel) => lerp(from, RAMP[below + 1][channel], place - below));
}

const pictures = new WeakMap<Uint32Array, HTMLCanvasElement>();

export function heatPicture(heat: Uint32Array, { width, height }: Size): HTMLCanvasElement {
  const known = pictures.get(heat);
  if (known) return known;
  const counts = heat.filter((count) => count > 0).sort();
  const brightest = counts[Math.floor(counts.length * BRIGHTEST_QUANTILE)];
  const image = new ImageData(width, height);
  heat.forEach((count, tile) => {
    if (count > 0) image.data.set(colourOf(Math.sqrt(Math.min(1, count / brightest))), 4 * tile);
  });
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  canvas.getContext('2d')?.putImageData(image, 0, 0);
  pictures.set(heat, canvas);
  return canvas;
}
