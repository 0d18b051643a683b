// What the kernel and the laws agree on. Both compilers read this file, so it holds only whole numbers.

/** A sector is 4x4 air cells, and an air cell is 4x4 tiles. */
export const SECTOR_SHIFT = 4;
export const SECTOR_TILES = 1 << SECTOR_SHIFT;
export const AIR_SHIFT = 2;
export const AIR_TILES = 1 << AIR_SHIFT;
export const SECTOR_AIR_CELLS = SECTOR_TILES / AIR_TILES;
/** Each tile of a sector has a slot, row by row. */
export const SLOT_BITS = 2 * SECTOR_SHIFT;
export const SECTOR_SLOTS = 1 << SLOT_BITS;
export const AIR_SLOTS = SECTOR_AIR_CELLS * SECTOR_AIR_CELLS;

/** Sixteen times this still fits in a 16-bit lane. */
export const MAX_DEGREES = 2047;
/** The wetness of a tile that is alight. */
export const ALIGHT = -128;
/** The strongest wind, in the units of the sum of the winds across an air cell's two faces. */
export const FULL_WIND = 800;
export const MAX_GLOW = 5;

/** An air cell's values, all offsets from rest. Its winds blow across its right and bottom faces. */
export enum Air {
  Density,
  Warmth,
  WindX,
  WindY,
  Count,
}

/** The kernel reports each change as its kind, shifted left by SLOT_BITS, plus the slot of a tile or an air cell. */
export enum Change {
  None,
  Caught,
  BurntOut,
  Dried,
  ThrewEmber,
  /** The new level of glow is added to this. */
  Glow,
}

export const MAX_CHANGES = SECTOR_SLOTS + AIR_SLOTS;

/**
 * Two vectors hold a table. The first two tables have 32 bytes, and give the number of a material. The others have a
 * 16-bit property for each of 16 materials, with all the low bytes first.
 */
export const TABLE_BYTES = 32;
export const OPEN_MATERIAL = 0;
export const WALL_MATERIAL = 1;

export enum Table {
  MaterialOfTile,
  MaterialOfFloor,
  /** The fraction of its heat that a tile keeps in a step, in 1/32768. */
  Retention,
  /** It is 255 for what cannot burn. */
  IgnitionDegrees,
  /** The wetness lost in a step for each degree above that, in 1/32768. */
  DryingRate,
  BurnSteps,
  DegreesPerStep,
  /** In 1/65536. */
  EmberChance,
  Count,
}

/** The wetness that an average tile must lose in order to catch. */
export const IGNITION_DRYNESS = 96;
