import type { Vec2 } from '../../engine/math/vec2.ts';
import type { Need } from '../../engine/world/rules.ts';
import type { LayerSpec } from '../../engine/world/schema.ts';
import type { World } from '../../engine/world/world.ts';
import {
  IGNITION_DRYNESS,
  MAX_DEGREES,
  OPEN_MATERIAL,
  TABLE_BYTES,
  Table,
  WALL_MATERIAL,
} from './kernel/constants.ts';

/** Heat is measured in degrees above the ambient temperature. A step is a tenth of a second. */
export interface Fuel {
  /** Below this it never catches. It may be 254 at most. */
  readonly ignitionDegrees: number;
  /** How long it takes to catch when it is 100 degrees hotter than that. */
  readonly ignitionSteps: number;
  /** This may be 200 at most, and each cell varies from it by a quarter either way. */
  readonly burnSteps: number;
  readonly degreesPerStep: number;
  /** This is the rate in the strongest wind. */
  readonly embersPerStep: number;
  /** The chance that an ember which lands on it lights it. The default is 1. */
  readonly emberCatch?: number;
}

export interface Material {
  /** A wall stops heat, air and embers. A floor cannot be one. */
  readonly wall?: boolean;
  /** The fraction of its heat that it loses in a step. */
  readonly cooling?: number;
  readonly fuel?: Fuel;
}

export const WALL: Material = { wall: true };

/**
 * What a mode tells the laws of heat, air and fire. Whatever it does not list is open air. It may list 14
 * materials besides walls, under keys below 32.
 */
export interface FireSpec {
  /** The key is a `Tile`. */
  readonly tiles: Readonly<Record<number, Material>>;
  /** In a top-down world, this layer decides the material wherever the tile is empty. */
  readonly floor?: {
    readonly layer: LayerSpec;
    readonly materials: Readonly<Record<number, Omit<Material, 'wall'>>>;
  };
  /** The prevailing wind, of length 1 at its strongest. */
  wind(world: World): Vec2;
  /**
   * A wind that is added to that in each sector. The layer has two `i8` values, x and y, in cells of 16x16 tiles,
   * and 127 is the strongest wind.
   */
  readonly localWind?: LayerSpec;
  /** Called when a cell's fuel is spent. It must leave something else there, such as ash. */
  burnOut(world: World, cell: Vec2): void;
  /** What `wind` and `burnOut` need, besides the tiles and the floor. */
  readonly needs?: readonly Need[];
}

const DEFAULT_COOLING = 0.15;
/** A material's code is its tile, or this plus its floor where the tile is empty. */
export const FIRST_FLOOR_CODE = 256;
const MAX_MATERIALS = TABLE_BYTES / 2;
const MAX_INT16 = 0x7fff;

export interface MaterialTable {
  /** By tile: 1 for a wall, or else 0. */
  readonly walls: Uint8Array;
  /** By code. */
  readonly fuels: readonly (Fuel | undefined)[];
  /** The kernel's tables. */
  readonly packed: Uint8Array;
}

/** Returns the material's entry in each table of properties. */
function propertiesOf({ wall, cooling = DEFAULT_COOLING, fuel }: Material): [Table, number][] {
  if (fuel && (fuel.ignitionDegrees > 254 || fuel.burnSteps > 200))
    throw new Error('A fuel must catch below 255 degrees, and burn for at most 200 steps.');
  const dryingRate = fuel ? IGNITION_DRYNESS / 100 / fuel.ignitionSteps : 0;
  return [
    [Table.Retention, wall ? 0 : Math.min(MAX_INT16, (1 - cooling) * 0x8000)],
    [Table.IgnitionDegrees, fuel?.ignitionDegrees ?? 0xff],
    [Table.DryingRate, Math.min(MAX_INT16, dryingRate * 0x8000)],
    [Table.BurnSteps, fuel?.burnSteps ?? 0],
    [Table.DegreesPerStep, Math.min(MAX_DEGREES, fuel?.degreesPerStep ?? 0)],
    [Table.EmberChance, Math.min(0xffff, (fuel?.embersPerStep ?? 0) * 0x10000)],
  ];
}

function packTables({ tiles, floor }: FireSpec): Uint8Array {
  const packed = new Uint8Array(Table.Count * TABLE_BYTES);
  const numbered: Material[] = [];
  numbered[OPEN_MATERIAL] = {};
  numbered[WALL_MATERIAL] = WALL;
  const numberAll = (table: Table, listed: FireSpec['tiles']): void => {
    for (const [key, material] of Object.entries(listed)) {
      if (Number(key) >= TABLE_BYTES)
        throw new Error(`Fire's tiles and floors must be below ${TABLE_BYTES}, but one is ${key}.`);
      packed[table * TABLE_BYTES + Number(key)] = material.wall ? WALL_MATERIAL : numbered.push(material) - 1;
    }
  };
  numberAll(Table.MaterialOfTile, tiles);
  numberAll(Table.MaterialOfFloor, floor?.materials ?? {});
  if (numbered.length > MAX_MATERIALS)
    throw new Error(`Fire can have at most ${MAX_MATERIALS - 2} materials besides walls.`);
  for (const [number, material] of numbered.entries()) {
    for (const [table, value] of propertiesOf(material)) {
      packed[table * TABLE_BYTES + number] = Math.round(value);
      packed[table * TABLE_BYTES + MAX_MATERIALS + number] = Math.round(value) >> 8;
    }
  }
  return packed;
}

export function materialTableOf(spec: FireSpec): MaterialTable {
  const { tiles, floor } = spec;
  return {
    walls: Uint8Array.from({ length: FIRST_FLOOR_CODE }, (_, tile) => (tiles[tile]?.wall ? 1 : 0)),
    fuels: Array.from(
      { length: 2 * FIRST_FLOOR_CODE },
      (_, code) => (code < FIRST_FLOOR_CODE ? tiles[code] : floor?.materials[code - FIRST_FLOOR_CODE])?.fuel,
    ),
    packed: packTables(spec),
  };
}
