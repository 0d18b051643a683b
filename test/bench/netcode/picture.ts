// How far rivals are drawn from where they really are, today and in the last release.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { startSubprocess } from '../../../server/loadtest/subprocess.ts';
import { RELEASE_COMMIT } from '../../support/release.ts';
import { buildRelease, buildServer, importBundled } from '../bundles.ts';
import { SEATS } from './picture-room.ts';

const MAX_CORNERS_KILOBYTES_PER_SECOND = 4.5;

/** The mean of a minute still varies by a tenth, which is too much for a row that has a goal. */
const GOAL_TIME_FACTOR = 10;

const LINKS = {
  LAN: { people: SEATS, latencyMs: 0 },
  '60 ms': { people: SEATS, latencyMs: 60 },
  '150 ms': { people: SEATS, latencyMs: 150 },
  '150 ms, 30 ms of jitter': { people: SEATS, latencyMs: 150, jitterMs: 30 },
  '150 ms, against bots': { people: 1, latencyMs: 150 },
};

/** A steady link has only a handful of late inputs, so this one gives the two builds enough to be told apart. */
const HICCUPS = { mode: 'corners', people: SEATS, latencyMs: 60, stallMs: 70 };
const HICCUP_TIME_FACTOR = 6;

/** The kind that a rival steers, and the most tiles of mean error on the links that have a goal. */
const RIVALS = {
  corners: {
    kind: 'gnome',
    goals: { LAN: 0.02, '60 ms': 0.06, '150 ms': 0.25, '150 ms, against bots': 0.05 },
  },
  ricochet: { kind: 'block', goals: { '150 ms': 0.5, '150 ms, against bots': 0.1 } },
  archery: { kind: 'gnome', goals: {} },
  swing: { kind: 'body', goals: {} },
};

/** The release has other names for a replica's parts. */
const RELEASED_CLIENT = `
  export * from './shared/net/session.ts';
  export { MODES } from './shared/modes/index.ts';
  export const replicaOf = ({ replica }) =>
    ({ ...replica, own: [replica], reader: { world: replica.mirror.world, acks: replica.mirror.receipts } });`;

async function startBuild(folder, client) {
  const server = startSubprocess(join(folder, 'server.worker.js'));
  return { server, client, url: await server.call((api) => api.listen({})) };
}

const sum = (runs, figure) => runs.reduce((total, run) => total + run[figure], 0);
const latePercent = (runs) => (100 * sum(runs, 'lateReports')) / sum(runs, 'reports');
const verdict = (isMet) => (isMet ? 'yes' : 'NO');

function compareLateness(label, before, now) {
  const isMet = latePercent(now) <= latePercent(before);
  const counts = [before, now].map((runs) => `${sum(runs, 'lateReports')} of ${sum(runs, 'reports')}`);
  console.log(`| ${[label, ...counts, verdict(isMet)].join(' | ')} |`);
  return isMet;
}

export async function comparePicture({ seconds }) {
  const { playRoom, TODAYS_CLIENT } = await importBundled('netcode/picture-room.ts');
  const release = buildRelease();
  writeFileSync(join(release, 'client.ts'), RELEASED_CLIENT);
  const builds = [
    await startBuild(join(release, 'dist/server'), await importBundled(join(release, 'client.ts'))),
    await startBuild(buildServer(), TODAYS_CLIENT),
  ];
  const [before, now, verdicts] = [[], [], []];
  const playBoth = (room, duration) =>
    Promise.all(builds.map(({ client, url }) => playRoom(client, url, room, duration)));
  console.log(
    `| Mode | Link | ${RELEASE_COMMIT}: mean | p95 | Today: mean | p95 | Goal | Met | kB/s, then and now |`,
  );
  console.log(`|${' - |'.repeat(9)}`);
  for (const [mode, { kind, goals }] of Object.entries(RIVALS)) {
    for (const [label, link] of Object.entries(LINKS)) {
      const duration = label in goals ? GOAL_TIME_FACTOR * seconds : seconds;
      const runs = await playBoth({ mode, ...link }, duration);
      before.push(runs[0]);
      now.push(runs[1]);
      const isMet =
        runs[1].errors[kind].mean <= (goals[label] ?? runs[0].errors[kind].mean) &&
        (mode !== 'corners' || runs[1].kilobytesPerSecond <= MAX_CORNERS_KILOBYTES_PER_SECOND);
      verdicts.push(isMet);
      const errors = runs.flatMap(
        ({
          errors: {
            [kind]: { mean, p95 },
          },
        }) => [mean.toFixed(3), p95.toFixed(2)],
      );
      const bytes = runs.map(({ kilobytesPerSecond }) => kilobytesPerSecond.toFixed(2)).join(', ');
      console.log(
        `| ${[mode, label, ...errors, goals[label] ?? 'no worse', verdict(isMet), bytes].join(' | ')} |`,
      );
    }
  }
  const hiccups = await playBoth(HICCUPS, HICCUP_TIME_FACTOR * seconds);
  for (const { server } of builds) await server.stop();

  console.log('\n| Reports of a late input | Then | Now | Met |\n| - | - | - | - |');
  verdicts.push(compareLateness('In the rows above', before, now));
  verdicts.push(
    compareLateness(`With a stall of ${HICCUPS.stallMs} ms every 10 s`, [hiccups[0]], [hiccups[1]]),
  );
  const desyncs = sum([...now, hiccups[1]], 'desyncs');
  console.log(`\nDesyncs now: ${desyncs}.`);
  return verdicts.every(Boolean) && desyncs === 0;
}
