// libsql's calls block, so the database has this thread to itself.
import { workerData } from 'node:worker_threads';
import Database from 'libsql';
import { exposeToMainThread } from '../threads/thread.ts';
import { type FaultKind, faultOf, type SqlValue, type Statement } from './driver.ts';

/** How long to wait for another process, such as a backup, to let go of the file. */
const BUSY_TIMEOUT_MS = 5000;

const database = new Database(workerData as string);
database.exec(`PRAGMA busy_timeout = ${BUSY_TIMEOUT_MS}; PRAGMA foreign_keys = ON`);
const prepared = new Map<string, Database.Statement>();
let hasWritten = false;

function prepare(sql: string): Database.Statement {
  const statement = prepared.get(sql) ?? database.prepare(sql.replace(/\$(?=\d)/g, '?'));
  prepared.set(sql, statement);
  return statement;
}

/** libsql binds only Buffers as blobs, and aborts the process on a value that it does not know. */
function bindable(value: SqlValue): SqlValue {
  if (value instanceof Uint8Array) return Buffer.from(value.buffer, value.byteOffset, value.length);
  if (value === null || typeof value === 'string' || typeof value === 'number') return value;
  throw new TypeError(`A value of type ${typeof value} cannot be stored.`);
}

function query(sql: string, values: readonly SqlValue[] = []): object[] {
  const rows = prepare(sql).all(values.map(bindable)) as Record<string, unknown>[];
  for (const row of rows) {
    for (const [column, value] of Object.entries(row))
      if (value instanceof ArrayBuffer) row[column] = new Uint8Array(value);
  }
  return rows;
}

function batch(statements: readonly Statement[]): void {
  // Not on opening: this writes to the file, which may yet turn out to be a newer release's.
  if (!hasWritten) database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL');
  hasWritten = true;
  database.exec('BEGIN IMMEDIATE');
  try {
    for (const { sql, values = [] } of statements) prepare(sql).run(values.map(bindable));
    database.exec('COMMIT');
  } catch (error) {
    // Some errors, such as a full disk, have rolled back already.
    if (database.inTransaction) database.exec('ROLLBACK');
    throw error;
  }
}

function close(): void {
  if (hasWritten) database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  database.close();
}

/** A quota or a limit on file sizes gives an I/O error, and not SQLITE_FULL. */
const FAULT_CODES: readonly [RegExp, FaultKind][] = [
  [/^SQLITE_(FULL|READONLY|IOERR_(WRITE|FSYNC|SHMSIZE|TRUNCATE))/, 'DiskFullError'],
  [/^SQLITE_(BUSY|IOERR|NOMEM)/, 'TransientError'],
  [/^SQLITE_(CORRUPT|NOTADB)/, 'DamageError'],
];

function withFaults<Args extends unknown[], T>(job: (...args: Args) => T): (...args: Args) => T {
  return (...args) => {
    try {
      return job(...args);
    } catch (error) {
      const { code = '', message } = error as NodeJS.ErrnoException;
      const kind = FAULT_CODES.find(([codes]) => codes.test(code))?.[1];
      const advice = kind === 'DamageError' ? ' (`tumbledown salvage` copies what can still be read)' : '';
      throw kind ? faultOf(kind, message + advice) : error;
    }
  };
}

const api = { query: withFaults(query), batch: withFaults(batch), close: withFaults(close) };
export type SqliteApi = typeof api;
exposeToMainThread(api);
