// A data folder, which holds one SQLite database: its driver, its lock and its backups.
import { constants, existsSync } from 'node:fs';
import { chmod, copyFile, link, mkdtemp, open, rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { createThread } from '../threads/thread.ts';
import { isFault, rethrowFault, type SqlDriver, type SqlValue } from './driver.ts';
import { causeOf, StoreUnavailable } from './errors.ts';
import { loadLibsql } from './libsql.ts';
import type { SqliteApi } from './sqlite.worker.ts';
import { openStore, type Store } from './store.ts';
import { findDamage } from './tables.ts';

export const DATABASE_FILE = 'tumbledown.db';

export function sqliteDriver(dataDir: string, { onlyReads = false } = {}): SqlDriver {
  // The worker would fail with a less helpful error.
  loadLibsql();
  const path = resolve(dataDir, DATABASE_FILE);
  // On closing, an ordinary connection writes a log that a crash has left into the database. A read-only one does not,
  // but where there is no log it leaves an empty one behind.
  const name = onlyReads && existsSync(`${path}-wal`) ? `${pathToFileURL(path)}?mode=ro` : path;
  const thread = createThread<SqliteApi>(new URL('./sqlite.worker.ts', import.meta.url), name);
  let closing: Promise<void> | undefined;
  const call: typeof thread.call = (job) =>
    closing
      ? Promise.reject(new StoreUnavailable(new Error('The store is closed.')))
      : thread.call(job).catch(rethrowFault);
  return {
    location: path,
    flag: '--data-dir',
    types: { bytes: 'BLOB', bigInteger: 'INTEGER' },
    query: <Row>(sql: string, values?: readonly SqlValue[]) =>
      call((api) => api.query(sql, values)) as Promise<Row[]>,
    batch: (statements) => call((api) => api.batch(statements)),
    // Calls are answered in order, so every earlier write is done first.
    close: () => (closing ??= call((api) => api.close()).finally(thread.stop)),
  };
}

/** Long enough for a server that is shutting down to finish. */
const LOCK_WAIT_MS = 3000;

/**
 * Two servers on one folder would both take up its rooms, and spoil each other's recordings. SQLite's lock on an
 * empty file keeps the second out, and unlike a file with a process id it ends with its holder, however that ends.
 * Returns a function that unlocks the folder.
 */
function lockFolder(dataDir: string): () => void {
  const Database = loadLibsql();
  const lock = new Database(resolve(dataDir, 'lock'));
  try {
    lock.exec(`PRAGMA busy_timeout = ${LOCK_WAIT_MS}; PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE`);
  } catch (error) {
    lock.close();
    if ((error as { code?: string }).code !== 'SQLITE_BUSY') throw error;
    throw new BadInput(
      `Another server is using the data folder ${resolve(dataDir)}. Stop it, or choose another --data-dir.`,
    );
  }
  return () => lock.close();
}

/** Reads every page, and changes none. Throws BadInput if any is damaged, since writing on would make that worse. */
async function refuseDamaged(dataDir: string): Promise<void> {
  if (!existsSync(join(dataDir, DATABASE_FILE))) return;
  const driver = sqliteDriver(dataDir, { onlyReads: true });
  const damage = await findDamage(driver)
    // Whatever else is wrong, opening the database reports it.
    .catch(() => undefined)
    .finally(() => driver.close().catch(() => {}));
  if (!damage) return;
  throw new BadInput(
    `${driver.location} is damaged ${damage}, and was left as it is. Restore a backup, or copy what can still be read: tumbledown salvage NEW_FOLDER --data-dir ${dataDir}`,
  );
}

/** The lock comes last, so that a newer release's folder is refused untouched. */
export async function openFolder(dataDir: string, driver = sqliteDriver(dataDir)): Promise<Store> {
  await refuseDamaged(dataDir);
  const store = await openStore(driver);
  try {
    const unlock = lockFolder(dataDir);
    return { ...store, close: () => store.close().finally(unlock) };
  } catch (error) {
    await store.close();
    throw error;
  }
}

/** This is for commands that read a folder, and must not start an empty one. */
export function requireFolder(dataDir: string): void {
  if (existsSync(join(dataDir, DATABASE_FILE))) return;
  throw new BadInput(
    `${resolve(dataDir)} holds no ${DATABASE_FILE}. Name the server's folder with --data-dir.`,
  );
}

/** This is one read transaction, which a running server's writes neither wait for nor change. */
async function copyDatabase(dataDir: string, path: string): Promise<void> {
  const driver = sqliteDriver(dataDir, { onlyReads: true });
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
    if (isFault(error, 'DamageError')) await refuseDamaged(dataDir);
    throw new BadInput(`Cannot copy ${resolve(dataDir)} to ${path}: ${causeOf(error as Error)}.`);
  } finally {
    if (folder) await rm(folder, { recursive: true, force: true });
  }
}
