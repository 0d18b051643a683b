// A bot tries its block in the cells along the ball's path, plays each try forward with the real law,
// and points at the best.
import { chance, pick, type Random, randomInt } from '../../math/random.ts';
import { add, cellsApart, distance, equals, type Vec2, vec } from '../../math/vec2.ts';
import { BALL, type Ball, type Court, stateOf } from '../../physics/ball.ts';
import { type BallState, cellsInTheWay, draftBoard, forecastBall, stepBall } from '../../physics/ricochet.ts';
import { all, find, only } from '../../world/entities.ts';
import { NOBODY } from '../../world/events.ts';
import { Button, type Input, NO_INPUT } from '../../world/input.ts';
import { centreOf, Tile } from '../../world/tiles.ts';
import type { World } from '../../world/world.ts';
import type { Bot, Strength } from '../mode.ts';
import { middleOf } from './board.ts';
import { BLOCK, type Block, CORNER, courtOf, isTogether } from './state.ts';
import { BLOCK_STEP_TICKS } from './tuning.ts';

/** `reach` and `sight` are in steps of the ball: how far along its path it tries, and how far it follows a try. */
const SKILLS = {
  1: { thinkTicks: 80, reach: 7, sight: 12, slip: 0.35 },
  2: { thinkTicks: 44, reach: 7, sight: 18, slip: 0.12 },
  3: { thinkTicks: 14, reach: 6, sight: 28, slip: 0 },
} as const;

const ASIDE = [vec(2, 0), vec(-2, 0), vec(0, 2), vec(0, -2)];
const SCORING_VALUE = 100;
const OWNING_VALUE = 4;
const JAM_COST = 0.5;
/** Moving has to gain something, or a bot would dither between equal tries. */
const MOVING_COST = 0.3;

interface Situation {
  readonly court: Court;
  readonly ball: Ball;
  readonly block: Block;
  readonly targets: readonly Vec2[];
  readonly isTogether: boolean;
  readonly ticksToStep: number;
}

/** The first step of the ball for which the block can be in a cell. */
function arrivalStep({ block, ball, ticksToStep }: Situation, cell: Vec2): number {
  if (equals(block, cell)) return 0;
  const ticks = (cellsApart(block, cell) + 1) * BLOCK_STEP_TICKS;
  return Math.max(0, Math.ceil((ticks - ticksToStep) / ball.stepTicks));
}

function worthOf(situation: Situation, cell: Vec2, sight: number): number {
  const { court, ball, block, targets } = situation;
  const board = draftBoard(court.at);
  const arrival = arrivalStep(situation, cell);
  let state: BallState = stateOf(ball);
  let owner = ball.owner;
  let value = equals(block, cell) ? 0 : -MOVING_COST;
  let nearest = SCORING_VALUE / 2;
  for (let step = 0; step < sight; step++) {
    if (step === arrival) {
      if (board.at(cell) !== Tile.Empty || equals(state.cell, cell)) return -Infinity;
      board.set(cell, Tile.Metal);
    }
    const next = stepBall(board, state);
    for (const touched of next.touched) {
      const seat = step >= arrival && equals(touched, cell) ? block.id : court.seatAt(touched);
      if (seat !== NOBODY) owner = seat;
    }
    const isOurs = situation.isTogether || owner === block.id;
    if (next.collected) return value + (isOurs ? SCORING_VALUE - step : step - SCORING_VALUE);
    if (next.push?.result === 'jammed') value -= JAM_COST;
    // Getting near later is worth less than getting near now.
    for (const target of targets)
      nearest = Math.min(nearest, distance(centreOf(next.cell), target) + step / 4);
    state = next;
  }
  return value - nearest + (owner === block.id && !situation.isTogether ? OWNING_VALUE : 0);
}

function situationOf(world: World, block: Block): Situation {
  const ball = only(world, BALL);
  return {
    court: courtOf(world, block.id),
    ball,
    block,
    targets: all(world, CORNER)
      .filter(({ isLit }) => isLit)
      .map(middleOf),
    isTogether: isTogether(world),
    ticksToStep: ball.movedAt + ball.stepTicks - world.tick,
  };
}

function chooseCell(situation: Situation, strength: Strength, random: Random): Vec2 {
  const { reach, sight, slip } = SKILLS[strength];
  const { court, ball, block } = situation;
  const path = [stateOf(ball), ...forecastBall(court.at, stateOf(ball), reach)];
  const alongPath = path.flatMap((state, step) =>
    cellsInTheWay(state).filter((cell) => arrivalStep(situation, cell) <= step),
  );
  const here = vec(block.x, block.y);
  // Out of reach of the ball, it heads for where the ball will be.
  if (alongPath.length === 0) return path[path.length - 1].cell;
  const tries = [here, ...ASIDE.map((move) => add(here, move)), ...alongPath];
  if (chance(random, slip)) return pick(random, tries);
  const values = tries.map((cell) => worthOf(situation, cell, sight));
  return tries[values.indexOf(Math.max(...values))];
}

export function createBot(seat: number, strength: Strength, random: Random): Bot {
  let input: Input = NO_INPUT;
  let thinksAt = 0;
  return (world) => {
    const block = find(world, BLOCK, seat);
    if (!block || world.tick < thinksAt) return input;
    const { thinkTicks } = SKILLS[strength];
    const { x, y } = chooseCell(situationOf(world, block), strength, random);
    thinksAt = world.tick + thinkTicks + randomInt(random, thinkTicks / 2);
    input = { buttons: Button.Point, aimX: x, aimY: y };
    return input;
  };
}
