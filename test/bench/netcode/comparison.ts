// Runs servers in turn under the same load, and prints how they compare.

import { startHarness } from '../../../server/loadtest/harness.ts';
import { rounded } from '../../../server/loadtest/summary.ts';
import { planWorkload } from '../../../server/loadtest/workload.ts';
import { percentile } from '../../../shared/engine/math/scalar.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { describeCpus } from '../cpu.ts';
import { buildPrograms, findNode, output } from './servers.ts';

export const PLAYERS = 8;
const REPLICAS = 2;

/** Calls `measure(harness, name)` for each server in each round. Returns the rounds, each with its results by name. */
export async function interleave({ mode, rounds }, firstRooms, measure, names) {
  const programs = await buildPrograms(names);
  process.env.NODE_ENV = 'production';
  const node = findNode();
  const workload = await planWorkload(MODES, {
    mode,
    rooms: firstRooms,
    players: PLAYERS,
    replicas: REPLICAS,
  });
  console.log(`${mode}, ${rounds} rounds, Node ${output(node, ['--version'])}, ${describeCpus()}\n`);

  const results = [];
  for (let round = 0; round < rounds; round++) {
    results.push({});
    // Each goes first in turn.
    for (const name of names.map((_, index) => names[(index + round) % names.length])) {
      console.error(`Round ${round + 1}: ${name}`);
      const plan = { ...workload, sendsInOneBurst: name === 'burst floor' };
      const harness = await startHarness(plan, { ...programs[name], node });
      try {
        results[round][name] = await measure(harness, name);
      } finally {
        await harness.stop();
      }
    }
  }
  return results;
}

export const median = (rounds, figureOf) => percentile(rounds.map(figureOf), 0.5);

/** Prints Markdown, for the docs. */
export function printTable(head, rows) {
  console.log(
    `${[head, head.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n')}\n`,
  );
}

/** `figures` maps a label to a function of one server's result in one round. */
export function printMedians(rounds, figures) {
  const names = Object.keys(rounds[0]);
  const rowOf = ([label, of]) => [
    label,
    ...names.map((name) => rounded(median(rounds, (round) => of(round[name])))),
  ];
  printTable(['Median', ...names], Object.entries(figures).map(rowOf));
}

/** Each goal's `of` is a function of one round. Returns whether all were met. */
export function printGoals(rounds, goals) {
  const isMet = ({ of, atMost = Infinity, atLeast = 0 }) =>
    median(rounds, of) <= atMost && median(rounds, of) >= atLeast;
  printTable(
    ['Figure', 'Median', 'Range', 'Goal', 'Met'],
    goals.map((goal) => [
      goal.label,
      rounded(median(rounds, goal.of)),
      [Math.min, Math.max].map((end) => rounded(end(...rounds.map(goal.of)))).join(' to '),
      goal.atMost ? `at most ${goal.atMost}` : `at least ${goal.atLeast}`,
      isMet(goal) ? 'yes' : 'no',
    ]),
  );
  return goals.every(isMet);
}
