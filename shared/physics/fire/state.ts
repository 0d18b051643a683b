import type { Vec2 } from '../../engine/math/vec2.ts';
import { defineLayer, type Layer } from '../../engine/world/layer.ts';
import type { LayerSpec } from '../../engine/world/schema.ts';
import { layerOf, type World } from '../../engine/world/world.ts';
import { TILES } from '../grid/tiles.ts';
import { AIR_SLOTS, AIR_TILES, Air, ALIGHT, SECTOR_SLOTS, SECTOR_TILES } from './kernel/constants.ts';
import { nextAwake, slotAt, type TileBounds, WAKE } from './layout.ts';
import { FIRST_FLOOR_CODE, type FireSpec, type Fuel, type MaterialTable } from './materials.ts';

export { MAX_GLOW } from './kernel/constants.ts';

/** Heat, air and fire step ten times a second, a sixth of the sectors in each tick. */
export const TICKS_PER_FIRE_STEP = 6;

export enum Flame {
  None,
  Burning,
  Wet,
}

const IN_SLOTS = { tilesPerCell: SECTOR_TILES, valuesPerCell: SECTOR_SLOTS };

export const HEAT = defineLayer('heat', 'private', { type: 'i16', ...IN_SLOTS });
export const AIR = defineLayer('air', 'private', {
  type: 'i16',
  tilesPerCell: SECTOR_TILES,
  valuesPerCell: Air.Count * AIR_SLOTS,
});
/** It counts up, so that a new crate has all its fuel with no set-up. */
export const BURNT_STEPS = defineLayer('burntSteps', 'private', IN_SLOTS);
/** Above 0 a tile is wet, and below 0 heat has begun to dry it out. In a flame it is ALIGHT. */
export const WETNESS = defineLayer('wetness', 'private', { type: 'i8', ...IN_SLOTS });
export const FLAMES = defineLayer('flames', 'shown');
/** Each air cell's warmth, from 0 to MAX_GLOW. */
export const GLOW = defineLayer('glow', 'shown', { tilesPerCell: AIR_TILES });

export const FIRE_LAYERS: readonly LayerSpec[] = [HEAT, AIR, BURNT_STEPS, WETNESS, WAKE, FLAMES, GLOW];

/** A world's fire as this tick sees it. */
export interface FireState {
  readonly world: World;
  readonly spec: FireSpec;
  readonly materials: MaterialTable;
  readonly wind: Vec2;
  readonly localWind: Layer | undefined;
  readonly tiles: Layer;
  /** With no floor this is `tiles` again, and so 0 wherever it counts. */
  readonly floor: Layer;
  readonly heat: Layer;
  readonly air: Layer;
  readonly burntSteps: Layer;
  readonly wetness: Layer;
  readonly flames: Layer;
  readonly glow: Layer;
  readonly wake: Layer;
}

export function fireStateOf(world: World, spec: FireSpec, materials: MaterialTable): FireState {
  return {
    world,
    spec,
    materials,
    wind: spec.wind(world),
    localWind: spec.localWind && layerOf(world, spec.localWind),
    tiles: layerOf(world, TILES),
    floor: layerOf(world, spec.floor?.layer ?? TILES),
    heat: layerOf(world, HEAT),
    air: layerOf(world, AIR),
    burntSteps: layerOf(world, BURNT_STEPS),
    wetness: layerOf(world, WETNESS),
    flames: layerOf(world, FLAMES),
    glow: layerOf(world, GLOW),
    wake: layerOf(world, WAKE),
  };
}

export function fuelAt({ tiles, floor, materials }: FireState, index: number): Fuel | undefined {
  return materials.fuels[tiles.cells[index] || FIRST_FLOOR_CODE + floor.cells[index]];
}

/** Everything off the map is a wall. */
export function isWallAt(fire: FireState, x: number, y: number): boolean {
  const { width, height } = fire.world;
  if (x < 0 || y < 0 || x >= width || y >= height) return true;
  return fire.materials.walls[fire.tiles.cells[y * width + x]] === 1;
}

const isOnMap = ({ width, height }: World, { x, y }: Vec2): boolean =>
  x >= 0 && y >= 0 && x < width && y < height;

/** Heat is private, so only the authority can ask. */
export const heatLayerOf = (world: World): Layer => layerOf(world, HEAT);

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
  const { wake } = world.layers;
  return nextAwake(wake, 0, wake.cells.length) === wake.cells.length;
}

/** The bounds must lie within one sector. */
export function isBurningWithin(world: World, { left, top, right, bottom }: TileBounds): boolean {
  const { wetness } = world.layers;
  const { cells } = wetness;
  for (let y = top, first = slotAt(wetness, left, top); y < bottom; y++, first += SECTOR_TILES) {
    for (let slot = first; slot < first + right - left; slot++) if (cells[slot] === ALIGHT) return true;
  }
  return false;
}
