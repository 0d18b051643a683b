import type { Vec2 } from '../../engine/math/vec2.ts';
import type { Need } from '../../engine/world/rules.ts';
import type { LayerSpec } from '../../engine/world/schema.ts';
import type { World } from '../../engine/world/world.ts';

/** Heat counts in degrees above the air's own. A step is a tenth of a second. */
export interface Fuel {
  /** Below this it never catches. */
  readonly ignitionDegrees: number;
  /** How long it takes to catch when it is 100 degrees hotter than that. */
  readonly ignitionSteps: number;
  /** At most 200. Each cell varies by a quarter either way. */
  readonly burnSteps: number;
  readonly degreesPerStep: number;
  /** In the strongest wind. */
  readonly embersPerStep: number;
  /** The chance that an ember which lands on it lights it. Certain, if left out. */
  readonly emberCatch?: number;
}

export interface Material {
  /** Stops heat, air and embers. No floor does. */
  readonly wall?: boolean;
  /** The share of its heat that it loses in a step, if not the usual. */
  readonly cooling?: number;
  readonly fuel?: Fuel;
}

export const WALL: Material = { wall: true };

/** What a mode tells the laws of heat, air and fire. Whatever it does not list is open air. */
export interface FireSpec {
  /** By `Tile`. */
  readonly tiles: Readonly<Record<number, Material>>;
  /** For a top-down world: the layer that decides where the tile is empty, and its materials. */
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

/** The materials as flat tables, by code. */
export interface MaterialTable {
  /** The share of its heat that a cell keeps in a step, in KEEP_BITS bits: 0 for a wall. */
  readonly retention: Int32Array;
  /** 1 for a wall, or else 0. */
  readonly walls: Uint8Array;
  /** Cooler than this, no material needs looking up. */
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
