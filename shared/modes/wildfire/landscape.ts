// The open country of a generated map: woods, lakes, rivers and roads.
import { type Random, randomUnit } from '../../engine/math/random.ts';
import { lerp } from '../../engine/math/scalar.ts';
import type { Vec2 } from '../../engine/math/vec2.ts';
import { addScaled, distance, mix, normalize, perpendicular, sub, vec } from '../../engine/math/vec2.ts';
import { layerOf, type World } from '../../engine/world/world.ts';
import { cellOf, indexAt, TILES, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { cellsAround, FLOOR, Floor, floorAt } from './land.ts';

/** It gives a value from 0 to 1 for any point on the map. */
type Noise = (x: number, y: number) => number;

const ease = (fraction: number): number => fraction * fraction * (3 - 2 * fraction);

/** Value noise has random heights on a lattice `period` tiles wide, with smooth slopes between. */
function createNoise(random: Random, width: number, height: number, period: number): Noise {
  const columns = Math.ceil(width / period) + 2;
  const lattice = Float64Array.from({ length: columns * (Math.ceil(height / period) + 2) }, () =>
    randomUnit(random),
  );
  return (x, y) => {
    const column = Math.floor(x / period);
    const row = Math.floor(y / period);
    const across = ease(x / period - column);
    const at = row * columns + column;
    const above = lerp(lattice[at], lattice[at + 1], across);
    const below = lerp(lattice[at + columns], lattice[at + columns + 1], across);
    return lerp(above, below, ease(y / period - row));
  };
}

const FOREST_ABOVE = 0.53;
const LAKE_ABOVE = 0.84;
const SHORE_ABOVE = 0.82;
const TREES_IN_FOREST = 0.27;
const BUSHES_IN_FOREST = 0.05;
const TREES_IN_MEADOW = 0.012;
const BUSHES_IN_MEADOW = 0.014;
const BOULDERS = 0.002;
/** With its banks, a river is wider than an ember flies. */
const RIVER_RADIUS_TILES = 3.7;
const BANK_RADIUS_TILES = 4.8;
const MEANDER_TILES = 15;
const ROAD_WANDER_TILES = 9;

/** This skips the journal, which a world that is still being made does not need. It leaves bedrock alone. */
export function setGround(world: World, cell: Vec2, floor: Floor, tile: Tile = Tile.Empty): void {
  if (tileAt(world, cell) === Tile.Metal) return;
  layerOf(world, FLOOR).cells[indexAt(world, cell)] = floor;
  layerOf(world, TILES).cells[indexAt(world, cell)] = tile;
}

function vegetation(roll: number, isForest: boolean): Tile {
  const trees = isForest ? TREES_IN_FOREST : TREES_IN_MEADOW;
  if (roll < trees) return Tile.Tree;
  if (roll < trees + (isForest ? BUSHES_IN_FOREST : BUSHES_IN_MEADOW)) return Tile.Bush;
  return roll > 1 - BOULDERS ? Tile.Stone : Tile.Empty;
}

/** Lays meadow, forest and lakes down to `rows`, and bedrock below. */
export function fillLandscape(world: World, rows: number, random: Random): void {
  const [woods, lakes, detail] = [30, 44, 9].map((period) => createNoise(random, world.width, rows, period));
  const tiles = layerOf(world, TILES).cells.fill(Tile.Metal, rows * world.width);
  const floor = layerOf(world, FLOOR).cells.fill(Floor.Cellar, rows * world.width);
  for (let y = 0, index = 0; y < rows; y++) {
    for (let x = 0; x < world.width; x++, index++) {
      const fringe = detail(x, y);
      const depth = 0.88 * lakes(x, y) + 0.12 * fringe;
      if (depth > SHORE_ABOVE) {
        floor[index] = depth > LAKE_ABOVE ? Floor.Water : Floor.Sand;
      } else {
        const isForest = 0.75 * woods(x, y) + 0.25 * fringe > FOREST_ABOVE;
        floor[index] = isForest ? Floor.Woodland : Floor.Grass;
        tiles[index] = vegetation(randomUnit(random), isForest);
      }
    }
  }
}

/** Returns the cells of a path that strays up to `stray` tiles from the straight line, though not at its ends. */
function windingPath(from: Vec2, to: Vec2, stray: number, random: Random): Vec2[] {
  const tiles = Math.ceil(distance(from, to));
  const bends = createNoise(random, tiles, 0, 36);
  const sideways = perpendicular(normalize(sub(to, from)));
  return Array.from({ length: 2 * tiles + 1 }, (_, step) => {
    const along = step / 2;
    const freedom = Math.min(1, along / 24, (tiles - along) / 24);
    const offset = stray * freedom * freedom * (2 * bends(along, 0) - 1);
    return cellOf(addScaled(mix(from, to, along / tiles), sideways, offset));
  });
}

export function carveRiver(world: World, from: Vec2, to: Vec2, random: Random): void {
  for (const middle of windingPath(from, to, MEANDER_TILES, random)) {
    for (const cell of cellsAround(middle, BANK_RADIUS_TILES)) {
      if (distance(cell, middle) <= RIVER_RADIUS_TILES) setGround(world, cell, Floor.Water);
      else if (floorAt(world, cell) !== Floor.Water) setGround(world, cell, Floor.Sand);
    }
  }
}

export function layRoad(world: World, from: Vec2, to: Vec2, random: Random): void {
  for (const { x, y } of windingPath(from, to, ROAD_WANDER_TILES, random)) {
    for (const cell of [vec(x, y), vec(x + 1, y), vec(x, y + 1), vec(x + 1, y + 1)]) {
      const floor = floorAt(world, cell);
      setGround(world, cell, floor === Floor.Water || floor === Floor.Bridge ? Floor.Bridge : Floor.Road);
    }
  }
}
