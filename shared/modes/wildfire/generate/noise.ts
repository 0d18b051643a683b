import { type Random, randomUnit } from '../../../math/random.ts';
import { lerp } from '../../../math/scalar.ts';

/** From 0 to 1, for any point on the map. */
export type Noise = (x: number, y: number) => number;

const ease = (fraction: number): number => fraction * fraction * (3 - 2 * fraction);

/** Random heights on a lattice `period` tiles wide, with smooth slopes between. */
export function createNoise(random: Random, width: number, height: number, period: number): Noise {
  const columns = Math.ceil(width / period) + 2;
  const lattice = Float64Array.from({ length: columns * (Math.ceil(height / period) + 2) }, () =>
    randomUnit(random),
  );
  return (x, y) => {
    const column = Math.floor(x / period);
    const row = Math.floor(y / period);
    const across = ease(x / period - column);
    const at = row * columns + column;
    const above = lerp(lattice[at], lattice[at + 1], across);
    const below = lerp(lattice[at + columns], lattice[at + columns + 1], across);
    return lerp(above, below, ease(y / period - row));
  };
}
