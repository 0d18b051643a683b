// Finds what each tile of the sector is made of. Everything off the map is a wall.
import { AIR_TILES, SECTOR_SLOTS, SECTOR_TILES, TABLE_BYTES, Table, WALL_MATERIAL } from './constants';
import { choose, splat8, splat16 } from './lanes';
import { floorLayer, height, sectorColumn, sectorRow, tileLayer, width } from './sector';

/** Air flows from the middle of one air cell to the middle of the next, so walls matter this far beyond a sector. */
const HALF_CELL = AIR_TILES / 2;

export const TABLES = memory.data(Table.Count * TABLE_BYTES, 16) as i32;
/** A byte for each slot, and for those of the rows just below the sector. */
const MATERIALS = memory.data(SECTOR_SLOTS + HALF_CELL * SECTOR_TILES, 16) as i32;
/** For each slot, the tile that lies half an air cell to its right. */
const SHIFTED_TILES = memory.data(SECTOR_SLOTS, 16) as i32;
const FLOORS = memory.data(SECTOR_SLOTS + HALF_CELL * SECTOR_TILES, 16) as i32;

/** Looks up 16 bytes at once. An index beyond the table gives 0. */
function lookUp(table: Table, indices: v128): v128 {
  const at = TABLES + table * TABLE_BYTES;
  const low = i8x16.swizzle(v128.load(at), indices);
  return v128.or(low, i8x16.swizzle(v128.load(at + 16), i8x16.sub(indices, splat8(16))));
}

/** Returns a mask of the 16 tiles of a row that lie off the map, from a column of the sector on. */
function offMap(firstColumn: i32): v128 {
  const tilesLeft = min(width - sectorColumn * SECTOR_TILES - firstColumn, SECTOR_TILES);
  return i8x16.ge_s(i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), splat8(tilesLeft));
}

/** On a large map each row is a cache miss. A loop that only copies lets the misses overlap. */
function copyRows(count: i32): void {
  let index = (sectorRow * width + sectorColumn) * SECTOR_TILES;
  for (let row = 0; row < count; row++) {
    const slot = row * SECTOR_TILES;
    v128.store(MATERIALS + slot, v128.load(tileLayer + index));
    v128.store(FLOORS + slot, v128.load(floorLayer + index));
    if (row < SECTOR_TILES) v128.store(SHIFTED_TILES + slot, v128.load(tileLayer + index + HALF_CELL));
    index += width;
  }
}

export function gatherMaterials(): void {
  const rowsOnMap = min(height - sectorRow * SECTOR_TILES, SECTOR_TILES + HALF_CELL);
  copyRows(rowsOnMap);
  const isOffMap = offMap(0);
  const wall = splat8(WALL_MATERIAL);
  for (let row = 0; row < SECTOR_TILES + HALF_CELL; row++) {
    const slot = row * SECTOR_TILES;
    const tiles = v128.load(MATERIALS + slot);
    const ofFloors = lookUp(Table.MaterialOfFloor, v128.load(FLOORS + slot));
    const materials = choose(i8x16.eq(tiles, splat8(0)), ofFloors, lookUp(Table.MaterialOfTile, tiles));
    v128.store(MATERIALS + slot, row < rowsOnMap ? choose(isOffMap, wall, materials) : wall);
  }
}

/** Returns the materials of eight slots, each as the indices of its two bytes in a table of properties. */
export function materialsAt(slot: i32): v128 {
  return i16x8.add(i16x8.mul(v128.load8x8_u(MATERIALS + slot), splat16(0x0202)), splat16(0x0100));
}

export function property(table: Table, materials: v128): v128 {
  return lookUp(table, materials);
}

function wallsInRow(row: i32): v128 {
  return i8x16.eq(v128.load(MATERIALS + row * SECTOR_TILES), splat8(WALL_MATERIAL));
}

/** For each air cell of a row, counts the lines of tiles to the next cell on its right that no wall blocks. */
export function openLinesRight(airRow: i32): v128 {
  const isOffMap = offMap(HALF_CELL);
  const rowsOnMap = min(height - sectorRow * SECTOR_TILES, (airRow + 1) * AIR_TILES);
  let open = i32x4.splat(0);
  for (let row = airRow * AIR_TILES; row < rowsOnMap; row++) {
    const materials = lookUp(Table.MaterialOfTile, v128.load(SHIFTED_TILES + row * SECTOR_TILES));
    const walls = v128.or(isOffMap, i8x16.eq(materials, splat8(WALL_MATERIAL)));
    // The four tiles of a line are one 32-bit lane, and a mask that is set counts as -1.
    open = i32x4.sub(open, i32x4.eq(walls, i32x4.splat(0)));
  }
  return open;
}

/** The same, to the next cell below. */
export function openLinesDown(airRow: i32): v128 {
  const first = airRow * AIR_TILES + HALF_CELL;
  const upper = v128.or(wallsInRow(first), wallsInRow(first + 1));
  const lower = v128.or(wallsInRow(first + 2), wallsInRow(first + 3));
  const open = v128.andnot(splat8(1), v128.or(upper, lower));
  return i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(open));
}
