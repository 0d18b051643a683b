// Swing's lesson: hook, let go, cross water, reel in, and race a short course.
import type { Thing } from '../../../shared/engine/maps/map.ts';
import { only } from '../../../shared/engine/world/entities.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { leaves, rings, route } from '../../../shared/modes/swing/map-parts.ts';
import { SWING } from '../../../shared/modes/swing/mode.ts';
import { hasFinished, RACER } from '../../../shared/modes/swing/state.ts';
import { below, blankTerrain, curve, fill } from '../../../shared/physics/terrain/paint.ts';
import { type Lesson, type LessonStep, lessonWorld } from '../../render/lesson.ts';
import { LESSON_MAP } from './scenery.ts';

const SIZE = { width: 160, height: 35 };
const ROOF_Y = 13;
const LAWN = curve([0, 6], [8, 28], [152, 28], [160, 6]);
const POND = curve([0, 6], [8, 28], [30, 28], [36, 44], [46, 44], [52, 28], [152, 28], [160, 6]);
const START = [20, 22] as const;
const hoopAt = (x: number): readonly [number, number, number, number] => [x, 20.5, 0, 6.5];

function createWalk(things: Thing[], ground = LAWN): World {
  const canvas = blankTerrain(SIZE.width, SIZE.height);
  fill(
    canvas,
    leaves(() => ROOF_Y),
    below(ground),
  );
  const map = { ...canvas, mode: 'swing', name: 'Lesson', author: '', rows: [], things, settings: {} };
  return lessonWorld(SWING, map, { mapId: LESSON_MAP });
}

const hasPassedHoop = (world: World): boolean => only(world, RACER).passed > 0;

const STEPS: readonly LessonStep[] = [
  {
    text: 'Hold to hook the leaves ahead, and swing through the hoop',
    controls: ['Hook'],
    createWorld: () => createWalk(route(START, hoopAt(31), hoopAt(140))),
    isDone: hasPassedHoop,
  },
  {
    text: 'Let go to fly, then hook again. Follow the arrows',
    controls: ['Hook'],
    createWorld: () => createWalk(route(START, hoopAt(75), hoopAt(140))),
    isDone: hasPassedHoop,
  },
  {
    text: 'Swing over the water. A fall sends you back',
    controls: ['Hook'],
    createWorld: () => createWalk(route(START, hoopAt(66), hoopAt(140)), POND),
    isDone: hasPassedHoop,
  },
  {
    text: 'Hang on, and hold up to climb through the hoop',
    controls: ['Hook', 'Lean and reel'],
    createWorld: () => createWalk(route([30, 27], [30, 16.5, -90, 6], hoopAt(140))),
    isDone: hasPassedHoop,
  },
  {
    text: 'Race through every hoop to the finish. Teal rings boost you',
    controls: ['Hook'],
    createWorld: () =>
      createWalk([
        ...route(START, hoopAt(56), hoopAt(98), hoopAt(140)),
        ...rings([76, 23, -10], [116, 23, -10]),
      ]),
    isDone: (world) => hasFinished(world, only(world, RACER)),
  },
];

export const LESSON: Lesson = { mode: SWING, steps: STEPS };
