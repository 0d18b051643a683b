// Wildfire's lesson: walk, hose, refill, dig, burn back, call for help, and take a gate.
import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { createRandom } from '../../../shared/engine/math/random.ts';
import {
  contains,
  distance,
  equals,
  inflate,
  type Rect,
  type Vec2,
  vec,
} from '../../../shared/engine/math/vec2.ts';
import { rowsOf, thingAt } from '../../../shared/engine/mode/editor.ts';
import { all, find, only } from '../../../shared/engine/world/entities.ts';
import { eventsOf } from '../../../shared/engine/world/events.ts';
import { NO_INPUT } from '../../../shared/engine/world/input.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { createBot } from '../../../shared/modes/wildfire/bot.ts';
import { CALL } from '../../../shared/modes/wildfire/calls.ts';
import { COMBUSTION } from '../../../shared/modes/wildfire/fire.ts';
import { WARPED } from '../../../shared/modes/wildfire/firefighters.ts';
import { Floor, floorAt, setFloor } from '../../../shared/modes/wildfire/land.ts';
import { WILDFIRE } from '../../../shared/modes/wildfire/mode.ts';
import * as state from '../../../shared/modes/wildfire/state.ts';
import { TORCHED } from '../../../shared/modes/wildfire/tools.ts';
import { ignite } from '../../../shared/physics/fire/flames.ts';
import { isBurning } from '../../../shared/physics/fire/state.ts';
import { cellOf, cellsOf, centreOf } from '../../../shared/physics/grid/tiles.ts';
import { LEARNER, type Lesson, type LessonStep, lessonWorld } from '../../render/lesson.ts';

const SIZE = { width: 130, height: 41 };
const [SQUARE, FAR_SQUARE] = [vec(20, 20), vec(110, 20)];
const [GATE, FAR_GATE] = [vec(20, 25), vec(106, 20)];
const WELL = vec(20, 16);
const FIRST_GOAL = vec(15, 20);
const COTTAGE: Rect = { x: 9, y: 19, width: 3, height: 3 };
const FARMHOUSE: Rect = { x: 25, y: 19, width: 3, height: 3 };
const FAR_COTTAGE: Rect = { x: 112, y: 15, width: 3, height: 3 };
/** A strip of grass between cobbles, by which a fire can reach the farmhouse. */
const STRIP: Rect = { x: 28, y: 18, width: 16, height: 5 };
const FIREBREAK: Rect = { ...STRIP, x: 31, width: 3 };
const HOUSE_SIDE: Rect = { ...STRIP, width: FIREBREAK.x - STRIP.x };
const FIRE_SIDE: Rect = { ...STRIP, x: 34, width: 10 };
const FIRE: Rect = { ...STRIP, x: 41, width: 2 };
const PAVED: readonly Rect[] = [
  { x: 6, y: 14, width: 41, height: 13 },
  { x: 103, y: 14, width: 14, height: 13 },
];
const HELPER = 1;
const NEAR_CALL_TILES = 7;

function charAt(x: number, y: number): string {
  const cell = vec(x, y);
  if ([COTTAGE, FARMHOUSE, FAR_COTTAGE].some((house) => contains(house, cell))) return 'H';
  if (equals(cell, WELL)) return 'O';
  if (contains(STRIP, cell)) return '.';
  if (PAVED.some((area) => contains(area, cell))) return ':';
  // The moat keeps a stray torch from the woods.
  if (PAVED.some((area) => contains(inflate(area, 2), cell))) return '~';
  return (x * x + 3 * y * y + x * y) % 11 === 0 ? 'T' : ',';
}

const learnerOf = (world: World): state.Firefighter =>
  find(world, state.FIREFIGHTER, LEARNER) as state.Firefighter;

function createHamlet(start: Vec2, seats = 1): World {
  const place = (kind: string, cells: Vec2[]) => cells.map(({ x, y }) => thingAt(kind, x + 0.5, y + 0.5));
  const things = [...place('village', [SQUARE, FAR_SQUARE]), ...place('portal', [GATE, FAR_GATE])];
  const map = { mode: 'wildfire', name: 'Lesson', author: '', ...SIZE, things, settings: {} };
  const world = lessonWorld(WILDFIRE, { ...map, rows: rowsOf(SIZE, charAt) }, { seats });
  // With no rain to come, there is no lightning either.
  only(world, state.SEASON).endsAt = 0;
  state.placeFirefighter(learnerOf(world), start);
  return world;
}

function light(world: World, area: Rect): void {
  for (const cell of cellsOf(area)) ignite(COMBUSTION.stateOf(world), cell);
}

const burns = (world: World, area: Rect): boolean => cellsOf(area).some((cell) => isBurning(world, cell));

/** Whether some column of the strip has been dug from side to side. */
function isCutOff(world: World): boolean {
  return cellsOf({ ...STRIP, height: 1 }).some(({ x }) =>
    cellsOf({ ...STRIP, x, width: 1 }).every((cell) => floorAt(world, cell) === Floor.Dug),
  );
}

const STEPS: readonly LessonStep[] = [
  {
    text: 'This village is yours to guard. Walk to the ring',
    controls: ['Walk'],
    createWorld: () => createHamlet(SQUARE),
    goal: () => ({ ...centreOf(FIRST_GOAL), radius: 1.3 }),
    isDone: (world) => distance(positionOf(learnerOf(world)), centreOf(FIRST_GOAL)) < 1.3,
  },
  {
    text: 'Hose the burning roof until it is out',
    controls: ['Hose'],
    createWorld: () => createHamlet(FIRST_GOAL),
    prepare: (world) => light(world, inflate(COTTAGE, -1)),
    afterTick(world) {
      learnerOf(world).water = state.TANK_SPLASHES;
    },
    goal: () => ({ ...state.rectCentre(COTTAGE), radius: 2.3 }),
    isDone: (world) => !burns(world, COTTAGE) && eventsOf(world, state.HOUSE_RESCUED).length > 0,
    failure: (world) =>
      eventsOf(world, state.HOUSE_LOST).length > 0 && 'Too late! A roof burns for only 10 s',
  },
  {
    text: 'Your tank is empty. Stand by the well to fill it',
    controls: ['Walk'],
    prepare(world) {
      learnerOf(world).water = 0;
    },
    goal: () => ({ ...centreOf(WELL), radius: 2 }),
    isDone: (world) => learnerOf(world).water > state.TANK_SPLASHES / 2,
  },
  {
    text: 'Fire is coming! Dig down across the grass to stop it',
    controls: ['Dig', 'Walk'],
    createWorld: () => createHamlet(vec(FIREBREAK.x + 1, STRIP.y - 2)),
    prepare: (world) => light(world, FIRE),
    goal: () => centreOf(vec(FIREBREAK.x + 1, STRIP.y + STRIP.height)),
    isDone: isCutOff,
    failure: (world) => burns(world, HOUSE_SIDE) && 'Too late! Hold the spade down as you walk',
  },
  {
    text: 'Torch the grass beyond your firebreak, to starve the fire',
    controls: ['Torch'],
    createWorld: () => createHamlet(vec(FIREBREAK.x + 1, SQUARE.y)),
    prepare(world) {
      for (const cell of cellsOf(FIREBREAK)) setFloor(world, cell, Floor.Dug);
      light(world, FIRE);
    },
    goal: () => ({ ...centreOf(vec(FIRE_SIDE.x + 1, SQUARE.y)), radius: 1.3 }),
    isDone: (world) => eventsOf(world, TORCHED).some((torch) => contains(FIRE_SIDE, cellOf(torch))),
    failure: (world) => burns(world, HOUSE_SIDE) && 'The wrong side is alight! Aim toward the fire',
  },
  {
    text: 'Too much fire? Call, and whoever is free comes to you',
    controls: ['Call'],
    createWorld: () => createHamlet(SQUARE, 2),
    prepare: (world) => light(world, { ...STRIP, x: 33, width: 1 }),
    createBot(seat) {
      const bot = createBot(seat, 3, createRandom(seat));
      return (world) => (all(world, CALL).length > 0 ? bot(world) : NO_INPUT);
    },
    isDone(world) {
      const helper = positionOf(find(world, state.FIREFIGHTER, HELPER) as state.Firefighter);
      return all(world, CALL).some((call) => distance(helper, call) < NEAR_CALL_TILES);
    },
  },
  {
    text: 'Every village must keep half its houses. Take the gate to help next door',
    controls: ['Walk'],
    createWorld: () => createHamlet(SQUARE),
    goal: () => ({ ...centreOf(GATE), radius: 1.3 }),
    isDone: (world) => eventsOf(world, WARPED).length > 0,
  },
];

export const LESSON: Lesson = { mode: WILDFIRE, steps: STEPS };
