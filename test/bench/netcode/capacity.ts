// The ramp of `loadtest --find-max`, on each of the three servers. Each is one process with one busy thread.
import { findMax } from '../../../server/loadtest/ramp.ts';
import { runTrial } from '../../../server/loadtest/trial.ts';
import { interleave, NAMES } from './contenders.ts';
import { printGoals, printMedians } from './table.ts';

const clients = ({ best }) => best?.clients ?? 0;

export async function compareCapacity(flags) {
  const rounds = await interleave(flags, flags.rooms, (rig) =>
    findMax(flags.rooms, (rooms) => runTrial(rig, rooms, flags.seconds)),
  );
  printMedians(rounds, { 'Clients that held': clients });
  for (const name of NAMES) {
    const causes = rounds.map((round) => round[name].cutShortBy).filter(Boolean);
    if (causes.length > 0)
      console.log(`${name} may hold more, in ${causes.length} of ${rounds.length} rounds. ${causes[0]}\n`);
  }
  const of = (round) => clients(round.Tumbledown) / clients(round.Colyseus);
  const isMet = printGoals(rounds, [{ label: 'Clients per core, against Colyseus', of, atLeast: 1.3 }]);
  // A peer that was held back by anything but itself has not been beaten.
  return isMet && rounds.every(({ Colyseus }) => Colyseus.best && !Colyseus.cutShortBy);
}
