import { setTimeout as delay } from 'node:timers/promises';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { createThread } from '../threads/thread.ts';
import { rethrowFault, type SqlDriver, type SqlValue, type Statement } from './driver.ts';
import { StoreUnavailable } from './errors.ts';
import type { PostgresApi, StatementGroup } from './postgres.worker.ts';
import type { PoolSettings } from './postgres-pool.ts';

/** A database that hangs must not hold up a shutdown. */
const CLOSE_TIMEOUT_MS = 400;

export const POOL_DEFAULTS = {
  connections: 4,
  timeoutMs: 30_000,
  lockTimeoutMs: 0,
  // Shorter than a lease, so that a node which froze in mid-write does not delay the takeover of its rooms.
  idleTimeoutMs: 2000,
};

export interface PostgresDriver extends SqlDriver {
  /** Runs `check` and then, in the same transaction, the groups whose `key` it selected. Returns those keys. */
  batchWhere(check: Statement, groups: readonly StatementGroup[]): Promise<string[]>;
}

/** Returns the address without its user and its query, either of which can hold a password. Throws BadInput. */
function locationOf(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : undefined;
  // An @ after the host is the end of a password that holds a / ? or #.
  if (!parsed || !/^postgres(ql)?:\/\//.test(url) || `${parsed.pathname}${parsed.hash}`.includes('@')) {
    throw new BadInput(
      '--database-url must look like postgres://user:password@host:5432/name, with special characters percent-encoded.',
    );
  }
  return `postgres://${parsed.host}${parsed.pathname}`;
}

export function postgresDriver(url: string, settings: Partial<PoolSettings> = {}): PostgresDriver {
  const location = locationOf(url);
  const source = new URL('./postgres.worker.ts', import.meta.url);
  const thread = createThread<PostgresApi>(source, { ...POOL_DEFAULTS, ...settings, url });
  let closing: Promise<void> | undefined;
  const call: typeof thread.call = async (job) => {
    if (closing) throw new StoreUnavailable(new Error('The store is closed.'));
    return thread.call(job).catch(rethrowFault);
  };

  async function close(): Promise<void> {
    const timeout = delay(CLOSE_TIMEOUT_MS, undefined, { ref: false });
    await Promise.race([thread.call((api) => api.close()), timeout]).finally(thread.stop);
  }

  return {
    location,
    flag: '--database-url',
    types: { bytes: 'BYTEA', bigInteger: 'BIGINT' },
    query: <Row>(sql: string, values?: readonly SqlValue[]) =>
      call((api) => api.query(sql, values)) as Promise<Row[]>,
    batch: (statements) => call((api) => api.batch(statements)),
    batchWhere: (check, groups) => call((api) => api.batchWhere(check, groups)),
    close: () => (closing ??= close()),
  };
}
