import { findChar, type GameMap } from '../../engine/maps/map.ts';
import { add, sub, type Vec2, vec } from '../../engine/math/vec2.ts';
import type { BuildWorld, EditorSpec, MapForecast, PreviewWorld } from '../../engine/mode/editor.ts';
import { rowsOf } from '../../engine/mode/editor.ts';
import { only, spawn } from '../../engine/world/entities.ts';
import { applyCommand } from '../../engine/world/step.ts';
import { settle } from '../../physics/grid/forecast.ts';
import { cellOf, paintRows, type Tile, tileAt } from '../../physics/grid/tiles.ts';
import { roundsOf } from './build.ts';
import { playFrame } from './frames.ts';
import { playtest } from './playtest.ts';
import { RULES } from './rules.ts';
import { CAVE, EVENTS, HERO, LEGEND, MAX_HEROES } from './state.ts';

/** The size of a Heartlight level, so that it can be exported as one. */
const STARTER = { width: 20, height: 12 };
const STARTER_CHARS: Readonly<Record<string, string>> = { '2 2': '*', '9 4': '@', '9 5': '$', '17 9': '!' };
const HAZARDS = [EVENTS.explode.name, EVENTS.knockout.name];

/** The preview is one shared cave, with a hero on each start. */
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

/** Each round's cave is played apart from the others. */
function forecast(map: GameMap, build: BuildWorld): MapForecast {
  const size = { width: map.width, height: map.height / roundsOf(map) };
  const settled: { cell: Vec2; tile: number }[] = [];
  const hazards: Vec2[] = [];
  for (let top = 0; top < map.height; top += size.height) {
    const { world, origin } = preview(
      { ...map, ...size, rows: map.rows.slice(top, top + size.height) },
      build,
    );
    const onMap = (cell: Vec2): Vec2 => add(cell, vec(0, top));
    const at = (cell: Vec2): Tile => tileAt(world, add(cell, origin));
    for (const { cell, tile } of settle(size, at, () => playFrame(world, only(world, CAVE))))
      settled.push({ cell: onMap(cell), tile });
    for (const event of world.events.filter(({ name }) => HAZARDS.includes(name)))
      hazards.push(onMap(sub(cellOf(event), origin)));
  }
  return { settled, hazards };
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
  playtest,
};
