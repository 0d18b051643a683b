// Square patterns that repeat, and give the overview detail that is finer than its dots.
import { lerp } from '../../../../shared/engine/math/scalar.ts';
import { noiseAt } from '../cells.ts';

const SIDE = 256;
const TREE_SPACING = 4;
const TREE_HEIGHT = 7;

export const textureIndex = (x: number, y: number): number => (y & (SIDE - 1)) * SIDE + (x & (SIDE - 1));

function smoothNoise(x: number, y: number, period: number): number {
  const [column, row] = [Math.floor(x / period), Math.floor(y / period)];
  const ease = (fraction: number): number => fraction * fraction * (3 - 2 * fraction);
  const [across, down, cells] = [ease(x / period - column), ease(y / period - row), SIDE / period];
  const alongRow = (each: number): number =>
    lerp(noiseAt(column, each % cells, period), noiseAt((column + 1) % cells, each % cells, period), across);
  return lerp(alongRow(row), alongRow(row + 1), down) - 0.5;
}

/** Its values run from -0.5 to 0.5. */
export function createNoiseTexture(period: number): Float32Array {
  return new Float32Array(SIDE * SIDE).map((_, at) => {
    const [x, y] = [at % SIDE, Math.floor(at / SIDE)];
    return 0.65 * smoothNoise(x, y, period) + 0.35 * smoothNoise(x, y, period / 2);
  });
}

/** The brightness of a wood of small pines, each lit from the left. The ground between them is 0. */
export function createCanopyTexture(): Float32Array {
  const canopy = new Float32Array(SIDE * SIDE);
  for (let row = 0; row < SIDE; row += TREE_SPACING) {
    for (let column = 0; column < SIDE; column += TREE_SPACING) {
      if (noiseAt(column, row) < 0.35) continue;
      const [x, y] = [column, row].map(
        (at, salt) => at + Math.floor(TREE_SPACING * noiseAt(column, row, salt + 1)),
      );
      const brightness = lerp(0.6, 1, noiseAt(column, row, 3));
      for (let down = 0; down < TREE_HEIGHT; down++) {
        const reach = Math.floor(down * 0.45);
        for (let across = -reach; across <= reach; across++)
          canopy[textureIndex(x + across, y + down)] = brightness * (across > 0 ? 0.4 : 1 - 0.05 * down);
      }
    }
  }
  return canopy;
}
