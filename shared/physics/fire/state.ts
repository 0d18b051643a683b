import { lowestBit } from '../../engine/math/scalar.ts';
import type { Vec2 } from '../../engine/math/vec2.ts';
import { type Cells, defineLayer, type Layer } from '../../engine/world/layer.ts';
import type { LayerSpec } from '../../engine/world/schema.ts';
import { layerOf, type World } from '../../engine/world/world.ts';
import { TILES } from '../grid/tiles.ts';
import type { TileBounds } from './layout.ts';
import { AIR_TILES, airCellAt, IN_SLOTS, SLOTS_PER_CELL, slotAt, WAKE } from './layout.ts';
import { FIRST_FLOOR_CODE, type FireSpec, type MaterialTable } from './materials.ts';

/** Heat, air and fire step ten times a second, a sixth of the sectors in each tick. */
export const TICKS_PER_FIRE_STEP = 6;

/** An air cell's values, all offsets from rest. Its winds blow across its right and bottom faces. */
export enum Air {
  Density,
  Warmth,
  WindX,
  WindY,
  Count,
}

export enum Flame {
  None,
  Burning,
  Wet,
}

const doubleBuffered = (name: string, shape: Partial<LayerSpec>): LayerSpec[] =>
  ['Even', 'Odd'].map((parity) => defineLayer(name + parity, 'private', { type: 'i16', ...shape }));

// Both buffers are state, so a world can be saved at any tick, even halfway through a step.
const HEAT = doubleBuffered('heat', IN_SLOTS);
const AIR = doubleBuffered('air', { tilesPerCell: AIR_TILES, valuesPerCell: Air.Count });
/** The steps that a cell has burnt for. It counts up, so that a new crate has all its fuel with no set-up. */
const FUEL_SPENT = defineLayer('fuelSpent', 'private', IN_SLOTS);
/** Above 0 a cell is wet; below 0 heat has begun to dry it out. It is 0 in a flame. */
const MOISTURE = defineLayer('moisture', 'private', { type: 'i8', ...IN_SLOTS });
export const FLAMES = defineLayer('flames', 'shown');
/** For each air cell, a bit for each slot whose tile is alight or wet, so that a step need not search FLAMES. */
const FLAME_BITS = defineLayer('flameBits', 'private', { type: 'u16', tilesPerCell: AIR_TILES });
/** Each air cell's warmth, from 0 to MAX_GLOW. */
export const GLOW = defineLayer('glow', 'shown', { tilesPerCell: AIR_TILES });
export const MAX_GLOW = 5;
/** This is WAKE for the tiles of each air cell. A fire front is thin, so most of an awake sector is cold. */
const HEAT_WAKE = defineLayer('heatWake', 'private', { tilesPerCell: AIR_TILES });

export const FIRE_LAYERS: readonly LayerSpec[] = [
  ...HEAT,
  ...AIR,
  FUEL_SPENT,
  MOISTURE,
  WAKE,
  HEAT_WAKE,
  FLAMES,
  FLAME_BITS,
  GLOW,
];

/** A world's layers as this tick sees them. A step reads `heat` and `air`, and writes the `next` of each. */
export interface FireState {
  readonly world: World;
  readonly spec: FireSpec;
  readonly materials: MaterialTable;
  readonly wind: Vec2;
  readonly tiles: Cells;
  /** With no floor this is `tiles` again, and so 0 wherever it counts. */
  readonly floor: Cells;
  readonly heat: Cells;
  readonly nextHeat: Cells;
  readonly air: Cells;
  readonly nextAir: Cells;
  readonly fuelSpent: Cells;
  readonly moisture: Cells;
  readonly flames: Layer;
  readonly flameBits: Cells;
  readonly glow: Layer;
  readonly wake: Layer;
  readonly heatWake: Layer;
}

const parityOf = (world: World): number => Math.floor(world.tick / TICKS_PER_FIRE_STEP) % 2;

export function fireStateOf(world: World, spec: FireSpec, materials: MaterialTable): FireState {
  const parity = parityOf(world);
  return {
    world,
    spec,
    materials,
    wind: spec.wind(world),
    tiles: layerOf(world, TILES).cells,
    floor: layerOf(world, spec.floor?.layer ?? TILES).cells,
    heat: layerOf(world, HEAT[parity]).cells,
    nextHeat: layerOf(world, HEAT[1 - parity]).cells,
    air: layerOf(world, AIR[parity]).cells,
    nextAir: layerOf(world, AIR[1 - parity]).cells,
    fuelSpent: layerOf(world, FUEL_SPENT).cells,
    moisture: layerOf(world, MOISTURE).cells,
    flames: layerOf(world, FLAMES),
    flameBits: layerOf(world, FLAME_BITS).cells,
    glow: layerOf(world, GLOW),
    wake: layerOf(world, WAKE),
    heatWake: layerOf(world, HEAT_WAKE),
  };
}

/** Returns a material's code. It uses a mask, because among scattered trees a branch is often mispredicted. */
export function materialAt({ tiles, floor }: FireState, index: number): number {
  const tile = tiles[index];
  return tile | (((tile - 1) >> 31) & (FIRST_FLOOR_CODE | floor[index]));
}

/** Everything off the map is a wall. */
export function isWallAt(fire: FireState, x: number, y: number): boolean {
  const { width, height } = fire.world;
  if (x < 0 || y < 0 || x >= width || y >= height) return true;
  return fire.materials.walls[fire.tiles[y * width + x]] === 1;
}

const isOnMap = ({ width, height }: World, { x, y }: Vec2): boolean =>
  x >= 0 && y >= 0 && x < width && y < height;

/** Returns the heat as this tick sees it. It is private, so only the authority can ask. */
export const heatLayerOf = (world: World): Layer => layerOf(world, HEAT[parityOf(world)]);

/** Returns degrees above the ambient temperature. */
export function heatAt(world: World, cell: Vec2, heat = heatLayerOf(world)): number {
  return isOnMap(world, cell) ? heat.cells[slotAt(heat, cell.x, cell.y)] : 0;
}

export function flameAt(world: World, cell: Vec2): number {
  return isOnMap(world, cell) ? world.layers.flames.cells[cell.y * world.width + cell.x] : Flame.None;
}

export const isBurning = (world: World, cell: Vec2): boolean => flameAt(world, cell) === Flame.Burning;

/** Whether every sector sleeps. Nothing then burns, and nothing is warm. */
export function isFireAsleep(world: World): boolean {
  const { cells } = world.layers.wake;
  for (let sector = 0; sector < cells.length; sector++) if (cells[sector] > 0) return false;
  return true;
}

/** The bounds must enclose whole air cells. */
export function isBurningWithin(world: World, { left, top, right, bottom }: TileBounds): boolean {
  const { flameBits } = world.layers;
  const moisture = world.layers.moisture.cells;
  for (let y = top; y < bottom; y += AIR_TILES) {
    for (let x = left; x < right; x += AIR_TILES) {
      const cell = airCellAt(flameBits, x, y);
      for (let bits = flameBits.cells[cell]; bits !== 0; bits &= bits - 1) {
        if (moisture[cell * SLOTS_PER_CELL + lowestBit(bits)] === 0) return true;
      }
    }
  }
  return false;
}
