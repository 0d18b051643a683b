// Finds what each tile of the sector is made of. Everything off the map is a wall. A vector is a row of 16 tiles.
import { AIR_TILES, SECTOR_SLOTS, SECTOR_TILES, TABLE_BYTES, Table, WALL_MATERIAL } from './constants';
import { choose, joinFirst, joinLast, splat8 } from './lanes';
import { floorLayer, height, sectorColumn, sectorRow, tileLayer, width } from './sector';

/** Air flows from the middle of one air cell to the middle of the next, so walls matter this far beyond a sector. */
const HALF_CELL = AIR_TILES / 2;
const ROWS = SECTOR_TILES + HALF_CELL;

export const TABLES = memory.data(Table.Count * TABLE_BYTES, 16) as i32;
/** A byte for each slot, and for those of the rows just below the sector. It holds the tiles at first. */
const MATERIALS = memory.data(ROWS * SECTOR_TILES, 16) as i32;
const FLOORS = memory.data(ROWS * SECTOR_TILES, 16) as i32;
/** For each row, the two tiles on the right of the sector. */
const TILES_BEYOND = memory.data(ROWS * HALF_CELL, 16) as i32;
/** It has 16 bits for each slot. */
export const RETENTIONS = memory.data(2 * SECTOR_SLOTS, 16) as i32;

let hasWalls: bool = false;

export function lowBytes(table: Table, materials: v128): v128 {
  return i8x16.swizzle(v128.load(TABLES + table * TABLE_BYTES), materials);
}

export function highBytes(table: Table, materials: v128): v128 {
  return i8x16.swizzle(v128.load(TABLES + table * TABLE_BYTES + 16), materials);
}

/** A swizzle gives 0 for an index beyond its vector, so whatever is not listed is open air. */
function materialsOf(table: Table, keys: v128): v128 {
  return v128.or(lowBytes(table, keys), highBytes(table, i8x16.sub(keys, splat8(16))));
}

function isWall(materials: v128): v128 {
  return i8x16.eq(materials, splat8(WALL_MATERIAL));
}

function wallsAmongTiles(address: i32): v128 {
  return isWall(materialsOf(Table.MaterialOfTile, v128.load(address)));
}

/** Returns a mask of the 16 tiles of a row that lie off the map, from a column of the sector on. */
function offMap(firstColumn: i32): v128 {
  const tilesLeft = min(width - sectorColumn * SECTOR_TILES - firstColumn, SECTOR_TILES);
  return i8x16.ge_s(i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15), splat8(tilesLeft));
}

function rowsOnMap(): i32 {
  return min(height - sectorRow * SECTOR_TILES, ROWS);
}

function firstTileIndex(): i32 {
  return (sectorRow * width + sectorColumn) * SECTOR_TILES;
}

/** On a large map each row is a cache miss. A loop that only copies lets the misses overlap. */
function copyRows(count: i32): void {
  const stride = width;
  let tiles = tileLayer + firstTileIndex();
  let floors = floorLayer + firstTileIndex();
  for (let row = 0; row < count; row++, tiles += stride, floors += stride) {
    v128.store(row * SECTOR_TILES, v128.load(tiles), MATERIALS);
    v128.store(row * SECTOR_TILES, v128.load(floors), FLOORS);
    store<u16>(row * HALF_CELL, load<u16>(tiles, SECTOR_TILES), TILES_BEYOND);
  }
}

export function materialsAt(firstSlot: i32): v128 {
  return v128.load(firstSlot, MATERIALS);
}

function storeRetentions(firstSlot: i32, materials: v128): void {
  const low = lowBytes(Table.Retention, materials);
  const high = highBytes(Table.Retention, materials);
  v128.store(2 * firstSlot, joinFirst(low, high), RETENTIONS);
  v128.store(2 * firstSlot, joinLast(low, high), RETENTIONS + 16);
}

export function gatherMaterials(): void {
  const rows = rowsOnMap();
  copyRows(rows);
  const isOffMap = offMap(0);
  const wall = splat8(WALL_MATERIAL);
  let walls = v128.or(wallsAmongTiles(TILES_BEYOND), wallsAmongTiles(TILES_BEYOND + 16));
  for (let slot = 0; slot < ROWS * SECTOR_TILES; slot += SECTOR_TILES) {
    const tiles = materialsAt(slot);
    const ofFloors = materialsOf(Table.MaterialOfFloor, v128.load(slot, FLOORS));
    const found = choose(i8x16.eq(tiles, splat8(0)), ofFloors, materialsOf(Table.MaterialOfTile, tiles));
    const materials = slot < rows * SECTOR_TILES ? choose(isOffMap, wall, found) : wall;
    v128.store(slot, materials, MATERIALS);
    if (slot < SECTOR_SLOTS) storeRetentions(slot, materials);
    walls = v128.or(walls, isWall(materials));
  }
  hasWalls = v128.any_true(v128.or(walls, offMap(HALF_CELL)));
}

/** For each air cell of a row, counts the lines of tiles to the next cell on its right that no wall blocks. */
export function openLinesRight(airRow: i32): v128 {
  if (!hasWalls) return i32x4.splat(AIR_TILES);
  const end = min(rowsOnMap(), (airRow + 1) * AIR_TILES);
  let open = i32x4.splat(0);
  for (let row = airRow * AIR_TILES; row < end; row++) {
    const walls = wallsAmongTiles(tileLayer + firstTileIndex() + row * width + HALF_CELL);
    // The four tiles of a line are one 32-bit lane, and a mask that is set counts as -1.
    open = i32x4.sub(open, i32x4.eq(v128.or(walls, offMap(HALF_CELL)), i32x4.splat(0)));
  }
  return open;
}

/** The same, to the next cell below. */
export function openLinesDown(airRow: i32): v128 {
  if (!hasWalls) return i32x4.splat(AIR_TILES);
  const first = airRow * AIR_TILES + HALF_CELL;
  let open = splat8(1);
  for (let row = first; row < first + AIR_TILES; row++)
    open = v128.andnot(open, isWall(materialsAt(row * SECTOR_TILES)));
  return i32x4.extadd_pairwise_i16x8_u(i16x8.extadd_pairwise_i8x16_u(open));
}
