// Where a bot wants to be, and how it gets there: it runs and jumps, and takes the bungee where that leads nearer.

import { positionOf, velocityOf } from '../../engine/math/fixed.ts';
import { addScaled, distance, distanceToSegment, fromAngle, type Vec2, vec } from '../../engine/math/vec2.ts';
import { teamOf } from '../../engine/mode/teams.ts';
import { all } from '../../engine/world/entities.ts';
import { Button, buttonsToward } from '../../engine/world/input.ts';
import { TICK_SECONDS } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { ROPE_REACH_TILES } from '../../physics/bodies/rope.ts';
import { GNOME, type Gnome, Stance } from '../../physics/gnomes/gnome.ts';
import { type Ball, ballStateOf } from '../../physics/grid/ball.ts';
import { cellsWith, isFalling } from '../../physics/grid/board.ts';
import { forecastBall } from '../../physics/grid/ricochet.ts';
import { cellOf, centreOf, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { arenaBoard, isOpen } from './arena.ts';
import { nearestBall } from './auto-block.ts';
import { courtOf } from './balls.ts';
import { CORNER, isLit, middleOf } from './state.ts';
import { BLOCK_REACH_TILES } from './tuning.ts';

const PATH_STEPS = 30;
const TRAVEL_TILES_PER_S = 11;
/** Climbing is slower than running. */
const CLIMB_COST = 1.3;
/** Whoever chases the ball goes no further out of the way for a heart. */
const HEART_DETOUR_TILES = 4;
const ROCK_WATCH_TILES = 7;

export interface Objective {
  readonly goal: Vec2;
  /** How long it is until the bot needs its block. */
  readonly spareSeconds: number;
}

function secondsToReach(from: Vec2, to: Vec2): number {
  const rise = from.y - to.y;
  const tiles = distance(vec(from.x, 0), vec(to.x, rise > 0 ? rise * CLIMB_COST : rise));
  return Math.max(0, tiles - BLOCK_REACH_TILES + 1) / TRAVEL_TILES_PER_S;
}

/** Returns the first step of the ball that the gnome can be in time for, or else the last of the path. */
function meetingStep(gnome: Gnome, ball: Ball, path: readonly Vec2[]): number {
  const from = positionOf(gnome);
  const step = path.findIndex(
    (at, index) => secondsToReach(from, at) <= index * ball.stepTicks * TICK_SECONDS,
  );
  return step < 0 ? path.length - 1 : step;
}

function nearest(places: readonly Vec2[], to: Vec2, within = Infinity): Vec2 | undefined {
  return places
    .filter((place) => distance(place, to) <= within)
    .sort((a, b) => distance(a, to) - distance(b, to))[0];
}

/** The team-mate who can meet the ball first chases it. The next backs up, and the rest wait by lit corners. */
export function chooseObjective(world: World, gnome: Gnome, sightTiles: number): Objective {
  const here = positionOf(gnome);
  const team = teamOf(world, gnome.id);
  const ball = nearestBall(world, gnome);
  const steps = forecastBall(courtOf(world, []).at, ballStateOf(ball), PATH_STEPS);
  const path = steps.map(({ cell }) => centreOf(cell));
  const own = meetingStep(gnome, ball, path);
  const rank = all(world, GNOME).filter((mate) => {
    if (mate === gnome || teamOf(world, mate.id) !== team) return false;
    const theirs = meetingStep(mate, ball, path);
    return theirs < own || (theirs === own && mate.id < gnome.id);
  }).length;
  const willScore = steps[steps.length - 1].collected && teamOf(world, ball.owner) === team;
  const isChaser = rank === 0 && !willScore;
  const spareSeconds = isChaser ? own * ball.stepTicks * TICK_SECONDS : Infinity;

  const hearts = cellsWith(arenaBoard(world), Tile.Heart).map(centreOf);
  const heart = nearest(hearts, here, isChaser ? HEART_DETOUR_TILES : sightTiles);
  if (heart) return { goal: heart, spareSeconds };
  if (isChaser) return { goal: path[own], spareSeconds };
  const lit = all(world, CORNER).filter(isLit).map(middleOf);
  const corner = rank > 1 && lit[gnome.id % lit.length];
  const post = corner ? vec(corner.x + 5 * Math.sign(world.width / 2 - corner.x), corner.y) : undefined;
  return { goal: post ?? path[path.length - 1], spareSeconds };
}

/** Returns the direction in which to run from a falling rock, or 0. */
export function dodgeDirection(world: World, gnome: Gnome): number {
  const { x, y } = positionOf(gnome);
  for (let column = Math.floor(x - 0.9); column <= x + 0.9; column++) {
    for (let rise = 1; rise <= ROCK_WATCH_TILES; rise++) {
      const cell = vec(column, Math.floor(y) - rise);
      if (tileAt(world, cell) === Tile.Empty) continue;
      if (tileAt(world, cell) === Tile.Rock && isFalling(arenaBoard(world), cell))
        return x < column + 0.5 ? -1 : 1;
      break;
    }
  }
  return 0;
}

const THROWS = Array.from({ length: 19 }, (_, i) => fromAngle((-Math.PI * (i + 1)) / 20));
const WORTHWHILE_TILES = 2.5;
const NEAR_TILES = 0.7;
/** How far it looks along a ledge for the way down. */
const LEDGE_TILES = 10;
const BRAKING_SECONDS = 0.1;

function anchorAlong(world: World, from: Vec2, heading: Vec2): Vec2 | undefined {
  for (let reach = 1; reach < ROPE_REACH_TILES; reach += 0.7) {
    const point = addScaled(from, heading, reach);
    if (!isOpen(world, cellOf(point))) return point;
  }
  return undefined;
}

/** Returns the anchor that pulls it closest past its goal, if any is better than walking. */
export function chooseAnchor(world: World, gnome: Gnome, goal: Vec2): Vec2 | undefined {
  const from = positionOf(gnome);
  const isWalkable = from.y - goal.y < 3 && Math.abs(from.x - goal.x) < 9;
  let best: Vec2 | undefined;
  let bestGap = distance(from, goal) - WORTHWHILE_TILES;
  for (const heading of isWalkable ? [] : THROWS) {
    const to = anchorAlong(world, from, heading);
    const gap = to ? distanceToSegment({ from, to }, goal) : Infinity;
    if (gap < bestGap) [best, bestGap] = [to, gap];
  }
  return best;
}

/** Returns the side on which the ledge under it ends sooner, or 0. */
function ledgeEndSide(world: World, here: Vec2, preferred: number): number {
  for (let along = 1; along <= LEDGE_TILES; along++) {
    for (const side of [preferred, -preferred]) {
      const x = here.x + side * along;
      if (isOpen(world, cellOf(vec(x, here.y + 1.2))) && isOpen(world, cellOf(vec(x, here.y)))) return side;
    }
  }
  return 0;
}

export function stepToward(world: World, gnome: Gnome, goal: Vec2, wasRunning: boolean): number {
  const here = positionOf(gnome);
  const gap = goal.x - here.x - velocityOf(gnome).x * BRAKING_SECONDS;
  const side = Math.abs(gap) > NEAR_TILES ? Math.sign(gap) : 0;
  const rise = here.y - goal.y;
  if (gnome.stance !== Stance.Standing) {
    const keepsRising = gnome.stance === Stance.Jumping && gnome.vy < 0;
    return buttonsToward(vec(side, 0)) | (keepsRising ? Button.Jump : 0);
  }
  if (rise < -2.5 && Math.abs(gap) < 6) return buttonsToward(vec(ledgeEndSide(world, here, side || 1), 0));
  const jumps = (wasRunning && gnome.vx === 0 && side !== 0) || (rise > 1.5 && rise < 8 && Math.abs(gap) < 4);
  return buttonsToward(vec(side, 0)) | (jumps ? Button.Jump : 0);
}
