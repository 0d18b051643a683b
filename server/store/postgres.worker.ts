// Large rows take a while to encode and decode, so the database has this thread to itself.
import { workerData } from 'node:worker_threads';
import { exposeToMainThread } from '../threads/thread.ts';
import { faultOf, type SqlValue, type Statement } from './driver.ts';
import { COMMIT, isTransient, openPool, type PoolSettings, type RunStatement } from './postgres-pool.ts';

export interface StatementGroup {
  readonly key: string;
  readonly statements: readonly Statement[];
}

const DISK_FULL = '53100';
const LOCK_NOT_AVAILABLE = '55P03';
/** One room's row that stays locked must not hold up the other rooms' writes. */
const GIVE_UP_ON_LOCKS = { sql: 'SET LOCAL lock_timeout = 500' };

const pool = openPool(workerData as PoolSettings);
const underWay = new Set<Promise<unknown>>();

/** `refusal` is an error code that is due to this job's own rows, and so does not mean that the database is away. */
async function perform<T>(job: (run: RunStatement) => Promise<T>, refusal?: string): Promise<T> {
  const result = pool.inTransaction(job);
  underWay.add(result);
  try {
    return await result;
  } catch (error) {
    // A host with several addresses fails with a code and no message.
    const { message, code } = error as NodeJS.ErrnoException;
    if (!isTransient(error) || (refusal && code === refusal)) throw error;
    throw faultOf(code === DISK_FULL ? 'DiskFullError' : 'TransientError', message || code);
  } finally {
    underWay.delete(result);
  }
}

async function query(sql: string, values?: readonly SqlValue[]): Promise<object[]> {
  const [rows] = await perform((run) => Promise.all([run<object>({ sql, values }), run(COMMIT)]));
  return rows;
}

async function batch(statements: readonly Statement[]): Promise<void> {
  await perform((run) => Promise.all([...statements, COMMIT].map(run)));
}

function batchWhere(check: Statement, groups: readonly StatementGroup[]): Promise<string[]> {
  return perform(async (run) => {
    const [, rows] = await Promise.all([run(GIVE_UP_ON_LOCKS), run<{ key: string }>(check)]);
    const keys = new Set(rows.map(({ key }) => key));
    const statements = groups.flatMap(({ key, statements }) => (keys.has(key) ? statements : []));
    await Promise.all([...statements, COMMIT].map(run));
    return [...keys];
  }, LOCK_NOT_AVAILABLE);
}

async function close(): Promise<void> {
  await Promise.allSettled(underWay);
  await pool.close();
}

const api = { query, batch, batchWhere, close };
export type PostgresApi = typeof api;
exposeToMainThread(api);
