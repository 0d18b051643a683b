/** @module-tag slow */
import { describe, expect, onTestFinished } from 'vitest';
import { StoreUnavailable } from '../../../server/store/errors.ts';
import { MIGRATIONS } from '../../../server/store/migrations.ts';
import { postgresDriver } from '../../../server/store/postgres.ts';
import { openStore } from '../../../server/store/store.ts';
import { testWith } from '../../support/needs.ts';
import { POSTGRES, queryAt } from '../../support/postgres.ts';
import { sharePostgres } from '../../support/shared-postgres.ts';
import { testStore } from './contract.ts';

const postgres = sharePostgres();
const test = testWith(POSTGRES);

describe.runIf(POSTGRES.path)('the store on PostgreSQL', () =>
  testStore(async () => {
    const url = await postgres.createDatabase();
    return () => postgresDriver(url);
  }),
);

test('nodes that start together on an empty database all come up', async () => {
  const url = await postgres.createDatabase();
  const drivers = Array.from({ length: 4 }, () => postgresDriver(url));
  // Connected already, so that they really do meet.
  await Promise.all(drivers.map((driver) => driver.query('SELECT 1')));
  const stores = await Promise.all(drivers.map(openStore));
  await Promise.all(stores.map((store) => store.close()));
  expect(await queryAt(url, 'SELECT * FROM migrations')).toHaveLength(MIGRATIONS.length);
});

test('a database that stops or hangs is away, a wrong statement is not, and the driver comes back', async () => {
  const driver = postgresDriver(await postgres.createDatabase(), { connections: 1, timeoutMs: 2000 });
  onTestFinished(driver.close);
  await expect(driver.query('SELECT nothing')).rejects.not.toBeInstanceOf(StoreUnavailable);
  const [{ pid }] = await driver.query('SELECT pg_backend_pid() AS pid');
  process.kill(pid, 'SIGSTOP');
  const hung = await driver.query('SELECT 1').catch((error) => error);
  process.kill(pid, 'SIGCONT');
  expect(hung).toBeInstanceOf(StoreUnavailable);
  await postgres.stop();
  await expect(driver.batch([{ sql: 'SELECT 1' }])).rejects.toBeInstanceOf(StoreUnavailable);
  await postgres.start();
  expect(await driver.query('SELECT 1 AS one')).toEqual([{ one: 1 }]);
});
