import { findChar } from '../../maps/legend.ts';
import type { GameMap, MapProblem, Palette } from '../../maps/map.ts';
import { cellsOf, Tile } from '../../world/tiles.ts';
import type { BuiltInMap } from '../mode.ts';
import { cornerOrigins } from './board.ts';
import { KNOT_GARDEN } from './knot-garden.ts';
import { cornerArea } from './state.ts';

export const BALL_CHAR = '@';
const MIN_SIDE = 9;
const MAX_SIDE = 64;
const MIN_OPEN_FRACTION = 0.5;

export const PALETTE: Palette = {
  legend: [
    { char: '.', label: 'Floor', tile: Tile.Empty },
    { char: 'o', label: 'Crate', tile: Tile.Crate },
    { char: '%', label: 'Stone', tile: Tile.Stone },
    { char: '#', label: 'Wall', tile: Tile.Metal },
    { char: BALL_CHAR, label: 'Ball', tile: Tile.Empty },
  ],
  things: [],
  terrain: false,
};

export function checkMap(map: GameMap): MapProblem[] {
  const { width, height, rows } = map;
  if (Math.min(width, height) < MIN_SIDE || Math.max(width, height) > MAX_SIDE) {
    return [
      {
        message: `A board is from ${MIN_SIDE} to ${MAX_SIDE} cells on a side, and this is ${width}x${height}.`,
      },
    ];
  }
  const balls = findChar(rows, BALL_CHAR);
  if (balls.length !== 1)
    return [{ message: `A board needs one ball, and this has ${balls.length}.`, at: balls[1] }];
  if (findChar(rows, '.').length < width * height * MIN_OPEN_FRACTION) {
    return [{ message: 'At least half of a board must be open floor.' }];
  }
  return cornerOrigins(map)
    .flatMap((origin) => cellsOf(cornerArea(origin)))
    .filter(({ x, y }) => rows[y][x] !== '.')
    .map((at) => ({ message: 'The corners hold the targets, and must be open floor.', at }));
}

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
