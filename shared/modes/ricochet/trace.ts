import * as v from 'valibot';
import { findChar } from '../../engine/maps/map.ts';
import { createRandom } from '../../engine/math/random.ts';
import { vec } from '../../engine/math/vec2.ts';
import { emptyWorld } from '../../engine/mode/match.ts';
import type { TraceResult } from '../../engine/mode/mode.ts';
import { integer, list, validate } from '../../engine/net/codec/validate.ts';
import { BadInput } from '../../engine/world/bad-input.ts';
import { moveBall, serveBall } from '../../physics/grid/ball.ts';
import { paintRows, readRows, Tile } from '../../physics/grid/tiles.ts';
import { BALL_CHAR } from './build.ts';
import { RULES } from './rules.ts';
import { blockGridOf } from './state.ts';

const LEGEND = [
  { char: '.', label: 'empty', tile: Tile.Empty },
  { char: 'o', label: 'crate', tile: Tile.Crate },
  { char: '#', label: 'stone', tile: Tile.Stone },
  { char: '*', label: 'target', tile: Tile.Target },
];

const AXIS = v.picklist([1, -1]);
const ROW = v.pipe(v.string(), v.regex(/^[.o#*@]{1,128}$/, 'a row is 1 to 128 of the characters . o # * @'));
const CASE = v.object({
  rows: list(ROW, 128),
  heading: v.strictTuple([AXIS, AXIS]),
  steps: integer(0, 5000),
});

export function traceRicochet(traceCase: unknown): TraceResult {
  const { rows, heading, steps } = validate(CASE, traceCase, 'The case');
  const balls = findChar(rows, BALL_CHAR);
  if (balls.length !== 1) throw new BadInput(`A board needs one ball, and this has ${balls.length}.`);
  const area = { x: 0, y: 0, width: rows[0].length, height: rows.length };
  if (rows.some(({ length }) => length !== area.width)) throw new BadInput('The rows differ in length.');

  const world = emptyWorld(RULES, { mode: RULES.name, map: '', seed: 0, options: {} }, area);
  paintRows(world, LEGEND, rows);
  const ball = serveBall(world, {
    id: 0,
    cell: balls[0],
    heading: vec(...heading),
    stepTicks: 1,
    waitTicks: 0,
  });
  const frames = Array.from({ length: steps }, () => {
    moveBall(world, ball, blockGridOf(world), createRandom());
    return readRows(world, LEGEND, area).map((row, y) =>
      y === ball.y ? row.slice(0, ball.x) + BALL_CHAR + row.slice(ball.x + 1) : row,
    );
  });
  return { frames, facts: {} };
}
