// Copies a data folder into an empty PostgreSQL database, which has the same tables.
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import type { SqlDriver } from './driver.ts';
import { postgresDriver } from './postgres.ts';
import { COMMIT, openPool, type RunStatement } from './postgres-pool.ts';
import { openFolder, requireFolder, sqliteDriver } from './sqlite.ts';
import { openStore } from './store.ts';
import { insertRow, rowsAtOnce, type TableRow, tablesOf } from './tables.ts';

type RowCounts = Record<string, number>;

async function copyTable(source: SqlDriver, table: string, run: RunStatement): Promise<number> {
  let count = 0;
  for (let after = 0; ; ) {
    const rows = await source.query<TableRow & { row_id: number }>(
      `SELECT rowid AS row_id, * FROM ${table} WHERE rowid > $1 ORDER BY rowid LIMIT ${rowsAtOnce(table)}`,
      [after],
    );
    if (rows.length === 0) return count;
    await Promise.all(rows.map(({ row_id, ...row }) => run(insertRow(table, row))));
    count += rows.length;
    after = rows[rows.length - 1].row_id;
  }
}

async function copyTables(source: SqlDriver, run: RunStatement, location: string): Promise<RowCounts> {
  const tables = await tablesOf(source);
  const counts: RowCounts = {};
  for (const name of tables) {
    if ((await run({ sql: `SELECT 1 FROM ${name} LIMIT 1` })).length > 0)
      throw new BadInput(`${location} already holds ${name}, so nothing was copied. Use an empty database.`);
  }
  for (const name of tables) counts[name] = await copyTable(source, name, run);
  await run(COMMIT);
  return counts;
}

/** Copies all of it or nothing. Returns how many rows each table had. */
export async function copyFolder(dataDir: string, url: string): Promise<RowCounts> {
  requireFolder(dataDir);
  const target = postgresDriver(url);
  await (await openStore(target)).close();
  const source = sqliteDriver(dataDir);
  const folder = await openFolder(dataDir, source);
  const pool = openPool({ url, connections: 1, timeoutMs: 600_000, lockTimeoutMs: 0, idleTimeoutMs: 0 });
  try {
    return await pool.inTransaction((run) => copyTables(source, run, target.location));
  } catch (error) {
    if (error instanceof BadInput) throw error;
    throw new BadInput(`Nothing was copied to ${target.location}: ${(error as Error).message}.`);
  } finally {
    await Promise.all([pool.close(), folder.close()]);
  }
}
