import type { Vec2 } from '../../math/vec2.ts';
import { defineCombustion } from '../../physics/combustion.ts';
import { type Climate, type Material, WALL } from '../../physics/materials.ts';
import { only } from '../../world/entities.ts';
import { setTile, Tile, tileAt } from '../../world/tiles.ts';
import type { World } from '../../world/world.ts';
import { FLOOR, Floor, floorAt, isGreen, setFloor } from './land.ts';
import { SEASON } from './season.ts';
import { collapseHouseAt } from './villages.ts';
import { prevailingWind } from './weather.ts';

function fuel(
  kindlesAtDegrees: number,
  catchSteps: number,
  burnSteps: number,
  degreesPerStep: number,
  embersPerStep: number,
): Material {
  return { fuel: { kindlesAtDegrees, catchSteps, burnSteps, degreesPerStep, embersPerStep } };
}

function burnOut(world: World, cell: Vec2): void {
  const tile = tileAt(world, cell);
  if (isGreen(floorAt(world, cell))) only(world, SEASON).burnt++;
  setTile(world, cell, Tile.Empty);
  setFloor(world, cell, tile === Tile.Tree ? Floor.Stump : Floor.Ash);
  if (tile === Tile.House) collapseHouseAt(world, cell);
}

export const CLIMATE: Climate = {
  tiles: {
    [Tile.Metal]: WALL,
    [Tile.Stone]: WALL,
    [Tile.Well]: WALL,
    [Tile.Tree]: fuel(50, 70, 110, 170, 0.004),
    [Tile.Bush]: fuel(30, 30, 70, 150, 0.003),
    [Tile.Fence]: fuel(40, 50, 80, 110, 0),
    [Tile.House]: fuel(70, 50, 200, 190, 0.006),
  },
  floor: {
    layer: FLOOR,
    materials: {
      [Floor.Grass]: fuel(30, 30, 60, 120, 0.0005),
      [Floor.Woodland]: fuel(30, 40, 70, 110, 0),
      [Floor.Crop]: fuel(25, 16, 45, 140, 0.002),
      [Floor.Water]: { cooling: 0.5 },
    },
  },
  wind: (world) => prevailingWind(world.setup.seed, world.tick),
  burnOut,
};

export const COMBUSTION = defineCombustion(CLIMATE);
