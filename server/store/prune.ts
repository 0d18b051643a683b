// Keeps the store within its bounds.
import type { SqlDriver, Statement } from './driver.ts';
import type { Logger } from './errors.ts';
import { prunePlays } from './plays.ts';
import { pruneSavedWorlds } from './saved-worlds.ts';
import { estimateSleeping, pruneSleepingRooms } from './sleeping-rooms.ts';

/** What a result takes, with its guests and indexes. */
const RESULT_BYTES = 2048;
/** Results may fill this share of the cap before the oldest go. */
const RESULTS_SHARE = 0.1;
/** Bounds one transaction. */
const ROWS_AT_ONCE = 200;
const PRUNE_EVERY_MS = 30_000;

const each = (ids: readonly { id: string }[], ...sqls: string[]): Statement[] =>
  ids.flatMap(({ id }) => sqls.map((sql) => ({ sql, values: [id] })));

const DROP_SEGMENTS = 'DELETE FROM segments WHERE match_id = $1';

/** Puts matches that are nobody's best time first, and then orders by age. */
const LEAST_WANTED =
  'CASE WHEN EXISTS (SELECT 1 FROM best_times WHERE match_id = id) THEN 1 ELSE 0 END, ended_at';

async function dropOldResults(driver: SqlDriver, maxBytes: number): Promise<void> {
  const [{ count }] = await driver.query<{ count: number }>('SELECT COUNT(*) AS count FROM matches');
  const excess = Math.min(ROWS_AT_ONCE, count - Math.floor((maxBytes * RESULTS_SHARE) / RESULT_BYTES));
  if (excess <= 0) return;
  const old = await driver.query<{ id: string }>(
    `SELECT id FROM matches ORDER BY ${LEAST_WANTED} LIMIT ${excess}`,
  );
  const tables = ['guests_matches', 'best_times'].map((table) => `DELETE FROM ${table} WHERE match_id = $1`);
  await driver.batch(each(old, DROP_SEGMENTS, ...tables, 'DELETE FROM matches WHERE id = $1'));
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
      `SELECT id, replay_size AS size FROM matches WHERE replay_size > 0 ORDER BY ${LEAST_WANTED} LIMIT ${ROWS_AT_ONCE}`,
    );
    if (oldest.length === 0) return;
    const dropped: { id: string }[] = [];
    for (const replay of oldest) {
      if (excess <= 0) break;
      dropped.push(replay);
      excess -= replay.size;
    }
    await driver.batch(
      each(dropped, DROP_SEGMENTS, 'UPDATE matches SET replay_size = 0, replay_info = NULL WHERE id = $1'),
    );
  }
}

export async function prune(driver: SqlDriver, maxBytes: number): Promise<void> {
  await pruneSavedWorlds(driver, maxBytes);
  await pruneSleepingRooms(driver, maxBytes);
  await dropOldResults(driver, maxBytes);
  await dropOldReplays(driver, maxBytes);
  await prunePlays(driver);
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
