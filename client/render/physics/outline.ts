// Turns the terrain's pixel mask into a smooth outline.
import { clamp } from '../../../shared/engine/math/scalar.ts';
import type { Rect } from '../../../shared/engine/math/vec2.ts';
import { TILE_PIXELS } from '../../../shared/engine/world/units.ts';
import { maskBit, maskIndex } from '../../../shared/physics/terrain/mask.ts';

export interface MaskLayer {
  /** In tiles. */
  readonly columns: number;
  readonly rows: number;
  /** Laid out as the TERRAIN layer is. */
  readonly cells: ArrayLike<number>;
}

/** The outline runs where the softened mask has this value. */
const EDGE = 0.5;
/** Softening never takes a pixel across the outline, so a wall one pixel thick is still seen. */
const LEAST_SOLID = 0.56;
const MOST_EMPTY = 0.44;
const BLUR = [1, 2, 3, 2, 1].map((weight) => weight / 9);

/** Whether every row of 16 pixels that the area touches is `bits`. The map's edge pixels go on outward. */
function isAll({ columns, rows, cells }: MaskLayer, { x, y, width, height }: Rect, bits: number): boolean {
  const [left, right] = [x, x + width - 1].map((pixel) => clamp(pixel >> 4, 0, columns - 1));
  const [top, bottom] = [y, y + height - 1].map((pixel) => clamp(pixel, 0, rows * TILE_PIXELS - 1));
  for (let column = left; column <= right; column++) {
    for (let row = top; row <= bottom; row++)
      if (cells[maskIndex(columns, column * TILE_PIXELS, row)] !== bits) return false;
  }
  return true;
}

/** Blurs the area's pixels, and empties its rim so that every outline closes. The map's edge extends outward. */
function soften({ columns, rows, cells }: MaskLayer, { x: left, y: top, width, height }: Rect): Float32Array {
  const sharp = new Float32Array(width * height);
  for (let y = 0; y < height; y++) {
    const pixelY = clamp(top + y, 0, rows * TILE_PIXELS - 1);
    for (let x = 0; x < width; x++) {
      const pixelX = clamp(left + x, 0, columns * TILE_PIXELS - 1);
      if (cells[maskIndex(columns, pixelX, pixelY)] & maskBit(pixelX)) sharp[y * width + x] = 1;
    }
  }
  const blur = (from: Float32Array, stride: number): Float32Array => {
    const to = new Float32Array(from.length);
    for (let i = 2 * stride; i < from.length - 2 * stride; i++) {
      for (let tap = 0; tap < BLUR.length; tap++) to[i] += BLUR[tap] * from[i + (tap - 2) * stride];
    }
    return to;
  };
  const soft = blur(blur(sharp, 1), width);
  for (let y = 0, i = 0; y < height; y++) {
    for (let x = 0; x < width; x++, i++) {
      if (x === 0 || y === 0 || x === width - 1 || y === height - 1) soft[i] = 0;
      else soft[i] = sharp[i] ? Math.max(soft[i], LEAST_SOLID) : Math.min(soft[i], MOST_EMPTY);
    }
  }
  return soft;
}

/**
 * Marching squares. A crossing lies between a sample and its right neighbour (2i) or its lower one (2i + 1).
 * Returns the crossing that follows each, going round the solid. Pixels that touch at a corner are joined.
 */
function linkCrossings(soft: Float32Array, width: number): Map<number, number> {
  const next = new Map<number, number>();
  for (let i = 0; i < soft.length - width - 1; i++) {
    const solid = soft[i] > EDGE;
    const isTopEven = soft[i + 1] > EDGE === solid;
    if (isTopEven && soft[i + width] > EDGE === solid && soft[i + width + 1] > EDGE === solid) continue;
    const corners = [i, i + 1, i + width + 1, i + width].map((corner) => soft[corner] > EDGE);
    const sides = [2 * i, 2 * (i + 1) + 1, 2 * (i + width), 2 * i + 1];
    for (let leave = 0; leave < 4; leave++) {
      if (!corners[leave] || corners[(leave + 1) % 4]) continue;
      let enter = leave + 1;
      while (!corners[(enter + 1) % 4]) enter++;
      next.set(sides[leave], sides[enter % 4]);
    }
  }
  return next;
}

/** A smooth outline, in tiles, of what is solid in an area of pixels. It is true to within half a pixel. */
export function outlineOf(mask: MaskLayer, pixels: Rect): Path2D {
  const path = new Path2D();
  // Most of what a moving camera uncovers is all sky or all ground.
  if (isAll(mask, pixels, 0)) return path;
  if (isAll(mask, pixels, 0xffff)) {
    const { x, y, width, height } = pixels;
    path.rect(x / TILE_PIXELS, y / TILE_PIXELS, width / TILE_PIXELS, height / TILE_PIXELS);
    return path;
  }
  const soft = soften(mask, pixels);
  const next = linkCrossings(soft, pixels.width);
  for (const start of next.keys()) {
    for (let crossing: number | undefined = start; crossing !== undefined && next.has(crossing); ) {
      const [sample, isDown] = [crossing >> 1, crossing & 1];
      const fraction = (EDGE - soft[sample]) / (soft[sample + (isDown ? pixels.width : 1)] - soft[sample]);
      const x = (pixels.x + (sample % pixels.width) + 0.5 + (isDown ? 0 : fraction)) / TILE_PIXELS;
      const y = (pixels.y + Math.floor(sample / pixels.width) + 0.5 + (isDown ? fraction : 0)) / TILE_PIXELS;
      if (crossing === start) path.moveTo(x, y);
      else path.lineTo(x, y);
      const following = next.get(crossing);
      next.delete(crossing);
      crossing = following;
    }
    path.closePath();
  }
  return path;
}
