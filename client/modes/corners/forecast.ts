// Where a ball will go and whose it will be, and where a block would score with it. It draws nothing.
import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { distance, type Vec2 } from '../../../shared/engine/math/vec2.ts';
import { NOBODY } from '../../../shared/engine/world/entities.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { isOpen } from '../../../shared/modes/corners/arena.ts';
import { pathAfterTouch } from '../../../shared/modes/corners/auto-block.ts';
import { courtOf } from '../../../shared/modes/corners/balls.ts';
import { blocksOf, type PlayerBlock } from '../../../shared/modes/corners/blocks.ts';
import { BLOCK_REACH_TILES } from '../../../shared/modes/corners/tuning.ts';
import type { Gnome } from '../../../shared/physics/gnomes/gnome.ts';
import { type Ball, ballStateOf } from '../../../shared/physics/grid/ball.ts';
import {
  type BallState,
  type BallStep,
  cellsInTheWay,
  forecastBall,
} from '../../../shared/physics/grid/ricochet.ts';
import { centreOf } from '../../../shared/physics/grid/tiles.ts';

const FORECAST_STEPS = 14;
/** A cell is suggested if a short run or a jump would bring it within reach. */
const SUGGESTION_TILES = BLOCK_REACH_TILES + 3;

/** A part of a ball's path over which it keeps one owner. */
export interface PathLeg {
  readonly owner: number;
  /** The block that turns the ball as the leg begins. The first leg has none, and may have no steps. */
  readonly block?: PlayerBlock;
  readonly steps: BallStep[];
}

/** Every block is assumed to stay where it is. After the block of one of `seats`, the path goes as far again. */
export function forecastLegs(world: World, ball: Ball, ...seats: number[]): PathLeg[] {
  const blocks = blocksOf(world);
  let stepsLeft = FORECAST_STEPS;
  const legs: PathLeg[] = [{ owner: ball.owner, steps: [] }];
  const court = courtOf(world, blocks);
  for (const step of forecastBall(court.at, ballStateOf(ball), 2 * FORECAST_STEPS)) {
    const owner = step.touched.map(court.seatAt).find((each) => each !== NOBODY);
    if (owner !== undefined && seats.includes(owner)) stepsLeft = FORECAST_STEPS;
    if (owner !== undefined)
      legs.push({ owner, block: blocks.find((block) => block.seat === owner), steps: [] });
    legs[legs.length - 1].steps.push(step);
    if (--stepsLeft === 0) break;
  }
  return legs;
}

/** A ball that is nobody's passes through a lit corner without scoring. */
export const scores = ({ owner, steps }: PathLeg): boolean => owner !== NOBODY && !!steps.at(-1)?.collected;

/** Of the cells from which a block would turn the ball into a lit corner, returns the nearest to the gnome. */
export function scoringCell(world: World, gnome: Gnome, ball: Ball): Vec2 | undefined {
  const { at } = courtOf(world, []);
  const gap = (cell: Vec2): number => distance(centreOf(cell), positionOf(gnome));
  const ahead = forecastBall(at, ballStateOf(ball), FORECAST_STEPS).filter(({ collected }) => !collected);
  const states: BallState[] = [ballStateOf(ball), ...ahead];
  return states
    .flatMap((state) => cellsInTheWay(state).map((cell) => ({ state, cell })))
    .filter(({ cell }) => gap(cell) <= SUGGESTION_TILES && isOpen(world, cell))
    .sort((a, b) => gap(a.cell) - gap(b.cell))
    .find(({ state, cell }) => pathAfterTouch(at, state, cell, FORECAST_STEPS - 1)?.at(-1)?.collected)?.cell;
}
