// The ways in which a hosted database is reached: through PgBouncer, and over TLS with a certificate of its own making.
/** @module-tag slow */
import { expect, onTestFinished, vi } from 'vitest';
import { postgresDriver } from '../../../server/store/postgres.ts';
import { scratchFolder, serveProcess } from '../../support/cli.ts';
import { testWith } from '../../support/needs.ts';
import { makeCertificate, OPENSSL, PGBOUNCER, startPgBouncer } from '../../support/pgbouncer.ts';
import { eventually, expectWholeReplay, startMatchAt } from '../../support/player.ts';
import { POSTGRES } from '../../support/postgres.ts';
import { sharePostgres } from '../../support/shared-postgres.ts';

const postgres = sharePostgres();
const test = testWith(POSTGRES, PGBOUNCER, OPENSSL);

function connect(url, settings) {
  const driver = postgresDriver(url, settings);
  onTestFinished(driver.close);
  return driver;
}

test('a node records a whole match through PgBouncer with sslmode=require, and another serves it', async () => {
  const { url } = await startPgBouncer(await postgres.createDatabase(), { needsTls: true });
  const flags = ['--database-url', `${url}?sslmode=require`];
  const node = await serveProcess(flags);
  const session = await startMatchAt(node.url);
  const replay = await eventually(() => session.room.result?.replay);
  await expectWholeReplay((await serveProcess(flags)).url, replay);
  // The log is all JSON, so `pg` has printed no warning.
  expect(node.output.stderr.split('\n').filter((line) => line && !line.startsWith('{'))).toEqual([]);
});

test("clients that share PgBouncer's sessions each have their own statements and limits", async () => {
  const { url } = await startPgBouncer(await postgres.createDatabase());
  const limits = [20_000, 30_000, 40_000];
  const drivers = limits.map((timeoutMs) => connect(url, { timeoutMs, connections: 2 }));
  const select = "SELECT setting::int + $1 AS sum FROM pg_settings WHERE name = 'statement_timeout'";
  await Promise.all(
    drivers.map(async (driver, index) => {
      for (let count = 0; count < 30; count++)
        expect(await driver.query(select, [count])).toEqual([{ sum: limits[index] + count }]);
    }),
  );
  await drivers[0].query('CREATE TABLE numbers (number INTEGER PRIMARY KEY)');
  const insert = (number) => ({ sql: 'INSERT INTO numbers VALUES ($1)', values: [number] });
  await expect(drivers[1].batch([1, 2, 1, 3].map(insert))).rejects.toThrow('duplicate');
  await drivers[1].batch([4, 5].map(insert));
  expect(await drivers[2].query('SELECT SUM(number) AS sum FROM numbers')).toEqual([{ sum: 9 }]);
});

test('sslmode=require encrypts, and checks the certificate only against a given authority, as psql does', async () => {
  const plain = await postgres.createDatabase();
  const { url, certificate } = await startPgBouncer(plain, { needsTls: true });
  const stranger = await makeCertificate(scratchFolder());
  const attempt = (address) =>
    connect(address)
      .query('SELECT 1')
      .then(
        () => 'works',
        ({ cause }) => cause.message,
      );
  const cases = [
    [`${url}?sslmode=require`, /works/],
    [`${url}?sslmode=require&channel_binding=require`, /works/],
    [`${url}?sslmode=require&sslrootcert=${certificate}`, /works/],
    [`${url}?sslmode=verify-ca&sslrootcert=${certificate}`, /works/],
    [`${url}?sslmode=no-verify`, /works/],
    [`${url}?sslmode=require&sslrootcert=${stranger}`, /certificate/],
    [`${url}?sslmode=verify-full&sslrootcert=${certificate}`, /does not match/],
    [`${url}?sslmode=verify-full`, /certificate/],
    [`${url}?sslmode=disable`, /SSL required/],
    [`${plain}?sslmode=require`, /does not support SSL/],
  ];
  for (const [address, outcome] of cases) expect(await attempt(address), address).toMatch(outcome);
  vi.stubEnv('PGSSLMODE', 'require');
  onTestFinished(() => vi.unstubAllEnvs());
  expect(await attempt(url)).toBe('works');
});
