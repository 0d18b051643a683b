// The lesson of Caves: dig, open the door, mind a rock, push one, and use a bomb.
import type { Vec2 } from '../../../shared/engine/math/vec2.ts';
import { only } from '../../../shared/engine/world/entities.ts';
import { eventsOf } from '../../../shared/engine/world/events.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { caveMap } from '../../../shared/modes/caves/build.ts';
import { CAVES } from '../../../shared/modes/caves/mode.ts';
import { CAVE, caveBoard, EVENTS } from '../../../shared/modes/caves/state.ts';
import { below, cellsWith } from '../../../shared/physics/grid/board.ts';
import { centreOf, Tile } from '../../../shared/physics/grid/tiles.ts';
import { type Lesson, type LessonStep, lessonWorld } from '../../render/lesson.ts';
import { CAUSES } from './causes.ts';

/** The cell under a bomb, or else the first heart, or else the door. */
function goalOf(world: World): Vec2 | undefined {
  const board = caveBoard(world, only(world, CAVE));
  const [cell] = [
    ...cellsWith(board, Tile.Bomb).map(below),
    ...cellsWith(board, Tile.Heart),
    ...cellsWith(board, Tile.Door),
  ];
  return cell && centreOf(cell);
}

function caveStep(text: string, rows: readonly string[], lastEvent = EVENTS.exit): LessonStep {
  return {
    text,
    controls: ['Dig'],
    createWorld: () =>
      lessonWorld(CAVES, caveMap('Lesson', rows), { options: { style: 'campaign', pace: 'gentle' } }),
    goal: goalOf,
    isDone: (world) => eventsOf(world, lastEvent).length > 0,
    failure: (world) => eventsOf(world, EVENTS.knockout).map(({ value }) => CAUSES[value])[0],
  };
}

const STEPS: readonly LessonStep[] = [
  caveStep(
    'Dig to the heart',
    ['..........', '..........', '.*.....$..', '..........', '..........'],
    EVENTS.collect,
  ),
  caveStep('Take every heart, and the door opens', [
    '..........',
    '.*..$.....',
    '..........',
    '....$...!.',
    '..........',
  ]),
  caveStep('A rock falls if you step down from under it. Go round', [
    '....@.....',
    '.*..$.....',
    '..........',
    '....!.....',
    '..........',
  ]),
  caveStep('Push the rock aside', ['%%%%%%%%%%', '%*.@     %', '%%%%%$%%%%', '%%%%%!%%%%', '%%%%%%%%%%']),
  caveStep('Dig under the bomb and move on. It blows the wall open', [
    '....&.....',
    '.*........',
    '.... .....',
    '%%%%#%%%%%',
    '%%%%!%%%%%',
  ]),
];

export const LESSON: Lesson = { mode: CAVES, steps: STEPS };
