// How quickly the public lists answer on a full server, and what asking for them does to a running match.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { startHarness } from '../../server/loadtest/harness.ts';
import { rounded } from '../../server/loadtest/summary.ts';
import { runTrial } from '../../server/loadtest/trial.ts';
import { planWorkload } from '../../server/loadtest/workload.ts';
import { postgresDriver } from '../../server/store/postgres.ts';
import { hashSecret } from '../../server/store/secrets.ts';
import { sqliteDriver } from '../../server/store/sqlite.ts';
import { openStore } from '../../server/store/store.ts';
import { percentile } from '../../shared/engine/math/scalar.ts';
import { LEADERBOARD_PAGE_SIZE } from '../../shared/engine/mode/leaderboard.ts';
import { GALLERY_PAGE_SIZE } from '../../shared/engine/net/gallery.ts';
import { MODES } from '../../shared/modes/index.ts';
import { addEntry } from '../support/leaderboards.ts';
import { queryAt, startPostgres } from '../support/postgres.ts';
import { buildServer } from './bundles.ts';
import { describeCpus } from './cpu.ts';
import { PLAYERS, printTable } from './netcode/comparison.ts';

const [TIMES, MAPS] = [100_000, 10_000];
const SHORT_BOARDS = 50;
const GUEST = 'the-guest-who-asks-for-the-lists';
const QUERY_EVERY_MS = 10;
const GOALS = { answerMs: 50, extraLatenessMs: 2 };

const BOARD = 'leaderboards/swing/willows';
const LAST_ENTRIES = Math.floor((TIMES - SHORT_BOARDS) / LEADERBOARD_PAGE_SIZE);
const LAST_MAPS = `page=${Math.floor(MAPS / GALLERY_PAGE_SIZE)}`;
/** Each has its route, and the number of items that it must answer with. */
const LISTS = {
  'A board': [BOARD, LEADERBOARD_PAGE_SIZE],
  'A board, last page': [`${BOARD}?page=${LAST_ENTRIES}`, LEADERBOARD_PAGE_SIZE],
  "A guest's runs, with their ranks": ['runs', SHORT_BOARDS + 1],
  'Newest maps': ['gallery', GALLERY_PAGE_SIZE],
  'Most played of a mode': ['gallery?sort=plays&mode=caves', GALLERY_PAGE_SIZE],
  'Most liked': ['gallery?sort=likes', GALLERY_PAGE_SIZE],
  'Most played, last page': [`gallery?sort=plays&${LAST_MAPS}`, GALLERY_PAGE_SIZE],
  'A search, last page': [`gallery?sort=likes&search=meadow&${LAST_MAPS}`, GALLERY_PAGE_SIZE],
  'A search that finds nothing': ['gallery?sort=likes&search=nowhere', 0],
  "A guest's maps": ['gallery?mine=true', GALLERY_PAGE_SIZE],
};

/** Makes a row for each `i` from 1 to `count`. Its `key` is as long and as scattered as a real id. */
const rows = (count, insert) => ({
  sql: `WITH RECURSIVE numbers (i) AS (SELECT CAST(1 AS BIGINT) UNION ALL SELECT i + 1 FROM numbers WHERE i < ${count}),
    series AS (SELECT i, (i * 7919 % 100003) || '-padded-to-full-size' AS key FROM numbers) ${insert}`,
});

/** The guest is last on the long board, which has nearly all the times, and is alone on each short one. */
async function fill(driver) {
  const store = await openStore(driver);
  const guest = hashSecret(GUEST);
  const first = await addEntry(store, 'first', guest, 1_000_000);
  const runs = (table) => `INSERT INTO ${table}
      (id, board, guest, map_id, value, ended_at, match_id, size, seat, name, ticks, about)
    SELECT key, CASE WHEN i > ${SHORT_BOARDS} THEN board ELSE 'board ' || i END,
      CASE WHEN i <= ${SHORT_BOARDS} THEN guest ELSE key || '-as-long-as-a-hash' END, map_id,
      600 + i * 31 % 5000, ended_at - i, key, size, 0, 'Player ' || i, 600 + i * 31 % 5000, about
    FROM series, entries WHERE entries.id = '${first}'`;
  await driver.batch([
    rows(
      TIMES,
      `INSERT INTO matches SELECT key, ended_at - i, replay_size, summary, replay_info FROM series, matches`,
    ),
    rows(TIMES, runs('runs')),
    rows(TIMES, runs('entries')),
    rows(
      MAPS,
      `INSERT INTO listings (id, guest, mode, name, author, search, listed_at, plays, likes)
       SELECT key, CASE WHEN i % 100 = 0 THEN '${guest}' ELSE key || '-as-long-as-a-hash' END,
         CASE WHEN i % 6 = 0 THEN 'caves' ELSE 'swing' END, 'The long Meadow ' || i, 'Author ' || i,
         'the long meadow ' || i, i, i * 37 % 1000, i * 17 % 20 FROM series`,
    ),
    rows(20, 'INSERT INTO likes SELECT id, key FROM listings, series WHERE i <= likes'),
    {
      sql: `INSERT INTO maps (id, mode, name, author, size, created_at, file)
            SELECT id, mode, name, author, 2000, listed_at, $1 FROM listings`,
      values: [new Uint8Array(2000)],
    },
  ]);
  await store.close();
}

/** Sends on a schedule, so that a slow answer does not hold back the requests that would wait behind it. */
async function askInTurn(url, signal) {
  const lists = Object.entries(LISTS).map(([name, [route, count]]) => ({ name, route, count, times: [] }));
  async function ask({ route, count, times }) {
    const startMs = performance.now();
    const items = await (await fetch(`${url}api/${route}`, { headers: { 'x-guest': GUEST } })).json();
    times.push(performance.now() - startMs);
    if (items.length !== count) throw new Error(`${route} answered ${items.message ?? items.length}.`);
  }
  // The first answer of each includes compiling.
  for (const list of lists) await ask({ ...list, times: [] });
  const asked = [];
  while (!signal.aborted) {
    asked.push(ask(lists[asked.length % lists.length]).catch((error) => error));
    await delay(QUERY_EVERY_MS);
  }
  const failure = (await Promise.all(asked)).find(Boolean);
  if (failure) throw failure;
  return Object.fromEntries(lists.map(({ name, times }) => [name, times]));
}

async function measure(folder, storeFlags, seconds) {
  const flags = ['--host', '127.0.0.1', '--port', '0', '--max-per-address', '1000', ...storeFlags];
  const child = spawn(process.execPath, [join(folder, 'main.js'), ...flags], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const exited = once(child, 'exit');
  let harness;
  try {
    const [banner] = await Promise.race([once(child.stdout, 'data'), exited]);
    const url = /Local: +(\S+)/.exec(banner)?.[1];
    if (!url) throw new Error('The server did not start.');
    const workload = await planWorkload(MODES, { mode: 'corners', rooms: 1, players: PLAYERS, replicas: 0 });
    harness = await startHarness({ ...workload, url }, { generator: join(folder, 'generator.worker.js') });
    const quiet = await runTrial(harness, 1, seconds);
    const asking = new AbortController();
    const [busy, times] = await Promise.all([
      runTrial(harness, 1, 3 * seconds).finally(() => asking.abort()),
      askInTurn(url, asking.signal),
    ]);
    return { times, quietMs: quiet.latenessMs.p99, busyMs: busy.latenessMs.p99 };
  } finally {
    await harness?.stop();
    child.kill();
    await exited;
  }
}

function report(results) {
  const verdicts = [];
  function rowOf(label, of, atMost) {
    const figures = Object.values(results).map(of);
    if (atMost === undefined) return [label, ...figures.map(rounded), '', ''];
    verdicts.push(figures.every((figure) => figure <= atMost));
    return [label, ...figures.map(rounded), `at most ${atMost}`, verdicts.at(-1) ? 'yes' : 'no'];
  }
  printTable(
    ['p99, ms', ...Object.keys(results), 'Goal', 'Met'],
    [
      ...Object.keys(LISTS).map((name) =>
        rowOf(name, ({ times }) => percentile(times[name], 0.99), GOALS.answerMs),
      ),
      rowOf('Tick lateness without the queries', ({ quietMs }) => quietMs),
      rowOf('Tick lateness with them', ({ busyMs }) => busyMs),
      rowOf('The difference', ({ quietMs, busyMs }) => busyMs - quietMs, GOALS.extraLatenessMs),
    ],
  );
  printTable(
    ['Median, ms', ...Object.keys(results)],
    Object.keys(LISTS).map((name) => rowOf(name, ({ times }) => percentile(times[name], 0.5)).slice(0, -2)),
  );
  return verdicts.every(Boolean);
}

export async function publicLists({ seconds }) {
  const folder = buildServer();
  console.log(`${TIMES} times, ${MAPS} maps, Node ${process.version}, ${describeCpus()}\n`);
  const dataDir = join(folder, 'data');
  mkdirSync(dataDir);
  await fill(sqliteDriver(dataDir));
  const results = { SQLite: await measure(folder, ['--data-dir', dataDir], seconds) };
  const postgres = await startPostgres({ isDurable: true });
  try {
    const url = await postgres.createDatabase();
    await fill(postgresDriver(url, { timeoutMs: 120_000 }));
    // PostgreSQL does this by itself while a table grows.
    await queryAt(url, 'VACUUM ANALYZE');
    results.PostgreSQL = await measure(folder, ['--database-url', url], seconds);
  } finally {
    await postgres.close();
  }
  return report(results);
}
