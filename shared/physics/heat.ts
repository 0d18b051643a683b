import type { Rect } from '../math/vec2.ts';
import { defineScratch } from '../world/world.ts';
import { windAt } from './air.ts';
import { BLOCK_TILES, type Stir, stirSquare } from './blocks.ts';
import { AIR_TILES, type Field, materialAt } from './field.ts';

// Side and corner neighbours weigh 4 to 1, the only ratio at which heat spreads alike in all directions.
const SIDE_WEIGHT = 0.08;
const CORNER_WEIGHT = SIDE_WEIGHT / 4;
const OWN_WEIGHT = 1 - 4 * SIDE_WEIGHT - 4 * CORNER_WEIGHT;
/** The extra weight of the upwind neighbour in the strongest wind. */
const UPWIND_WEIGHT = 0.3;
/** Wind brings heat far better than it takes heat away, so that a fire also creeps against it. */
const WIND_CHILL = 0.3;

const STRIDE = BLOCK_TILES + 2;
const paddedBlock = defineScratch(() => new Int32Array(STRIDE * STRIDE));

/** A block's heat with a border of one tile, cold beyond the map, so that the sum needs no bounds checks. */
function gather({ world, heat }: Field, block: Rect): Int32Array {
  const padded = paddedBlock(world);
  const left = Math.max(0, block.x - 1);
  const right = Math.min(world.width, block.x + BLOCK_TILES + 1);
  const top = Math.max(0, block.y - 1);
  const bottom = Math.min(world.height, block.y + BLOCK_TILES + 1);
  if (right - left < STRIDE || bottom - top < STRIDE) padded.fill(0);
  for (let y = top; y < bottom; y++) {
    const from = y * world.width;
    const to = (y - block.y + 1) * STRIDE + 1 - block.x;
    for (let x = left; x < right; x++) padded[to + x] = heat[from + x];
  }
  return padded;
}

/** Returns whether any heat is left there. */
function spreadUnderAirCell(field: Field, block: Rect, old: Int32Array, left: number, top: number): boolean {
  const { nextHeat, world } = field;
  const { keeps } = field.materials;
  // Upwind lies between a side neighbour and a corner one. Two sides instead would fan a diagonal burn out.
  const wind = windAt(field, left, top);
  const stepX = wind.x > 0 ? -1 : 1;
  const stepY = wind.y > 0 ? -STRIDE : STRIDE;
  const slant = Math.abs(wind.x) - Math.abs(wind.y);
  const side = slant > 0 ? stepX : stepY;
  const sideWeight = UPWIND_WEIGHT * Math.abs(slant);
  const cornerWeight = UPWIND_WEIGHT * Math.min(Math.abs(wind.x), Math.abs(wind.y));

  const right = Math.min(left + AIR_TILES, world.width);
  const bottom = Math.min(top + AIR_TILES, world.height);
  let anyHeat = 0;
  for (let y = top; y < bottom; y++) {
    let at = (y - block.y + 1) * STRIDE + left - block.x + 1;
    for (let x = left; x < right; x++, at++) {
      const own = old[at];
      const sides = old[at - 1] + old[at + 1] + old[at - STRIDE] + old[at + STRIDE];
      const corners =
        old[at - STRIDE - 1] + old[at - STRIDE + 1] + old[at + STRIDE - 1] + old[at + STRIDE + 1];
      const blown = sideWeight * (old[at + side] - own) + cornerWeight * (old[at + stepX + stepY] - own);
      const spread = OWN_WEIGHT * own + SIDE_WEIGHT * sides + CORNER_WEIGHT * corners;
      const mixed = spread + (blown > 0 ? blown : WIND_CHILL * blown);
      const index = y * world.width + x;
      // Rounding toward zero is what lets a block go cold and sleep.
      const degrees = (mixed * keeps[materialAt(field, index)]) | 0;
      nextHeat[index] = degrees;
      anyHeat |= degrees;
    }
  }
  return anyHeat !== 0;
}

/** One step of heat over a block: a weighted sum of each tile's neighbours, with extra weight upwind. */
export function spreadHeat(field: Field, block: Rect, stir: Stir): void {
  const old = gather(field, block);
  for (let y = block.y; y < block.y + block.height; y += AIR_TILES) {
    for (let x = block.x; x < block.x + block.width; x += AIR_TILES) {
      if (spreadUnderAirCell(field, block, old, x, y)) stirSquare(stir, x, y, AIR_TILES);
    }
  }
}
