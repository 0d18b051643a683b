// The world and the sector that are being stepped. A layer is the address of its first cell.
import { MAX_CHANGES, SECTOR_SHIFT, SECTOR_SLOTS, SECTOR_TILES, SLOT_BITS } from './constants';

export let tileLayer = 0;
export let floorLayer = 0;
export let heatLayer = 0;
export let airLayer = 0;
export let wetnessLayer = 0;
export let burntStepsLayer = 0;
export let width = 0;
export let height = 0;
/** This selects the random numbers that are fixed for a tile. */
export let worldKey = 0;
/** This selects the random numbers of one step. */
export let stepKey = 0;

export let sectorColumn = 0;
export let sectorRow = 0;
export let sectorIndex = 0;
let columns = 0;
let rows = 0;

export const CHANGES = memory.data(2 * MAX_CHANGES, 16) as i32;
export let changeCount = 0;

/** It stands in for any sector beyond the map, where all is at rest. */
const ZEROS = memory.data(2 * SECTOR_SLOTS, 16) as i32;

export function selectLayers(
  tiles: i32,
  floor: i32,
  heat: i32,
  air: i32,
  wetness: i32,
  burntSteps: i32,
): void {
  tileLayer = tiles;
  floorLayer = floor;
  heatLayer = heat;
  airLayer = air;
  wetnessLayer = wetness;
  burntStepsLayer = burntSteps;
}

export function selectStep(mapWidth: i32, mapHeight: i32, keyOfWorld: i32, keyOfStep: i32): void {
  width = mapWidth;
  height = mapHeight;
  columns = (width + SECTOR_TILES - 1) >> SECTOR_SHIFT;
  rows = (height + SECTOR_TILES - 1) >> SECTOR_SHIFT;
  worldKey = keyOfWorld;
  stepKey = keyOfStep;
}

export function selectSector(column: i32, row: i32): void {
  sectorColumn = column;
  sectorRow = row;
  sectorIndex = row * columns + column;
  changeCount = 0;
}

/** Returns the address, in a layer, of the sector that lies so many to the right and down. */
export function neighbour(layer: i32, sectorBytes: i32, right: i32, down: i32): i32 {
  const column = sectorColumn + right;
  const row = sectorRow + down;
  const isOnMap = column >= 0 && column < columns && row >= 0 && row < rows;
  return isOnMap ? layer + (row * columns + column) * sectorBytes : ZEROS;
}

const KINDS = memory.data(16, 16) as i32;

/** Reports the bytes that hold a kind of change. They belong to slots from `firstSlot` on. */
export function report(kinds: v128, firstSlot: i32): void {
  v128.store(KINDS, kinds);
  for (let bits = i8x16.bitmask(i8x16.gt_s(kinds, i8x16.splat(0))); bits !== 0; bits &= bits - 1) {
    const lane = ctz(bits);
    const kind = load<u8>(KINDS + lane) as i32;
    store<u16>(CHANGES + 2 * changeCount, (kind << SLOT_BITS) | (firstSlot + lane));
    changeCount++;
  }
}
