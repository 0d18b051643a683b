import { FIXED_ONE, positionOf } from '../../engine/math/fixed.ts';
import { clamp, lerp } from '../../engine/math/scalar.ts';
import type { Vec2 } from '../../engine/math/vec2.ts';
import * as v2 from '../../engine/math/vec2.ts';
import { all, MAX_SEATS } from '../../engine/world/entities.ts';
import { TICK_SECONDS } from '../../engine/world/units.ts';
import { defineScratch, type World } from '../../engine/world/world.ts';
import { BODY } from '../../physics/bodies/body.ts';
import { bungeeForce } from '../../physics/bodies/bungee.ts';
import { HOOK_TILES_PER_TICK, restAfterReeling, restOnCatch, ropeBungee } from '../../physics/bodies/rope.ts';
import { MAX_BODY_TILES_PER_S } from '../../physics/bodies/solver.ts';
import { GRAVITY, type Motion } from '../../physics/gnomes/flight.ts';
import { isAreaFree, isSolidAt } from '../../physics/terrain/collision.ts';
import { BOOST_COOLDOWN_TICKS, leanedVelocity } from './ball.ts';
import {
  BALL_RADIUS_TILES,
  boostedVelocity,
  CHECKPOINT,
  type Hoop,
  headingOf,
  isInHoop,
  RING,
  waterLevel,
} from './state.ts';

// A bot rates a move by simulating the next second, and then reading a distance field of the course.

const CELL_TILES = 2;
// These are the costs of a tile of travel. It costs 1 where there is something to hook overhead.
const NO_ANCHOR_COST = 1.6;
const WET_COST = 4;
const SOLID_COST = 25;
const OVERHEAD_CELLS = 7;
const ASIDE_CELLS = 4;
const WET_TILES = 6;

interface CostGrid {
  readonly columns: number;
  readonly rows: number;
  readonly costs: Float32Array;
  /** The distance field of each checkpoint, made when it is first asked for. */
  readonly distances: Map<number, Float32Array>;
}

function buildCostGrid(world: World): CostGrid {
  const columns = Math.max(2, Math.ceil(world.width / CELL_TILES));
  const rows = Math.ceil(world.height / CELL_TILES);
  const costs = new Float32Array(columns * rows).fill(NO_ANCHOR_COST);
  const markAnchor = (column: number, row: number): void => {
    for (let y = Math.max(0, row); y <= Math.min(rows - 1, row + OVERHEAD_CELLS); y++) {
      for (let x = Math.max(0, column - ASIDE_CELLS); x <= Math.min(columns - 1, column + ASIDE_CELLS); x++)
        if (costs[y * columns + x] === NO_ANCHOR_COST) costs[y * columns + x] = 1;
    }
  };
  for (let row = rows - 1; row >= 0; row--) {
    for (let column = 0; column < columns; column++) {
      const cell = row * columns + column;
      const area = { x: column * CELL_TILES, y: row * CELL_TILES, width: CELL_TILES, height: CELL_TILES };
      if (!isAreaFree(world, area)) {
        costs[cell] = SOLID_COST;
        if (costs[cell + columns] < SOLID_COST) markAnchor(column, row);
      } else if (row * CELL_TILES > waterLevel(world) - WET_TILES) costs[cell] = WET_COST;
    }
  }
  for (const body of all(world, BODY)) {
    const { x, y } = positionOf(body);
    if (body.id >= MAX_SEATS) markAnchor(Math.floor(x / CELL_TILES), Math.floor(y / CELL_TILES));
  }
  return { columns, rows, costs, distances: new Map() };
}

const costGridOf = defineScratch(buildCostGrid);

/** Spreads outward from the hoop, shortening each cell's distance until none changes. */
function floodDistances(world: World, { columns, rows, costs }: CostGrid, checkpoint: number): Float32Array {
  const hoop = all(world, CHECKPOINT)[checkpoint];
  const across = v2.perpendicular(headingOf(hoop));
  const middle = (0.6 * hoop.radius) / FIXED_ONE;
  const [from, to] = [-middle, middle].map((offset) => v2.addScaled(positionOf(hoop), across, offset));
  const distances = new Float32Array(costs.length).fill(Infinity);
  const queued = new Uint8Array(costs.length);
  const queue: number[] = [];
  for (let cell = 0; cell < costs.length; cell++) {
    const centre = v2.vec(
      ((cell % columns) + 0.5) * CELL_TILES,
      (Math.floor(cell / columns) + 0.5) * CELL_TILES,
    );
    const gap = v2.distanceToSegment({ from, to }, centre);
    if (gap > CELL_TILES) continue;
    distances[cell] = gap;
    queue.push(cell);
  }
  for (const cell of queue) {
    queued[cell] = 0;
    const column = cell % columns;
    const row = (cell - column) / columns;
    for (let y = Math.max(0, row - 1); y <= Math.min(rows - 1, row + 1); y++) {
      for (let x = Math.max(0, column - 1); x <= Math.min(columns - 1, column + 1); x++) {
        const next = y * columns + x;
        // The cost is that of the cell nearer the hoop, so a ball that brushes the ground is not far off course.
        const through =
          distances[cell] + costs[cell] * CELL_TILES * (x !== column && y !== row ? Math.SQRT2 : 1);
        if (through >= distances[next] - 0.01) continue;
        distances[next] = through;
        if (!queued[next]) queue.push(next);
        queued[next] = 1;
      }
    }
  }
  return distances;
}

/** Returns a function that gives the distance from a point to a checkpoint, in tiles of easy swinging. */
export function distanceField(world: World, checkpoint: number): (point: Vec2) => number {
  const grid = costGridOf(world);
  const { columns, rows } = grid;
  const distances = grid.distances.get(checkpoint) ?? floodDistances(world, grid, checkpoint);
  grid.distances.set(checkpoint, distances);
  return (point) => {
    const [wantedX, wantedY] = [point.x / CELL_TILES - 0.5, point.y / CELL_TILES - 0.5];
    const x = clamp(wantedX, 0, columns - 1.001);
    const y = clamp(wantedY, 0, rows - 1.001);
    const cell = Math.floor(y) * columns + Math.floor(x);
    const top = lerp(distances[cell], distances[cell + 1], x % 1);
    const bottom = lerp(distances[cell + columns], distances[cell + columns + 1], x % 1);
    const offMap = Math.abs(wantedX - x) + Math.abs(wantedY - y);
    return lerp(top, bottom, y % 1) + offMap * CELL_TILES * NO_ANCHOR_COST;
  };
}

// The simulation uses the real forces, but long steps and a rough test for the ground.
const STEP_TICKS = 2;
const STEP_SECONDS = STEP_TICKS * TICK_SECONDS;
export const HORIZON_TICKS = 54;
const RING_SIGHT_TILES = 40;
const SLIDE_SPEED_FACTOR = 0.9;
// These costs are in tiles of progress.
const SINKING_COST = 90;
const BUMP_COST_PER_SPEED = 0.15;

export interface SwingMove {
  /** The point that it holds or throws at. With none, it flies freely. */
  readonly anchor?: Vec2;
  /** The rope's length, if it holds that anchor already. */
  readonly rest?: number;
  readonly holdTicks: number;
  readonly reel: number;
  readonly lean: number;
}

export interface Lookahead {
  readonly world: World;
  readonly start: Motion;
  readonly next: Hoop;
  readonly rings: readonly Hoop[];
  readonly toNext: (point: Vec2) => number;
  /** The distance to the checkpoint after the next, counted from the next one. */
  readonly beyond: (point: Vec2) => number;
}

export function lookaheadFrom(world: World, start: Motion, checkpoint: number): Lookahead {
  const checkpoints = all(world, CHECKPOINT);
  const next = checkpoints[checkpoint];
  const onward = checkpoint + 1 < checkpoints.length ? distanceField(world, checkpoint + 1) : undefined;
  const leg = onward?.(positionOf(next)) ?? 0;
  return {
    world,
    start,
    next,
    rings: all(world, RING).filter(
      (ring) => v2.distance(positionOf(ring), start.position) < RING_SIGHT_TILES,
    ),
    toNext: distanceField(world, checkpoint),
    beyond: (point) => (onward ? onward(point) - leg : 0) - 15,
  };
}

/** Returns the velocity without what would carry the ball into the ground, tested one axis at a time. */
function slide(world: World, { x, y }: Vec2, velocity: Vec2): Vec2 {
  const ahead = (speed: number): number => speed * STEP_SECONDS + Math.sign(speed) * BALL_RADIUS_TILES;
  const stopsX = isSolidAt(world, v2.vec(x + ahead(velocity.x), y));
  const stopsY = isSolidAt(world, v2.vec(stopsX ? x : x + velocity.x * STEP_SECONDS, y + ahead(velocity.y)));
  if (!stopsX && !stopsY) return velocity;
  return v2.vec(stopsX ? 0 : velocity.x * SLIDE_SPEED_FACTOR, stopsY ? 0 : velocity.y * SLIDE_SPEED_FACTOR);
}

/** Returns how far from the goal a move would leave the ball, in tiles. Lower is better. */
export function costOfMove(lookahead: Lookahead, move: SwingMove): number {
  const { world, start, next, rings, toNext, beyond } = lookahead;
  const { anchor, holdTicks, reel, lean } = move;
  const caughtAt =
    anchor && move.rest === undefined ? 1 + v2.distance(anchor, start.position) / HOOK_TILES_PER_TICK : 0;
  let { position, velocity } = start;
  let { rest } = move;
  let [remaining, cost, boostedAt] = [toNext, 0, -HORIZON_TICKS];
  for (let tick = 0; tick < HORIZON_TICKS; tick += STEP_TICKS) {
    const isSwinging = anchor !== undefined && tick >= caughtAt && tick < holdTicks;
    if (isSwinging) {
      const span = v2.distance(anchor, position);
      rest = restAfterReeling(rest ?? restOnCatch(span), span, reel, STEP_SECONDS);
      const force = bungeeForce(ropeBungee(rest, 1), v2.sub(anchor, position), v2.scale(velocity, -1));
      velocity = v2.addScaled(velocity, force, STEP_SECONDS);
    }
    const leaned = leanedVelocity(velocity, lean, isSwinging, STEP_SECONDS);
    const free = v2.clampLength(v2.addScaled(leaned, GRAVITY, STEP_SECONDS), MAX_BODY_TILES_PER_S);
    velocity = slide(world, position, free);
    if (velocity !== free) cost += v2.distance(velocity, free) * BUMP_COST_PER_SPEED;
    position = v2.addScaled(position, velocity, STEP_SECONDS);
    if (isInHoop(next, position)) remaining = beyond;
    for (const ring of rings) {
      if (tick - boostedAt > BOOST_COOLDOWN_TICKS && isInHoop(ring, position))
        [velocity, boostedAt] = [boostedVelocity(ring, velocity), tick];
    }
    if (position.y > waterLevel(world))
      return remaining(position) + cost + SINKING_COST + HORIZON_TICKS - tick;
  }
  // Speed and height are progress that is still to come.
  const coasted = v2.addScaled(position, velocity, 0.15);
  const drop = coasted.y + Math.max(0, velocity.y) * 0.3;
  const danger = Math.max(0, drop - waterLevel(world) + 10);
  return Math.min(remaining(coasted), remaining(position) + 8) + cost + 0.35 * coasted.y + 2 * danger;
}
