// What release 0.1.0 left in its data folder.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MIGRATIONS, migrate } from '../../server/store/migrations.ts';
import { sqliteDriver } from '../../server/store/sqlite.ts';
import { insertRow, tablesOf } from '../../server/store/tables.ts';
import { scratchFolder } from './cli.ts';
import { ROOT } from './needs.ts';

const RELEASE = join(ROOT, 'test/fixtures/0.1.0');

export const FACTS = JSON.parse(readFileSync(join(RELEASE, 'facts.json')));

export function releasedFolder() {
  const folder = scratchFolder();
  cpSync(join(RELEASE, 'data'), folder, { recursive: true });
  return folder;
}

/** Gives an empty database the release's tables and rows. */
export async function fillAsReleased(driver) {
  const released = sqliteDriver(releasedFolder());
  const [{ version }] = await released.query('SELECT MAX(version) AS version FROM migrations');
  await migrate(driver, MIGRATIONS.slice(0, version));
  for (const table of await tablesOf(released))
    await driver.batch((await released.query(`SELECT * FROM ${table}`)).map((row) => insertRow(table, row)));
  await released.close();
}
