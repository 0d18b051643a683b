// The ball of Shirly (Josh Cooper, 2006). It moves diagonally, bounces when it cannot go on, pushes crates,
// and turns a crate that has nowhere to go into stone.
import { add, scale, type Vec2, vec } from '../../engine/math/vec2.ts';
import { Tile } from './tiles.ts';

export type TileAt = (cell: Vec2) => Tile;

/** The cells that the ball moves through. A crate is loose, and any other obstacle is fixed. */
export interface BallGrid {
  readonly at: TileAt;
  set(cell: Vec2, tile: Tile): void;
}

export interface BallState {
  readonly cell: Vec2;
  /** Each axis is 1 or -1. */
  readonly heading: Vec2;
}

interface CratePush {
  readonly from: Vec2;
  readonly to: Vec2;
  readonly result: 'moved' | 'jammed' | 'stayed';
}

export interface BallStep extends BallState {
  /** The obstacles that turned the ball. */
  readonly touched: readonly Vec2[];
  readonly push?: CratePush;
  readonly collected: boolean;
}

interface Bounce {
  /** The new heading, or null if the ball has hit something head on and takes the first open diagonal. */
  readonly way: Vec2 | null;
  readonly touched: readonly Vec2[];
  readonly pushed?: Vec2;
}

export const DIAGONALS: readonly Vec2[] = [vec(1, 1), vec(1, -1), vec(-1, 1), vec(-1, -1)];

const isObstacle = (tile: Tile): boolean => tile !== Tile.Empty && tile !== Tile.Target;
const isLoose = (tile: Tile): boolean => tile === Tile.Crate;
const isFixed = (tile: Tile): boolean => isObstacle(tile) && !isLoose(tile);

/** Returns the three cells that decide the ball's next step. */
export function cellsInTheWay({ cell, heading }: BallState): [beside: Vec2, level: Vec2, ahead: Vec2] {
  return [vec(cell.x + heading.x, cell.y), vec(cell.x, cell.y + heading.y), add(cell, heading)];
}

function chooseBounce(grid: BallGrid, ball: BallState): Bounce {
  const [beside, level, ahead] = cellsInTheWay(ball);
  const atBeside = grid.at(beside);
  const atLevel = grid.at(level);
  const atAhead = grid.at(ahead);
  const { x: dx, y: dy } = ball.heading;
  const looseAhead = isLoose(atAhead) ? ahead : undefined;

  if (isFixed(atBeside) && isFixed(atLevel)) return { way: vec(-dx, -dy), touched: [beside, level] };
  if (isFixed(atBeside)) return { way: vec(-dx, dy), touched: [beside] };
  if (isFixed(atLevel)) return { way: vec(dx, -dy), touched: [level] };
  if (isLoose(atBeside) && isLoose(atLevel))
    return { way: vec(-dx, -dy), touched: [beside, level], pushed: looseAhead };
  if (isLoose(atBeside)) return { way: vec(-dx, dy), touched: [beside], pushed: beside };
  if (isLoose(atLevel)) return { way: vec(dx, -dy), touched: [level], pushed: level };
  if (isObstacle(atAhead)) return { way: null, touched: [ahead], pushed: looseAhead };
  return { way: ball.heading, touched: [] };
}

function pushCrate(grid: BallGrid, from: Vec2, heading: Vec2): CratePush {
  const to = add(from, heading);
  const beyond = grid.at(to);
  if (beyond === Tile.Target) return { from, to, result: 'stayed' };
  if (isObstacle(beyond)) {
    grid.set(from, Tile.Stone);
    return { from, to, result: 'jammed' };
  }
  grid.set(from, Tile.Empty);
  grid.set(to, Tile.Crate);
  return { from, to, result: 'moved' };
}

/** A blocked ball tries the lower right first. `mirrored` makes that the lower left, for when teams swap sides. */
export function stepBall(grid: BallGrid, ball: BallState, mirrored = false): BallStep {
  const { way, touched, pushed } = chooseBounce(grid, ball);
  const push = pushed && pushCrate(grid, pushed, ball.heading);

  const isOpen = way !== null && !isObstacle(grid.at(add(ball.cell, way)));
  const heading = isOpen
    ? way
    : DIAGONALS.map(({ x, y }) => vec(mirrored ? -x : x, y)).find(
        (out) => grid.at(add(ball.cell, out)) === Tile.Empty,
      );
  const allTouched = way && !isOpen ? [...touched, add(ball.cell, way)] : touched;
  if (!heading)
    return { cell: ball.cell, heading: scale(ball.heading, -1), touched: allTouched, push, collected: false };

  const cell = add(ball.cell, heading);
  const collected = grid.at(cell) === Tile.Target;
  if (collected) grid.set(cell, Tile.Empty);
  return { cell, heading, touched: allTouched, push, collected };
}

/** Returns a grid to try moves on. It keeps its writes to itself, and only reads the grid beneath. */
export function scratchGrid(at: TileAt): BallGrid {
  const written = new Map<number, Tile>();
  const keyOf = ({ x, y }: Vec2): number => y * 8192 + x;
  return {
    at: (cell) => (written.size > 0 ? written.get(keyOf(cell)) : undefined) ?? at(cell),
    set: (cell, tile) => written.set(keyOf(cell), tile),
  };
}

/** Returns the steps to come if nobody interferes, up to the first target. */
export function forecastBall(at: TileAt, ball: BallState, count: number, mirrored = false): BallStep[] {
  const grid = scratchGrid(at);
  const steps: BallStep[] = [];
  while (steps.length < count && !steps[steps.length - 1]?.collected) {
    steps.push(stepBall(grid, steps[steps.length - 1] ?? ball, mirrored));
  }
  return steps;
}
