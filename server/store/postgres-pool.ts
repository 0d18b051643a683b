// Connections to PostgreSQL, by the `pg` driver.
import pg from 'pg';
import type { SqlValue, Statement } from './driver.ts';

export interface PoolSettings {
  readonly url: string;
  readonly connections: number;
  /** How long to wait for a statement's answer. */
  readonly timeoutMs: number;
  /** How long to wait for a row that another transaction holds. 0 waits as long as the statement may. */
  readonly lockTimeoutMs: number;
  /** The database ends a transaction whose client has gone quiet, which frees its rows. 0 never does. */
  readonly idleTimeoutMs: number;
}

export type RunStatement = <Row>(statement: Statement) => Promise<Row[]>;

interface Pool {
  /** Statements that `job` does not wait for are sent one behind the other, in one round trip. */
  withConnection<T>(job: (run: RunStatement) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

const CONNECT_TIMEOUT_MS = 2000;
/** The codes of connections, logins, read-only standbys, deadlocks, resources, locks and shutdowns. */
const TRANSIENT_CODES = /^(08|25|28|3D|40|53|55|57|58)/;

/** Whether the error says nothing against the statement, which may well work later. */
export function isTransient(error: unknown): boolean {
  return !(error instanceof pg.DatabaseError) || TRANSIENT_CODES.test(error.code ?? '');
}

/** Unlike SQLite, PostgreSQL refuses text that holds a NUL. */
const bindable = (value: SqlValue): SqlValue =>
  typeof value === 'string' ? value.replaceAll('\0', '\ufffd') : value;

export function openPool({ url, connections, timeoutMs, lockTimeoutMs, idleTimeoutMs }: PoolSettings): Pool {
  const types = new pg.TypeOverrides();
  for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);
  const pool = new pg.Pool({
    connectionString: url,
    fallback_application_name: 'tumbledown',
    max: connections,
    pipeline: true,
    types,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: timeoutMs,
    statement_timeout: timeoutMs,
    lock_timeout: lockTimeoutMs,
    idle_in_transaction_session_timeout: idleTimeoutMs,
  });
  // A lost connection also fails the statements that use it, and the pool replaces it.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));

  /** A statement with a name is planned once for each connection. */
  const names = new Map<string, string>();
  function nameOf(sql: string): string {
    if (!names.has(sql)) names.set(sql, `s${names.size}`);
    return names.get(sql) as string;
  }

  return {
    async withConnection(job) {
      const client = await pool.connect();
      try {
        const result = await job(async ({ sql, values = [] }) => {
          const name = values.length > 0 ? nameOf(sql) : undefined;
          return (await client.query({ name, text: sql, values: values.map(bindable) })).rows;
        });
        client.release();
        return result;
      } catch (error) {
        // Ending the connection rolls back whatever it had begun.
        client.release(true);
        throw error;
      }
    },
    close: () => pool.end(),
  };
}
