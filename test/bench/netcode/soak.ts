// Rooms of every mode come and go on bad links, and afterwards the server's heap must be back where it was.

import { setTimeout as sleep } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { startHarness } from '../../../server/loadtest/harness.ts';
import { runTrial } from '../../../server/loadtest/trial.ts';
import { planWorkload } from '../../../server/loadtest/workload.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { startServer } from '../../support/server.ts';
import { printTable } from './comparison.ts';

const BAD_LINKS = { latencyMs: 100, jitterMs: 30, stallMs: 500, churnSeconds: 15, slowReaderPercent: 10 };
const ROOM_COUNTS = [6, 2];
const MAX_GROWTH = 1.1;
/** An empty room closes after a minute. */
const EMPTY_WITHIN_SECONDS = 90;

async function loadMode(url, mode, seconds) {
  const workload = await planWorkload(MODES, { ...BAD_LINKS, mode: mode.rules.name, rooms: ROOM_COUNTS[0] });
  const harness = await startHarness({ ...workload, url });
  const trials = [];
  try {
    for (const rooms of ROOM_COUNTS) trials.push(await runTrial(harness, rooms, seconds));
  } finally {
    await harness.stop();
  }
  return trials;
}

async function heapOnceEmpty({ rooms, connections }) {
  for (let waited = 0; rooms.size + connections.size > 0; waited++) {
    if (waited > EMPTY_WITHIN_SECONDS)
      throw new Error(`${rooms.size} rooms and ${connections.size} sockets never closed.`);
    await sleep(1000);
  }
  setFlagsFromString('--expose-gc');
  // Some buffers are let go only after a first collection.
  for (let pass = 0; pass < 3; pass++) {
    runInNewContext('gc')();
    await sleep(100);
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

export async function soak({ minutes, seconds }) {
  const server = await startServer({ maxRooms: 1000, maxPerAddress: 1000 });
  const totals = { runs: 0, desyncs: 0, disconnects: 0 };
  async function loadNextMode() {
    const mode = MODES[totals.runs++ % MODES.length];
    console.error(`Soak: ${mode.title}`);
    for (const { desyncs, disconnects } of await loadMode(server.url, mode, seconds)) {
      totals.desyncs += desyncs;
      totals.disconnects += disconnects;
    }
  }
  try {
    // Each mode's compiled code stays on the heap, and is no leak.
    while (totals.runs < MODES.length) await loadNextMode();
    const beforeMb = await heapOnceEmpty(server.registry);
    for (const endMs = performance.now() + minutes * 60_000; performance.now() < endMs; )
      await loadNextMode();
    const afterMb = await heapOnceEmpty(server.registry);
    const rooms = (totals.runs - MODES.length) * ROOM_COUNTS[0];
    printTable(
      ['Minutes', 'Rooms', 'Heap before, MB', 'Heap after, MB', 'Ratio', 'Desyncs', 'Disconnects'],
      [
        [
          minutes,
          rooms,
          beforeMb.toFixed(1),
          afterMb.toFixed(1),
          (afterMb / beforeMb).toFixed(2),
          totals.desyncs,
          totals.disconnects,
        ],
      ],
    );
    return afterMb <= beforeMb * MAX_GROWTH && totals.desyncs === 0;
  } finally {
    await server.close();
  }
}
