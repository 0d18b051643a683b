import type { Vec2 } from '../../engine/math/vec2.ts';
import type { Need } from '../../engine/world/rules.ts';
import type { LayerSpec } from '../../engine/world/schema.ts';
import type { World } from '../../engine/world/world.ts';

/** Heat is measured in degrees above the ambient temperature. A step is a tenth of a second. */
interface Fuel {
  /** Below this it never catches. */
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

/** What a mode tells the laws of heat, air and fire. Whatever it does not list is open air. */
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
  /** Called when a cell's fuel is spent. It must leave something else there, such as ash. */
  burnOut(world: World, cell: Vec2): void;
  /** What `wind` and `burnOut` need, besides the tiles and the floor. */
  readonly needs?: readonly Need[];
}

const DEFAULT_COOLING = 0.15;
export const RETENTION_BITS = 10;
/** A material's code is its tile, or this plus its floor where the tile is empty. */
export const FIRST_FLOOR_CODE = 256;

/** The materials as flat arrays, indexed by code. */
export interface MaterialTable {
  /** The fraction of its heat that a cell keeps in a step, with RETENTION_BITS after the point. A wall keeps none. */
  readonly retention: Int32Array;
  /** 1 for a wall, or else 0. */
  readonly walls: Uint8Array;
  /** The material of a tile that is cooler than this need not be looked up. */
  readonly minIgnitionDegrees: number;
  readonly fuels: readonly (Fuel | undefined)[];
}

export function materialTableOf({ tiles, floor }: FireSpec): MaterialTable {
  const materials = Array.from(
    { length: 2 * FIRST_FLOOR_CODE },
    (_, code): Material =>
      (code < FIRST_FLOOR_CODE ? tiles[code] : floor?.materials[code - FIRST_FLOOR_CODE]) ?? {},
  );
  return {
    retention: Int32Array.from(materials, ({ wall, cooling = DEFAULT_COOLING }) =>
      wall ? 0 : (1 - cooling) * (1 << RETENTION_BITS),
    ),
    walls: Uint8Array.from(materials, ({ wall }) => (wall ? 1 : 0)),
    minIgnitionDegrees:
      Math.max(0, Math.min(0x7fff, ...materials.map(({ fuel }) => fuel?.ignitionDegrees ?? Infinity))) | 0,
    fuels: materials.map(({ fuel }) => fuel),
  };
}
