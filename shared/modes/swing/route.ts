import { FIXED_ONE, positionOf } from '../../math/fixed.ts';
import { clamp, lerp } from '../../math/scalar.ts';
import { distanceToSegment } from '../../math/segment.ts';
import { addScaled, perpendicular, type Vec2, vec } from '../../math/vec2.ts';
import { BODY } from '../../physics/body.ts';
import { isAreaFree } from '../../physics/collision.ts';
import { all } from '../../world/entities.ts';
import { MAX_SEATS } from '../../world/seats.ts';
import { defineScratch, type World } from '../../world/world.ts';
import { CHECKPOINT, headingOf } from './hoops.ts';
import { waterLevel } from './racer.ts';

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
