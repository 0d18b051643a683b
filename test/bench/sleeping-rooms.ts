// What sleeping rooms cost a real server, against one with none, and how long a room takes to wake.
import { spawn } from 'node:child_process';
import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { cpSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { openTransport } from '../../server/connect/transport.ts';
import { DEFAULT_MAX_DISK_MB } from '../../server/http/app.ts';
import { scrapeNode } from '../../server/loadtest/scrape.ts';
import { rounded } from '../../server/loadtest/summary.ts';
import { recordOf } from '../../server/rooms/record.ts';
import { hashSecret, newRoomCode } from '../../server/store/secrets.ts';
import { openFolder } from '../../server/store/sqlite.ts';
import { percentile } from '../../shared/engine/math/scalar.ts';
import { endSession, openSession } from '../../shared/engine/net/session.ts';
import { createSimulatedServer } from '../support/simulated-server.ts';
import { buildServer } from './bundles.ts';
import { describeCpus } from './cpu.ts';
import { median, PLAYERS, printGoals, printTable } from './netcode/comparison.ts';

const NAMES = ['Empty', 'Sleeping'];
const WAKINGS = 20;
const ROOMS_PER_ADDRESS = 10;
/** Starting leaves work behind, such as compiling, that is not idling. */
const SETTLE_MS = 3000;

const FIGURES = {
  'Start-up time, ms': ({ startMs }) => startMs,
  'Idle CPU, ms/s': ({ cpuMsPerSecond }) => cpuMsPerSecond,
  'Resident memory, MB': ({ memoryMb }) => memoryMb,
};
const GOALS = [
  ...Object.entries(FIGURES).map(([label, of]) => ({
    label: `${label.split(',')[0]}, against the empty server's`,
    of: (round) => of(round.Sleeping) / of(round.Empty),
    atMost: 1.1,
  })),
  { label: 'The median waking, ms', of: ({ Sleeping }) => percentile(Sleeping.wakeMs, 0.5), atMost: 200 },
  { label: 'The slowest waking, ms', of: ({ Sleeping }) => Math.max(...Sleeping.wakeMs), atMost: 200 },
];

/** The record of a room that a group has been in, with a cup. */
async function sampleRecord() {
  const server = createSimulatedServer();
  const room = await server.open({});
  const players = Array.from({ length: PLAYERS }, (_, index) =>
    server.join(room, { guest: `guest-${index}`.padEnd(26, 'x') }),
  );
  await server.run(500);
  players.find(({ session }) => session.member === room.host.id).ask({ type: 'configure', cup: {} });
  await server.run(500);
  for (const { session } of players) endSession(session);
  await server.until(() => room.isClosed);
  return recordOf(room);
}

/** Leaves the folder as a server would that had been running while the rooms fell asleep. Returns their codes. */
async function fillFolder(folder, count, record) {
  mkdirSync(folder);
  const store = await openFolder(folder);
  const codes = Array.from({ length: count }, () => newRoomCode({ randomWord: () => randomInt(32) }));
  const writes = codes.map((code, index) => {
    const creator = hashSecret(`${Math.floor(index / ROOMS_PER_ADDRESS)}`);
    return { type: 'sleep', code, record, creator, sleptAt: Date.now() - 1000 * (index + 1) };
  });
  await store.rooms.apply(writes);
  await store.prune(DEFAULT_MAX_DISK_MB * 2 ** 20);
  await store.close();
  return codes;
}

/** From opening a socket to hearing the room. */
function timeWaking(url, code) {
  const startMs = performance.now();
  return new Promise((resolve, reject) => {
    const connect = (events) => {
      const message = (bytes) => {
        events.message(bytes);
        if (session.goodbye) reject(new Error(session.goodbye.message));
        if (!session.room) return;
        resolve(performance.now() - startMs);
        endSession(session);
      };
      return openTransport(new URL('ws', url), { ...events, message });
    };
    const session = openSession({
      code,
      name: 'Waker',
      nowMs: () => performance.now(),
      rulesFor() {},
      connect,
    });
  });
}

async function measure(program, folder, codes, seconds) {
  const startedAtMs = performance.now();
  const flags = ['--host', '127.0.0.1', '--port', '0', '--data-dir', folder];
  const child = spawn(process.execPath, [program, ...flags], { stdio: ['ignore', 'pipe', 'ignore'] });
  const exited = once(child, 'exit');
  try {
    const [banner] = await Promise.race([once(child.stdout, 'data'), exited]);
    const startMs = performance.now() - startedAtMs;
    const url = /Local: +(\S+)/.exec(banner)?.[1];
    if (!url) throw new Error('The server did not start.');
    await scrapeNode(url);
    await delay(SETTLE_MS);
    const before = await scrapeNode(url);
    await delay(seconds * 1000);
    const after = await scrapeNode(url);
    const cpuSeconds = after.get('process_cpu_seconds_total') - before.get('process_cpu_seconds_total');
    const wakeMs = [];
    for (const code of codes) wakeMs.push(await timeWaking(url, code));
    const memoryMb = after.get('process_resident_memory_bytes') / 1e6;
    return { startMs, cpuMsPerSecond: (1000 * cpuSeconds) / seconds, memoryMb, wakeMs };
  } finally {
    child.kill();
    await exited;
  }
}

export async function sleepingRooms({ rounds: roundCount, seconds, sleeping }) {
  const folder = buildServer();
  const record = await sampleRecord();
  const codes = {
    Empty: await fillFolder(join(folder, 'Empty'), 0, record),
    Sleeping: await fillFolder(join(folder, 'Sleeping'), sleeping, record),
  };
  console.log(
    `${sleeping} rooms of ${record.length} bytes, ${roundCount} rounds, Node ${process.version}, ${describeCpus()}\n`,
  );
  const rounds = [];
  while (rounds.length < roundCount) {
    const round = {};
    // Each goes first in turn, on a fresh copy of its folder.
    for (const name of rounds.length % 2 ? NAMES.toReversed() : NAMES) {
      console.error(`Round ${rounds.length + 1}: ${name}`);
      const data = join(folder, 'data');
      cpSync(join(folder, name), data, { recursive: true });
      // The codes are random, so sorting them picks rooms from all over the file.
      round[name] = await measure(
        join(folder, 'main.js'),
        data,
        codes[name].toSorted().slice(0, WAKINGS),
        seconds,
      );
      rmSync(data, { recursive: true });
    }
    rounds.push(round);
  }
  const rowOf = ([label, of]) => [
    label,
    ...NAMES.map((name) => rounded(median(rounds, (round) => of(round[name])))),
  ];
  printTable(['Median', ...NAMES], Object.entries(FIGURES).map(rowOf));
  return printGoals(rounds, GOALS);
}
