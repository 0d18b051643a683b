// A tile's heat becomes a weighted sum of its neighbours' heat, with extra weight upwind. A vector is eight tiles.
import { AIR_TILES, SECTOR_SLOTS, SECTOR_TILES } from './constants';
import { choose, scale, splat16, times } from './lanes';
import { RETENTIONS } from './materials';
import { heatLayer, neighbour, sectorIndex } from './sector';

/** Sums are in sixteenths of a degree. */
const FRACTION_BITS = 4;
const WEIGHT_BITS = 14;
/** The extra weight upwind for 256 units of wind. In the strongest wind it comes to about 0.3. */
const WEIGHT_PER_WIND = 1587;
/** Each step loses this on top of the cooling. It cuts off a fire's long faint tail, so that sectors sleep soon. */
const FIXED_LOSS_DEGREES = 2;

const ROW_BYTES = 2 * SECTOR_TILES;
const SECTOR_BYTES = 2 * SECTOR_SLOTS;
const STRIDE = 2 * ROW_BYTES;
/** The first tile of a copy of the sector's heat, which has a border of one tile. */
const PATCH = (memory.data((SECTOR_TILES + 2) * STRIDE, 16) as i32) + STRIDE + 16;

export function heatAddress(slot: i32): i32 {
  return heatLayer + sectorIndex * SECTOR_BYTES + 2 * slot;
}

/** Copies rows of the sectors that lie `down` from this one into the patch. */
function gatherRows(down: i32, firstRow: i32, count: i32): void {
  const left = neighbour(heatLayer, SECTOR_BYTES, -1, down);
  const middle = neighbour(heatLayer, SECTOR_BYTES, 0, down);
  const right = neighbour(heatLayer, SECTOR_BYTES, 1, down);
  let to = PATCH + (down * SECTOR_TILES + firstRow) * STRIDE - 2;
  for (let from = firstRow * ROW_BYTES; from < (firstRow + count) * ROW_BYTES; from += ROW_BYTES) {
    store<i16>(to, load<i16>(left + from, ROW_BYTES - 2));
    v128.store(to, v128.load(middle + from), 2);
    v128.store(to, v128.load(middle + from, 16), 2 + 16);
    store<i16>(to, load<i16>(right + from), 2 + ROW_BYTES);
    to += STRIDE;
  }
}

export function gatherHeat(): void {
  gatherRows(-1, SECTOR_TILES - 1, 1);
  gatherRows(0, 0, SECTOR_TILES);
  gatherRows(1, 0, 1);
}

// Here `at` is an offset in the patch. The last argument of a load is a constant, which costs nothing to add.

function leftAndRight(at: i32): v128 {
  return i16x8.add(v128.load(at, PATCH - 2), v128.load(at, PATCH + 2));
}

/**
 * Side and corner neighbours weigh 4 to 1, the only ratio at which heat spreads alike in all directions. Of 256 parts,
 * a corner has 5, a side 20, and the tile itself 156.
 */
function diffused(own: v128, sides: v128, corners: v128): v128 {
  const around = i16x8.add(i16x8.shl(sides, 2), corners);
  const fromAround = i16x8.add(i16x8.shr_u(around, 2), i16x8.shr_u(around, 4));
  return i16x8.add(fromAround, i16x8.sub(i16x8.mul(own, splat16(10)), i16x8.shr_u(own, 2)));
}

/** For each of a row's four air cells: where two upwind neighbours of the patch's first tile are, and their weights. */
const SIDES = memory.data(16, 16) as i32;
const CORNERS = memory.data(16, 16) as i32;
const WEIGHTS = memory.data(16, 16) as i32;

function weightOf(wind: v128): v128 {
  return i32x4.shr_u(times(wind, WEIGHT_PER_WIND), 8);
}

/** Upwind lies between a side neighbour and a corner one. Two sides instead would fan a diagonal burn out. */
function findUpwind(windX: v128, windY: v128): void {
  const zero = i32x4.splat(0);
  const stepX = choose(i32x4.gt_s(windX, zero), i32x4.splat(-2), i32x4.splat(2));
  const stepY = choose(i32x4.gt_s(windY, zero), i32x4.splat(-STRIDE), i32x4.splat(STRIDE));
  const slant = i32x4.sub(i32x4.abs(windX), i32x4.abs(windY));
  v128.store(SIDES, i32x4.add(i32x4.splat(PATCH), choose(i32x4.gt_s(slant, zero), stepX, stepY)));
  v128.store(CORNERS, i32x4.add(i32x4.splat(PATCH), i32x4.add(stepX, stepY)));
  const cornerWeights = weightOf(i32x4.min_s(i32x4.abs(windX), i32x4.abs(windY)));
  v128.store(WEIGHTS, v128.or(weightOf(i32x4.abs(slant)), i32x4.shl(cornerWeights, 16)));
}

/** Returns what the wind brings to four tiles of an air cell, in 32-bit lanes. `own` has each tile's heat twice. */
function blownInCell(at: i32, cell: i32, own: v128): v128 {
  const sides = v128.load64_zero(at + load<i32>(4 * cell, SIDES));
  const corners = v128.load64_zero(at + load<i32>(4 * cell, CORNERS));
  const gaps = i16x8.sub(v128.shuffle<i16>(sides, corners, 0, 8, 1, 9, 2, 10, 3, 11), own);
  return i32x4.shr_s(
    i32x4.dot_i16x8_s(gaps, v128.load32_splat(4 * cell, WEIGHTS)),
    WEIGHT_BITS - FRACTION_BITS,
  );
}

/** Wind takes away only a quarter of what it would bring, so that a fire also creeps against it. */
function blown(at: i32, firstCell: i32, own: v128): v128 {
  const left = blownInCell(at, firstCell, v128.shuffle<i16>(own, own, 0, 0, 1, 1, 2, 2, 3, 3));
  const right = blownInCell(
    at + 2 * AIR_TILES,
    firstCell + 1,
    v128.shuffle<i16>(own, own, 4, 4, 5, 5, 6, 6, 7, 7),
  );
  const brought = i16x8.narrow_i32x4_s(left, right);
  return i16x8.max_s(brought, i16x8.shr_s(brought, 2));
}

function cooled(sixteenths: v128, retention: v128): v128 {
  return i16x8.sub_sat_u(
    i16x8.shr_u(scale(sixteenths, retention), FRACTION_BITS),
    splat16(FIXED_LOSS_DEGREES),
  );
}

/** Steps the 8x4 tiles of two air cells, and returns each column's total heat. */
function spreadInCells(firstCell: i32, airRow: i32): v128 {
  const heats = heatAddress(0);
  const first = airRow * AIR_TILES * STRIDE + 2 * AIR_TILES * firstCell;
  let offset = airRow * AIR_TILES * ROW_BYTES + 2 * AIR_TILES * firstCell;
  let above = v128.load(first, PATCH - STRIDE);
  let besideAbove = i16x8.add(v128.load(first, PATCH - STRIDE - 2), v128.load(first, PATCH - STRIDE + 2));
  let own = v128.load(first, PATCH);
  let beside = leftAndRight(first);
  let totals = splat16(0);
  for (let at = first; at < first + AIR_TILES * STRIDE; at += STRIDE, offset += ROW_BYTES) {
    const below = v128.load(at, PATCH + STRIDE);
    const besideBelow = leftAndRight(at + STRIDE);
    const sides = i16x8.add(beside, i16x8.add(above, below));
    const spread = diffused(own, sides, i16x8.add(besideAbove, besideBelow));
    const heat = cooled(i16x8.add_sat_s(spread, blown(at, firstCell, own)), v128.load(offset, RETENTIONS));
    v128.store(heats + offset, heat);
    totals = i16x8.add(totals, heat);
    above = own;
    besideAbove = beside;
    own = below;
    beside = besideBelow;
  }
  return totals;
}

/** Steps the heat under a row of four air cells, given their winds. Returns each cell's mean heat. */
export function spreadHeat(airRow: i32, windX: v128, windY: v128): v128 {
  findUpwind(windX, windY);
  const left = i32x4.extadd_pairwise_i16x8_s(spreadInCells(0, airRow));
  const right = i32x4.extadd_pairwise_i16x8_s(spreadInCells(2, airRow));
  return i32x4.shr_u(i32x4.extadd_pairwise_i16x8_s(i16x8.narrow_i32x4_s(left, right)), 4);
}
