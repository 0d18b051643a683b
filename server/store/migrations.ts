import { BadInput } from '../../shared/world/bad-input.ts';
import type { ColumnTypes, Driver } from './driver.ts';

export type Migration = (types: ColumnTypes) => readonly string[];

/** Numbered from 1 by their place. One that has been released never changes: add another. */
export const MIGRATIONS: readonly Migration[] = [
  ({ bytes, bigInteger }) => [
    // The large columns come last, so that SQLite reads the others without walking through them.
    `CREATE TABLE maps (
      id TEXT PRIMARY KEY,
      mode TEXT NOT NULL,
      name TEXT NOT NULL,
      author TEXT NOT NULL,
      size INTEGER NOT NULL,
      created_at ${bigInteger} NOT NULL,
      picture ${bytes},
      file ${bytes} NOT NULL
    )`,
  ],
];

/** Applies those that the database lacks, each as a whole. A newer release's database is not written to. */
export async function migrate(driver: Driver, migrations = MIGRATIONS): Promise<void> {
  await driver.query('CREATE TABLE IF NOT EXISTS migrations (version INTEGER PRIMARY KEY)');
  const [{ version }] = await driver.query<{ version: number }>(
    'SELECT COALESCE(MAX(version), 0) AS version FROM migrations',
  );
  if (version > migrations.length) {
    throw new BadInput(
      `${driver.place} is from a newer release of Tumbledown (data version ${version}, and this one knows ${migrations.length}). It was left as it is. Upgrade, or choose another --data-dir.`,
    );
  }
  for (let next = version + 1; next <= migrations.length; next++) {
    await driver.batch([
      { sql: 'INSERT INTO migrations (version) VALUES ($1)', values: [next] },
      ...migrations[next - 1](driver.types).map((sql) => ({ sql })),
    ]);
  }
}
