import { only } from '../../world/entities.ts';
import { defineScratch, type World } from '../../world/world.ts';
import { previewOf } from './build.ts';
import { LEVELS } from './levels/index.ts';
import { levelId } from './levels/level.ts';
import { SOLUTIONS } from './levels/solutions.ts';
import { levelMap } from './maps.ts';
import { type SolutionStep, startPositionOf, templateHash } from './position.ts';
import { continueSearch, readSolution, type Search, startSearch } from './solver.ts';
import { MATCH } from './state.ts';

const LEVEL_CELLS = 20 * 12;
/** A room's bots share one search. Its work for a tick, its patience and its memory are counted in cells. */
const CELLS_PER_TICK = 4 * LEVEL_CELLS;
const MAX_SEARCH_TICKS = 2700;
const QUEUED_CELLS = 6000 * LEVEL_CELLS;

const RECORDED = new Map(
  LEVELS.map((level) => [templateHash(previewOf(levelMap(level))), SOLUTIONS[levelId(level)]]),
);

/** The recorded steps for this many heroes, if this round's cave is one of ours. */
export function recordedSteps(world: World, heroes: number): SolutionStep[] | undefined {
  const solution = RECORDED.get(templateHash(world))?.[heroes];
  return solution === undefined ? undefined : readSolution(solution);
}

interface SharedSearch {
  round: number;
  ticksLeft: number;
  lastTick: number;
  search?: Search;
  steps?: SolutionStep[];
}

const sharedSearchOf = defineScratch((): SharedSearch => ({ round: -1, ticksLeft: 0, lastTick: -1 }));

/** A lone hero's way through this round's cave. Undefined while the search goes on, and if it fails. */
export function findSolution(world: World): SolutionStep[] | undefined {
  const shared = sharedSearchOf(world);
  const { round, caveHeight } = only(world, MATCH);
  if (shared.round !== round) {
    Object.assign(shared, {
      round,
      ticksLeft: MAX_SEARCH_TICKS,
      search: undefined,
      steps: recordedSteps(world, 1),
    });
  }
  if (shared.steps || shared.ticksLeft === 0 || shared.lastTick === world.tick) return shared.steps;

  const cells = Math.max(world.width * caveHeight, LEVEL_CELLS);
  shared.lastTick = world.tick;
  shared.search ??= startSearch(startPositionOf(world, 1), Math.ceil(QUEUED_CELLS / cells));
  const found = continueSearch(shared.search, Math.ceil(CELLS_PER_TICK / cells));
  shared.ticksLeft = found === 'open' ? shared.ticksLeft - 1 : 0;
  if (shared.ticksLeft === 0) shared.search = undefined;
  if (typeof found !== 'string') shared.steps = found;
  return shared.steps;
}
