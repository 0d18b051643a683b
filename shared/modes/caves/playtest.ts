// The editor has a cave solved. One with no door is for Scramble, which has no solution, so bots play it.
import type { GameMap } from '../../engine/maps/map.ts';
import { add, type Vec2, vec } from '../../engine/math/vec2.ts';
import type { BotMatches, PlaytestPlan, Puzzle, Solution } from '../../engine/mode/playtest.ts';
import { all } from '../../engine/world/entities.ts';
import { seconds } from '../../engine/world/units.ts';
import { centreOf } from '../../physics/grid/tiles.ts';
import { previewOf, requirementsOf, roundsOf } from './build.ts';
import { type Position, playStep, type Step, startPositionOf } from './position.ts';
import { continueSearch, recordedSteps, startSearch } from './solver.ts';
import { EVENTS, HERO, HeroStatus, paceOf } from './state.ts';

/** A search's work and memory are counted in cells, so that a large cave takes no longer than a small one. */
const SEARCHED_CELLS = 24_000_000;
const QUEUED_CELLS = 12_000_000;
const SMALLEST_CELLS = 240;
const SLICES = 100;

const scramble = ({ height }: GameMap): BotMatches => ({
  matches: 4,
  bots: 2,
  options: { style: 'scramble' },
  ticks: seconds(60),
  places: (world) =>
    all(world, HERO)
      .filter(({ status }) => status === HeroStatus.Playing)
      .map(({ x, y }) => centreOf(vec(x, y - height))),
  score: { event: EVENTS.collect, name: 'heart' },
});

function routesOf(start: Position, steps: readonly Step[], top: number): Vec2[][] {
  const routes = [...start.heroes.keys()].map((): Vec2[] => []);
  const note = (position: Position): Position => {
    for (const [hero, cell] of position.heroes) routes[hero].push(add(centreOf(cell), vec(0, top)));
    return position;
  };
  steps.reduce((position, step) => note(playStep(position, step)), note(start));
  return routes;
}

/** An exhausted search proves nothing, since it skips positions that look like earlier ones. */
function* solve(cave: GameMap, heroes: number, top: number): Generator<number, Solution | undefined> {
  const world = previewOf(cave);
  const start = startPositionOf(world, heroes);
  const cells = Math.max(cave.width * cave.height, SMALLEST_CELLS);
  const search = startSearch(start, Math.ceil(QUEUED_CELLS / cells));
  let found: ReturnType<typeof continueSearch> = recordedSteps(world, heroes) ?? 'open';
  for (let slice = 0; slice < SLICES && found === 'open'; slice++) {
    yield slice / SLICES;
    found = continueSearch(search, Math.ceil(SEARCHED_CELLS / cells / SLICES / heroes));
  }
  if (typeof found === 'string') return undefined;
  return { ticks: found.length * paceOf(world), routes: routesOf(start, found, top) };
}

export function playtest(map: GameMap): PlaytestPlan {
  const [style] = requirementsOf(map).style;
  if (style === 'scramble') return scramble(map);
  const [rounds, heroes] = [roundsOf(map), style === 'together' ? 2 : 1];
  const height = map.height / rounds;
  const puzzles = Array.from({ length: rounds }, (_, round): Puzzle => {
    const top = round * height;
    const settings = { ...map.settings, rounds: '1' };
    const cave = { ...map, height, rows: map.rows.slice(top, top + height), settings };
    const name = rounds > 1 ? `Cave ${round + 1}` : heroes > 1 ? 'The cave for two' : 'The cave';
    return { name, solve: () => solve(cave, heroes, top) };
  });
  return { puzzles };
}
