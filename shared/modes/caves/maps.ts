import type { GameMap } from '../../maps/map.ts';
import { hashText } from '../../math/hash.ts';
import { createRandom, pick } from '../../math/random.ts';
import type { BuiltInMap } from '../mode.ts';
import { caveMap, requirementsOf } from './build.ts';
import { generateCave } from './generator.ts';
import { LEVELS } from './levels/index.ts';
import { LESSONS } from './levels/lessons.ts';
import { type Level, levelId } from './levels/level.ts';

const TOUR_ROUNDS = 5;
const LESSONS_PER_STAGE = 2;

/** One cave from each pair of the first lessons, so the rounds get harder. */
function tour(seed: number): GameMap {
  const random = createRandom(hashText('tour'), seed);
  const stages = Array.from({ length: TOUR_ROUNDS }, (_, stage) =>
    pick(random, LESSONS.slice(stage * LESSONS_PER_STAGE, (stage + 1) * LESSONS_PER_STAGE)),
  );
  return caveMap(
    'Grand tour',
    stages.flatMap(({ rows }) => rows),
    { rounds: String(TOUR_ROUNDS) },
  );
}

export function levelMap({ name, rows, rules = 'classic' }: Level): GameMap {
  return caveMap(name, rows, { rules });
}

function builtIn(level: Level): BuiltInMap {
  const map = levelMap(level);
  return { id: levelId(level), name: level.name, requires: requirementsOf(map), make: () => map };
}

export const MAPS: readonly BuiltInMap[] = [
  { id: 'tour', name: 'Grand tour', requires: { style: ['race'] }, make: tour },
  { id: 'wild', name: 'Wild cave', requires: { style: ['scramble'] }, make: generateCave },
  ...LEVELS.map(builtIn),
];
