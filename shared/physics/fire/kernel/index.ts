// The kernel that steps one sector's heat, flames and air. This folder is AssemblyScript, and compiles to WebAssembly.
import { airOf, findAir, limited, moveAir, windFromLeft, windIntoTopRow, windLimit } from './air';
import { AIR_SLOTS, Air, SECTOR_AIR_CELLS } from './constants';
import { burnFuel } from './flames';
import { gatherHeat, spreadHeat } from './heat';
import { gatherMaterials, TABLES } from './materials';
import { CHANGES, changeCount, selectSector } from './sector';

export { selectLayers, selectStep } from './sector';

export function tablesAddress(): i32 {
  return TABLES;
}

export function changesAddress(): i32 {
  return CHANGES;
}

/** The kernel itself uses no memory from here on. */
export function firstFreeAddress(): i32 {
  return __heap_base as i32;
}

/**
 * Steps a sector in place, in a wind to which the fire adds its own. The low 16 bits of the result say which air cells
 * are still active, and the rest count the changes that it has reported.
 */
export function stepSector(column: i32, row: i32, givenWindX: i32, givenWindY: i32): i32 {
  selectSector(column, row);
  findAir();
  gatherHeat();
  gatherMaterials();
  let activeBits = 0;
  let fromAbove = windIntoTopRow();
  for (let airRow = 0; airRow < SECTOR_AIR_CELLS; airRow++) {
    const fromLeft = windFromLeft(airRow);
    const downward = airOf(Air.WindY, airRow);
    const windX = i32x4.add(i32x4.splat(givenWindX), i32x4.add(fromLeft, airOf(Air.WindX, airRow)));
    const windY = i32x4.add(i32x4.splat(givenWindY), i32x4.add(fromAbove, downward));
    const limit = windLimit(windX, windY);
    const warmth = spreadHeat(airRow, limited(windX, limit), limited(windY, limit));
    const activeTiles = burnFuel(airRow);
    const active = v128.or(activeTiles, moveAir(airRow, warmth, i32x4.add(fromLeft, fromAbove)));
    activeBits |= i32x4.bitmask(i32x4.ne(active, i32x4.splat(0))) << (airRow * SECTOR_AIR_CELLS);
    fromAbove = downward;
  }
  return (changeCount << AIR_SLOTS) | activeBits;
}
