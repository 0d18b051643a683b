import { findChar, type GameMap } from '../../engine/maps/map.ts';
import { ZERO } from '../../engine/math/vec2.ts';
import type { BuildWorld, EditorSpec, PreviewWorld } from '../../engine/mode/editor.ts';
import { OFFSCREEN, rowsOf } from '../../engine/mode/editor.ts';
import { all, only } from '../../engine/world/entities.ts';
import { BALL } from '../../physics/grid/ball.ts';
import { ballPaths } from '../../physics/grid/forecast.ts';
import { paintRows } from '../../physics/grid/tiles.ts';
import { paintCorner } from './board.ts';
import { BALL_CHAR, PALETTE } from './build.ts';
import { blockGridOf, CORNER } from './state.ts';

const STARTER = { width: 25, height: 15 };

/** The crates are those that were drawn, even where a match would scatter its own. */
function preview(map: GameMap, build: BuildWorld): PreviewWorld {
  const world = build({ ...map, rows: [BALL_CHAR], settings: {} });
  const [{ x, y } = OFFSCREEN] = findChar(map.rows, BALL_CHAR);
  Object.assign(only(world, BALL), { x, y, fromX: x, fromY: y });
  paintRows(world, PALETTE.legend, map.rows);
  return { world, origin: ZERO };
}

export const EDITOR: EditorSpec = {
  starter: () => ({ ...STARTER, rows: rowsOf(STARTER, (x, y) => (x === 12 && y === 7 ? BALL_CHAR : '.')) }),
  settings: [
    {
      key: 'crates',
      label: 'Crates',
      choices: [
        { value: 'drawn', label: 'As drawn' },
        { value: 'scattered', label: 'Scattered', hint: 'Each match replaces the crates and stones.' },
      ],
    },
  ],
  singles: [BALL_CHAR],
  preview,
  forecast(map, build) {
    const { world } = preview(map, build);
    for (const corner of all(world, CORNER)) paintCorner(world, corner);
    return { paths: ballPaths(blockGridOf(world).at, only(world, BALL)) };
  },
};
