// The fire's kernel beside the release's JavaScript. The builds take turns, so that a change in the machine's speed
// hits both.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { bundle } from '../../../scripts/bundle.ts';
import { percentile } from '../../../shared/engine/math/scalar.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { checkOutRelease } from '../../support/release.ts';
import { ROOT } from '../bundles.ts';
import { cpuMs } from '../cpu.ts';
import { SIDE, timeMs } from './blaze.ts';

const TILES_ALIGHT = 700_000;
const SWEEPS = 15;
const TURNS = 8;
const TICKS_PER_TURN = seconds(0.2);

/** By file, what blaze.ts needs of each build. */
const EXPORTS = {
  today: {
    'shared/engine/net/snapshot-writer.ts': 'createSnapshotWriter, diffFor, takeSnapshot',
    'shared/engine/world/step.ts': 'step',
    'shared/modes/wildfire/fire.ts': 'COMBUSTION',
    'shared/physics/fire/flames.ts': 'ignite',
  },
  release: {
    'shared/net/feed.ts': 'createFeed as createSnapshotWriter, diffFor, takeSnapshot',
    'shared/world/step.ts': 'step',
    'shared/modes/wildfire/climate.ts': 'COMBUSTION',
    'shared/physics/fire.ts': 'ignite',
  },
  both: {
    'shared/modes/wildfire/mode.ts': 'WILDFIRE',
    'test/support/meadow.ts': 'meadow',
    'test/support/worlds.ts': 'worldOf',
  },
};

async function importBuild(name, root, folder) {
  const lines = Object.entries({ ...EXPORTS[name], ...EXPORTS.both }).map(
    ([file, names]) => `export { ${names} } from ${JSON.stringify(join(root, file))};`,
  );
  lines.push(`export * from ${JSON.stringify(join(import.meta.dirname, 'blaze.ts'))};`);
  writeFileSync(join(folder, `${name}.js`), lines.join('\n'));
  await bundle(join(folder, `${name}.js`), join(folder, `${name}.mjs`));
  return import(pathToFileURL(join(folder, `${name}.mjs`)).href);
}

/** Returns each job's results. */
function inTurns(count, jobs) {
  const turns = Array.from({ length: count }, () => jobs.map((job) => job()));
  return jobs.map((_, at) => turns.flatMap((results) => results[at]));
}

function compareSweeps(builds) {
  const [from, to] = [1, 2].map((value) => new Int16Array(SIDE * SIDE).fill(value));
  const jobs = [...builds.map((build) => build.prepareSweep(build)), () => timeMs(() => to.set(from))];
  const [today, release, copy] = inTurns(SWEEPS, jobs).map((times) => percentile(times, 0.5));
  return { today, release, copy };
}

function bytesPerTile({ layers, tables, schema }) {
  const layerBytes = Object.values(layers).map(({ cells }) => cells.byteLength);
  const tableBytes = schema.tables.map(({ name, fields }) => 4 * tables[name].length * (fields.length + 1));
  return [...layerBytes, ...tableBytes].reduce((sum, bytes) => sum + bytes) / (SIDE * SIDE);
}

function compareBlazes(builds) {
  const blazes = builds.map((build) => build.prepareBlaze(build, TILES_ALIGHT));
  const totalCpuMs = blazes.map(() => 0);
  const jobs = blazes.map(({ tickMs }, at) => () => {
    const times = [];
    totalCpuMs[at] += cpuMs(() => times.push(...Array.from({ length: TICKS_PER_TURN }, tickMs)));
    return times;
  });
  const [today, release] = inTurns(TURNS, jobs).map((times, at) => ({
    meanMs: times.reduce((sum, ms) => sum + ms) / times.length,
    meanCpuMs: totalCpuMs[at] / times.length,
    p99Ms: percentile(times, 0.99),
    alight: blazes[at].countAlight(),
    bytesPerTile: bytesPerTile(blazes[at].world),
  }));
  return { today, release };
}

export async function compareKernels() {
  const folder = mkdtempSync(join(tmpdir(), 'tumbledown-kernel-'));
  process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
  const builds = [
    await importBuild('today', ROOT, folder),
    await importBuild('release', checkOutRelease(folder), folder),
  ];
  return { sweep: compareSweeps(builds), ...compareBlazes(builds) };
}
