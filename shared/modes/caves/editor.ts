import { findChar, type GameMap } from '../../engine/maps/map.ts';
import { add, sub, type Vec2, vec } from '../../engine/math/vec2.ts';
import {
  type BuildWorld,
  type EditorSpec,
  type MapForecast,
  type PreviewWorld,
  rowsOf,
} from '../../engine/mode/editor.ts';
import { only, spawn } from '../../engine/world/entities.ts';
import { applyCommand } from '../../engine/world/step.ts';
import { settle } from '../../physics/grid/forecast.ts';
import { cellOf, paintRows, tileAt } from '../../physics/grid/tiles.ts';
import { roundsOf } from './build.ts';
import { playFrame } from './frames.ts';
import { RULES } from './rules.ts';
import { CAVE, EVENTS, HERO, LEGEND, MAX_HEROES } from './state.ts';

/** The size of a Heartlight level, so that it can be exported as one. */
const STARTER = { width: 20, height: 12 };
const STARTER_CHARS: Readonly<Record<string, string>> = { '2 2': '*', '9 4': '@', '9 5': '$', '17 9': '!' };

/** One shared cave, with a hero on each start. */
function preview(map: GameMap, build: BuildWorld): PreviewWorld {
  const world = build({ ...map, settings: { ...map.settings, rounds: '1' } }, { style: 'together' });
  const origin = vec(0, map.height);
  const heroes = Math.min(MAX_HEROES, findChar(map.rows, '*').length);
  for (let seat = 0; seat < heroes; seat++) applyCommand(RULES, world, { type: 'join', seat });
  if (heroes === 0) {
    // The view shows the cave of a hero, so it gets one who is still waiting.
    for (const kind of [HERO, CAVE]) spawn<object>(world, kind);
    paintRows(world, LEGEND, map.rows, origin);
  }
  return { world, origin };
}

function forecastRound(map: GameMap, build: BuildWorld, top: number, height: number): Required<MapForecast> {
  const { world, origin } = preview({ ...map, height, rows: map.rows.slice(top, top + height) }, build);
  const onMap = (cell: Vec2): Vec2 => add(cell, vec(0, top));
  const settled = settle(
    { width: map.width, height },
    (cell) => tileAt(world, add(cell, origin)),
    () => playFrame(world, only(world, CAVE)),
  );
  return {
    paths: [],
    settled: settled.map(({ cell, tile }) => ({ cell: onMap(cell), tile })),
    hazards: world.events
      .filter(({ name }) => name === EVENTS.explode.name || name === EVENTS.knockout.name)
      .map((event) => onMap(sub(cellOf(event), origin))),
  };
}

function forecast(map: GameMap, build: BuildWorld): MapForecast {
  const height = map.height / roundsOf(map);
  const rounds = Array.from({ length: roundsOf(map) }, (_, round) =>
    forecastRound(map, build, round * height, height),
  );
  return {
    settled: rounds.flatMap(({ settled }) => settled),
    hazards: rounds.flatMap(({ hazards }) => hazards),
  };
}

export const EDITOR: EditorSpec = {
  starter: () => ({
    ...STARTER,
    rows: rowsOf(STARTER, (x, y) => STARTER_CHARS[`${x} ${y}`] ?? '.'),
    settings: { rules: 'classic' },
  }),
  settings: [
    {
      key: 'rules',
      label: 'Rocks',
      choices: [
        { value: 'classic', label: 'Classic', hint: 'They roll at once, as in Heartlight.' },
        { value: 'columns', label: 'Columns', hint: 'They teeter first, and a stack falls as one.' },
      ],
    },
    {
      key: 'rounds',
      label: 'Rounds',
      choices: ['1', '2', '3', '4', '5'].map((value) => ({
        value,
        label: value,
        hint:
          value === '1' ? undefined : `A race through ${value} caves of one height, from the top one down.`,
      })),
    },
  ],
  opposites: [['<', '>']],
  preview,
  forecast,
};
