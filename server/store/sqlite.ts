import { resolve } from 'node:path';
import { createThread } from '../threads/thread.ts';
import type { SqlDriver, SqlValue } from './driver.ts';
import type { SqliteApi } from './sqlite.worker.ts';

export const DATABASE_FILE = 'tumbledown.db';

export function sqliteDriver(dataDir: string): SqlDriver {
  const path = resolve(dataDir, DATABASE_FILE);
  const thread = createThread<SqliteApi>(new URL('./sqlite.worker.ts', import.meta.url), path);
  let closing: Promise<void> | undefined;
  const call: typeof thread.call = (job) =>
    closing ? Promise.reject(new Error('The store is closed.')) : thread.call(job);
  return {
    location: path,
    flag: '--data-dir',
    types: { bytes: 'BLOB', bigInteger: 'INTEGER' },
    query: <Row>(sql: string, values?: readonly SqlValue[]) =>
      call((api) => api.query(sql, values)) as Promise<Row[]>,
    batch: (statements) => call((api) => api.batch(statements)),
    // Calls are answered in order, so every earlier write is done first.
    close: () => (closing ??= thread.call((api) => api.close()).finally(thread.stop)),
  };
}
