// Pages of a real data folder are zeroed. The server must say so and change nothing, and `salvage` must copy the rest.
/** @module-tag slow */
import { cpSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { salvage } from '../../../server/store/salvage.ts';
import { backUp, DATABASE_FILE, openFolder, sqliteDriver } from '../../../server/store/sqlite.ts';
import { scratchFolder, serveProcess, tumbledown } from '../../support/cli.ts';
import { createDatabase } from '../../support/database.ts';
import { DUEL } from '../../support/tiny-modes.ts';

const PAGE = 4096;
const MATCH = { mode: 'duel', bots: 2, start: true };
const fileOf = (folder) => join(folder, DATABASE_FILE);
const contentsOf = (folder) =>
  readdirSync(folder)
    .filter((name) => !name.endsWith('-shm'))
    .map((name) => [name, readFileSync(join(folder, name), 'base64')]);

/** Six finished matches and a running one. `crashed` is a copy whose latest changes are still in its log. */
async function playedFolder() {
  const [folder, crashed] = [scratchFolder(), scratchFolder()];
  const { driver, store, start } = await createDatabase({ driver: sqliteDriver(folder), modes: [DUEL] });
  const server = await start();
  const replays = [];
  while (replays.length < 6) {
    const room = await server.open(MATCH);
    await server.settle(() => room.state.result?.replay);
    replays.push(room.state.result.replay);
  }
  const running = await server.open(MATCH);
  await server.pass(18_000);
  await server.shutDown();
  const pages = await driver.query('SELECT name, pageno, pagetype FROM dbstat ORDER BY name, path');
  const pagesOf = (table, type = 'leaf') =>
    pages.filter(({ name, pagetype }) => name === table && pagetype === type).map(({ pageno }) => pageno);
  await driver.query('PRAGMA wal_checkpoint(TRUNCATE)');
  await store.bans.add({ address: '203.0.113.7', name: 'Troll', at: 1 });
  cpSync(folder, crashed, { recursive: true });
  await store.close();
  return { folder, crashed, replays, running, pages, pagesOf };
}

function damagedCopy(folder, ...pages) {
  const copy = scratchFolder();
  cpSync(folder, copy, { recursive: true });
  const bytes = readFileSync(fileOf(copy));
  for (const page of pages) bytes.fill(0, (page - 1) * PAGE, page * PAGE);
  writeFileSync(fileOf(copy), bytes);
  return copy;
}

async function salvageAndStart(folder) {
  const target = join(scratchFolder(), 'new');
  const report = await salvage(folder, target);
  await (await openFolder(target)).close();
  const database = await createDatabase({ driver: sqliteDriver(target), modes: [DUEL] });
  const server = await database.start();
  onTestFinished(server.stop);
  const table = (name) => report.tables.find((each) => each.table === name);
  return { ...database, report, table, server };
}

test('a damaged page is named, the folder stays as it is, and the command in the message makes one that works', async () => {
  const { crashed, pagesOf } = await playedFolder();
  const folder = damagedCopy(crashed, pagesOf('segments')[1]);
  const before = contentsOf(folder);
  const refusal = await tumbledown(['--host', '127.0.0.1', '--port', '0', '--data-dir', folder]);
  expect([refusal.code, refusal.stderr]).toEqual([
    2,
    expect.stringMatching(
      /^error: .*tumbledown\.db is damaged in the table segments.*tumbledown salvage .*\n$/,
    ),
  ]);
  await expect(backUp(folder, join(scratchFolder(), 'backup.db'))).rejects.toThrow('tumbledown salvage');

  const target = join(scratchFolder(), 'new');
  const { code, stdout } = await tumbledown(['salvage', target, '--data-dir', folder]);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/segments .*: \d+ copied, [1-9]\d* lost/)]);
  expect(stdout).toContain('bans: 1 copied, 0 lost');
  expect(stdout).toMatch(/Replays that lack a part.*: [12]\./);
  expect(contentsOf(folder)).toEqual(before);
  await expect(salvage(folder, target)).rejects.toThrow('is not empty');
  const { url } = await serveProcess(['--data-dir', target]);
  expect(await (await fetch(`${url}healthz`)).json()).toEqual({ status: 'ok' });
});

test('whichever table or index is hit, every replay is whole afterwards or counted as lost', async () => {
  const { folder, replays, running, pagesOf } = await playedFolder();
  const leaves = pagesOf('segments');
  const index = pagesOf('sqlite_autoindex_segments_1');
  const cases = [
    { pages: [leaves[0]], kept: 5 },
    { pages: [leaves.at(-2)], kept: 6, rewound: 1 },
    { pages: pagesOf('segments', 'internal'), kept: 0, rewound: 1 },
    { pages: [index[0]], kept: 6 },
    { pages: [index[0], leaves[0], leaves.at(-2)], kept: 5, rewound: 1 },
    { pages: pagesOf('migrations'), kept: 6 },
    { pages: pagesOf('rooms'), kept: 6, hasRoom: false },
  ];
  for (const { pages, kept, rewound = 0, hasRoom = true } of cases) {
    const damaged = damagedCopy(folder, ...pages);
    const before = contentsOf(damaged);
    await expect(openFolder(damaged)).rejects.toThrow('is damaged in');
    const { report, table, server, replay } = await salvageAndStart(damaged);
    expect(contentsOf(damaged)).toEqual(before);
    const whole = (await Promise.all(replays.map(replay))).filter(
      (each) => each?.to === 1200 && each.from === 0,
    );
    expect([pages, whole.length, report]).toMatchObject([pages, kept, { replays: 6 - kept, rewound }]);
    expect(table('matches')).toMatchObject({ copied: 6, lost: 0 });
    expect([server.registry.rooms.has(running.code), table('rooms').lost === 0]).toEqual([hasRoom, hasRoom]);
    expect(server.seen.errors).toEqual([]);
    if (!hasRoom) continue;
    const back = server.registry.rooms.get(running.code);
    await server.settle(() => back.state.result?.replay);
    expect(await replay(back.state.result.replay)).toMatchObject({ to: 1200 });
  }
});

test('a file that is cut short gives what it has, and one without its first page gives nothing', async () => {
  const { folder, pages } = await playedFolder();
  const headless = damagedCopy(folder, 1);
  await expect(openFolder(headless)).rejects.toThrow('is damaged at its start');
  await expect(salvage(headless, scratchFolder())).rejects.toThrow('Nothing can be read');

  truncateSync(fileOf(folder), (Math.max(...pages.map(({ pageno }) => pageno)) - 1) * PAGE);
  await expect(openFolder(folder)).rejects.toThrow('cut short');
  expect((await salvageAndStart(folder)).table('segments').copied).toBeGreaterThan(100);
});
