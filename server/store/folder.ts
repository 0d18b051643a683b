import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import Database from 'libsql';
import { BadInput } from '../../shared/world/bad-input.ts';
import { DATABASE_FILE, sqliteDriver } from './sqlite.ts';
import { openStore, type Store } from './store.ts';

/** Long enough for a server that is shutting down to finish. */
const WAIT_MS = 3000;

/**
 * Two servers on one folder would both take up its rooms, and spoil each other's recordings. SQLite's lock on an
 * empty file keeps the second out, and unlike a file with a process id it ends with its holder, however that ends.
 * Returns a function that lets go.
 */
function lockFolder(dataDir: string): () => void {
  const lock = new Database(resolve(dataDir, 'lock'));
  try {
    lock.exec(`PRAGMA busy_timeout = ${WAIT_MS}; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE`);
  } catch (error) {
    lock.close();
    if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    throw new BadInput(
      `Another server is using the data folder ${resolve(dataDir)}. Stop it, or choose another --data-dir.`,
    );
  }
  return () => lock.close();
}

/** The lock comes second, so that a newer release's folder is refused untouched. */
export async function openFolder(dataDir: string, driver = sqliteDriver(dataDir)): Promise<Store> {
  const store = await openStore(driver);
  try {
    const unlock = lockFolder(dataDir);
    return { ...store, close: () => store.close().finally(unlock) };
  } catch (error) {
    await store.close();
    throw error;
  }
}

/** For commands that read a folder, and must not start an empty one. */
export function requireFolder(dataDir: string): void {
  if (existsSync(join(dataDir, DATABASE_FILE))) return;
  throw new BadInput(
    `${resolve(dataDir)} holds no ${DATABASE_FILE}. Name the server's folder with --data-dir.`,
  );
}
