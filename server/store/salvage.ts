// Copies all that can be read of a damaged data folder into a new one, and says what was lost.
import { existsSync, readdirSync } from 'node:fs';
import { mkdir, mkdtemp, rename, rm } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import type { SqlDriver } from './driver.ts';
import { causeOf, StoreUnavailable } from './errors.ts';
import { MIGRATIONS, migrate } from './migrations.ts';
import { DATABASE_FILE, requireFolder, sqliteDriver } from './sqlite.ts';
import { insertRow, rowsAtOnce, type TableRow, tablesOf, unlessDamaged } from './tables.ts';

/** No table has had this many rows, so a search for readable ones can end here. */
const MAX_ROW_ID = 2 ** 40;
const IDS_AT_ONCE = 1000;

interface TableReport {
  readonly table: string;
  readonly copied: number;
  readonly lost: number;
  /** It is false if neither the table nor an index could list all the rows. */
  readonly isExact: boolean;
}

export interface Salvage {
  readonly tables: readonly TableReport[];
  /** Finished matches that keep their result, and lose their replay. */
  readonly replays: number;
  /** Running matches and saved worlds that go back to their last checkpoint. */
  readonly rewound: number;
}

async function idsOf(driver: SqlDriver, from: string): Promise<number[] | undefined> {
  const rows = await unlessDamaged(driver.query<{ id: number }>(`SELECT rowid AS id FROM ${from}`));
  return rows?.map(({ id }) => id);
}

/** Walks through the table, and leaps ever further over each damaged stretch. */
async function searchIds(driver: SqlDriver, table: string): Promise<number[]> {
  const found = new Set<number>();
  const nextIds = async (id: number, isForward: boolean, count: number): Promise<number[] | undefined> => {
    const range = isForward ? '> $1 ORDER BY rowid' : '< $1 ORDER BY rowid DESC';
    const select = `SELECT rowid AS id FROM ${table} NOT INDEXED WHERE rowid ${range} LIMIT ${count}`;
    return (await unlessDamaged(driver.query<{ id: number }>(select, [id])))?.map((row) => row.id);
  };
  /** Returns the last id that it reached. */
  async function walk(start: number, isForward: boolean): Promise<number> {
    let last = start;
    for (const count of [IDS_AT_ONCE, 1]) {
      for (
        let ids = await nextIds(last, isForward, count);
        ids?.length;
        ids = await nextIds(last, isForward, count)
      ) {
        for (const id of ids) found.add(id);
        last = ids[ids.length - 1];
      }
    }
    return last;
  }
  for (let last = await walk(0, true), leap = 1; leap < MAX_ROW_ID; leap *= 2) {
    const start = last + leap;
    const ids = await nextIds(start, true, 1);
    if (!ids) continue;
    await walk(start + 1, false);
    if (ids.length === 0) break;
    [last, leap] = [await walk(start, true), 0.5];
  }
  return [...found];
}

/** A sound index lists the rows even of a damaged table, which tells exactly how many are lost. */
async function listRows(driver: SqlDriver, table: string): Promise<{ ids: number[]; isExact: boolean }> {
  const indexes = await driver.query<{ name: string }>(
    'SELECT name FROM pragma_index_list($1) WHERE NOT partial',
    [table],
  );
  for (const way of ['NOT INDEXED', ...indexes.map(({ name }) => `INDEXED BY ${name}`)]) {
    const ids = await idsOf(driver, `${table} ${way}`);
    if (ids) return { ids, isExact: true };
  }
  return { ids: await searchIds(driver, table), isExact: false };
}

async function salvageTable(source: SqlDriver, target: SqlDriver, table: string): Promise<TableReport> {
  const { ids, isExact } = await listRows(source, table);
  ids.sort((a, b) => a - b);
  const read = async (id: number): Promise<TableRow[]> =>
    (await unlessDamaged(source.query<TableRow>(`SELECT * FROM ${table} WHERE rowid = $1`, [id]))) ?? [];
  await target.batch([{ sql: `DELETE FROM ${table}` }]);
  for (let from = 0; from < ids.length; from += rowsAtOnce(table)) {
    const rows = (await Promise.all(ids.slice(from, from + rowsAtOnce(table)).map(read))).flat();
    // Damage can leave a row readable, with values that the table refuses. It then counts as lost.
    const inserts = rows.map((row) => insertRow(table, row));
    await target.batch(
      inserts.map(({ sql, values }) => ({ sql: sql.replace('INSERT', 'INSERT OR IGNORE'), values })),
    );
  }
  const [{ copied }] = await target.query<{ copied: number }>(`SELECT COUNT(*) AS copied FROM ${table}`);
  return { table, copied, lost: ids.length - copied, isExact };
}

/** Gives the target the source's tables. They tell its version, even if the table of versions is the damaged one. */
async function copySchema(source: SqlDriver, target: SqlDriver): Promise<void> {
  const schemaOf = async (driver: SqlDriver): Promise<string> => {
    const select =
      "SELECT sql FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%' ORDER BY name";
    return JSON.stringify(await driver.query(select));
  };
  const [stored] =
    (await unlessDamaged(
      source.query<{ version: number }>('SELECT MAX(version) AS version FROM migrations'),
    )) ?? [];
  const schema = await schemaOf(source);
  for (let version = 1; version <= MIGRATIONS.length; version++) {
    await migrate(target, MIGRATIONS.slice(0, version));
    if (stored ? version === stored.version : schema === (await schemaOf(target))) return;
  }
  throw new BadInput(
    `${source.location} is from a newer release of Tumbledown. Salvage it with that release.`,
  );
}

const BROKEN_REPLAYS = `SELECT id FROM matches WHERE replay_size >
  LENGTH(replay_info) + (SELECT COALESCE(SUM(size), 0) FROM segments WHERE match_id = id)`;
/** A saved world needs the segments since its checkpoint, and any other match needs them all for its replay. */
const BROKEN_RECORDINGS = `SELECT match_id AS id FROM checkpoints LEFT JOIN segments USING (match_id) GROUP BY match_id
  HAVING COALESCE(SUM(to_tick - from_tick), 0) < MAX(tick, COALESCE(MAX(to_tick), 0)) - tick * is_vast`;

/** Removes what is of no use without the rows that were lost. */
async function dropIncomplete(target: SqlDriver, hasLostSegments: boolean): Promise<Omit<Salvage, 'tables'>> {
  const [replays, recordings] = await Promise.all(
    [BROKEN_REPLAYS, BROKEN_RECORDINGS].map((select) =>
      hasLostSegments ? target.query<{ id: string }>(select) : [],
    ),
  );
  const each = (rows: { id: string }[], sql: string) => rows.map(({ id }) => ({ sql, values: [id] }));
  await target.batch([
    ...each(replays, 'UPDATE matches SET replay_size = 0, replay_info = NULL WHERE id = $1'),
    ...each([...replays, ...recordings], 'DELETE FROM segments WHERE match_id = $1'),
    { sql: 'DELETE FROM listings WHERE id NOT IN (SELECT id FROM maps)' },
    { sql: 'DELETE FROM likes WHERE map_id NOT IN (SELECT id FROM listings)' },
    { sql: 'DELETE FROM checkpoints WHERE is_vast = 0 AND code NOT IN (SELECT code FROM rooms)' },
    {
      sql: 'DELETE FROM segments WHERE match_id NOT IN (SELECT id FROM matches UNION SELECT match_id FROM checkpoints)',
    },
    ...['guests_matches', 'best_times'].map((table) => ({
      sql: `DELETE FROM ${table} WHERE match_id NOT IN (SELECT id FROM matches)`,
    })),
    ...['runs', 'entries'].map((table) => ({
      sql: `DELETE FROM ${table} WHERE match_id NOT IN (SELECT id FROM matches WHERE replay_size > 0)`,
    })),
  ]);
  return { replays: replays.length, rewound: recordings.length };
}

const hasLost = ({ lost, isExact }: TableReport): boolean => lost > 0 || !isExact;

async function copyReadable(source: SqlDriver, target: SqlDriver): Promise<Salvage> {
  // This makes SQLite read a file that has been cut short.
  await source.query('PRAGMA writable_schema = ON');
  const names = await unlessDamaged(tablesOf(source));
  if (!names)
    throw new BadInput(
      `Nothing can be read from ${source.location}, because its list of tables is damaged. Restore a backup.`,
    );
  await copySchema(source, target);
  const tables: TableReport[] = [];
  for (const table of await tablesOf(target)) tables.push(await salvageTable(source, target, table));
  await migrate(target);
  const hasLostSegments = tables.some((report) => report.table === 'segments' && hasLost(report));
  return { tables, ...(await dropIncomplete(target, hasLostSegments)) };
}

/** It only reads `dataDir`. The new database gets its name once it is whole. */
export async function salvage(dataDir: string, folder: string): Promise<Salvage> {
  requireFolder(dataDir);
  const source = sqliteDriver(dataDir, { onlyReads: true });
  let draft: string | undefined;
  try {
    if (existsSync(folder) && readdirSync(folder).length > 0)
      throw new BadInput(`${resolve(folder)} is not empty. Name a new folder.`);
    await mkdir(folder, { recursive: true });
    draft = await mkdtemp(join(folder, 'partial-'));
    const target = sqliteDriver(draft);
    const report = await copyReadable(source, target).finally(target.close);
    await rename(target.location, join(folder, DATABASE_FILE));
    return report;
  } catch (error) {
    if (error instanceof BadInput && !(error instanceof StoreUnavailable)) throw error;
    throw new BadInput(`Cannot copy ${resolve(dataDir)} to ${folder}: ${causeOf(error as Error)}.`);
  } finally {
    if (draft) {
      await source.close().catch(() => {});
      await rm(draft, { recursive: true, force: true });
    }
  }
}

const CONTENTS: Readonly<Record<string, string>> = {
  maps: 'uploaded maps',
  listings: 'maps in the gallery',
  checkpoints: 'saved worlds and running matches',
  segments: 'parts of recordings',
  matches: 'results',
  guests_matches: "entries in players' histories",
  best_times: 'best times',
  runs: 'ranked runs',
  entries: 'entries on leaderboards',
};

export function describeSalvage({ tables, replays, rewound }: Salvage): string {
  const lines = tables.map(({ table, copied, lost, isExact }) => {
    const name = CONTENTS[table] ? `${table} (${CONTENTS[table]})` : table;
    return `${name}: ${copied} copied, ${isExact ? lost : 'an unknown number'} lost`;
  });
  if (replays > 0)
    lines.push(`Replays that lack a part, and were left out: ${replays}. Their results are kept.`);
  if (rewound > 0)
    lines.push(`Running matches and saved worlds that go back to their last save: ${rewound}.`);
  if (!tables.some(hasLost)) lines.push('Every row could be read.');
  return lines.join('\n');
}
