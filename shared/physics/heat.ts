import { defineScratch } from '../world/world.ts';
import { windAt } from './air.ts';
import { BLOCK_TILES, type Block } from './blocks.ts';
import { AIR_TILES, type Field, materialAt } from './field.ts';
import { KEEP_BITS } from './materials.ts';

// Weights are in 1/1024, since the sum runs faster in integers.
const WEIGHT_BITS = 10;
// Side and corner neighbours weigh 4 to 1, the only ratio at which heat spreads alike in all directions.
const CORNER_WEIGHT = 20;
const SIDE_WEIGHT = 4 * CORNER_WEIGHT;
const OWN_WEIGHT = (1 << WEIGHT_BITS) - 4 * SIDE_WEIGHT - 4 * CORNER_WEIGHT;
/** The extra weight of the upwind neighbour in the strongest wind. */
const UPWIND_WEIGHT = 310;
/** Lost in every step besides a share. It cuts off the long faint tail of a fire, so that blocks sleep soon. */
const FIXED_LOSS_DEGREES = 2;

const STRIDE = BLOCK_TILES + 2;
/** After the tiles comes a word for each row, with a bit for each tile that is not at 0. */
const WARM_ROWS = STRIDE * STRIDE;
const paddedBlock = defineScratch(() => new Int32Array(WARM_ROWS + STRIDE));

/** A block's heat with a border of one tile, cold beyond the map, so that the sum needs no bounds checks. */
export function gatherHeat({ world, heat }: Field, block: Block): Int32Array {
  const padded = paddedBlock(world);
  const left = Math.max(0, block.left - 1);
  const right = Math.min(world.width, block.left + BLOCK_TILES + 1);
  const top = Math.max(0, block.top - 1);
  const bottom = Math.min(world.height, block.top + BLOCK_TILES + 1);
  if (right - left < STRIDE || bottom - top < STRIDE) padded.fill(0);
  for (let y = top; y < bottom; y++) {
    const from = y * world.width;
    const to = (y - block.top + 1) * STRIDE + 1 - block.left;
    let warm = 0;
    for (let x = right - 1; x >= left; x--) {
      const degrees = heat[from + x];
      padded[to + x] = degrees;
      warm = (warm << 1) | ((degrees | (~degrees + 1)) >>> 31);
    }
    padded[WARM_ROWS + y - block.top + 1] = warm << (left - block.left + 1);
  }
  return padded;
}

/** Whether an air cell's tiles and their neighbours are all at 0, as most of an awake block's are. */
export function isColdAround(block: Block, old: Int32Array, left: number, top: number): boolean {
  const first = WARM_ROWS + top - block.top;
  let warm = 0;
  for (let row = first; row < first + AIR_TILES + 2; row++) warm |= old[row];
  return ((warm >> (left - block.left)) & ((1 << (AIR_TILES + 2)) - 1)) === 0;
}

/** What `spreadHeat` comes to where all is cold. */
export function stayCold({ nextHeat, world }: Field, block: Block, left: number, top: number): number {
  const { width } = world;
  const columns = Math.min(AIR_TILES, block.right - left);
  const end = Math.min(top + AIR_TILES, block.bottom) * width;
  for (let start = top * width + left; start < end; start += width) {
    // Reading first leaves a cold row's memory clean.
    for (let index = start; index < start + columns; index++) if (nextHeat[index] !== 0) nextHeat[index] = 0;
  }
  return 0;
}

/**
 * One step of heat under an air cell: a weighted sum of each tile's neighbours, with extra weight upwind.
 * Returns the total that is left there.
 */
export function spreadHeat(field: Field, block: Block, old: Int32Array, left: number, top: number): number {
  const { nextHeat, world } = field;
  const { keeps } = field.materials;
  // Upwind lies between a side neighbour and a corner one. Two sides instead would fan a diagonal burn out.
  const wind = windAt(field, left, top);
  const stepX = wind.x > 0 ? -1 : 1;
  const stepY = wind.y > 0 ? -STRIDE : STRIDE;
  const slant = Math.abs(wind.x) - Math.abs(wind.y);
  const side = slant > 0 ? stepX : stepY;
  const sideWeight = (UPWIND_WEIGHT * Math.abs(slant)) | 0;
  const cornerWeight = (UPWIND_WEIGHT * Math.min(Math.abs(wind.x), Math.abs(wind.y))) | 0;
  const corner = stepX + stepY;

  // A bundle turns constants into variables, which the loop would fetch and check for every tile.
  const stride = STRIDE;
  const ownWeight = OWN_WEIGHT;
  const sidesWeight = SIDE_WEIGHT;
  const cornersWeight = CORNER_WEIGHT;
  const keptShift = WEIGHT_BITS - 6 + KEEP_BITS;
  const loss = FIXED_LOSS_DEGREES;
  const right = Math.min(left + AIR_TILES, world.width);
  const bottom = Math.min(top + AIR_TILES, world.height);
  let total = 0;
  for (let y = top; y < bottom; y++) {
    let at = (y - block.top + 1) * stride + left - block.left + 1;
    let index = y * world.width + left;
    // The window slides along: each column is its middle tile, and the sum of the two above and below.
    let before = old[at - 1];
    let beforeEnds = old[at - 1 - stride] + old[at - 1 + stride];
    let own = old[at];
    let ownEnds = old[at - stride] + old[at + stride];
    for (let x = left; x < right; x++, at++, index++) {
      const after = old[at + 1];
      const afterEnds = old[at + 1 - stride] + old[at + 1 + stride];
      const spread =
        Math.imul(ownWeight, own) +
        Math.imul(sidesWeight, before + after + ownEnds) +
        Math.imul(cornersWeight, beforeEnds + afterEnds);
      const blown =
        Math.imul(sideWeight, old[at + side] - own) + Math.imul(cornerWeight, old[at + corner] - own);
      // Wind takes away only a quarter of what it would bring, so that a fire also creeps against it.
      const mixed = spread + (blown > 0 ? blown : blown >> 2);
      const kept = Math.imul(mixed >> 6, keeps[materialAt(field, index)]) >> keptShift;
      const degrees = Math.max(0, kept - loss);
      before = own;
      beforeEnds = ownEnds;
      own = after;
      ownEnds = afterEnds;
      nextHeat[index] = degrees;
      total += degrees;
    }
  }
  return total;
}
