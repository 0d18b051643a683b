import type { GameMap, MapProblem, Palette, Thing } from '../../engine/maps/map.ts';
import { toFixed } from '../../engine/math/fixed.ts';
import { clamp } from '../../engine/math/scalar.ts';
import { add, distance, fromAngle, vec } from '../../engine/math/vec2.ts';
import { type Kind, MAX_SEATS, spawn } from '../../engine/world/entities.ts';
import { GRAVITY_TILES_PER_S2 } from '../../engine/world/units.ts';
import type { Setup, World } from '../../engine/world/world.ts';
import { type BodyDef, Mount, spawnBody } from '../../physics/bodies/body.ts';
import { spawnTether } from '../../physics/bodies/bungee.ts';
import { geometryOf, Shape } from '../../physics/bodies/shapes.ts';
import { isSpotFree, sweepPoint } from '../../physics/terrain/collision.ts';
import { terrainWorld } from '../../physics/terrain/paint.ts';
import { RULES } from './rules.ts';
import { BALL_HALF_TILES, CHECKPOINT, type Hoop, RING, waterLevel } from './state.ts';

export const HOOP_RADIUS_TILES = { checkpoint: 10, ring: 3, max: 24 };
export const SAILS_RADIANS_PER_S = { usual: -1.1, min: -4, max: 4 };
/** How far its own weight stretches a hanging thing's bungee. */
const SAG_TILES = 1;
/** With no ground above it, a thing hangs from here, out of sight. */
const SKY_Y_TILES = -16;
/** A checkpoint's centre is at least this far above the water, to leave room for the balls that wait there. */
const DRY_TILES = 4;

/** This counts all kinds together, because in a heap each is tested against every other. */
export const MAX_OBSTACLES = 16;

interface Obstacle extends Omit<BodyDef, 'at'> {
  readonly label: string;
  /** Where its bungees are tied, as distances from its centre along x. Each goes straight up. */
  readonly knots?: readonly number[];
}

const HANGING = { mount: Mount.Falls, dragPerSecond: 0.8 };

const OBSTACLES: Readonly<Record<string, Obstacle>> = {
  cloud: { label: 'Cloud', shape: Shape.Cloud, massKg: 25, dragPerSecond: 1.5 },
  boulder: { label: 'Floating boulder', shape: Shape.Boulder, massKg: 3, dragPerSecond: 0.8 },
  bumper: { label: 'Bumper', shape: Shape.Bumper, mount: Mount.Axle, dragPerSecond: 1 },
  // Sails are so heavy that nothing in a race slows them.
  sails: { label: 'Sails', shape: Shape.Sails, mount: Mount.Axle, massKg: 20000 },
  star: { label: 'Hanging star', shape: Shape.Star, massKg: 6, ...HANGING, knots: [0] },
  log: { label: 'Hanging log', shape: Shape.Log, massKg: 8, ...HANGING, knots: [-1.3, 1.3] },
};

export const PALETTE: Palette = {
  legend: [],
  terrain: true,
  things: [
    { kind: 'start', label: 'Start', max: 1 },
    { kind: 'checkpoint', label: 'Checkpoint', max: 32 },
    { kind: 'finish', label: 'Finish', max: 1 },
    { kind: 'ring', label: 'Boost ring', max: 48 },
    ...Object.entries(OBSTACLES).map(([kind, { label }]) => ({ kind, label, max: 16 })),
  ],
};

const thingsOf = (map: GameMap, ...kinds: string[]): Thing[] =>
  kinds.flatMap((kind) => map.things.filter((thing) => thing.kind === kind));

export const routeOf = (map: GameMap): Thing[] => thingsOf(map, 'start', 'checkpoint', 'finish');

function spawnHoop(world: World, kind: Kind<Hoop>, { x, y, values }: Thing, radius: number): void {
  const heading = fromAngle((((values?.degrees ?? 0) % 360) * Math.PI) / 180);
  spawn(world, kind, {
    x: toFixed(x),
    y: toFixed(y),
    headingX: toFixed(heading.x),
    headingY: toFixed(heading.y),
    radius: toFixed(clamp(values?.radius ?? radius, 1, HOOP_RADIUS_TILES.max)),
  });
}

function spawnObstacle(world: World, id: number, thing: Thing): void {
  const { knots = [], ...def } = OBSTACLES[thing.kind];
  const wanted = thing.kind === 'sails' ? (thing.values?.spin ?? SAILS_RADIANS_PER_S.usual) : 0;
  const spin = clamp(wanted, SAILS_RADIANS_PER_S.min, SAILS_RADIANS_PER_S.max);
  const body = spawnBody(world, { ...def, id, at: thing, spin });
  const massPerKnot = (def.massKg ?? geometryOf(def).massKg) / knots.length;
  for (const x of knots) {
    const knot = vec(x, knots.length > 1 ? -0.4 : -1);
    const from = add(thing, knot);
    const sky = vec(from.x, SKY_Y_TILES);
    const anchor = sweepPoint(world, from, sky)?.inside ?? sky;
    const restTiles = Math.max(0, distance(from, anchor) - SAG_TILES);
    const stiffness = (massPerKnot * GRAVITY_TILES_PER_S2) / SAG_TILES;
    spawnTether(world, { body, knot, anchor, restTiles, stiffness, damping: 2 * massPerKnot });
  }
}

export function build(setup: Setup, map: GameMap): World {
  const world = terrainWorld(RULES, map, setup);
  for (const thing of routeOf(map)) spawnHoop(world, CHECKPOINT, thing, HOOP_RADIUS_TILES.checkpoint);
  for (const thing of thingsOf(map, 'ring')) spawnHoop(world, RING, thing, HOOP_RADIUS_TILES.ring);
  // The lowest ids are kept for the seats' balls.
  thingsOf(map, ...Object.keys(OBSTACLES)).forEach((thing, i) => {
    spawnObstacle(world, MAX_SEATS + i, thing);
  });
  return world;
}

export function checkMap(map: GameMap): MapProblem[] {
  const world = terrainWorld(RULES, map);
  const missing = ['start', 'finish'].filter((kind) => thingsOf(map, kind).length === 0);
  const problems: MapProblem[] = missing.map((kind) => ({ message: `A course needs a ${kind}.` }));
  const at = map.things.filter(({ kind }) => Object.hasOwn(OBSTACLES, kind))[MAX_OBSTACLES];
  if (at) problems.push({ message: `A course has at most ${MAX_OBSTACLES} obstacles.`, at });
  for (const { kind, x, y } of routeOf(map)) {
    const at = vec(x, y);
    if (y > waterLevel(map) - DRY_TILES) problems.push({ message: `The ${kind} is too near the water.`, at });
    else if (!isSpotFree(world, at, BALL_HALF_TILES))
      problems.push({ message: `There is no room for a ball at the ${kind}.`, at });
  }
  return problems;
}
