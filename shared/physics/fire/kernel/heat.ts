// A tile's heat becomes a weighted sum of its neighbours' heat, with extra weight upwind. A vector is eight tiles.
import { AIR_TILES, SECTOR_SLOTS, SECTOR_TILES, Table } from './constants';
import { choose, scale, splat16 } from './lanes';
import { materialsAt, property } from './materials';
import { heatLayer, neighbour, sectorIndex } from './sector';

/** Sums are in eighths of a degree. */
const FRACTION_BITS = 3;
// Weights are in 1/32768. Side and corner neighbours weigh 4 to 1, the only ratio at which heat spreads alike in
// all directions.
const CORNER_WEIGHT = 640;
const SIDE_WEIGHT = 4 * CORNER_WEIGHT;
const OWN_WEIGHT = 32768 - 4 * (SIDE_WEIGHT + CORNER_WEIGHT);
/** Sixteen times a wind, scaled by this, is the extra weight upwind. The strongest wind gives about 0.3. */
const WEIGHT_PER_WIND = 25395;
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
  for (let row = firstRow; row < firstRow + count; row++) {
    const from = row * ROW_BYTES;
    const to = PATCH + (down * SECTOR_TILES + row) * STRIDE;
    store<i16>(to - 2, load<i16>(left + from + ROW_BYTES - 2));
    v128.store(to, v128.load(middle + from));
    v128.store(to + 16, v128.load(middle + from + 16));
    store<i16>(to + ROW_BYTES, load<i16>(right + from));
  }
}

export function gatherHeat(): void {
  gatherRows(-1, SECTOR_TILES - 1, 1);
  gatherRows(0, 0, SECTOR_TILES);
  gatherRows(1, 0, 1);
}

function leftAndRight(at: i32): v128 {
  return i16x8.add(v128.load(at - 2), v128.load(at + 2));
}

function diffused(at: i32): v128 {
  const sides = i16x8.add(leftAndRight(at), i16x8.add(v128.load(at - STRIDE), v128.load(at + STRIDE)));
  const corners = i16x8.add(leftAndRight(at - STRIDE), leftAndRight(at + STRIDE));
  const fromSides = scale(sides, splat16(SIDE_WEIGHT << FRACTION_BITS));
  const fromCorners = scale(corners, splat16(CORNER_WEIGHT << FRACTION_BITS));
  const kept = scale(i16x8.shl(v128.load(at), FRACTION_BITS), splat16(OWN_WEIGHT));
  return i16x8.add_sat_s(kept, i16x8.add(fromSides, fromCorners));
}

/** Loads four tiles for each of two air cells. Each cell has its own offset, since each has its own wind. */
function loadOffset(at: i32, leftOffset: i32, rightOffset: i32): v128 {
  return v128.load64_lane(at + 2 * AIR_TILES + rightOffset, v128.load64_zero(at + leftOffset), 1);
}

function brought(upwind: v128, own: v128, weight: v128): v128 {
  return scale(i16x8.shl(i16x8.sub(upwind, own), FRACTION_BITS), weight);
}

function weightOf(wind: v128): v128 {
  return scale(i16x8.shl(wind, 4), splat16(WEIGHT_PER_WIND));
}

/** Wind takes away only a quarter of what it would bring, so that a fire also creeps against it. */
function withWind(heat: v128, blown: v128): v128 {
  return i16x8.add_sat_s(heat, i16x8.max_s(blown, i16x8.shr_s(blown, 2)));
}

function cooled(heat: v128, slot: i32): v128 {
  const kept = i16x8.shr_s(scale(heat, property(Table.Retention, materialsAt(slot))), FRACTION_BITS);
  return i16x8.max_s(i16x8.sub(kept, splat16(FIXED_LOSS_DEGREES)), splat16(0));
}

/** For each of a row's four air cells: the offsets in the patch of two upwind neighbours, and their weights. */
const UPWIND = memory.data(4 * 16, 16) as i32;
const SIDE_OFFSETS = UPWIND;
const CORNER_OFFSETS = UPWIND + 16;
const SIDE_WEIGHTS = UPWIND + 32;
const CORNER_WEIGHTS = UPWIND + 48;

/** Upwind lies between a side neighbour and a corner one. Two sides instead would fan a diagonal burn out. */
function findUpwind(windX: v128, windY: v128): void {
  const zero = i32x4.splat(0);
  const stepX = choose(i32x4.gt_s(windX, zero), i32x4.splat(-2), i32x4.splat(2));
  const stepY = choose(i32x4.gt_s(windY, zero), i32x4.splat(-STRIDE), i32x4.splat(STRIDE));
  const slant = i32x4.sub(i32x4.abs(windX), i32x4.abs(windY));
  v128.store(SIDE_OFFSETS, choose(i32x4.gt_s(slant, zero), stepX, stepY));
  v128.store(CORNER_OFFSETS, i32x4.add(stepX, stepY));
  v128.store(SIDE_WEIGHTS, weightOf(i32x4.abs(slant)));
  v128.store(CORNER_WEIGHTS, weightOf(i32x4.min_s(i32x4.abs(windX), i32x4.abs(windY))));
}

/** Gives the weight of each of two air cells to its four columns of tiles. */
function weightsByColumn(address: i32): v128 {
  const cells = v128.load64_zero(address);
  return v128.shuffle<i16>(cells, cells, 0, 0, 0, 0, 2, 2, 2, 2);
}

/** Steps the 8x4 tiles of two air cells, and returns each column's total heat. */
function spreadInCells(left: i32, top: i32): v128 {
  // An air cell has as many tiles across as its entry has bytes.
  const leftSide = load<i32>(SIDE_OFFSETS + left);
  const rightSide = load<i32>(SIDE_OFFSETS + left + 4);
  const leftCorner = load<i32>(CORNER_OFFSETS + left);
  const rightCorner = load<i32>(CORNER_OFFSETS + left + 4);
  const sideWeight = weightsByColumn(SIDE_WEIGHTS + left);
  const cornerWeight = weightsByColumn(CORNER_WEIGHTS + left);
  const heats = heatAddress(0);
  let totals = splat16(0);
  for (let row = top; row < top + AIR_TILES; row++) {
    const at = PATCH + row * STRIDE + 2 * left;
    const slot = row * SECTOR_TILES + left;
    const own = v128.load(at);
    const fromSide = brought(loadOffset(at, leftSide, rightSide), own, sideWeight);
    const fromCorner = brought(loadOffset(at, leftCorner, rightCorner), own, cornerWeight);
    const heat = cooled(withWind(diffused(at), i16x8.add(fromSide, fromCorner)), slot);
    v128.store(heats + 2 * slot, heat);
    totals = i16x8.add(totals, heat);
  }
  return totals;
}

/** Steps the heat under a row of four air cells, given their winds. Returns each cell's mean heat. */
export function spreadHeat(airRow: i32, windX: v128, windY: v128): v128 {
  findUpwind(windX, windY);
  const left = i32x4.extadd_pairwise_i16x8_u(spreadInCells(0, airRow * AIR_TILES));
  const right = i32x4.extadd_pairwise_i16x8_u(spreadInCells(SECTOR_TILES / 2, airRow * AIR_TILES));
  return i32x4.shr_u(i32x4.extadd_pairwise_i16x8_u(i16x8.narrow_i32x4_u(left, right)), 4);
}
