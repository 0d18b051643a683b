import { findChar, type GameMap, type MapProblem, type Palette } from '../../engine/maps/map.ts';
import { createRandom } from '../../engine/math/random.ts';
import { emptyWorld } from '../../engine/mode/match.ts';
import { spawn } from '../../engine/world/entities.ts';
import type { Setup, World } from '../../engine/world/world.ts';
import { cellsOf, paintRows, Tile } from '../../physics/grid/tiles.ts';
import { cornerOrigins, scatter, startBoard } from './board.ts';
import { RULES } from './rules.ts';
import { CORNER, cornerArea, ROUND } from './state.ts';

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
    const message = `A board is from ${MIN_SIDE} to ${MAX_SIDE} cells on a side, and this is ${width}x${height}.`;
    return [{ message }];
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

export function build(setup: Setup, map: GameMap): World {
  const world = emptyWorld(RULES, setup, map);
  const random = createRandom(setup.seed);
  const [serve] = findChar(map.rows, BALL_CHAR);
  paintRows(world, PALETTE.legend, map.rows);
  spawn(world, ROUND, { serveX: serve.x, serveY: serve.y });
  for (const origin of cornerOrigins(map)) spawn(world, CORNER, origin);
  if (map.settings.crates === 'scattered') scatter(world, random, 0);
  startBoard(world, random);
  return world;
}
