// The real server is stopped in each way that a host would, and its data shows whether the last tick was saved.
/** @module-tag slow */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { postgresDriver } from '../../../server/store/postgres.ts';
import { sqliteDriver } from '../../../server/store/sqlite.ts';
import { scratchFolder, serveProcess } from '../../support/cli.ts';
import { refuseRoom } from '../../support/database.ts';
import { ROOT, testWith } from '../../support/needs.ts';
import { eventually, startMatchAt } from '../../support/player.ts';
import { POSTGRES } from '../../support/postgres.ts';
import { sharePostgres } from '../../support/shared-postgres.ts';

const postgres = sharePostgres();
const tickOf = (session) => session.replica?.reader.world.tick;

async function playAt(url) {
  const session = await startMatchAt(url);
  await eventually(() => tickOf(session) > 10);
  return session;
}

/** A shutdown sends no snapshot of its last tick, so the store may be a little ahead of the player. */
async function expectSaved(driver, session) {
  const [{ tick }] = await driver.query(
    'SELECT MAX(to_tick) AS tick FROM segments JOIN checkpoints USING (match_id) WHERE code = $1',
    [session.room.code],
  );
  expect(tick).toBeGreaterThanOrEqual(tickOf(session));
}

/** A project that has the package installed. */
function installedProject() {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'node_modules/.bin'), { recursive: true });
  writeFileSync(join(folder, 'package.json'), '{}');
  symlinkSync(join(ROOT, 'dist/server/main.js'), join(folder, 'node_modules/.bin/tumbledown'));
  return folder;
}

const NPM_START = { command: ['npm', 'start', '--'], folder: () => ROOT };
const NPX = { command: ['npx', '--offline', '--no', '--', 'tumbledown'], folder: installedProject };

test.each([
  ['Ctrl-C under npm start', NPM_START, (pid) => process.kill(-pid, 'SIGINT'), 0],
  ['SIGTERM to npm start', NPM_START, (pid) => process.kill(pid, 'SIGTERM'), 0],
  ['a terminal that hangs up', NPM_START, (pid) => process.kill(-pid, 'SIGHUP'), null],
  ['SIGHUP to npm alone', NPM_START, (pid) => process.kill(pid, 'SIGHUP'), null],
  ['SIGTERM to npx', NPX, (pid) => process.kill(pid, 'SIGTERM'), null],
])(
  '%s saves the last tick, and leaves no server behind',
  async (_title, { command, folder }, signal, status) => {
    const dataDir = scratchFolder();
    const args = [...command.slice(1), '--host', '127.0.0.1', '--port', '0', '--data-dir', dataDir];
    const npm = spawn(command[0], args, { cwd: folder(), detached: true });
    // The pipes close only when the server has ended too.
    let [output, isClosed] = ['', false];
    const closed = once(npm, 'close').finally(() => {
      isClosed = true;
    });
    onTestFinished(() => isClosed || process.kill(-npm.pid, 'SIGKILL'));
    for (const stream of [npm.stdout, npm.stderr]) {
      stream.on('data', (text) => {
        output += text;
      });
    }
    const [, url] = await eventually(() => /Local: +(\S+)\n/.exec(output));
    const session = await playAt(url);
    signal(npm.pid);
    const [code] = await closed;
    // Where npm is itself ended by the signal, its status is not the server's.
    if (status !== null) expect(code).toBe(status);
    expect(output.match(/The server is stopping/g)).toHaveLength(1);
    const driver = sqliteDriver(dataDir);
    onTestFinished(driver.close);
    await expectSaved(driver, session);
  },
);

async function stopWithBadRoom(flags, driver) {
  const server = await serveProcess(flags);
  onTestFinished(driver.close);
  const [bad, good] = await Promise.all([playAt(server.url), playAt(server.url)]);
  await refuseRoom(driver, bad.room.code);
  expect(await server.stop('SIGTERM')).toBe(1);
  const [line] = await eventually(() => /.*were not saved.*\n/.exec(server.output.stderr));
  expect(JSON.parse(line)).toMatchObject({ rooms: [expect.any(String)], cause: 'refused' });
  expect(server.output.stderr).not.toContain(bad.room.code);
  await expectSaved(driver, good);
}

test('a shutdown that cannot save one room saves the other, names the first and exits with 1', () => {
  const dataDir = scratchFolder();
  return stopWithBadRoom(['--data-dir', dataDir], sqliteDriver(dataDir));
});

testWith(POSTGRES)('and so it does on PostgreSQL', async () => {
  const url = await postgres.createDatabase();
  await stopWithBadRoom(['--database-url', url], postgresDriver(url));
});
