import { FIXED_ONE, positionOf } from '../../engine/math/fixed.ts';
import { clamp, lerp } from '../../engine/math/scalar.ts';
import {
  addScaled,
  clampLength,
  distance,
  distanceToSegment,
  perpendicular,
  scale,
  sub,
  type Vec2,
  vec,
} from '../../engine/math/vec2.ts';
import { all, MAX_SEATS } from '../../engine/world/entities.ts';
import { TICK_SECONDS } from '../../engine/world/units.ts';
import { defineScratch, type World } from '../../engine/world/world.ts';
import { BODY } from '../../physics/bodies/body.ts';
import { bungeeForce } from '../../physics/bodies/bungee.ts';
import { HOOK_TILES_PER_TICK, restAfterReeling, restOnCatch, ropeBungee } from '../../physics/bodies/rope.ts';
import { MAX_BODY_TILES_PER_S } from '../../physics/bodies/solver.ts';
import { GRAVITY, type Motion } from '../../physics/gnomes/flight.ts';
import { isAreaFree, isSolidAt } from '../../physics/terrain/collision.ts';
import { leanedVelocity } from './ball.ts';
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

// What bots know of a course: from anywhere, how far it is to a checkpoint by a way that can be swung.

const CELL_TILES = 2;
// The cost of a tile of travel: 1 with something to hook overhead.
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
  /** By checkpoint, each made when first asked for. */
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
      if (
        !isAreaFree(world, {
          x: column * CELL_TILES,
          y: row * CELL_TILES,
          width: CELL_TILES,
          height: CELL_TILES,
        })
      ) {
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
  const across = perpendicular(headingOf(hoop));
  const middle = (0.6 * hoop.radius) / FIXED_ONE;
  const goal = {
    from: addScaled(positionOf(hoop), across, -middle),
    to: addScaled(positionOf(hoop), across, middle),
  };
  const distances = new Float32Array(costs.length).fill(Infinity);
  const queued = new Uint8Array(costs.length);
  const queue: number[] = [];
  for (let cell = 0; cell < costs.length; cell++) {
    const gap = distanceToSegment(
      goal,
      vec(((cell % columns) + 0.5) * CELL_TILES, (Math.floor(cell / columns) + 0.5) * CELL_TILES),
    );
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
        // Only leaving the ground is dear, so that a ball which brushes it is not thought far off course.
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

/** How far a point is from a checkpoint, in tiles of easy swinging. */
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
    return (
      lerp(top, bottom, y % 1) + (Math.abs(wantedX - x) + Math.abs(wantedY - y)) * CELL_TILES * NO_ANCHOR_COST
    );
  };
}

// A bot's guess at the next second. It uses the real forces, but long strides and a rough idea of the ground.

const STEP_TICKS = 2;
const STEP_SECONDS = STEP_TICKS * TICK_SECONDS;
export const HORIZON_TICKS = 54;
const RING_SIGHT_TILES = 40;
const SLIDE_SPEED_FACTOR = 0.9;
// In tiles of progress.
const SINKING_COST = 90;
const BUMP_COST_PER_SPEED = 0.15;

export interface SwingMove {
  /** What it holds or throws at. With none, it flies free. */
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
  /** The way on, counted from 0 at the next checkpoint. */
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
    rings: all(world, RING).filter((ring) => distance(positionOf(ring), start.position) < RING_SIGHT_TILES),
    toNext: distanceField(world, checkpoint),
    beyond: (point) => (onward ? onward(point) - leg : 0) - 15,
  };
}

/** The velocity with whatever would carry it into the ground taken out, one axis at a time. */
function slide(world: World, { x, y }: Vec2, velocity: Vec2): Vec2 {
  const ahead = (speed: number): number => speed * STEP_SECONDS + Math.sign(speed) * BALL_RADIUS_TILES;
  const stopsX = isSolidAt(world, vec(x + ahead(velocity.x), y));
  const stopsY = isSolidAt(world, vec(stopsX ? x : x + velocity.x * STEP_SECONDS, y + ahead(velocity.y)));
  if (!stopsX && !stopsY) return velocity;
  return vec(stopsX ? 0 : velocity.x * SLIDE_SPEED_FACTOR, stopsY ? 0 : velocity.y * SLIDE_SPEED_FACTOR);
}

/** How far from the goal a move would leave the ball, in tiles. Lower is better. */
export function costOfMove(
  { world, start, next, rings, toNext, beyond }: Lookahead,
  move: SwingMove,
): number {
  const { anchor, holdTicks, reel, lean } = move;
  const caughtAt =
    anchor && move.rest === undefined ? 1 + distance(anchor, start.position) / HOOK_TILES_PER_TICK : 0;
  let { position, velocity } = start;
  let { rest } = move;
  let [remaining, cost, boostedAt] = [toNext, 0, -HORIZON_TICKS];
  for (let tick = 0; tick < HORIZON_TICKS; tick += STEP_TICKS) {
    const isSwinging = anchor !== undefined && tick >= caughtAt && tick < holdTicks;
    if (isSwinging) {
      const span = distance(anchor, position);
      rest = restAfterReeling(rest ?? restOnCatch(span), span, reel, STEP_SECONDS);
      velocity = addScaled(
        velocity,
        bungeeForce(ropeBungee(rest, 1), sub(anchor, position), scale(velocity, -1)),
        STEP_SECONDS,
      );
    }
    const free = clampLength(
      addScaled(leanedVelocity(velocity, lean, isSwinging, STEP_SECONDS), GRAVITY, STEP_SECONDS),
      MAX_BODY_TILES_PER_S,
    );
    velocity = slide(world, position, free);
    if (velocity !== free) cost += distance(velocity, free) * BUMP_COST_PER_SPEED;
    position = addScaled(position, velocity, STEP_SECONDS);
    if (isInHoop(next, position)) remaining = beyond;
    for (const ring of rings) {
      if (tick - boostedAt > 15 && isInHoop(ring, position))
        [velocity, boostedAt] = [boostedVelocity(ring, velocity), tick];
    }
    if (position.y > waterLevel(world))
      return remaining(position) + cost + SINKING_COST + HORIZON_TICKS - tick;
  }
  // Speed and height are progress that is still to come.
  const coasted = addScaled(position, velocity, 0.15);
  const drop = coasted.y + Math.max(0, velocity.y) * 0.3;
  const danger = Math.max(0, drop - waterLevel(world) + 10);
  return Math.min(remaining(coasted), remaining(position) + 8) + cost + 0.35 * coasted.y + 2 * danger;
}
