// Large rows take a while to encode and decode, so the database has this thread to itself.
import { workerData } from 'node:worker_threads';
import { exposeToMainThread } from '../threads/thread.ts';
import { faultOf, type SqlValue, type Statement } from './driver.ts';
import { isTransient, openPool, type PoolSettings, type RunStatement } from './postgres-pool.ts';

export interface StatementGroup {
  readonly key: string;
  readonly statements: readonly Statement[];
}

const BEGIN = { sql: 'BEGIN' };
const DISK_FULL = '53100';
const COMMIT = { sql: 'COMMIT' };

const pool = openPool(workerData as PoolSettings);
const underWay = new Set<Promise<unknown>>();

async function perform<T>(job: (run: RunStatement) => Promise<T>): Promise<T> {
  const result = pool.withConnection(job);
  underWay.add(result);
  try {
    return await result;
  } catch (error) {
    if (!isTransient(error)) throw error;
    // A host with several addresses fails with a code and no message.
    const { message, code } = error as NodeJS.ErrnoException;
    throw faultOf(code === DISK_FULL ? 'DiskFullError' : 'TransientError', message || code);
  } finally {
    underWay.delete(result);
  }
}

const query = (sql: string, values?: readonly SqlValue[]): Promise<object[]> =>
  perform((run) => run<object>({ sql, values }));

async function batch(statements: readonly Statement[]): Promise<void> {
  await perform((run) => Promise.all([BEGIN, ...statements, COMMIT].map(run)));
}

function batchWhere(check: Statement, groups: readonly StatementGroup[]): Promise<string[]> {
  return perform(async (run) => {
    const [, rows] = await Promise.all([run(BEGIN), run<{ key: string }>(check)]);
    const keys = new Set(rows.map(({ key }) => key));
    const statements = groups.flatMap(({ key, statements }) => (keys.has(key) ? statements : []));
    await Promise.all([...statements, COMMIT].map(run));
    return [...keys];
  });
}

async function close(): Promise<void> {
  await Promise.allSettled(underWay);
  await pool.close();
}

const api = { query, batch, batchWhere, close };
export type PostgresApi = typeof api;
exposeToMainThread(api);
