// Runs the ramp of `loadtest --find-max` on our server and on Colyseus. Each is one process with one busy thread.
import { findMax, runTrial } from '../../../server/loadtest/trial.ts';
import { interleave, printGoals, printMedians } from './comparison.ts';

/** No goal needs the floor, and the generator would give out before it. */
const NAMES = ['Tumbledown', 'Colyseus'];

const clients = ({ best }) => best?.clients ?? 0;

function showProgress({ clients, latenessMs, cpuMicrosPerClientPerSecond, failures }) {
  const cpuPercent = Math.round((clients * cpuMicrosPerClientPerSecond) / 1e4);
  const verdict = failures.length === 0 ? 'held' : 'failed';
  console.error(
    `  ${clients} clients ${verdict}: p99 ${latenessMs.p99.toFixed(1)} ms, ${cpuPercent}% of a core`,
  );
}

export async function compareCapacity(flags) {
  async function ramp(harness) {
    // This first trial is thrown away, so that compiling fails no load.
    await runTrial(harness, flags.rooms, 2 * flags.seconds);
    return findMax(flags.rooms, (rooms) =>
      runTrial(harness, rooms, flags.seconds, { finished: showProgress }),
    );
  }
  const rounds = await interleave(flags, flags.rooms, ramp, NAMES);
  printMedians(rounds, { 'Clients that held': clients });
  for (const name of NAMES) {
    const causes = rounds.map((round) => round[name].cutShortBy).filter(Boolean);
    if (causes.length > 0)
      console.log(`${name} may hold more, in ${causes.length} of ${rounds.length} rounds. ${causes[0]}\n`);
  }
  const of = (round) => clients(round.Tumbledown) / clients(round.Colyseus);
  const isMet = printGoals(rounds, [{ label: 'Clients per core, against Colyseus', of, atLeast: 1.3 }]);
  // If anything but Colyseus itself limited its load, it has not been beaten.
  return isMet && rounds.every(({ Colyseus }) => Colyseus.best && !Colyseus.cutShortBy);
}
