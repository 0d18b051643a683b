// Runs the ramp of `loadtest --find-max` on our server and on Colyseus. Each is one process with one busy thread.
import { generatorCores, serverCores } from '../../../server/loadtest/limit.ts';
import { findMax, runTrial } from '../../../server/loadtest/trial.ts';
import { interleave, printGoals, printMedians } from './comparison.ts';

/** No goal needs the floor, and the generator would give out before it. */
const NAMES = ['Tumbledown', 'Colyseus'];

/** After the first round, a search starts at that server's last result and moves by a tenth. */
const NARROW_STEPS = { up: 1.1, down: 0.9 };

const clients = ({ best }) => best?.clients ?? 0;

function showProgress(trial) {
  const [server, generator] = [serverCores, generatorCores].map((cores) => cores(trial).toFixed(2));
  const verdict =
    trial.failures.length > 0 ? 'failed' : trial.generator.isBottleneck ? 'not delivered' : 'held';
  console.error(
    `  ${trial.clients} clients ${verdict}: p99 ${trial.latenessMs.p99.toFixed(1)} ms, cores: server ${server}, generator ${generator}`,
  );
}

export async function compareCapacity(flags) {
  const lastRooms = {};
  async function ramp(harness, name) {
    const firstRooms = lastRooms[name] ?? flags.rooms;
    // This first trial is thrown away, so that compiling fails no load.
    await runTrial(harness, firstRooms, 2 * flags.seconds);
    const attempt = (rooms) =>
      runTrial(harness, rooms, flags.seconds, { finished: showProgress, endsOnceLost: true });
    const result = await findMax(firstRooms, attempt, lastRooms[name] && NARROW_STEPS);
    lastRooms[name] = result.best?.rooms;
    return result;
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
