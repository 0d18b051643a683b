import type { BuiltInMap } from '../../engine/mode/mode.ts';
import { BALL_CHAR } from './build.ts';

// Drawn in the editor, mirrored four ways.
export const KNOT_GARDEN: readonly string[] = [
  '.................................',
  '.................................',
  '................#................',
  '................#................',
  '.................................',
  '......####.............####......',
  '......#.....#..###..#.....#......',
  '......#.....#.......#.....#......',
  '.................................',
  '.................................',
  '...##...........@...........##...',
  '.................................',
  '.................................',
  '......#.....#.......#.....#......',
  '......#.....#..###..#.....#......',
  '......####.............####......',
  '.................................',
  '................#................',
  '................#................',
  '.................................',
  '.................................',
];

/** `isWall` is asked about the distance from the middle, so every board is symmetric. Crates come from the seed. */
function symmetricBoard(
  id: string,
  name: string,
  width: number,
  height: number,
  isWall: (x: number, y: number) => boolean,
): BuiltInMap {
  const charAt = (x: number, y: number): string =>
    x === 0 && y === 0 ? BALL_CHAR : isWall(x, y) ? '#' : '.';
  const rowAt = (y: number): string =>
    Array.from({ length: width }, (_, x) =>
      charAt(Math.abs(x - (width - 1) / 2), Math.abs(y - (height - 1) / 2)),
    ).join('');
  return {
    id,
    name,
    make: () => ({
      mode: 'ricochet',
      name,
      author: 'Tumbledown',
      width,
      height,
      rows: Array.from({ length: height }, (_, y) => rowAt(y)),
      things: [],
      settings: { crates: 'scattered' },
    }),
  };
}

export const MAPS: readonly BuiltInMap[] = [
  symmetricBoard('yard', 'The Yard', 29, 17, () => false),
  symmetricBoard('shed', 'Potting Shed', 19, 13, () => false),
  symmetricBoard(
    'orchard',
    'Orchard',
    31,
    19,
    (x, y) => (x === 4 || x === 5 || x === 10) && (y === 4 || y === 3),
  ),
  symmetricBoard('cloister', 'Cloister', 31, 19, (x, y) => (x === 0 && y >= 6) || (y === 0 && x >= 10)),
  symmetricBoard('barn', 'Great Barn', 41, 23, (x, y) => (x === 9 && y <= 2) || (y === 6 && x <= 3)),
  symmetricBoard('knot', 'Knot Garden', 33, 21, (x, y) => KNOT_GARDEN[10 + y][16 + x] === '#'),
];
