import { only } from '../../world/entities.ts';
import { defineScratch, type World } from '../../world/world.ts';
import { previewOf } from './build.ts';
import { LEVELS } from './levels/index.ts';
import { levelId } from './levels/level.ts';
import { SOLUTIONS } from './levels/solutions.ts';
import { levelMap } from './maps.ts';
import { openingOf, planKey, type Step } from './position.ts';
import { readSolution, type Search, searchOn, startSearch } from './solver.ts';
import { MATCH } from './state.ts';

const LEVEL_CELLS = 20 * 12;
/** A room's bots share one search. Its work for a tick, its patience and its memory are counted in cells. */
const CELLS_PER_TICK = 4 * LEVEL_CELLS;
const PATIENCE_TICKS = 2700;
const QUEUED_CELLS = 6000 * LEVEL_CELLS;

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
  ticksLeft: number;
  lastTick: number;
  search?: Search;
  steps?: Step[];
}

const studyOf = defineScratch((): Study => ({ round: -1, ticksLeft: 0, lastTick: -1 }));

/** A lone hero's way through this round's cave. Undefined while the search goes on, and if it fails. */
export function studyCave(world: World): Step[] | undefined {
  const study = studyOf(world);
  const { round, caveHeight } = only(world, MATCH);
  if (study.round !== round) {
    Object.assign(study, {
      round,
      ticksLeft: PATIENCE_TICKS,
      search: undefined,
      steps: recordedSteps(world, 1),
    });
  }
  if (study.steps || study.ticksLeft === 0 || study.lastTick === world.tick) return study.steps;

  const cells = Math.max(world.width * caveHeight, LEVEL_CELLS);
  study.lastTick = world.tick;
  study.search ??= startSearch(openingOf(world, 1), Math.ceil(QUEUED_CELLS / cells));
  const found = searchOn(study.search, Math.ceil(CELLS_PER_TICK / cells));
  study.ticksLeft = found === 'open' ? study.ticksLeft - 1 : 0;
  if (study.ticksLeft === 0) study.search = undefined;
  if (typeof found !== 'string') study.steps = found;
  return study.steps;
}
