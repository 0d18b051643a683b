// `npm run bench [NAME...]` runs the named benchmarks, or all of them, one at a time.

import { Argument, Command } from 'commander';
import { modeFlag, wholeNumber } from '../../server/cli/flags.ts';
import { MAX_SLEEPING_ROOMS } from '../../server/store/sleeping-rooms.ts';
import { MODES } from '../../shared/modes/index.ts';
import { archeryMatches } from './archery.ts';
import { balanceTable, DEFAULT_SEEDS, MODE_NAMES } from './balance/table.ts';
import { controllerLatency } from './controller.ts';
import { cornersFrameRate } from './corners/frame-rate.ts';
import { cornersMatches } from './corners/matches.ts';
import { compareDatabases } from './database.ts';
import { fairShare } from './fair-share.ts';
import { publicLists } from './lists.ts';
import { archeryCamps } from './maps/camps.ts';
import { heaviestMaps } from './maps/tick-cost.ts';
import { compareCapacity } from './netcode/capacity.ts';
import { compareCost } from './netcode/cost.ts';
import { comparePicture } from './netcode/picture.ts';
import { soak } from './netcode/soak.ts';
import { seeking } from './seeking.ts';
import { sleepingRooms } from './sleeping-rooms.ts';
import { smallMachine } from './small-machine.ts';
import { splitScreenFrameRate } from './split-screen.ts';
import { compareSteps } from './step/compare.ts';
import { raceEveryCourse } from './swing.ts';
import { continentBesideOthers } from './wildfire/neighbours.ts';
import { reportContinent, reportDownload, reportFires, reportKernel } from './wildfire/report.ts';

/** Each is given the flags. It returns figures to print, or prints its own and returns whether its goals were met. */
const BENCHMARKS = {
  cost: compareCost,
  capacity: compareCapacity,
  step: compareSteps,
  soak,
  picture: comparePicture,
  database: compareDatabases,
  'sleeping-rooms': sleepingRooms,
  lists: publicLists,
  'small-machine': () => smallMachine(),
  seeking,
  'fair-share': fairShare,
  controller: () => controllerLatency(),
  balance: () => balanceTable(),
  'archery-matches': () => archeryMatches(),
  'archery-camps': () => archeryCamps(),
  'corners-matches': () => cornersMatches(),
  'corners-frame-rate': () => cornersFrameRate(),
  'split-screen': () => splitScreenFrameRate(),
  'heaviest-maps': () => heaviestMaps(),
  'swing-races': () => raceEveryCourse(),
  'wildfire-neighbours': continentBesideOthers,
  'wildfire-kernel': reportKernel,
  'wildfire-fires': reportFires,
  'wildfire-continent': reportContinent,
  'wildfire-download': reportDownload,
};

function report(result) {
  if (typeof result === 'object') console.dir(result, { depth: null });
  else if (result === false) process.exitCode = 1;
}

const program = new Command('npm run bench --')
  .addArgument(new Argument('[names...]', 'default: all').choices(Object.keys(BENCHMARKS)))
  .addOption(modeFlag(MODES).default('corners'))
  .option('--rounds <count>', 'of cost, capacity, step, database and sleeping-rooms', wholeNumber(1, 50), 5)
  .option(
    '--rooms <count>',
    "step's and database's load, cost's middle one, and where capacity starts",
    wholeNumber(1, 500),
    25,
  )
  .option('--sleeping <count>', 'rooms for sleeping-rooms', wholeNumber(1, MAX_SLEEPING_ROOMS), 10_000)
  .option('--seconds <count>', 'for each load, or of idling', wholeNumber(1, 120), 10)
  .option('--minutes <count>', 'of the soak', wholeNumber(1, 120), 10)
  .option('--laws', 'step also prints the time by law, and the bytes allocated')
  .option('--plot <file.svg>', 'where cost writes its plot')
  .action(async (names, flags) => {
    for (const name of names.length > 0 ? names : Object.keys(BENCHMARKS)) {
      console.log(`\n## ${name}\n`);
      report(await BENCHMARKS[name](flags));
    }
  });

program
  .command('balance')
  .description('plays models of beginners, and each strength of bot against the one below')
  .addArgument(new Argument('[mode]', 'default: all').choices(MODE_NAMES))
  .option('--seeds <count>', 'matches for each row', wholeNumber(1, 1000), DEFAULT_SEEDS)
  .option('--row <text>', 'only the rows that contain this text')
  .action(async (mode, flags) => report(await balanceTable({ mode, ...flags })));

await program.parseAsync();
