// Runs our server, Colyseus and the floor in turn under one load generator, and prints how they compare.

import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { bundle } from '../../../scripts/bundle.ts';
import { startHarness } from '../../../server/loadtest/harness.ts';
import { rounded } from '../../../server/loadtest/summary.ts';
import { planWorkload } from '../../../server/loadtest/workload.ts';
import { percentile } from '../../../shared/engine/math/scalar.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { buildServer, ROOT } from '../bundles.ts';
import { describeCpus } from '../cpu.ts';

export const NAMES = ['Tumbledown', 'Colyseus', 'floor'];
export const PLAYERS = 8;
const REPLICAS = 2;
const COLYSEUS = join(ROOT, 'test/bench/colyseus');
const SOURCES = {
  'Tumbledown-server': 'server/server.worker.ts',
  'Tumbledown-generator': 'server/generator.worker.ts',
  'Colyseus-server': 'test/bench/colyseus/server.ts',
  'Colyseus-generator': 'test/bench/colyseus/generator.ts',
  'floor-server': 'test/bench/netcode/floor-server.ts',
  'floor-generator': 'test/bench/netcode/floor-generator.ts',
};

const output = (command, args, cwd = ROOT) =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();

/** Returns one Node for all three servers. Colyseus needs version 22. */
function findNode() {
  if (Number.parseInt(process.versions.node, 10) >= 22) return process.execPath;
  return output('npx', ['--yes', '--package', 'node@24', 'node', '--print', 'process.execPath']);
}

/** Bundles all three servers and their generators alike, in a folder from which both sets of packages are found. */
async function buildAll() {
  if (!existsSync(join(COLYSEUS, 'node_modules/@colyseus')))
    output('npm', ['ci', '--ignore-scripts'], COLYSEUS);
  const folder = buildServer(COLYSEUS);
  for (const [name, source] of Object.entries(SOURCES))
    await bundle(join(ROOT, source), join(folder, `${name}.js`), [/^@colyseus\//]);
  return folder;
}

/** Calls `measure(harness)` for each server in each round. Returns the rounds, each with its results by name. */
export async function interleave({ mode, rounds }, firstRooms, measure, names = NAMES) {
  const folder = await buildAll();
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
      const [server, generator] = ['server', 'generator'].map((part) => join(folder, `${name}-${part}.js`));
      const harness = await startHarness(workload, { server, generator, node });
      try {
        results[round][name] = await measure(harness);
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
  const names = NAMES.filter((name) => name in rounds[0]);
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
