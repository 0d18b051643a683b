import { findChar, type GameMap } from '../../engine/maps/map.ts';
import { ZERO } from '../../engine/math/vec2.ts';
import type { BuildWorld, EditorSpec, PreviewWorld } from '../../engine/mode/editor.ts';
import { OFFSCREEN, rowsOf } from '../../engine/mode/editor.ts';
import { type BotMatches, cornerGoal, placesOf } from '../../engine/mode/playtest.ts';
import { all, only } from '../../engine/world/entities.ts';
import { seconds } from '../../engine/world/units.ts';
import { BALL } from '../../physics/grid/ball.ts';
import { ballPaths } from '../../physics/grid/forecast.ts';
import { paintRows } from '../../physics/grid/tiles.ts';
import { cornerCentre, paintCorner } from './board.ts';
import { BALL_CHAR, PALETTE } from './build.ts';
import { blockGridOf, COLLECT, CORNER } from './state.ts';

const STARTER = { width: 25, height: 15 };

/** The crates are those that were drawn, even where a match would scatter its own. */
function preview(map: GameMap, build: BuildWorld): PreviewWorld {
  const world = build({ ...map, rows: [BALL_CHAR], settings: {} });
  const [{ x, y } = OFFSCREEN] = findChar(map.rows, BALL_CHAR);
  Object.assign(only(world, BALL), { x, y, fromX: x, fromY: y });
  paintRows(world, PALETTE.legend, map.rows);
  return { world, origin: ZERO };
}

const PLAYTEST: BotMatches = {
  matches: 8,
  bots: 2,
  options: { style: 'versus', seconds: '60' },
  ticks: seconds(60),
  places: (world) => placesOf(world, BALL),
  score: { event: COLLECT, name: 'corner' },
  goals: {
    event: COLLECT,
    list: (world) => all(world, CORNER).map((corner) => cornerGoal(world, corner.id, cornerCentre(corner))),
    idOf: ({ subject }) => subject,
  },
};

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
  playtest: () => PLAYTEST,
  forecast(map, build) {
    const { world } = preview(map, build);
    for (const corner of all(world, CORNER)) paintCorner(world, corner);
    return { paths: ballPaths(blockGridOf(world).at, only(world, BALL)) };
  },
};
