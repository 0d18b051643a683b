// Ricochet's lesson: move, turn the ball, score with it, and take it from a rival.
import { equals, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { rowsOf } from '../../../shared/engine/mode/editor.ts';
import { all, find, NOBODY, only } from '../../../shared/engine/world/entities.ts';
import { eventsOf } from '../../../shared/engine/world/events.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { BALL_CHAR } from '../../../shared/modes/ricochet/build.ts';
import { RICOCHET } from '../../../shared/modes/ricochet/mode.ts';
import { BLOCK, blockGridOf, COLLECT } from '../../../shared/modes/ricochet/state.ts';
import { BALL, ballStateOf, serveBall } from '../../../shared/physics/grid/ball.ts';
import { cellsInTheWay, forecastBall } from '../../../shared/physics/grid/ricochet.ts';
import { centreOf, Tile } from '../../../shared/physics/grid/tiles.ts';
import { LEARNER, type Lesson, type LessonStep, lessonWorld } from '../../render/lesson.ts';

const SIZE = { width: 17, height: 11 };
const SLOW_STEP_TICKS = 18;
/** The player gets this long to read a step's line before the ball sets off. */
const SERVE_WAIT_TICKS = seconds(2);
const HINT_AFTER_TICKS = seconds(12);
const HINT_STEPS = 10;
const FORECAST_STEPS = 20;
const FIRST_GOAL = vec(6, 7);

interface Layout {
  readonly ball: Vec2;
  readonly heading: Vec2;
  /** By seat. */
  readonly blocks: readonly Vec2[];
  readonly owner?: number;
}

function createLawn({ ball, heading, blocks, owner = NOBODY }: Layout): World {
  const rows = rowsOf(SIZE, (x, y) => (equals(ball, vec(x, y)) ? BALL_CHAR : '.'));
  const map = { mode: 'ricochet', name: 'Lesson', author: '', ...SIZE, rows, things: [], settings: {} };
  const world = lessonWorld(RICOCHET, map, { seats: blocks.length, options: { style: 'versus' } });
  for (const block of all(world, BLOCK)) Object.assign(block, blocks[block.id]);
  const serve = { id: 0, cell: ball, heading, stepTicks: SLOW_STEP_TICKS, waitTicks: SERVE_WAIT_TICKS };
  serveBall(world, serve).owner = owner;
  return world;
}

const hasScored = (world: World): boolean => eventsOf(world, COLLECT).some(({ seat }) => seat === LEARNER);

/** Whether the ball will reach a corner as the player's, if their block stands in this cell. */
function scoresFrom(world: World, post: Vec2): boolean {
  const ball = only(world, BALL);
  const { at } = blockGridOf(world, LEARNER);
  const path = forecastBall(
    (cell) => (equals(cell, post) ? Tile.Metal : at(cell)),
    ballStateOf(ball),
    FORECAST_STEPS,
  );
  const isOwn =
    ball.owner === LEARNER || path.some(({ touched }) => touched.some((cell) => equals(cell, post)));
  return isOwn && !!path.at(-1)?.collected;
}

const ownBlock = (world: World): Vec2 => find(world, BLOCK, LEARNER) as Vec2;

/** A player who has tried for a while is shown a cell that scores, and that they have time to reach. */
function hintedPost(world: World): Vec2 | undefined {
  if (world.tick < HINT_AFTER_TICKS || scoresFrom(world, ownBlock(world))) return undefined;
  const grid = blockGridOf(world, LEARNER);
  const post = forecastBall(grid.at, ballStateOf(only(world, BALL)), HINT_STEPS)
    .slice(1)
    .flatMap(cellsInTheWay)
    .find((cell) => grid.at(cell) === Tile.Empty && scoresFrom(world, cell));
  return post && centreOf(post);
}

/** The ball passes `post` after so many steps. A block that stands there turns it into a corner. */
function turnAt(post: Vec2, steps: number): Pick<LessonStep, 'goal' | 'isDone' | 'failure'> {
  const hasPassed = ({ tick }: World): boolean => tick > SERVE_WAIT_TICKS + (steps + 2) * SLOW_STEP_TICKS;
  const isOnItsWay = (world: World): boolean =>
    only(world, BALL).owner === LEARNER && scoresFrom(world, ownBlock(world));
  return {
    goal: (world) => (isOnItsWay(world) ? undefined : centreOf(post)),
    isDone: hasScored,
    failure: (world) => hasPassed(world) && !isOnItsWay(world) && 'Missed! Wait in the ring for the ball',
  };
}

const STEPS: readonly LessonStep[] = [
  {
    text: 'Move your gnome to the ring',
    controls: ['Move'],
    createWorld: () => createLawn({ ball: vec(8, 1), heading: vec(1, 1), blocks: [vec(12, 6)] }),
    afterTick(world) {
      const ball = only(world, BALL);
      ball.movedAt = ball.hauntedSince = world.tick;
    },
    goal: () => centreOf(FIRST_GOAL),
    isDone: (world) => equals(ownBlock(world), FIRST_GOAL),
  },
  {
    text: 'Wait in the ring, and the ball bounces off you into a corner',
    controls: ['Move'],
    createWorld: () => createLawn({ ball: vec(5, 0), heading: vec(1, 1), blocks: [FIRST_GOAL] }),
    ...turnAt(vec(11, 7), 6),
  },
  {
    text: 'The last touch scores. Touch your rival’s ball to steal it',
    controls: ['Move'],
    createWorld: () =>
      createLawn({ ball: vec(11, 10), heading: vec(-1, -1), blocks: [vec(9, 3), vec(13, 8)], owner: 1 }),
    ...turnAt(vec(5, 3), 6),
  },
  {
    text: 'Now score by yourself. Gold dots lead to a corner',
    controls: ['Move'],
    createWorld: () => createLawn({ ball: vec(4, 5), heading: vec(1, -1), blocks: [vec(9, 6)] }),
    goal: hintedPost,
    isDone: hasScored,
  },
];

export const LESSON: Lesson = { mode: RICOCHET, steps: STEPS };
