// What a client costs a server on PostgreSQL against one on SQLite, and what a room costs the database.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { startHarness } from '../../server/loadtest/harness.ts';
import { rounded } from '../../server/loadtest/summary.ts';
import { runTrial } from '../../server/loadtest/trial.ts';
import { planWorkload } from '../../server/loadtest/workload.ts';
import { MODES } from '../../shared/modes/index.ts';
import { startPostgres } from '../support/postgres.ts';
import { buildServer } from './bundles.ts';
import { describeCpus } from './cpu.ts';
import { median, PLAYERS, printGoals, printTable } from './netcode/comparison.ts';

const NAMES = ['SQLite', 'PostgreSQL'];
/** This first trial is thrown away, so that compiling is charged to neither. */
const WARM_UP_SECONDS = 4;
/** The unit of the times in /proc. */
const MS_PER_JIFFY = 10;

const TOTALS = `SELECT (pg_current_wal_lsn() - '0/0')::float8 AS "logBytes",
  pg_snapshot_xmax(pg_current_snapshot())::text::float8 AS commits,
  (SELECT COUNT(*) FROM segments)::float8 AS segments,
  (SELECT COALESCE(SUM(size), 0) FROM segments)::float8 AS "storedBytes"`;

const cpu = (trial) => trial.cpuMicrosPerClientPerSecond;
const GOALS = [
  {
    label: "The server's CPU per client, against SQLite's",
    of: (round) => cpu(round.PostgreSQL) / cpu(round.SQLite),
    atMost: 1.15,
  },
];
const PER_ROOM = {
  'CPU, µs/s': ({ cpuMs }) => cpuMs * 1000,
  'Write-ahead log, kB/s': ({ logBytes }) => logBytes / 1000,
  'Recording, kB/s': ({ storedBytes }) => storedBytes / 1000,
  'Segments a second': ({ segments }) => segments,
  'Commits a second': ({ commits }) => commits,
};

/** Returns the CPU time of a process and all its children, those that have ended included. */
function cpuMsOf(pid) {
  const jiffiesOf = (id) => {
    try {
      const fields = readFileSync(`/proc/${id}/stat`, 'utf8').split(') ').at(-1).split(' ');
      return fields.slice(11, 15).reduce((sum, field) => sum + Number(field), 0);
    } catch {
      return 0;
    }
  };
  const children = readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').trim().split(' ');
  return MS_PER_JIFFY * [...children, pid].reduce((sum, id) => sum + jiffiesOf(id), 0);
}

async function measure(harness, { rooms, seconds }, readTotals) {
  await runTrial(harness, rooms, WARM_UP_SECONDS);
  const read = async () => ({ ...(await readTotals?.()), atMs: performance.now() });
  const before = await read();
  const trial = await runTrial(harness, rooms, seconds);
  const after = await read();
  const roomSeconds = (rooms * (after.atMs - before.atMs)) / 1000;
  const perRoom = Object.keys(after).map((key) => [key, (after[key] - before[key]) / roomSeconds]);
  return { ...trial, perRoom: Object.fromEntries(perRoom) };
}

async function runOn(postgres, workload, programs, flags) {
  const databaseUrl = await postgres?.createDatabase();
  const client = databaseUrl && new pg.Client(databaseUrl);
  await client?.connect();
  const readTotals = async () => ({
    cpuMs: cpuMsOf(postgres.pid()),
    ...(await client.query(TOTALS)).rows[0],
  });
  const harness = await startHarness({ ...workload, databaseUrl }, programs);
  try {
    return await measure(harness, flags, client && readTotals);
  } finally {
    await Promise.all([harness.stop(), client?.end()]);
  }
}

function report(rounds) {
  const figures = { 'Server CPU per client, µs/s': cpu, 'p99 lateness, ms': (trial) => trial.latenessMs.p99 };
  const medianOf = (figure) => rounded(median(rounds, figure));
  printTable(
    ['Median', ...NAMES],
    Object.entries(figures).map(([label, of]) => [
      label,
      ...NAMES.map((name) => medianOf((round) => of(round[name]))),
    ]),
  );
  printTable(
    ['The database, for each room', 'Median'],
    Object.entries(PER_ROOM).map(([label, of]) => [label, medianOf((round) => of(round.PostgreSQL.perRoom))]),
  );
  const isMet = printGoals(rounds, GOALS);
  const withDatabase = ({ PostgreSQL, SQLite }) =>
    (cpu(PostgreSQL) + (PostgreSQL.perRoom.cpuMs * 1000) / PLAYERS) / cpu(SQLite);
  console.log(`With the database's own processes counted too, the ratio is ${medianOf(withDatabase)}.`);
  const faulty = rounds
    .flatMap(Object.values)
    .filter(({ desyncs, disconnects }) => desyncs + disconnects > 0);
  console.log(`Of ${rounds.length * NAMES.length} trials, ${faulty.length} had a desync or a disconnect.`);
  return isMet && faulty.length === 0;
}

export async function compareDatabases(flags) {
  const folder = buildServer();
  const programs = {
    server: join(folder, 'server.worker.js'),
    generator: join(folder, 'generator.worker.js'),
  };
  const workload = await planWorkload(MODES, {
    mode: flags.mode,
    rooms: flags.rooms,
    players: PLAYERS,
    replicas: 2,
  });
  const postgres = await startPostgres({ isDurable: true });
  console.log(
    `${flags.mode}, ${flags.rooms} rooms, ${flags.rounds} rounds, Node ${process.version}, ${describeCpus()}\n`,
  );
  const rounds = [];
  try {
    while (rounds.length < flags.rounds) {
      const round = {};
      // Each goes first in turn.
      for (const name of rounds.length % 2 ? NAMES.toReversed() : NAMES) {
        console.error(`Round ${rounds.length + 1}: ${name}`);
        round[name] = await runOn(name === 'PostgreSQL' ? postgres : undefined, workload, programs, flags);
      }
      rounds.push(round);
    }
  } finally {
    await postgres.close();
  }
  return report(rounds);
}
