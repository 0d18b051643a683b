// Archery's lesson: run and jump, shoot, find the range, take a lantern's flame, and use it.
import type { Thing } from '../../../shared/engine/maps/map.ts';
import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { distance, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { thingAt } from '../../../shared/engine/mode/editor.ts';
import { all, only } from '../../../shared/engine/world/entities.ts';
import { eventsOf } from '../../../shared/engine/world/events.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { ARCHERY } from '../../../shared/modes/archery/mode.ts';
import { hasArrow } from '../../../shared/modes/archery/quiver.ts';
import { ARCHER, SNUFFED, STRUCK } from '../../../shared/modes/archery/state.ts';
import { LANTERN } from '../../../shared/physics/bodies/lantern.ts';
import { BOW } from '../../../shared/physics/gnomes/bow.ts';
import { GNOME } from '../../../shared/physics/gnomes/gnome.ts';
import {
  below,
  blankTerrain,
  box,
  ellipse,
  fill,
  type TerrainShape,
} from '../../../shared/physics/terrain/paint.ts';
import { LEARNER, type Lesson, type LessonStep, lessonWorld } from '../../render/lesson.ts';

const RIVAL = 1;
const SIZE = { width: 42, height: 26 };
const GROUND = 20;
const LEDGE = vec(20, GROUND - 3.25);
const HILL = ellipse(vec(21, GROUND + 1), 7, 6);

/** The learner and a rival, if there is one, stand at these distances from the west edge. */
function createRange(places: readonly number[], shapes: TerrainShape[] = [], things: Thing[] = []): World {
  const canvas = blankTerrain(SIZE.width, SIZE.height);
  fill(
    canvas,
    below(() => GROUND),
    ...shapes,
  );
  const starts = [thingAt('sun-start', places[0], 10), thingAt('moon-start', places[1] ?? 36, 10)];
  const header = { mode: 'archery', name: 'Lesson', author: '', rows: [], settings: {} };
  const map = { ...canvas, ...header, things: [...starts, ...things] };
  const world = lessonWorld(ARCHERY, map, { seats: places.length, options: { wind: 'calm' }, mapId: 'hill' });
  for (const archer of all(world, ARCHER)) archer.safeUntil = 0;
  return world;
}

const placeOf = (world: World, seat: number): Vec2 => positionOf(all(world, GNOME)[seat]);

const unlessEmpty = (world: World, text: string): string =>
  hasArrow(world, LEARNER) ? text : 'Your arrows grow back slowly. A hit gives one back at once';

const HIT_THE_RIVAL: Omit<LessonStep, 'text'> = {
  controls: ['Shoot'],
  goal: (world) => ({ x: placeOf(world, RIVAL).x, y: placeOf(world, RIVAL).y - 0.5, radius: 2 }),
  isDone: (world) => eventsOf(world, STRUCK).length > 0,
};

const STEPS: readonly LessonStep[] = [
  {
    text: 'Run, and jump up to the ring',
    controls: ['Run', 'Jump'],
    createWorld: () => createRange([8], [box(16, GROUND - 2.5, 26, 3)]),
    goal: () => ({ ...LEDGE, radius: 1.5 }),
    isDone: (world) => distance(placeOf(world, LEARNER), LEDGE) < 2.5,
  },
  {
    text: (world, device) =>
      unlessEmpty(
        world,
        `${device === 'touch' ? 'Drag towards' : 'Aim at'} the rival, hold to draw, and let go`,
      ),
    createWorld: () => createRange([14, 26]),
    ...HIT_THE_RIVAL,
  },
  {
    text: (world) =>
      unlessEmpty(
        world,
        only(world, BOW).shots === 0
          ? 'Shoot over the hill. A hit from afar scores 3'
          : 'A longer draw flies further. Correct your last shot',
      ),
    createWorld: () => createRange([8, 34], [HILL]),
    ...HIT_THE_RIVAL,
  },
  {
    text: (world) => unlessEmpty(world, 'Hit the lantern to set your next arrow alight'),
    controls: ['Shoot'],
    createWorld: () => createRange([8, 34], [HILL], [thingAt('lantern', 16, 10)]),
    goal: (world) => ({ ...positionOf(only(world, LANTERN)), radius: 1.6 }),
    isDone: (world) => eventsOf(world, SNUFFED).length > 0,
  },
  {
    text: (world) => unlessEmpty(world, 'A burning arrow explodes. Land it near the rival'),
    afterTick(world) {
      all(world, ARCHER)[LEARNER].flame = 1;
    },
    ...HIT_THE_RIVAL,
  },
];

export const LESSON: Lesson = { mode: ARCHERY, steps: STEPS };
