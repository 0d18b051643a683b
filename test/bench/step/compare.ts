// What `step` costs in every mode, today and in the last release.
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { bundle } from '../../../scripts/bundle.ts';
import { rounded } from '../../../server/loadtest/summary.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { checkOutRelease } from '../../support/release.ts';
import { ROOT } from '../bundles.ts';
import { describeCpus } from '../cpu.ts';
import { median, PLAYERS, printTable } from '../netcode/comparison.ts';

/** The most that today's `step` may cost against the release's, and the seconds of play in a round. */
const PLANS = {
  corners: { atMost: 0.5, roundSeconds: 45 },
  ricochet: { atMost: 1, roundSeconds: 10 },
  caves: { atMost: 1, roundSeconds: 10 },
  archery: { atMost: 1, roundSeconds: 10 },
  swing: { atMost: 1, roundSeconds: 10 },
  wildfire: { atMost: 1, roundSeconds: 10 },
};
const WARM_UP_TICKS = seconds(15);
const DETAIL_TICKS = seconds(10);

/** What the worker needs, and the file under `shared/` in which each build has it. */
const EXPORTS = [
  { today: 'modes/index.ts', release: 'modes/index.ts', names: 'MODES' },
  { today: 'engine/world/step.ts', release: 'world/step.ts', names: 'step' },
  { today: 'engine/world/world.ts', release: 'world/world.ts', names: 'clearJournal' },
  {
    today: 'engine/mode/options.ts',
    release: 'modes/settings.ts',
    names: 'completeOptions, defaultMap, seatRange',
  },
  { today: 'engine/mode/match.ts', names: 'createMatchWorld' },
  { release: 'modes/match.ts', names: 'startMatch as createMatchWorld' },
];

/** Bundles the worker and both builds as the server is bundled, and returns their folder. */
async function buildAll() {
  const folder = mkdtempSync(join(tmpdir(), 'tumbledown-step-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  for (const [build, root] of Object.entries({ today: ROOT, release: checkOutRelease(folder) })) {
    const lines = EXPORTS.filter((part) => part[build]).map(
      (part) => `export { ${part.names} } from ${JSON.stringify(join(root, 'shared', part[build]))};`,
    );
    writeFileSync(join(folder, `${build}.js`), lines.join('\n'));
    await bundle(join(folder, `${build}.js`), join(folder, `${build}.mjs`));
  }
  await bundle(join(import.meta.dirname, 'rooms.worker.ts'), join(folder, 'worker.mjs'));
  return folder;
}

async function ask(worker, measure, ticks) {
  worker.postMessage({ measure, ticks });
  const [answer] = await once(worker, 'message');
  return answer;
}

/** The builds take turns after every second of play, so that a change in the machine's speed hits both. */
async function playRound({ today, release }, count) {
  const micros = { today: 0, release: 0 };
  for (let second = 0; second < count; second++) {
    micros.today += (await ask(today, 'micros', seconds(1))) / count;
    micros.release += (await ask(release, 'micros', seconds(1))) / count;
  }
  return micros;
}

async function printDetail(name, workers) {
  const columns = [];
  for (const worker of [workers.release, workers.today]) {
    const bytes = await ask(worker, 'bytes', DETAIL_TICKS);
    columns.push({ ...(await ask(worker, 'laws', DETAIL_TICKS)), 'Bytes allocated': bytes });
  }
  const labels = Object.keys({ ...columns[1], ...columns[0] });
  const cell = (value) => (value === undefined ? '' : rounded(value));
  printTable(
    [`A step of ${name}, µs`, 'Release', 'Today'],
    labels.map((label) => [label, ...columns.map((column) => cell(column[label]))]),
  );
}

async function measureMode(folder, name, { rounds, rooms, laws }) {
  const start = (build) =>
    new Worker(join(folder, 'worker.mjs'), {
      execArgv: [],
      workerData: {
        url: pathToFileURL(join(folder, `${build}.mjs`)).href,
        name,
        rooms,
        players: PLAYERS,
      },
    });
  const workers = { today: start('today'), release: start('release') };
  try {
    for (const worker of Object.values(workers)) await ask(worker, 'micros', WARM_UP_TICKS);
    const results = [];
    while (results.length < rounds) results.push(await playRound(workers, PLANS[name].roundSeconds));
    if (laws) await printDetail(name, workers);
    return results;
  } finally {
    for (const worker of Object.values(workers)) await worker.terminate();
  }
}

export async function compareSteps(flags, names = Object.keys(PLANS)) {
  console.log(`${flags.rooms} rooms, ${flags.rounds} rounds, Node ${process.version}, ${describeCpus()}\n`);
  const folder = await buildAll();
  const ratio = ({ today, release }) => today / release;
  const rows = [];
  for (const name of names) {
    const rounds = await measureMode(folder, name, flags);
    const { atMost } = PLANS[name];
    rows.push([
      name,
      ...[({ release }) => release, ({ today }) => today, ratio].map((of) => rounded(median(rounds, of))),
      [Math.min, Math.max].map((end) => rounded(end(...rounds.map(ratio)))).join(' to '),
      `at most ${atMost}`,
      median(rounds, ratio) <= atMost ? 'yes' : 'no',
    ]);
  }
  printTable(['Mode', 'Release, µs', 'Today, µs', 'Ratio', 'Range', 'Goal', 'Met'], rows);
  return rows.every((row) => row.at(-1) === 'yes');
}
