// Connections to PostgreSQL, by the `pg` driver. A pooler such as PgBouncer may give each transaction to another
// session, so nothing outlasts one: there are no named statements, and no settings for a whole connection.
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
  /** `job` ends by running COMMIT. Statements that it does not wait for are sent together, in one round trip. */
  inTransaction<T>(job: (run: RunStatement) => Promise<T>): Promise<T>;
  close(): Promise<void>;
}

export const COMMIT: Statement = { sql: 'COMMIT' };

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

/**
 * Unless told otherwise, `pg` takes every `sslmode` as `verify-full`, which fails on many a hosted database's own URL.
 * It is told only for the modes that need it, since it would then refuse some URLs that it otherwise accepts.
 */
function withLibpqSsl(url: string): string {
  const parsed = new URL(url);
  const { searchParams } = parsed;
  const mode = searchParams.get('sslmode') ?? process.env.PGSSLMODE;
  if (mode !== 'require' && mode !== 'prefer' && !(mode === 'verify-ca' && searchParams.has('sslrootcert')))
    return url;
  searchParams.set('sslmode', mode);
  searchParams.set('uselibpqcompat', 'true');
  return parsed.href;
}

export function openPool({ url, connections, timeoutMs, lockTimeoutMs, idleTimeoutMs }: PoolSettings): Pool {
  const types = new pg.TypeOverrides();
  for (const type of [pg.types.builtins.INT8, pg.types.builtins.NUMERIC]) types.setTypeParser(type, Number);
  const pool = new pg.Pool({
    connectionString: withLibpqSsl(url),
    fallback_application_name: 'tumbledown',
    max: connections,
    pipeline: true,
    types,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    query_timeout: timeoutMs,
  });
  // A lost connection also fails the statements that use it, and the pool replaces it.
  pool.on('error', () => {}).on('connect', (client) => client.on('error', () => {}));

  // A parallel plan starts processes that take the ticking thread's core. The tables that are paged through stay in
  // memory, where the default cost of a random read would have the planner sort them instead of using an index.
  const begin = {
    sql: `BEGIN; SET LOCAL statement_timeout = ${timeoutMs}; SET LOCAL lock_timeout = ${lockTimeoutMs};
      SET LOCAL idle_in_transaction_session_timeout = ${idleTimeoutMs};
      SET LOCAL max_parallel_workers_per_gather = 0; SET LOCAL random_page_cost = 1.1`,
  };

  return {
    async inTransaction(job) {
      const client = await pool.connect();
      const run: RunStatement = async ({ sql, values = [] }) =>
        (await client.query(sql, values.map(bindable))).rows;
      try {
        const [, result] = await Promise.all([run(begin), job(run)]);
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
