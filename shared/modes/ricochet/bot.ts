// A bot tries its block in each cell along the ball's path, plays the ball forward, and points at the best cell.
import { chance, pick, type Random, randomInt } from '../../engine/math/random.ts';
import { add, cellsApart, distance, equals, mix, type Vec2, vec, ZERO } from '../../engine/math/vec2.ts';
import type { Bot, Strength } from '../../engine/mode/mode.ts';
import { all, find, NOBODY, only } from '../../engine/world/entities.ts';
import { Button, NO_INPUT } from '../../engine/world/input.ts';
import type { World } from '../../engine/world/world.ts';
import { BALL, type Ball, type BlockGrid, ballStateOf } from '../../physics/grid/ball.ts';
import { cellsInTheWay, forecastBall, scratchGrid, stepBall } from '../../physics/grid/ricochet.ts';
import { cellOf, centreOf, Tile } from '../../physics/grid/tiles.ts';
import { cornerCentre } from './board.ts';
import { BLOCK, BLOCK_STEP_TICKS, blockGridOf, CORNER, isTogether, type RicochetBlock } from './state.ts';

/**
 * It notices a ball within `sight` cells, tries cells for `reach` steps along its path, and follows each try for
 * `lookahead` steps. Its pointer moves one cell in `handTicks`.
 */
const SKILLS = {
  1: { thinkTicks: 70, handTicks: 20, sight: 5, reach: 5, lookahead: 8, errorChance: 0.35 },
  2: { thinkTicks: 44, handTicks: 8, sight: 10, reach: 7, lookahead: 14, errorChance: 0.12 },
  3: { thinkTicks: 14, handTicks: 2, sight: 64, reach: 6, lookahead: 28, errorChance: 0 },
} as const;

const ASIDE = [vec(2, 0), vec(-2, 0), vec(0, 2), vec(0, -2)];
const WANDER_FRACTION = 0.25;
const SCORING_VALUE = 100;
const OWNING_VALUE = 4;
const JAM_COST = 0.5;
/** Moving has to gain something, or a bot would dither between equal tries. */
const MOVING_COST = 0.3;

interface BotContext {
  readonly grid: BlockGrid;
  readonly ball: Ball;
  readonly block: RicochetBlock;
  readonly targets: readonly Vec2[];
  readonly isTogether: boolean;
  readonly ticksToStep: number;
  readonly handTicks: number;
}

/** Returns the first step of the ball by which the block can be in a cell. */
function arrivalStep({ block, ball, ticksToStep, handTicks }: BotContext, cell: Vec2): number {
  if (equals(block, cell)) return 0;
  const ticks = (cellsApart(block, cell) + 1) * handTicks;
  return Math.max(0, Math.ceil((ticks - ticksToStep) / ball.stepTicks));
}

function evaluate(context: BotContext, cell: Vec2, lookahead: number): number {
  const { grid, ball, block, targets } = context;
  const scratch = scratchGrid(grid.at);
  const arrival = arrivalStep(context, cell);
  let state = ballStateOf(ball);
  let owner = ball.owner;
  let value = equals(block, cell) ? 0 : -MOVING_COST;
  let nearest = SCORING_VALUE / 2;
  for (let step = 0; step < lookahead; step++) {
    if (step === arrival) {
      if (scratch.at(cell) !== Tile.Empty || equals(state.cell, cell)) return -Infinity;
      scratch.set(cell, Tile.Metal);
    }
    const next = stepBall(scratch, state);
    for (const touched of next.touched) {
      const seat = step >= arrival && equals(touched, cell) ? block.id : grid.seatAt(touched);
      if (seat !== NOBODY) owner = seat;
    }
    const isOurs = context.isTogether || owner === block.id;
    if (next.collected) return value + (isOurs ? SCORING_VALUE - step : step - SCORING_VALUE);
    if (next.push?.result === 'jammed') value -= JAM_COST;
    // Getting near later is worth less than getting near now.
    for (const target of targets)
      nearest = Math.min(nearest, distance(centreOf(next.cell), target) + step / 4);
    state = next;
  }
  return value - nearest + (owner === block.id && !context.isTogether ? OWNING_VALUE : 0);
}

function contextOf(world: World, block: RicochetBlock, handTicks: number): BotContext {
  const ball = only(world, BALL);
  const litCorners = all(world, CORNER).filter(({ isLit }) => isLit);
  return {
    grid: blockGridOf(world, block.id),
    ball,
    block,
    targets: litCorners.map(cornerCentre),
    isTogether: isTogether(world),
    ticksToStep: ball.movedAt + ball.stepTicks - world.tick,
    handTicks,
  };
}

function chooseCell(context: BotContext, strength: Strength, random: Random): Vec2 {
  const { sight, reach, lookahead, errorChance } = SKILLS[strength];
  const { grid, ball, block } = context;
  // It only wanders after a ball that is too far away for it to read.
  if (cellsApart(block, ball) > sight) return cellOf(mix(centreOf(block), centreOf(ball), WANDER_FRACTION));
  const path = [ballStateOf(ball), ...forecastBall(grid.at, ballStateOf(ball), reach)];
  const alongPath = path.flatMap((state, step) =>
    cellsInTheWay(state).filter((cell) => arrivalStep(context, cell) <= step),
  );
  const here = vec(block.x, block.y);
  // Out of reach of the ball, it heads for where the ball will be.
  if (alongPath.length === 0) return path[path.length - 1].cell;
  const candidates = [here, ...ASIDE.map((move) => add(here, move)), ...alongPath];
  if (chance(random, errorChance)) return pick(random, candidates);
  const values = candidates.map((cell) => evaluate(context, cell, lookahead));
  return candidates[values.indexOf(Math.max(...values))];
}

export function createBot(seat: number, strength: Strength, random: Random): Bot {
  const { thinkTicks, handTicks } = SKILLS[strength];
  let [from, goal] = [ZERO, ZERO];
  let [thoughtAt, thinksAt] = [0, 0];
  return (world) => {
    const block = find(world, BLOCK, seat);
    if (!block) return NO_INPUT;
    if (world.tick >= thinksAt) {
      from = vec(block.x, block.y);
      goal = chooseCell(contextOf(world, block, handTicks), strength, random);
      thoughtAt = world.tick;
      thinksAt = world.tick + thinkTicks + randomInt(random, thinkTicks / 2);
    }
    // A hand that is as quick as the block points straight at the goal, and lets the block find its way.
    const cells =
      handTicks > BLOCK_STEP_TICKS
        ? 1 + Math.floor(Math.max(0, world.tick - thoughtAt) / handTicks)
        : Infinity;
    const { x, y } = cellOf(mix(centreOf(from), centreOf(goal), Math.min(1, cells / cellsApart(from, goal))));
    return { buttons: Button.Point, aimX: x, aimY: y };
  };
}
