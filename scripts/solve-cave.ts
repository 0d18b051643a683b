import { Command } from 'commander';
import { previewOf } from '../shared/modes/caves/build.ts';
import { LEVELS } from '../shared/modes/caves/levels/index.ts';
import { levelId } from '../shared/modes/caves/levels/level.ts';
import { levelMap } from '../shared/modes/caves/maps.ts';
import { startPositionOf } from '../shared/modes/caves/position.ts';
import { readSolution } from '../shared/modes/caves/solver.ts';
import { solve } from './cave-solutions.ts';

const program = new Command('solve-cave')
  .description('Prints a solution of a built-in level, for levels/solutions.ts.')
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
