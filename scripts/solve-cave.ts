import { Command } from 'commander';
import { previewOf } from '../shared/modes/caves/build.ts';
import { LEVELS, levelId } from '../shared/modes/caves/levels.ts';
import { levelMap } from '../shared/modes/caves/maps.ts';
import {
  isSame,
  isWon,
  type Position,
  playStep,
  type Step,
  startPositionOf,
  WAIT,
} from '../shared/modes/caves/position.ts';
import { continueSearch, readSolution, startSearch } from '../shared/modes/caves/solver.ts';
import { MOVES } from '../shared/modes/caves/state.ts';

const MAX_QUEUED = 400_000;
const LONGEST_CUT = 16;

function wins(from: Position, steps: readonly Step[]): boolean {
  let position = from;
  for (const step of steps) {
    position = playStep(position, step);
    if (position.isFatal) return false;
  }
  return isWon(position);
}

/** Cuts out every stretch that the win does not need. */
function shorten(start: Position, found: readonly Step[]): readonly Step[] {
  let steps = found;
  let position = start;
  for (let at = 0; at < steps.length; at++) {
    for (let cut = LONGEST_CUT; cut > 0; cut--) {
      const rest = steps.slice(at + cut);
      if (wins(position, rest)) steps = [...steps.slice(0, at), ...rest];
    }
    position = playStep(position, steps[at]);
  }
  return steps;
}

/** A step into a wall is written as the wait that it is. */
function withPlainWaits(start: Position, steps: readonly Step[]): Step[] {
  let position = start;
  return steps.map((step) => {
    const waited = playStep(position, WAIT);
    position = playStep(position, step);
    return isSame(waited, position) ? WAIT : step;
  });
}

function writeSolution(steps: readonly Step[]): string {
  let mover = 0;
  return steps
    .map(({ hero, move }) => {
      if (move === 0 || hero === mover) return MOVES[move].letter;
      mover = hero;
      return hero + MOVES[move].letter;
    })
    .join('');
}

/** `lead` is played first, to put the search on the right track. */
function solve(start: Position, positions: number, lead: readonly Step[]): string | undefined {
  const found = continueSearch(startSearch(lead.reduce(playStep, start), MAX_QUEUED), positions);
  if (typeof found === 'string' || !wins(start, [...lead, ...found])) return undefined;
  return writeSolution(withPlainWaits(start, shorten(start, [...lead, ...found])));
}

const program = new Command('solve-cave')
  .description('Prints a solution of a built-in level, for shared/modes/caves/solutions.ts.')
  .argument('<level>', 'its id, such as first-steps')
  .option('--heroes <n>', 'how many play', '1')
  .option('--lead <moves>', 'moves to begin with, where the search needs help', '')
  .option('--positions <n>', 'how many to search', '200000')
  .parse();

const { heroes, lead, positions } = program.opts();
const level =
  LEVELS.find((each) => levelId(each) === program.args[0]) ?? program.error('There is no such level.');
const start = startPositionOf(previewOf(levelMap(level)), Number(heroes));
console.log(solve(start, Number(positions), readSolution(lead)) ?? program.error('No solution was found.'));
