import type { GameMap, MapProblem, Palette, Thing } from '../../engine/maps/map.ts';
import { createRandom } from '../../engine/math/random.ts';
import { add, type Vec2, vec } from '../../engine/math/vec2.ts';
import { MOON, SUN } from '../../engine/mode/teams.ts';
import { all, spawn } from '../../engine/world/entities.ts';
import { GRAVITY_TILES_PER_S2 } from '../../engine/world/units.ts';
import { layerOf, type Setup, type World } from '../../engine/world/world.ts';
import { Mount, spawnBody } from '../../physics/bodies/body.ts';
import { spawnTether } from '../../physics/bodies/bungee.ts';
import { Shape } from '../../physics/bodies/shapes.ts';
import { above, below, DOWN, LEFT, RIGHT, UP } from '../../physics/grid/board.ts';
import { cellOf, cellsOf, indexAt, paintRows, TILES, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { sweepPoint } from '../../physics/terrain/collision.ts';
import { TERRAIN } from '../../physics/terrain/mask.ts';
import { terrainWorld } from '../../physics/terrain/paint.ts';
import { isOpen } from './arena.ts';
import { serve } from './balls.ts';
import { isOff, TILE_HAZARDS } from './hazards.ts';
import { RULES } from './rules.ts';
import {
  CORNER,
  cornerArea,
  middleOf,
  PLANNED_TERRAIN,
  PLANNED_TILES,
  SITE,
  SiteRole,
  TEAM,
} from './state.ts';
import { CORNER_SIDE_TILES } from './tuning.ts';

export const PALETTE: Palette = {
  legend: [
    { char: '.', label: 'Empty', tile: Tile.Empty },
    { char: '#', label: 'Metal', tile: Tile.Metal },
    { char: '%', label: 'Stone', tile: Tile.Stone },
    { char: 'x', label: 'Crate', tile: Tile.Crate },
    { char: '=', label: 'Timber', tile: Tile.Timber },
    { char: 'o', label: 'Rock', tile: Tile.Rock },
    { char: '*', label: 'Bomb', tile: Tile.Bomb },
    { char: 'v', label: 'Heart', tile: Tile.Heart },
  ],
  things: [
    { kind: 'west-start', label: 'West start', max: 4 },
    { kind: 'east-start', label: 'East start', max: 4 },
    { kind: 'ball', label: 'Ball', max: 1 },
    { kind: 'torch', label: 'Torch', max: 8 },
    { kind: 'spinner', label: 'Spinning log', max: 4 },
    { kind: 'sails', label: 'Windmill sails', max: 1 },
    { kind: 'star', label: 'Hanging star', max: 4 },
  ],
  terrain: true,
};

/** An arena must fit on one screen. */
const SMALLEST = vec(20, 12);
const LARGEST = vec(72, 42);

const ROLES: Readonly<Record<string, number>> = {
  'west-start': SiteRole.WestStart,
  'east-start': SiteRole.EastStart,
  ball: SiteRole.Serve,
  torch: SiteRole.Torch,
};

const STAR = { massKg: 3, stiffness: 120, damping: 6, dragPerSecond: 0.9 };

function hangStar(world: World, at: Vec2): void {
  const { massKg, dragPerSecond, stiffness, damping } = STAR;
  const body = spawnBody(world, { shape: Shape.Star, at, mount: Mount.Falls, massKg, dragPerSecond });
  const anchor = sweepPoint(world, at, vec(at.x, -1))?.point ?? vec(at.x, 0);
  const sag = (massKg * GRAVITY_TILES_PER_S2) / stiffness;
  spawnTether(world, { body, anchor, restTiles: Math.max(0.5, at.y - anchor.y - sag), stiffness, damping });
}

function addThing(world: World, thing: Thing): void {
  const axle = { at: thing, mount: Mount.Axle, dragPerSecond: 0.6 };
  if (thing.kind === 'star') hangStar(world, thing);
  else if (thing.kind === 'spinner') spawnBody(world, { ...axle, shape: Shape.Log });
  else if (thing.kind === 'sails')
    spawnBody(world, { ...axle, shape: Shape.Sails, massKg: 4, angle: Math.PI / 4 });
  else spawn(world, SITE, { ...cellOf(thing), role: ROLES[thing.kind] });
}

function bareWorld(map: GameMap, setup?: Setup): World {
  const world = terrainWorld(RULES, map, setup);
  paintRows(world, PALETTE.legend, map.rows);
  for (const y of [0, map.height - CORNER_SIDE_TILES]) {
    for (const x of [0, map.width - CORNER_SIDE_TILES]) spawn(world, CORNER, { x, y });
  }
  return world;
}

/** The arena's own rocks and bombs are there from the start, unless the host has turned them off. */
function removeHazardTiles(world: World): void {
  const { cells } = layerOf(world, TILES);
  for (const [index, tile] of cells.entries()) {
    const hazard = TILE_HAZARDS[tile as Tile];
    if (hazard && isOff(world.setup, hazard)) cells[index] = Tile.Empty;
  }
}

export function build(setup: Setup, map: GameMap): World {
  const world = bareWorld(map, setup);
  removeHazardTiles(world);
  layerOf(world, PLANNED_TILES).cells.set(layerOf(world, TILES).cells);
  layerOf(world, PLANNED_TERRAIN).cells.set(layerOf(world, TERRAIN).cells);
  for (const id of [SUN, MOON]) spawn(world, TEAM, { id });
  for (const thing of map.things) addThing(world, thing);
  serve(world, 0, createRandom(setup.seed));
  return world;
}

/** Returns the indices of the cells that the ball could reach, once it has pushed the crates aside. */
function reachableFrom(world: World, start: Vec2): Set<number> {
  const seen = new Set([indexAt(world, start)]);
  const queue = [start];
  for (const cell of queue) {
    for (const next of [UP, LEFT, RIGHT, DOWN].map((side) => add(cell, side))) {
      if (!(isOpen(world, next) || tileAt(world, next) === Tile.Crate) || seen.has(indexAt(world, next)))
        continue;
      seen.add(indexAt(world, next));
      queue.push(next);
    }
  }
  return seen;
}

function checkStart(world: World, at: Thing): MapProblem[] {
  const cell = cellOf(at);
  const isSound =
    isOpen(world, cell) && isOpen(world, above(cell)) && tileAt(world, below(cell)) === Tile.Metal;
  return isSound ? [] : [{ message: 'A start must stand on metal, with room for a gnome.', at }];
}

function checkBall(world: World, at: Thing): MapProblem[] {
  if (!isOpen(world, cellOf(at))) return [{ message: 'The ball must start in an empty cell.', at }];
  const reachable = reachableFrom(world, cellOf(at));
  return all(world, CORNER)
    .filter((corner) => !cellsOf(cornerArea(corner)).some((cell) => reachable.has(indexAt(world, cell))))
    .map((corner) => ({ message: 'The ball cannot reach this corner.', at: middleOf(corner) }));
}

export function checkMap(map: GameMap): MapProblem[] {
  if (map.width < SMALLEST.x || map.height < SMALLEST.y || map.width > LARGEST.x || map.height > LARGEST.y) {
    const [from, to] = [SMALLEST, LARGEST].map(({ x, y }) => `${x} by ${y}`);
    return [{ message: `An arena measures from ${from} to ${to} tiles.` }];
  }
  const world = bareWorld(map);
  const thingsOf = (kind: string): Thing[] => map.things.filter((thing) => thing.kind === kind);
  return [
    ...['west-start', 'east-start', 'ball']
      .filter((kind) => thingsOf(kind).length === 0)
      .map((kind) => ({ message: `The arena has no ${kind}. Add one.` })),
    ...[...thingsOf('west-start'), ...thingsOf('east-start')].flatMap((start) => checkStart(world, start)),
    ...thingsOf('ball').flatMap((ball) => checkBall(world, ball)),
  ];
}
