import { constants, existsSync } from 'node:fs';
import { chmod, copyFile, link, mkdtemp, open, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { BadInput } from '../../shared/world/bad-input.ts';
import { requireFolder } from './folder.ts';
import { DATABASE_FILE, sqliteDriver } from './sqlite.ts';

/** One read transaction, which a running server's writes neither wait for nor change. */
async function copyDatabase(dataDir: string, path: string): Promise<void> {
  const driver = sqliteDriver(dataDir);
  try {
    await driver.query('VACUUM INTO $1', [path]);
  } finally {
    await driver.close().catch(() => {});
  }
  // It holds the codes of private rooms.
  await chmod(path, 0o600);
  const file = await open(path, 'r+');
  await file.sync().finally(() => file.close());
}

/** The backup is a database of its own. It gets its name only once it is whole, and never replaces a file. */
export async function backUp(dataDir: string, path: string): Promise<void> {
  requireFolder(dataDir);
  if (existsSync(path)) throw new BadInput(`${path} exists already. Choose another name, or remove it.`);
  if (!existsSync(dirname(path))) throw new BadInput(`Cannot write ${path}: its folder does not exist.`);
  let folder: string | undefined;
  try {
    folder = await mkdtemp(`${resolve(path)}.partial-`);
    const draft = join(folder, DATABASE_FILE);
    await copyDatabase(dataDir, draft);
    // Some file systems have no links.
    await link(draft, path).catch(() => copyFile(draft, path, constants.COPYFILE_EXCL));
  } catch (error) {
    throw new BadInput(`Cannot copy ${resolve(dataDir)} to ${path}: ${(error as Error).message}.`);
  } finally {
    if (folder) await rm(folder, { recursive: true, force: true });
  }
}
