// Keeps the store within its bounds.

import type { SqlDriver, Statement } from './driver.ts';
import { pruneErasures } from './erasure.ts';
import type { Logger } from './errors.ts';
import { BEST_FIRST } from './leaderboards.ts';
import { prunePlays } from './plays.ts';
import { pruneSavedWorlds } from './saved-worlds.ts';
import { estimateSleeping, pruneSleepingRooms } from './sleeping-rooms.ts';
import { pruneStreaks } from './streaks.ts';

/** What a result takes, with its guests and indexes. */
const RESULT_BYTES = 2048;
/** Results may fill this share of the cap before the oldest go. */
const RESULTS_SHARE = 0.1;
/** The matches that are on a leaderboard may fill this share, with their replays. */
export const LISTED_SHARE = 0.25;
/** Finding the lowest entries reads them all, so a tenth of the share is freed at a time. */
const LISTED_SLACK = 0.1;
/** Bounds one transaction. */
const ROWS_AT_ONCE = 200;
const PRUNE_EVERY_MS = 30_000;

const each = (ids: readonly { id: string }[], ...sqls: string[]): Statement[] =>
  ids.flatMap(({ id }) => sqls.map((sql) => ({ sql, values: [id] })));

/** It includes an entry that has been listed since its replay was picked. */
const DROP_REPLAY = ['segments', 'runs', 'entries'].map(
  (table) => `DELETE FROM ${table} WHERE match_id = $1`,
);

const IS_UNLISTED = 'NOT EXISTS (SELECT 1 FROM entries WHERE match_id = matches.id)';

/** Puts matches that are nobody's best first, and then orders by age. */
const LEAST_WANTED = `CASE WHEN EXISTS (SELECT 1 FROM best_times WHERE match_id = matches.id)
  OR EXISTS (SELECT 1 FROM runs WHERE match_id = matches.id) THEN 1 ELSE 0 END, ended_at`;

/** Unlists the entries with the lowest ranks on any board, oldest first. Resolves to false if there are none. */
async function dropLowestEntries(driver: SqlDriver, bytes: number): Promise<boolean> {
  const lowest = await driver.query<{ id: string }>(
    `SELECT id FROM (
       SELECT id, SUM(cost) OVER (ORDER BY place DESC, ended_at, id) - cost AS freed FROM (
         SELECT id, ended_at, size + ${RESULT_BYTES} AS cost,
           ROW_NUMBER() OVER (PARTITION BY board ORDER BY ${BEST_FIRST}) AS place FROM entries
       ) AS placed
     ) AS summed WHERE freed < $1 ORDER BY freed`,
    [Math.ceil(bytes)],
  );
  for (let from = 0; from < lowest.length; from += ROWS_AT_ONCE)
    await driver.batch(each(lowest.slice(from, from + ROWS_AT_ONCE), 'DELETE FROM entries WHERE id = $1'));
  return lowest.length > 0;
}

/** A match counts once for each of its entries. */
async function boundLeaderboards(driver: SqlDriver, maxBytes: number): Promise<void> {
  const [{ bytes }] = await driver.query<{ bytes: number }>(
    `SELECT COALESCE(SUM(size + ${RESULT_BYTES}), 0) AS bytes FROM entries`,
  );
  const limit = maxBytes * LISTED_SHARE;
  if (bytes > limit) await dropLowestEntries(driver, bytes - limit * (1 - LISTED_SLACK));
}

async function dropOldResults(driver: SqlDriver, maxBytes: number): Promise<void> {
  const [{ count }] = await driver.query<{ count: number }>(
    'SELECT (SELECT COUNT(*) FROM matches) - (SELECT COUNT(*) FROM entries) AS count',
  );
  const excess = Math.min(ROWS_AT_ONCE, count - Math.floor((maxBytes * RESULTS_SHARE) / RESULT_BYTES));
  if (excess <= 0) return;
  const old = await driver.query<{ id: string }>(
    `SELECT id FROM matches WHERE ${IS_UNLISTED} ORDER BY ${LEAST_WANTED} LIMIT ${excess}`,
  );
  const tables = ['guests_matches', 'best_times'].map((table) => `DELETE FROM ${table} WHERE match_id = $1`);
  await driver.batch(each(old, ...DROP_REPLAY, ...tables, 'DELETE FROM matches WHERE id = $1'));
  if (excess === ROWS_AT_ONCE) await dropOldResults(driver, maxBytes);
}

export async function usedBytes(driver: SqlDriver): Promise<number> {
  const sums = await driver.query<{ bytes: number }>(
    `SELECT COALESCE(SUM(size), 0) AS bytes FROM maps
     UNION ALL SELECT COALESCE(SUM(size), 0) FROM checkpoints
     UNION ALL SELECT COALESCE(SUM(size), 0) FROM segments WHERE match_id IN (SELECT match_id FROM checkpoints)
     UNION ALL SELECT COALESCE(SUM(replay_size), 0) + COUNT(*) * ${RESULT_BYTES} FROM matches`,
  );
  return [...sums, await estimateSleeping(driver)].reduce((sum, { bytes }) => sum + bytes, 0);
}

async function dropOldReplays(driver: SqlDriver, maxBytes: number): Promise<void> {
  for (let excess = (await usedBytes(driver)) - maxBytes; excess > 0; ) {
    const oldest = await driver.query<{ id: string; size: number }>(
      `SELECT id, replay_size AS size FROM matches WHERE replay_size > 0 AND ${IS_UNLISTED}
       ORDER BY ${LEAST_WANTED} LIMIT ${ROWS_AT_ONCE}`,
    );
    // Only if maps and saved worlds leave the leaderboards less than their share does the cap reach them.
    if (oldest.length === 0 && !(await dropLowestEntries(driver, excess))) return;
    const dropped: { id: string }[] = [];
    for (const replay of oldest) {
      if (excess <= 0) break;
      dropped.push(replay);
      excess -= replay.size;
    }
    await driver.batch(
      each(dropped, ...DROP_REPLAY, 'UPDATE matches SET replay_size = 0, replay_info = NULL WHERE id = $1'),
    );
  }
}

export async function prune(driver: SqlDriver, maxBytes: number): Promise<void> {
  await pruneSavedWorlds(driver, maxBytes);
  await pruneSleepingRooms(driver, maxBytes);
  await pruneStreaks(driver);
  await boundLeaderboards(driver, maxBytes);
  await dropOldResults(driver, maxBytes);
  await dropOldReplays(driver, maxBytes);
  await prunePlays(driver);
  await pruneErasures(driver);
}

/** Prunes the store now and from then on. Returns a function that stops it. */
export function startPruning(prune: () => Promise<unknown>, log: Logger): () => void {
  let timer: NodeJS.Timeout | undefined;
  let isStopped = false;
  async function run(): Promise<void> {
    await prune().catch(
      (error: unknown) => isStopped || log.warn({ err: error }, 'Old data could not be removed'),
    );
    if (!isStopped) timer = setTimeout(run, PRUNE_EVERY_MS);
  }
  void run();
  return () => {
    isStopped = true;
    clearTimeout(timer);
  };
}
