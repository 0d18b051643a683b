// The kernel refuses the real server's writes, by a limit on file sizes that is set and lifted in mid-match.
/** @module-tag slow */
import { expect, onTestFinished, test } from 'vitest';
import { DiskFull } from '../../../server/store/errors.ts';
import { sqliteDriver } from '../../../server/store/sqlite.ts';
import { openStore } from '../../../server/store/store.ts';
import { scratchFolder, serveProcess } from '../../support/cli.ts';
import { levelsFile } from '../../support/levels.ts';
import { program, testWith } from '../../support/needs.ts';
import { eventually, expectWholeReplay, startMatchAt } from '../../support/player.ts';
import { POSTGRES, queryAt } from '../../support/postgres.ts';
import { run } from '../../support/programs.ts';
import { sharePostgres } from '../../support/shared-postgres.ts';

const postgres = sharePostgres();
const PRLIMIT = program('prlimit');

testWith(PRLIMIT)(
  'while the disk fails play goes on, /healthz and the log say so, and then all is saved',
  async () => {
    const flags = ['--data-dir', scratchFolder()];
    const server = await serveProcess(flags);
    const limitFiles = (bytes) => run([PRLIMIT.path, `--pid=${server.child.pid}`, `--fsize=${bytes}:`]);
    const health = async () => (await fetch(`${server.url}healthz`)).json();
    const session = await startMatchAt(server.url);
    await eventually(() => session.replica?.reader.world.tick > 120);

    await limitFiles(0);
    await eventually(async () => (await health()).status === 'degraded');
    expect((await health()).message).toMatch(/^Saving fails: .*disk/);
    await eventually(() => server.output.stderr.includes('Saving has failed'));
    await eventually(() => session.room.phase === 'results');
    expect(session.room.result.replay).toBeUndefined();
    expect(session.totals.desyncs).toBe(0);

    await limitFiles('unlimited');
    const replay = await eventually(() => session.room.result.replay);
    expect(await health()).toEqual({ status: 'ok' });
    await eventually(() => server.output.stderr.includes('Saving works again'));
    await server.stop('SIGKILL');
    await expectWholeReplay((await serveProcess(flags)).url, replay);
  },
);

async function expectFullDiskNamed(server, fillDisk) {
  await startMatchAt(server.url);
  await fillDisk();
  const upload = await fetch(`${server.url}api/maps`, { method: 'POST', body: levelsFile() });
  expect([upload.status, (await upload.json()).message]).toEqual([
    503,
    expect.stringContaining('disk is full'),
  ]);
  expect(await server.stop('SIGTERM')).toBe(1);
  await eventually(() => server.output.stderr.includes('were not saved: the disk is full'));
  expect(server.output.stderr.split('\n').filter((line) => line && !line.startsWith('{'))).toEqual([]);
}

testWith(PRLIMIT)('an upload and a shutdown both name a full disk', async () => {
  const server = await serveProcess();
  await expectFullDiskNamed(server, () => run([PRLIMIT.path, `--pid=${server.child.pid}`, '--fsize=0:']));
});

testWith(POSTGRES)("and so they do when it is PostgreSQL's", async () => {
  const url = await postgres.createDatabase();
  const triggers = ['maps', 'rooms'].map(
    (table) => `CREATE TRIGGER fill BEFORE INSERT ON ${table} EXECUTE FUNCTION fill();`,
  );
  const fill = `CREATE FUNCTION fill() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE disk_full; END'; ${triggers.join('')}`;
  await expectFullDiskNamed(await serveProcess(['--database-url', url]), () => queryAt(url, fill));
});

test('a SQLite database that cannot grow counts as a full disk', async () => {
  const driver = sqliteDriver(scratchFolder());
  const store = await openStore(driver);
  onTestFinished(store.close);
  await driver.query('PRAGMA max_page_count = 1');
  const map = { id: 'large', mode: 'caves', name: '', author: '', file: new Uint8Array(2 ** 20) };
  await expect(store.maps.add([map])).rejects.toBeInstanceOf(DiskFull);
});
