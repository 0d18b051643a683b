// What burns in Wildfire, and what is left of it.

import type { Vec2 } from '../../engine/math/vec2.ts';
import { only } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import type { World } from '../../engine/world/world.ts';
import { type Combustion, defineCombustion } from '../../physics/fire/combustion.ts';
import { type FireSpec, type Material, WALL } from '../../physics/fire/materials.ts';
import { cellsOf, setTile, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { FLOOR, Floor, floorAt, isGreen, setFloor } from './land.ts';
import { HOUSE, HOUSE_LOST, HouseState, houseAt, rectCentre, SEASON } from './state.ts';
import { PAINTED_WIND, prevailingWind } from './wind.ts';

function fuel(
  ignitionDegrees: number,
  ignitionSteps: number,
  burnSteps: number,
  degreesPerStep: number,
  embersPerStep: number,
  emberCatch = 0.1,
): Material {
  return { fuel: { ignitionDegrees, ignitionSteps, burnSteps, degreesPerStep, embersPerStep, emberCatch } };
}

function collapseHouseAt(world: World, cell: Vec2): void {
  const house = houseAt(world, cell);
  if (!house) return;
  house.state = HouseState.Lost;
  for (const part of cellsOf(house)) {
    setTile(world, part, Tile.Empty);
    setFloor(world, part, Floor.Ash);
  }
  emit(world, HOUSE_LOST, rectCentre(house), { subject: house.id, value: house.village });
}

function burnOut(world: World, cell: Vec2): void {
  const tile = tileAt(world, cell);
  if (isGreen(floorAt(world, cell))) only(world, SEASON).burnt++;
  setTile(world, cell, Tile.Empty);
  setFloor(world, cell, tile === Tile.Tree ? Floor.Stump : Floor.Ash);
  if (tile === Tile.House) collapseHouseAt(world, cell);
}

export const FIRE_SPEC: FireSpec = {
  tiles: {
    [Tile.Metal]: WALL,
    [Tile.Stone]: WALL,
    [Tile.Well]: WALL,
    [Tile.Tree]: fuel(39, 70, 110, 170, 0.025),
    [Tile.Bush]: fuel(19, 30, 70, 150, 0.02),
    [Tile.Fence]: fuel(29, 50, 80, 110, 0),
    // Thatch catches every ember, so a firebreak alone does not make a house safe.
    [Tile.House]: fuel(59, 50, 130, 190, 0.02, 1),
  },
  floor: {
    layer: FLOOR,
    materials: {
      [Floor.Grass]: fuel(19, 30, 60, 120, 0.005),
      [Floor.Woodland]: fuel(19, 40, 70, 110, 0),
      [Floor.Crop]: fuel(14, 16, 45, 140, 0.015),
      [Floor.Water]: { cooling: 0.5 },
    },
  },
  wind: (world) => prevailingWind(world.setup.seed, world.tick),
  localWind: PAINTED_WIND,
  burnOut,
  needs: [SEASON, HOUSE, HOUSE_LOST],
};

export const COMBUSTION: Combustion = defineCombustion(FIRE_SPEC);
