import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, test } from 'vitest';
import { DATABASE_FILE, sqliteDriver } from '../../../server/store/sqlite.ts';
import { openStore } from '../../../server/store/store.ts';
import { testStore } from './contract.ts';

const root = mkdtempSync(join(tmpdir(), 'tumbledown-'));
afterAll(() => rmSync(root, { recursive: true }));
const newFolder = () => mkdtempSync(join(root, 'data ż#?'));
const contentsOf = (folder) =>
  readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'hex')]);

describe('the store on SQLite', () =>
  testStore(() => {
    const folder = newFolder();
    return () => sqliteDriver(folder);
  }));

test("a folder is in WAL mode, and a newer release's is refused untouched", async () => {
  const folder = newFolder();
  const driver = sqliteDriver(folder);
  await openStore(driver);
  expect(await driver.query('PRAGMA journal_mode')).toEqual([{ journal_mode: 'wal' }]);
  await expect(driver.query('SELECT $1', [true])).rejects.toThrow('cannot be stored');
  await driver.batch([{ sql: 'INSERT INTO migrations VALUES (999)' }]);
  await driver.close();
  const before = contentsOf(folder);
  await expect(openStore(sqliteDriver(folder))).rejects.toThrow(/newer release.*999/);
  expect(contentsOf(folder)).toEqual(before);
});

test('a file that is no database is named, and left alone', async () => {
  const folder = newFolder();
  writeFileSync(join(folder, DATABASE_FILE), 'Something else. '.repeat(100));
  const before = contentsOf(folder);
  await expect(openStore(sqliteDriver(folder))).rejects.toThrow(/tumbledown\.db: .*not a database/);
  expect(contentsOf(folder)).toEqual(before);
});
