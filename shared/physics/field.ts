import type { Vec2 } from '../math/vec2.ts';
import { type Cells, defineLayer, type Layer } from '../world/layer.ts';
import type { LayerSpec } from '../world/schema.ts';
import { TILES } from '../world/tiles.ts';
import { layerOf, type World } from '../world/world.ts';
import { WAKE } from './blocks.ts';
import { type Climate, FIRST_FLOOR_CODE, type MaterialTable } from './materials.ts';

/** Heat, air and fire step ten times a second, a sixth of the blocks in each tick. */
export const TICKS_PER_FIELD_STEP = 6;
export const AIR_SHIFT = 2;
export const AIR_TILES = 1 << AIR_SHIFT;

/** An air cell's values, all offsets from rest. Its winds blow across its right and bottom faces. */
export enum Air {
  Density,
  Warmth,
  WindX,
  WindY,
  Count,
}

/** This and `Air` are enums because the bundler writes those out as numbers, which the loops over tiles need. */
export enum Flame {
  None,
  Burning,
  Wet,
}

const twoBuffers = (name: string, shape: Partial<LayerSpec>): LayerSpec[] =>
  ['Even', 'Odd'].map((parity) => defineLayer(name + parity, 'private', { type: 'i16', ...shape }));

// Both buffers are state, so a world can be saved at any tick, even halfway through a step.
const HEAT = twoBuffers('heat', {});
const AIR = twoBuffers('air', { tilesPerCell: AIR_TILES, valuesPerCell: Air.Count });
/** The steps that a cell has burnt for. Counting up lets a new crate start full with no help. */
export const FUEL_SPENT = defineLayer('fuelSpent', 'private');
/** Above 0 a cell is wet; below 0 heat has begun to dry it out. */
export const MOISTURE = defineLayer('moisture', 'private', { type: 'i8' });
export const FLAMES = defineLayer('flames', 'shown');
/** Each air cell's warmth, from 0 to MAX_GLOW. */
export const GLOW = defineLayer('glow', 'shown', { tilesPerCell: AIR_TILES });
export const MAX_GLOW = 5;

/** What a mode with fire lists, besides TILES. */
export const FIELD_LAYERS: readonly LayerSpec[] = [...HEAT, ...AIR, FUEL_SPENT, MOISTURE, WAKE, FLAMES, GLOW];

/** A world's layers as this tick sees them. A step reads `heat` and `air`, and writes the `next` of each. */
export interface Field {
  readonly world: World;
  readonly climate: Climate;
  readonly materials: MaterialTable;
  readonly wind: Vec2;
  readonly tiles: Cells;
  readonly floor: Cells | undefined;
  readonly heat: Cells;
  readonly nextHeat: Cells;
  readonly air: Cells;
  readonly nextAir: Cells;
  readonly fuelSpent: Cells;
  readonly moisture: Cells;
  readonly flames: Layer;
  readonly glow: Layer;
  readonly wake: Layer;
}

const parityOf = (world: World): number => Math.floor(world.tick / TICKS_PER_FIELD_STEP) % 2;

export function openField(world: World, climate: Climate, materials: MaterialTable): Field {
  const parity = parityOf(world);
  return {
    world,
    climate,
    materials,
    wind: climate.wind(world),
    tiles: layerOf(world, TILES).cells,
    floor: climate.floor && layerOf(world, climate.floor.layer).cells,
    heat: layerOf(world, HEAT[parity]).cells,
    nextHeat: layerOf(world, HEAT[1 - parity]).cells,
    air: layerOf(world, AIR[parity]).cells,
    nextAir: layerOf(world, AIR[1 - parity]).cells,
    fuelSpent: layerOf(world, FUEL_SPENT).cells,
    moisture: layerOf(world, MOISTURE).cells,
    flames: layerOf(world, FLAMES),
    glow: layerOf(world, GLOW),
    wake: layerOf(world, WAKE),
  };
}

export function materialAt({ tiles, floor }: Field, index: number): number {
  return tiles[index] || FIRST_FLOOR_CODE + (floor === undefined ? 0 : floor[index]);
}

/** Everything off the map is a wall. */
export function isWallAt(field: Field, x: number, y: number): boolean {
  const { width, height } = field.world;
  if (x < 0 || y < 0 || x >= width || y >= height) return true;
  return field.materials.keeps[materialAt(field, y * width + x)] === 0;
}

const isOnMap = ({ width, height }: World, { x, y }: Vec2): boolean =>
  x >= 0 && y >= 0 && x < width && y < height;

/** In degrees above the air's own. It is private: only the authority can ask. */
export function heatAt(world: World, cell: Vec2): number {
  return isOnMap(world, cell)
    ? layerOf(world, HEAT[parityOf(world)]).cells[cell.y * world.width + cell.x]
    : 0;
}

export function flameAt(world: World, cell: Vec2): number {
  return isOnMap(world, cell) ? layerOf(world, FLAMES).cells[cell.y * world.width + cell.x] : Flame.None;
}

export function isBurning(world: World, cell: Vec2): boolean {
  return flameAt(world, cell) === Flame.Burning;
}
