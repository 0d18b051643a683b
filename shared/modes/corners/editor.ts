import type { GameMap } from '../../engine/maps/map.ts';
import { createRandom } from '../../engine/math/random.ts';
import type { BuildWorld, EditorSpec, MapForecast } from '../../engine/mode/editor.ts';
import { rowsOf, thingAt } from '../../engine/mode/editor.ts';
import { type BotMatches, cornerGoal, placesOf } from '../../engine/mode/playtest.ts';
import { MOON, SUN } from '../../engine/mode/teams.ts';
import { all, only } from '../../engine/world/entities.ts';
import { GNOME } from '../../physics/gnomes/gnome.ts';
import { BALL } from '../../physics/grid/ball.ts';
import { ballPaths, settle } from '../../physics/grid/forecast.ts';
import { cellOf, tileAt } from '../../physics/grid/tiles.ts';
import { blankTerrain } from '../../physics/terrain/paint.ts';
import { courtOf } from './balls.ts';
import { RUBBLE_LAW } from './rubble.ts';
import { CORNER, CORNERED, EXPLODED, middleOf } from './state.ts';
import { MATCH_TICKS } from './tuning.ts';

const [WIDTH, HEIGHT, LEDGE_ROW] = [47, 27, 15];

function starter(): ReturnType<EditorSpec['starter']> {
  const canvas = blankTerrain(WIDTH, HEIGHT);
  const isMetal = (fromSide: number, y: number): boolean =>
    fromSide === 0 || y === 0 || y === HEIGHT - 1 || (y === LEDGE_ROW && fromSide < 5);
  return {
    ...canvas,
    rows: rowsOf(canvas, (x, y) => (isMetal(Math.min(x, WIDTH - 1 - x), y) ? '#' : '.')),
    things: [
      thingAt('west-start', 2.5, LEDGE_ROW - 0.5),
      thingAt('east-start', WIDTH - 2.5, LEDGE_ROW - 0.5),
      thingAt('ball', WIDTH / 2, 11.5),
    ],
  };
}

function forecast(map: GameMap, build: BuildWorld): MapForecast {
  const world = build(map);
  const playFrame = (): void => RUBBLE_LAW.run(world, createRandom());
  const settled = settle(map, (cell) => tileAt(world, cell), playFrame);
  return {
    settled,
    hazards: world.events.filter(({ name }) => name === EXPLODED.name).map(cellOf),
    paths: ballPaths(courtOf(world, []).at, only(world, BALL)),
  };
}

/** Only first halves are played, in which Sun has the west. */
const PLAYTEST: BotMatches = {
  matches: 20,
  bots: 4,
  options: { length: 'quick' },
  ticks: MATCH_TICKS.quick / 2,
  places: (world) => placesOf(world, GNOME, BALL),
  score: { event: CORNERED, name: 'corner' },
  sides: ['the west', 'the east'],
  goals: {
    event: CORNERED,
    list: (world) => all(world, CORNER).map((corner) => cornerGoal(world, corner.id, middleOf(corner))),
    idOf: ({ subject }) => subject,
  },
  note: 'These were first halves. In a whole match, the teams swap sides.',
};

export const EDITOR: EditorSpec = {
  starter,
  things: {
    'west-start': { flag: SUN },
    'east-start': { flag: MOON },
    spinner: { reach: 2 },
    sails: { reach: 5 },
    star: { reach: 1.5 },
  },
  opposites: [['west-start', 'east-start']],
  requiredThings: ['west-start', 'east-start', 'ball'],
  forecast,
  playtest: () => PLAYTEST,
};
