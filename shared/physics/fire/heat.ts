import { windAt } from './air.ts';
import { AIR_SHIFT, AIR_TILES, SLOTS_PER_CELL, slotAt } from './layout.ts';
import { RETENTION_BITS } from './materials.ts';
import { type FireState, materialAt } from './state.ts';

// Weights are in 1/1024, since the sum runs faster in integers.
const WEIGHT_BITS = 10;
/** Side and corner neighbours weigh 4 to 1, the only ratio at which heat spreads alike in all directions. */
const SIDE_RATIO = 4;
const CORNER_WEIGHT = 20;
/** The weight of a tile's own heat, besides what the blur gives it. */
const OWN_WEIGHT = (1 << WEIGHT_BITS) - CORNER_WEIGHT * (SIDE_RATIO + 2) * (SIDE_RATIO + 2);
/** The extra weight of the upwind neighbour in the strongest wind. */
const UPWIND_WEIGHT = 310;
/** Each step loses this on top of the cooling. It cuts off a fire's long faint tail, so that sectors sleep soon. */
const FIXED_LOSS_DEGREES = 2;

const STRIDE = AIR_TILES + 2;
// These are scratch space. As module constants, they let the compiler drop its checks of their type and address.
/** An air cell's heat with a border of one tile. */
const patch = new Int32Array(STRIDE * STRIDE);
/** The patch blurred along its rows. Blurring that down its columns weighs all eight neighbours. */
const blurred = new Int32Array(STRIDE * STRIDE);
const cellRetention = new Int32Array(SLOTS_PER_CELL);

const blur = (before: number, own: number, after: number): number => before + SIDE_RATIO * own + after;

/** Beyond the map all is cold. Rows are written out in full, since a loop checks `heat` again at each turn. */
function gatherPatch({ heat, glow, world: { width, height } }: FireState, left: number, top: number): void {
  for (let row = 0; row < STRIDE; row++) {
    const y = top - 1 + row;
    const at = row * STRIDE;
    if (y < 0 || y >= height) {
      patch.fill(0, at, at + STRIDE);
      blurred.fill(0, at, at + STRIDE);
      continue;
    }
    const slot = slotAt(glow, left, y);
    const first = heat[slot];
    const second = heat[slot + 1];
    const third = heat[slot + 2];
    const fourth = heat[slot + 3];
    const before = left > 0 ? heat[slot + 3 - SLOTS_PER_CELL] : 0;
    const after = left + AIR_TILES < width ? heat[slot + SLOTS_PER_CELL] : 0;
    patch[at] = before;
    patch[at + 1] = first;
    patch[at + 2] = second;
    patch[at + 3] = third;
    patch[at + 4] = fourth;
    patch[at + 5] = after;
    blurred[at + 1] = blur(before, first, second);
    blurred[at + 2] = blur(first, second, third);
    blurred[at + 3] = blur(second, third, fourth);
    blurred[at + 4] = blur(third, fourth, after);
  }
}

/** Beyond the map no heat is kept. */
function gatherRetention(fire: FireState, left: number, top: number): void {
  const { width, height } = fire.world;
  const { retention } = fire.materials;
  for (let row = 0; row < AIR_TILES; row++) {
    const columns = top + row < height ? width - left : 0;
    const index = (top + row) * width + left;
    const bit = row * AIR_TILES;
    cellRetention[bit] = columns > 0 ? retention[materialAt(fire, index)] : 0;
    cellRetention[bit + 1] = columns > 1 ? retention[materialAt(fire, index + 1)] : 0;
    cellRetention[bit + 2] = columns > 2 ? retention[materialAt(fire, index + 2)] : 0;
    cellRetention[bit + 3] = columns > 3 ? retention[materialAt(fire, index + 3)] : 0;
  }
}

/** The heat that a step leaves under an air cell. */
export interface NewHeat {
  readonly total: number;
  /** A bit for each slot above 0. */
  readonly warmBits: number;
  /** A bit for each slot that is hot enough to dry some fuel out. */
  readonly hotBits: number;
}

// These two have no branch, because a ragged fire front would often be mispredicted.
const positivePart = (value: number): number => value & ~(value >> 31);
const exceeds = (value: number, limit: number): number => (limit - value) >>> 31;

/** Steps the heat of an air cell's tiles. Each gets a weighted sum of its neighbours, with extra weight upwind. */
export function spreadHeat(fire: FireState, left: number, top: number): NewHeat {
  const { nextHeat } = fire;
  const { minIgnitionDegrees } = fire.materials;
  // Upwind lies between a side neighbour and a corner one. Two sides instead would fan a diagonal burn out.
  const wind = windAt(fire, left, top);
  const stepX = wind.x > 0 ? -1 : 1;
  const stepY = wind.y > 0 ? -STRIDE : STRIDE;
  const slant = Math.abs(wind.x) - Math.abs(wind.y);
  const side = slant > 0 ? stepX : stepY;
  const sideWeight = (UPWIND_WEIGHT * Math.abs(slant)) | 0;
  const cornerWeight = (UPWIND_WEIGHT * Math.min(Math.abs(wind.x), Math.abs(wind.y))) | 0;
  const corner = stepX + stepY;

  gatherRetention(fire, left, top);
  gatherPatch(fire, left, top);
  const firstSlot = slotAt(fire.glow, left, top);
  let total = 0;
  let warmBits = 0;
  let hotBits = 0;
  for (let bit = 0; bit < SLOTS_PER_CELL; bit++) {
    const at = ((bit >> AIR_SHIFT) + 1) * STRIDE + (bit & (AIR_TILES - 1)) + 1;
    const own = patch[at];
    const around = blur(blurred[at - STRIDE], blurred[at], blurred[at + STRIDE]);
    const spread = Math.imul(OWN_WEIGHT, own) + Math.imul(CORNER_WEIGHT, around);
    const blown =
      Math.imul(sideWeight, patch[at + side] - own) + Math.imul(cornerWeight, patch[at + corner] - own);
    // Wind takes away only a quarter of what it would bring, so that a fire also creeps against it.
    const mixed = spread + (blown >> ((blown >> 31) & 2));
    const kept = Math.imul(mixed >> 6, cellRetention[bit]) >> (WEIGHT_BITS - 6 + RETENTION_BITS);
    const degrees = positivePart(kept - FIXED_LOSS_DEGREES);
    nextHeat[firstSlot + bit] = degrees;
    warmBits |= exceeds(degrees, 0) << bit;
    hotBits |= exceeds(degrees, minIgnitionDegrees) << bit;
    total = (total + degrees) | 0;
  }
  return { total, warmBits, hotBits };
}
