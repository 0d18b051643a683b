// Four Corners' lesson: the block, then the bungee, then the bow, then the hazards.
import type { Thing } from '../../../shared/engine/maps/map.ts';
import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { distance, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { rowsOf, thingAt } from '../../../shared/engine/mode/editor.ts';
import { all, find, NOBODY, only, remove } from '../../../shared/engine/world/entities.ts';
import { eventsOf } from '../../../shared/engine/world/events.ts';
import type { EventSpec } from '../../../shared/engine/world/schema.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { arenaBoard } from '../../../shared/modes/corners/arena.ts';
import { takeCorner } from '../../../shared/modes/corners/corners.ts';
import { CORNERS } from '../../../shared/modes/corners/mode.ts';
import { arrowsLeft } from '../../../shared/modes/corners/players.ts';
import {
  CORNER,
  CORNERED,
  FELLED,
  HEART_TAKEN,
  halfTime,
  KNOCKED,
  PLAYER,
} from '../../../shared/modes/corners/state.ts';
import { isAirborne, removeArrows } from '../../../shared/physics/gnomes/arrow.ts';
import { GNOME } from '../../../shared/physics/gnomes/gnome.ts';
import { BALL, serveBall, TOUCH } from '../../../shared/physics/grid/ball.ts';
import { cellsWith } from '../../../shared/physics/grid/board.ts';
import { centreOf, Tile } from '../../../shared/physics/grid/tiles.ts';
import { blankTerrain } from '../../../shared/physics/terrain/paint.ts';
import { LEARNER, type Lesson, type LessonStep, lessonWorld } from '../../render/lesson.ts';
import { forecastLegs, scores } from './forecast.ts';

const [WIDTH, HEIGHT] = [28, 16];
const RIVAL = 1;
/** The row in which a gnome on the floor has its middle. */
const FLOOR = HEIGHT - 1.5;
const OPTIONS = { length: 'long', rocks: 'always', bombs: 'always', fire: 'always', gusts: 'off' };
/** With this seed the gnome starts under a rock, and the way out leads past the hearts and not the bomb. */
const DROP_SEED = 142;
/** The player gets this long to read a step's line before anything moves. */
const READING_TICKS = seconds(2.5);
const SLOW_STEP_TICKS = 15;
/** The ball takes this many steps to the cell above the block's. */
const APPROACH_STEPS = 8;

const FIRST_GOAL = { x: 16.5, y: FLOOR - 0.25, radius: 1 };
const HIGH_GOAL = { x: 15, y: 3.5, radius: 2 };

interface Layout {
  /** Where the player and the rival stand. */
  readonly x: number;
  readonly rivalX?: number;
  readonly things?: readonly Thing[];
  readonly seed?: number;
}

/** An empty room with no ball. The rival has no block, and can be hit at once. */
function createRoom({ x, rivalX, things = [], seed }: Layout): World {
  const canvas = blankTerrain(WIDTH, HEIGHT);
  const rows = rowsOf(canvas, (column, row) => (column % (WIDTH - 1) && row % (HEIGHT - 1) ? '.' : '#'));
  const sites = [
    thingAt('west-start', x, FLOOR),
    thingAt('east-start', rivalX ?? WIDTH - x, FLOOR),
    thingAt('ball', WIDTH / 2, 2.5),
  ];
  const map = {
    mode: 'corners',
    name: 'Lesson',
    author: '',
    ...canvas,
    rows,
    things: [...sites, ...things],
    settings: {},
  };
  const world = lessonWorld(CORNERS, map, { seats: rivalX ? 2 : 1, options: OPTIONS, seed });
  remove(world, BALL, 0);
  for (const player of all(world, PLAYER)) {
    player.safeUntil = 0;
    if (player.id === RIVAL) player.blockBackAt = halfTime(world);
  }
  return world;
}

const happened = (world: World, event: EventSpec): boolean => eventsOf(world, event).length > 0;

function placeOf(world: World, seat: number): Vec2 | undefined {
  const gnome = find(world, GNOME, seat);
  return gnome && positionOf(gnome);
}

function reach(goal: Vec2 & { readonly radius: number }): Pick<LessonStep, 'goal' | 'isDone'> {
  return {
    goal: () => goal,
    isDone(world) {
      const place = placeOf(world, LEARNER);
      return !!place && distance(place, goal) <= goal.radius;
    },
  };
}

/** The ball comes down along `dx` onto `cell`, from which a block turns it into an upper corner. */
function turnAt(
  cell: Vec2,
  dx: number,
  layout: Layout,
  owner = NOBODY,
): Pick<LessonStep, 'createWorld' | 'goal' | 'failure'> {
  const isTurned = (world: World): boolean => only(world, BALL).owner === LEARNER;
  const hasMissed = (world: World): boolean =>
    isTurned(world)
      ? !forecastLegs(world, only(world, BALL), LEARNER).some(scores)
      : world.tick > READING_TICKS + (APPROACH_STEPS + 5) * SLOW_STEP_TICKS;
  return {
    createWorld() {
      const world = createRoom(layout);
      const from = vec(cell.x - dx * APPROACH_STEPS, cell.y - 1 - APPROACH_STEPS);
      const serve = {
        id: 0,
        cell: from,
        heading: vec(dx, 1),
        stepTicks: SLOW_STEP_TICKS,
        waitTicks: READING_TICKS,
      };
      serveBall(world, serve).owner = owner;
      return world;
    },
    goal: (world) => (isTurned(world) ? undefined : centreOf(cell)),
    failure: (world) => hasMissed(world) && 'Missed! Your block must wait in the ring for the ball',
  };
}

const SHOOTING = {
  controls: ['Bow'],
  afterTick(world) {
    if (arrowsLeft(world, LEARNER) === 0) removeArrows(world, (arrow) => !isAirborne(arrow));
  },
  goal(world) {
    const place = placeOf(world, RIVAL);
    return place && { ...place, radius: 1.3 };
  },
} satisfies Partial<LessonStep>;

const heartsIn = (world: World): Vec2[] => cellsWith(arenaBoard(world), Tile.Heart).map(centreOf);

const STEPS: readonly LessonStep[] = [
  {
    text: 'Run to the ring',
    controls: ['Run'],
    createWorld: () => createRoom({ x: 8.5 }),
    ...reach(FIRST_GOAL),
  },
  {
    text: (_, device) =>
      device === 'touch'
        ? 'Stay here. Your block turns the ball into a corner'
        : 'Aim your block at the ring, to turn the ball into a corner',
    ...turnAt(vec(14, 13), 1, { x: FIRST_GOAL.x }),
    isDone: (world) => happened(world, CORNERED),
  },
  {
    text: 'Block their ball, and it becomes yours',
    controls: ['Run'],
    ...turnAt(vec(13, 13), -1, { x: 6.5, rivalX: 22.5 }, RIVAL),
    isDone: (world) => happened(world, TOUCH),
  },
  {
    text: 'Aim at the ring, and hold the bungee to fly up to it',
    controls: ['Bungee'],
    createWorld: () => createRoom({ x: 12.5 }),
    ...reach(HIGH_GOAL),
  },
  {
    text: 'Hold to draw the bow, aim at your rival, and let go',
    createWorld: () => createRoom({ x: 9.5, rivalX: 18.5 }),
    ...SHOOTING,
    isDone: (world) => happened(world, KNOCKED),
  },
  {
    text: 'Shoot through the flame. A burning arrow knocks a rival out',
    createWorld: () => createRoom({ x: 9.5, rivalX: 18.5, things: [thingAt('torch', 14.5, FLOOR - 1)] }),
    ...SHOOTING,
    isDone: (world) => happened(world, FELLED),
    failure: (world) => happened(world, KNOCKED) && 'That arrow missed the flame',
  },
  {
    text: (world) =>
      heartsIn(world).length > 0
        ? 'Now fetch a heart'
        : 'A corner drops rocks and bombs. Run out of the red beams',
    controls: ['Run', 'Jump'],
    createWorld() {
      const world = createRoom({ x: 8.5, seed: DROP_SEED });
      const [corner] = all(world, CORNER);
      takeCorner(world, corner, LEARNER);
      corner.takenAt = READING_TICKS;
      return world;
    },
    goal: (world) => heartsIn(world).at(-1) ?? FIRST_GOAL,
    isDone: (world) => happened(world, HEART_TAKEN),
    failure: (world) => happened(world, FELLED) && 'Knocked out! Keep away from the red beams',
  },
];

/** Half-time would rearrange the room, so a step that has been left that long begins again. */
const beforeHalfTime = (step: LessonStep): LessonStep => ({
  ...step,
  failure: (world, start) =>
    world.tick > halfTime(world) - READING_TICKS
      ? 'Let’s begin this step again'
      : step.failure?.(world, start),
});

export const LESSON: Lesson = { mode: CORNERS, steps: STEPS.map(beforeHalfTime) };
