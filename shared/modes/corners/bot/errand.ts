// Where a bot wants to be.

import { positionOf } from '../../../math/fixed.ts';
import { distance, type Vec2, vec } from '../../../math/vec2.ts';
import { type Ball, ballStateOf } from '../../../physics/ball.ts';
import { cellsWith, isFalling } from '../../../physics/board.ts';
import { GNOME, type Gnome } from '../../../physics/gnome.ts';
import { forecastBall } from '../../../physics/ricochet.ts';
import { all } from '../../../world/entities.ts';
import { centreOf, Tile, tileAt } from '../../../world/tiles.ts';
import { TICK_SECONDS } from '../../../world/units.ts';
import type { World } from '../../../world/world.ts';
import { teamOf } from '../../teams.ts';
import { courtOf } from '../balls.ts';
import { arenaBoard } from '../ground.ts';
import { CORNER, isLit, middleOf } from '../state.ts';
import { BLOCK_REACH_TILES } from '../tuning.ts';
import { nearestBall } from './touch.ts';

const PATH_STEPS = 30;
const TRAVEL_TILES_PER_S = 11;
/** Climbing is slower than running. */
const CLIMB_COST = 1.3;
const HEART_DETOUR_TILES = { chaser: 4, other: 18 };
const ROCK_WATCH_TILES = 7;

export interface Objective {
  readonly goal: Vec2;
  /** How long until it needs its block, in seconds. */
  readonly spareSeconds: number;
}

function secondsToReach(from: Vec2, to: Vec2): number {
  const rise = from.y - to.y;
  const tiles = distance(vec(from.x, 0), vec(to.x, rise > 0 ? rise * CLIMB_COST : rise));
  return Math.max(0, tiles - BLOCK_REACH_TILES + 1) / TRAVEL_TILES_PER_S;
}

/** The first step of the ball that it can be in time for, or else the last that it foresees. */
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
export function chooseObjective(world: World, gnome: Gnome): Objective {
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
  const heart = nearest(hearts, here, isChaser ? HEART_DETOUR_TILES.chaser : HEART_DETOUR_TILES.other);
  if (heart) return { goal: heart, spareSeconds };
  if (isChaser) return { goal: path[own], spareSeconds };
  const lit = all(world, CORNER).filter(isLit).map(middleOf);
  const corner = rank > 1 && lit[gnome.id % lit.length];
  const post = corner ? vec(corner.x + 5 * Math.sign(world.width / 2 - corner.x), corner.y) : undefined;
  return { goal: post ?? path[path.length - 1], spareSeconds };
}

/** The way to run from a rock that is coming down on it, or 0. */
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
