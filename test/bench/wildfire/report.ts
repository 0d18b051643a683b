import Table from 'cli-table3';
import { TICK_MS } from '../../../shared/engine/world/units.ts';
import { importBundled } from '../bundles.ts';
import { downloadDuringFire, downloadZoomedOut } from './download.ts';
import { compareKernels } from './kernel.ts';

const short = (value) => String(Number(value.toPrecision(3)));
const percent = (share) => `${short(100 * share)}%`;
const ofFull = (ms, fullMs) => `${short(ms)} ms, 1/${Math.round(fullMs / ms)} of a full sweep`;

/** Each row is a figure, its value, and if it has one, its goal and whether that is met. Returns whether all are. */
function report(rows) {
  const table = new Table({ head: ['Figure', 'Measured', 'Goal', 'Met'], style: { head: [], border: [] } });
  for (const [figure, value, goal = '', isMet] of rows) {
    table.push([figure, value, goal, goal && (isMet ? 'yes' : 'NO')]);
  }
  console.log(table.toString());
  return rows.every(([, , goal, isMet]) => !goal || isMet);
}

export async function reportKernel() {
  const { sweep, today, release } = await compareKernels();
  const inCopies = (ms) => `${short(ms)} ms, or ${short(ms / sweep.copy)} copies of a 16-bit layer`;
  const ofTick = ({ meanMs, p99Ms, alight }) =>
    `${short(meanMs)} ms, p99 ${short(p99Ms)} ms, ${alight} alight at the end`;
  const [sweepGain, tickGain] = [sweep.release / sweep.today, release.meanMs / today.meanMs];
  return report([
    ['Full sweep of 2056x2056', inCopies(sweep.today)],
    ['  in the release', inCopies(sweep.release)],
    ['  times faster', short(sweepGain), 'at least 6', sweepGain >= 6],
    ['Mean tick with 700,000 alight', ofTick(today), `at most ${short(TICK_MS)} ms`, today.meanMs <= TICK_MS],
    ['  in the release', ofTick(release)],
    ['  times faster', short(tickGain), 'at least 8', tickGain >= 8],
    ['  CPU time on all threads', `${short(today.meanCpuMs)} ms, against ${short(release.meanCpuMs)} ms`],
    ['World state', `${short(today.bytesPerTile)} bytes a tile`, 'at most 10', today.bytesPerTile <= 10],
    ['  in the release', `${short(release.bytesPerTile)} bytes a tile`],
  ]);
}

export async function reportContinent() {
  const { burnContinent } = await importBundled('wildfire/fire.ts');
  const { minutes, reachedFarCorner, burntShare, isAsleep, meanMs, idleMs, fullMs, full512Ms } =
    burnContinent();
  return report([
    [
      'One fire',
      `${percent(burntShare)} burnt in ${short(minutes)} min`,
      'far corner, then sleep',
      reachedFarCorner && isAsleep,
    ],
    ['Full sweep of 2056x2056', `${short(fullMs)} ms`],
    ['Full sweep of 512x512', `${short(full512Ms)} ms`],
    [
      'Mean fire step',
      ofFull(meanMs, fullMs),
      '1/15, and under 512x512',
      meanMs <= fullMs / 15 && meanMs < full512Ms,
    ],
    ['Idle fire step', ofFull(idleMs, fullMs), '1/1000', idleMs <= fullMs / 1000],
  ]);
}

export async function reportFires() {
  const { hundredFires } = await importBundled('wildfire/fire.ts');
  const { restingTickMs, p99Ms, burning, savedMB } = hundredFires();
  return report([
    ['Tick with no fire: creatures and 16 gnomes', `${short(restingTickMs)} ms`],
    ['Tick p99 with 100 fires', `${short(p99Ms)} ms`, `at most ${short(TICK_MS / 2)}`, p99Ms <= TICK_MS / 2],
    ['Tiles alight after a minute', String(burning)],
    ['Saved then', `${short(savedMB)} MB`, 'at most 4', savedMB <= 4],
  ]);
}

export async function reportDownload() {
  const rows = [];
  for (const place of ['village', 'country']) {
    const { meanBytesPerSecond, worstSecondBytes, peakShare, desyncs } = await downloadDuringFire(place);
    rows.push(
      [
        `Download in the ${place}`,
        `${short(meanBytesPerSecond / 1000)} kB/s`,
        'at most 8',
        meanBytesPerSecond <= 8000,
      ],
      ['  its worst second', `${short(worstSecondBytes / 1000)} kB`],
      ['  most of the view alight at once', percent(peakShare)],
      ['  desyncs', String(desyncs), 'none', desyncs === 0],
    );
  }
  const far = await downloadZoomedOut();
  rows.push(
    ['Download zoomed out, on a continent', `${short(far.meanBytesPerSecond / 1000)} kB/s`],
    [
      '  its worst second',
      `${short(far.worstSecondBytes / 1000)} kB`,
      'at most 20',
      far.worstSecondBytes <= 20_000,
    ],
    ['  most tiles alight at once', String(far.mostBurning), 'at least 700000', far.mostBurning >= 700_000],
    ['  the whole picture has arrived within', `${far.wholeAfterSeconds} s`],
    ['  keeping it costs a tick', `${short(far.surveyMs)} ms`, 'at most 1', far.surveyMs <= 1],
    ['  desyncs', String(far.desyncs), 'none', far.desyncs === 0],
  );
  return report(rows);
}
