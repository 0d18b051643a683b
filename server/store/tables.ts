// Reads a SQLite database table by table, whatever its tables hold: to copy it, or to find where it is damaged.
import { isFault, type SqlDriver, type SqlValue, type Statement } from './driver.ts';

export type TableRow = Record<string, SqlValue>;

/** Maps and saved worlds are megabytes each. */
export const rowsAtOnce = (table: string): number => (['maps', 'checkpoints'].includes(table) ? 1 : 200);

/** Lists the tables whose rows a copy needs. */
export async function tablesOf(driver: SqlDriver): Promise<string[]> {
  const tables = await driver.query<{ name: string }>(
    "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT IN ('migrations', 'nodes') AND name NOT LIKE 'sqlite%'",
  );
  return tables.map(({ name }) => name);
}

export function insertRow(table: string, row: TableRow): Statement {
  const marks = Object.keys(row).map((_, index) => `$${index + 1}`);
  return { sql: `INSERT INTO ${table} (${Object.keys(row)}) VALUES (${marks})`, values: Object.values(row) };
}

/** Resolves to undefined if reading runs into damage. */
export function unlessDamaged<T>(reading: Promise<T>): Promise<T | undefined> {
  return reading.catch((error) => (isFault(error, 'DamageError') ? undefined : Promise.reject(error)));
}

async function isSound(driver: SqlDriver, table?: string): Promise<boolean> {
  const check = `PRAGMA quick_check(${table ?? 1})`;
  return (await unlessDamaged(driver.query<{ quick_check: string }>(check)))?.[0].quick_check === 'ok';
}

/** Says where the database is damaged, if it is, in words that follow "damaged". */
export async function findDamage(driver: SqlDriver): Promise<string | undefined> {
  if (await isSound(driver)) return undefined;
  const tables = await unlessDamaged(tablesOf(driver));
  if (!tables) return 'at its start, or is cut short or not a database';
  const damaged: string[] = [];
  for (const table of tables) if (!(await isSound(driver, table))) damaged.push(table);
  if (damaged.length === 0) return 'in its bookkeeping';
  return `in the table${damaged.length > 1 ? 's' : ''} ${damaged.join(', ')}`;
}
