import type { GameMap } from '../../engine/maps/map.ts';
import { hashText } from '../../engine/math/hash.ts';
import { createRandom, pick, type Random, randomInt, shuffled } from '../../engine/math/random.ts';
import { distance, type Vec2, vec } from '../../engine/math/vec2.ts';
import type { BuiltInMap } from '../../engine/mode/mode.ts';
import { caveMap, requirementsOf } from './build.ts';
import { LESSONS, LEVELS, type Level, levelId } from './levels.ts';

const WIDTH = 28;
const HEIGHT = 16;

/** The left half is drawn and the right mirrors it, so each pair of starts is even. */
const HALF = WIDTH / 2;
const STARTS = [vec(2, 1), vec(9, 5), vec(2, 10), vec(9, 14)];
const SCATTERED = { $: 15, '@': 22, '&': 3 };

/** Small set pieces. Each is at rest, and has a way round it. */
const FEATURES: readonly (readonly string[])[] = [
  ['####'],
  ['.@@.', '#$$#'],
  ['.@.', '@$@'],
  ['%%%', '>>>', '%%%'],
  ['#&#', '...', '.$.'],
  ['.=.', '=$.', '.=.'],
  ['.@.', '...', '. .', '. .'],
  ['###', '.$.', '.0.'],
];
const FEATURE_COUNT = 5;

/** A cell that nothing has claimed yet. It ends as grass. */
const FREE = '?';

type Grid = string[][];

/** Draws the rows with a margin of grass, if all of that is free. */
function stamp(grid: Grid, rows: readonly string[], { x, y }: Vec2): boolean {
  const margin = '.'.repeat(rows[0].length + 2);
  const framed = [margin, ...rows.map((row) => `.${row}.`), margin];
  const isFree = framed.every((row, dy) =>
    [...row].every((_, dx) => grid[y + dy - 1]?.[x + dx - 1] === FREE),
  );
  if (isFree) for (const [dy, row] of rows.entries()) grid[y + dy].splice(x, row.length, ...row);
  return isFree;
}

function scatter(grid: Grid, random: Random): void {
  const cells = grid.flatMap((row, y) => row.map((_, x) => vec(x, y)));
  const isAside = (cell: Vec2): boolean => STARTS.every((start) => distance(start, cell) > 1.5);
  const isBedded = ({ x, y }: Vec2): boolean =>
    [x - 1, x, x + 1].every((side) => grid[y + 1]?.[side] !== ' ');
  const fits = (cell: Vec2): boolean => grid[cell.y][cell.x] === FREE && isAside(cell) && isBedded(cell);
  const free = shuffled(random, cells.filter(fits));
  for (const [char, count] of Object.entries(SCATTERED)) {
    for (const { x, y } of free.splice(0, count)) grid[y][x] = char;
  }
}

const mirror = (row: string[]): string[] => row.map((char) => (char === '>' ? '<' : char)).reverse();

export function generateCave(seed: number): GameMap {
  const random = createRandom(hashText('cave'), seed);
  const grid: Grid = Array.from({ length: HEIGHT }, () => Array<string>(HALF).fill(FREE));
  for (const { x, y } of STARTS) grid[y][x] = '*';
  for (let placed = 0, tries = 0; placed < FEATURE_COUNT && tries < 200; tries++) {
    if (stamp(grid, pick(random, FEATURES), vec(randomInt(random, HALF), randomInt(random, HEIGHT))))
      placed++;
  }
  scatter(grid, random);
  const rows = grid.map((row) => [...row, ...mirror(row)].join('').replaceAll(FREE, '.'));
  return caveMap('Wild cave', rows);
}

const TOUR_ROUNDS = 5;
const LESSONS_PER_STAGE = 2;

/** The tour takes one cave from each pair of the first lessons, so the rounds get harder. */
function tour(seed: number): GameMap {
  const random = createRandom(hashText('tour'), seed);
  const stages = Array.from({ length: TOUR_ROUNDS }, (_, stage) =>
    pick(random, LESSONS.slice(stage * LESSONS_PER_STAGE, (stage + 1) * LESSONS_PER_STAGE)),
  );
  const rows = stages.flatMap((level) => level.rows);
  return caveMap('Grand tour', rows, { rounds: String(TOUR_ROUNDS) });
}

export const levelMap = ({ name, rows, rules = 'classic' }: Level): GameMap => caveMap(name, rows, { rules });

function builtIn(level: Level): BuiltInMap {
  const map = levelMap(level);
  return { id: levelId(level), name: level.name, requires: requirementsOf(map), make: () => map };
}

export const MAPS: readonly BuiltInMap[] = [
  { id: 'tour', name: 'Grand tour', requires: { style: ['race'] }, make: tour },
  { id: 'wild', name: 'Wild cave', requires: { style: ['scramble'] }, make: generateCave },
  ...LEVELS.map(builtIn),
];
