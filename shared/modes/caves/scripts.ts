import { only } from '../../world/entities.ts';
import { defineScratch, type World } from '../../world/world.ts';
import { previewOf } from './build.ts';
import { LEVELS } from './levels/index.ts';
import { levelId } from './levels/level.ts';
import { SOLUTIONS } from './levels/solutions.ts';
import { levelMap } from './maps.ts';
import { openingOf, planKey, type Step } from './position.ts';
import { bestSteps, readSolution, type Search, searchOn, startSearch } from './solver.ts';
import { MATCH } from './state.ts';

/** A room's bots share one search. Its work for a tick, its patience and its memory are counted in cells. */
const CELLS_PER_TICK = 4 * 240;
const PATIENCE_TICKS = 2700;
const QUEUED_CELLS = 6000 * 240;

const RECORDED = new Map(
  LEVELS.map((level) => [planKey(previewOf(levelMap(level))), SOLUTIONS[levelId(level)]]),
);

/** The recorded steps for this many heroes, if this round's cave is one of ours. */
export function recordedSteps(world: World, heroes: number): Step[] | undefined {
  const solution = RECORDED.get(planKey(world))?.[heroes];
  return solution === undefined ? undefined : readSolution(solution);
}

interface Study {
  round: number;
  ticks: number;
  lastTick: number;
  search?: Search;
  steps?: Step[];
}

const studyOf = defineScratch((): Study => ({ round: -1, ticks: 0, lastTick: -1 }));

/**
 * The best steps known through this round's cave for a lone hero, or undefined while the search goes on.
 * A cave that it cannot solve gives the steps that collect the most hearts.
 */
export function studyCave(world: World): Step[] | undefined {
  const study = studyOf(world);
  const { round, caveHeight } = only(world, MATCH);
  const cells = world.width * caveHeight;
  if (study.round !== round)
    Object.assign(study, { round, ticks: 0, search: undefined, steps: recordedSteps(world, 1) });
  if (study.steps || study.lastTick === world.tick) return study.steps;

  study.lastTick = world.tick;
  study.search ??= startSearch(openingOf(world, 1), Math.ceil(QUEUED_CELLS / Math.max(cells, 240)));
  const found = searchOn(study.search, Math.ceil(CELLS_PER_TICK / Math.max(cells, 240)));
  if (found === 'open' && ++study.ticks < PATIENCE_TICKS) return undefined;
  study.steps = typeof found === 'string' ? bestSteps(study.search) : found;
  study.search = undefined;
  return study.steps;
}
