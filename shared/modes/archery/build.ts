import type { GameMap, MapProblem, Palette, Thing } from '../../engine/maps/map.ts';
import { toFixed } from '../../engine/math/fixed.ts';
import { type Vec2, vec } from '../../engine/math/vec2.ts';
import { MOON, SUN } from '../../engine/mode/teams.ts';
import { spawn } from '../../engine/world/entities.ts';
import type { Setup, World } from '../../engine/world/world.ts';
import { spawnBody } from '../../physics/bodies/body.ts';
import { spawnLantern } from '../../physics/bodies/lantern.ts';
import { Shape } from '../../physics/bodies/shapes.ts';
import { landingBelow } from '../../physics/gnomes/ground-contact.ts';
import { sweepPoint } from '../../physics/terrain/collision.ts';
import { terrainWorld } from '../../physics/terrain/paint.ts';
import { type CampFlaw, canDuel, placeCamps } from './camps.ts';
import { RULES } from './rules.ts';
import { placeSky } from './sky.ts';
import { standingSpots } from './standing-spots.ts';
import { PERCH, START, TRIBE, WICK } from './state.ts';
import { startTurn } from './turns.ts';

export const START_TEAMS: Readonly<Record<string, number>> = { 'sun-start': SUN, 'moon-start': MOON };

export const OBSTACLE_SHAPES: Readonly<Record<string, Shape>> = {
  boulder: Shape.Boulder,
  log: Shape.Log,
  star: Shape.Star,
  horseshoe: Shape.Horseshoe,
  hoop: Shape.Hoop,
  cloud: Shape.Cloud,
};

const capitalize = (word: string): string => word[0].toUpperCase() + word.slice(1);

export const PALETTE: Palette = {
  legend: [],
  things: [
    { kind: 'sun-start', label: 'Sun start', max: 4 },
    { kind: 'moon-start', label: 'Moon start', max: 4 },
    { kind: 'lantern', label: 'Lantern', max: 8 },
    ...Object.keys(OBSTACLE_SHAPES).map((kind) => ({ kind, label: capitalize(kind), max: 4 })),
  ],
  terrain: true,
};

const CORD_TILES = { shortest: 2.25, usual: 4, longest: 9 };

const isStart = ({ kind }: Thing): boolean => Object.hasOwn(START_TEAMS, kind);

/** A map without starts is given some, and one with no things at all gets lanterns and obstacles too. */
export function completeThings(world: World, things: readonly Thing[]): readonly Thing[] {
  if (things.some(isStart)) return things;
  const starts = placeCamps(world)?.starts ?? [];
  if (things.length > 0 || starts.length === 0) return [...starts, ...things];
  return [...starts, ...placeSky(world, starts[0], starts[starts.length / 2])];
}

/** Hangs it from the rock above, if there is some in reach, and otherwise from the sky. */
function hangLantern(world: World, at: Vec2): void {
  const ceiling = sweepPoint(world, at, vec(at.x, at.y - CORD_TILES.longest));
  const drop = ceiling ? Math.max(CORD_TILES.shortest, at.y - ceiling.point.y) : CORD_TILES.usual;
  spawn(world, WICK, { id: spawnLantern(world, vec(at.x, at.y - drop), drop).id });
}

function addStart(world: World, start: Thing): void {
  const { x, y } = landingBelow(world, start) ?? start;
  spawn(world, START, { x: toFixed(x), y: toFixed(y), team: START_TEAMS[start.kind] });
}

function addObstacle(world: World, shape: Shape, at: Vec2): void {
  const { id } = spawnBody(world, { shape, at });
  spawn(world, PERCH, { id, x: toFixed(at.x), y: toFixed(at.y) });
}

export function build(setup: Setup, map: GameMap): World {
  const world = terrainWorld(RULES, map, setup);
  for (const id of [SUN, MOON]) spawn(world, TRIBE, { id });
  if (setup.options.style === 'turns') startTurn(world, 0);
  for (const thing of completeThings(world, map.things)) {
    if (isStart(thing)) addStart(world, thing);
    else if (thing.kind === 'lantern') hangLantern(world, thing);
    else addObstacle(world, OBSTACLE_SHAPES[thing.kind], thing);
  }
  return world;
}

export function checkMap(map: GameMap): MapProblem[] {
  if (!map.terrain?.some((pixels) => pixels !== 0))
    return [{ message: 'The map has no ground to stand on.' }];
  const world = terrainWorld(RULES, map);
  const given = map.things.filter(isStart);
  if (given.length === 0)
    return standingSpots(world).length > 0
      ? []
      : [{ message: 'The map has no ground that a gnome can stand on.' }];
  const missing = Object.keys(START_TEAMS).filter((kind) => !given.some((start) => start.kind === kind));
  return [
    ...missing.map((kind) => ({
      message: `The map has no ${kind}. Add one, or remove all starts to have them placed.`,
    })),
    ...given
      .filter((at) => !landingBelow(world, at))
      .map((at) => ({ message: 'This start needs room for a gnome, and ground below it.', at })),
  ];
}

const CAMP_WARNINGS: Readonly<Record<CampFlaw, string>> = {
  precarious: 'A gnome that is knocked out of its camp may be left with no shot. Add some wide, open ground.',
  onTopEdge: 'There is no room to fight inside this terrain, so the teams start on its top edge.',
  noShot: 'No two places were found from which the teams can hit each other. Add some wide, open ground.',
};
const NO_SHOT_FROM_STARTS =
  'No start has a shot at the other team, so they must walk or dig to fight. Remove all starts to have them placed.';

export function mapWarnings(map: GameMap): MapProblem[] {
  const world = terrainWorld(RULES, map);
  const [sun, moon] = Object.keys(START_TEAMS).map((team) =>
    map.things.filter(({ kind }) => kind === team).map((start) => landingBelow(world, start) ?? start),
  );
  if (sun.length > 0)
    return sun.some((a) => moon.some((b) => canDuel(world, a, b))) ? [] : [{ message: NO_SHOT_FROM_STARTS }];
  const flaw = placeCamps(world)?.flaw;
  return flaw ? [{ message: CAMP_WARNINGS[flaw] }] : [];
}
