import { rowsOf } from '../../engine/mode/editor.ts';
import type { BuiltInMap } from '../../engine/mode/mode.ts';
import { BALL_CHAR } from './build.ts';

/** This is the lower right quarter, starting from the middle. */
const KNOT_GARDEN = [
  '@...........##...',
  '.................',
  '.................',
  '....#.....#......',
  '##..#.....#......',
  '.......####......',
  '.................',
  '#................',
  '#................',
  '.................',
  '.................',
];

/** It is given the distances from the middle, so every board is symmetric. */
type IsWall = (x: number, y: number) => boolean;

/** The crates come from the match's seed. */
function board(id: string, name: string, width: number, height: number, isWall: IsWall): BuiltInMap {
  const charAt = (x: number, y: number): string =>
    x === 0 && y === 0 ? BALL_CHAR : isWall(x, y) ? '#' : '.';
  const size = { width, height };
  const rows = rowsOf(size, (x, y) => charAt(Math.abs(x - (width - 1) / 2), Math.abs(y - (height - 1) / 2)));
  const about = { mode: 'ricochet', name, author: 'Tumbledown' };
  return {
    id,
    name,
    make: () => ({ ...about, ...size, rows, things: [], settings: { crates: 'scattered' } }),
  };
}

export const MAPS: readonly BuiltInMap[] = [
  board('yard', 'The Yard', 29, 17, () => false),
  // On a small board the ball comes by often, even to someone who cannot yet read its path.
  { ...board('shed', 'Potting Shed', 19, 13, () => false), difficulty: 1 },
  board('orchard', 'Orchard', 31, 19, (x, y) => (x === 4 || x === 5 || x === 10) && (y === 4 || y === 3)),
  board('cloister', 'Cloister', 31, 19, (x, y) => (x === 0 && y >= 6) || (y === 0 && x >= 10)),
  board('barn', 'Great Barn', 41, 23, (x, y) => (x === 9 && y <= 2) || (y === 6 && x <= 3)),
  board('knot', 'Knot Garden', 33, 21, (x, y) => KNOT_GARDEN[y][x] === '#'),
];
