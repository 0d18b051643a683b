// `runs` has each guest's best ranked run on each board, and only that guest can read it. Listing copies a run to
// `entries`, which is the only table that the public is shown. A row of either goes when its replay does.
import { createHash } from 'node:crypto';
import type { BoardEntry, Leaderboard, OwnRun } from '../../shared/engine/mode/leaderboard.ts';
import { levelKey } from '../../shared/engine/mode/level.ts';
import { type SqlDriver, type Statement, sql } from './driver.ts';
import type { FinishedMatch } from './matches.ts';
import { extendStreak, readStreak, type Streak } from './streaks.ts';

const MAX_OWN_RUNS = 1000;

export interface RankedRun extends Pick<BoardEntry, 'name' | 'seat' | 'ticks' | 'score'> {
  readonly board: Leaderboard;
  /** The hash of a browser's secret. */
  readonly guest: string;
}

/** An entry as the admin page shows it. */
export type AdminEntry = Omit<OwnRun, 'rank' | 'listed'>;

export interface LeaderboardQueries {
  /** Best first. */
  read(board: Leaderboard, offset: number, count: number): Promise<BoardEntry[]>;
  /** A guest's entries, and their runs that would improve on those, newest first. */
  own(guest: string, map?: string): Promise<OwnRun[]>;
  /** Lists a run, in place of the guest's entry on its board. Resolves to false if they have no such run. */
  list(guest: string, id: string, name?: string): Promise<boolean>;
  unlist(guest: string, id: string): Promise<void>;
  streak(guest: string, day: number): Promise<Streak>;
  /** These three are for the admin. A run that has been removed cannot be listed again. */
  newest(count: number): Promise<AdminEntry[]>;
  entry(id: string): Promise<AdminEntry | undefined>;
  remove(id: string): Promise<void>;
}

const shortHash = (...parts: unknown[]): string =>
  createHash('sha256').update(JSON.stringify(parts)).digest('hex').slice(0, 24);

const keyOf = (board: Leaderboard): string => shortHash(levelKey(board), board.rules, board.day);

/** `value` is the ticks or the negated score, so that the lowest is best on every board. */
export const BEST_FIRST = 'value, ended_at, id';
const COLUMNS = 'id, board, guest, map_id, value, ended_at, match_id, size, seat, ticks, score, about';
const REPLACE_ROW = `ON CONFLICT (guest, board) DO UPDATE SET ${[...COLUMNS.split(', '), 'name']
  .map((column) => `${column} = excluded.${column}`)
  .join(', ')}`;

/** Without a replay, a run counts only for the streak. */
export function runStatements({ match, summary, replay, runs = [] }: FinishedMatch): Statement[] {
  return runs.flatMap(({ board, guest, seat, name, ticks, score }) => {
    const streak = board.day ? [extendStreak(guest, board.day)] : [];
    if (!replay) return streak;
    const key = keyOf(board);
    const about = JSON.stringify({ board, mapName: summary.map.name });
    const { sql: row, values } = sql`(${shortHash(match, seat, key)}, ${key}, ${guest}, ${board.map},
      ${score === undefined ? ticks : -score}, ${Date.now()}, ${match}, ${replay.size}, ${seat}, ${ticks},
      ${score ?? null}, ${about}, ${name})`;
    const upsert = `INSERT INTO runs (${COLUMNS}, name) VALUES ${row} ${REPLACE_ROW} WHERE excluded.value < runs.value`;
    return [...streak, { sql: upsert, values }];
  });
}

/** Deletes the runs and the entries that have this value in a column. */
export const dropRuns = (column: 'id' | 'guest' | 'map_id' | 'match_id', value: string): Statement[] =>
  ['runs', 'entries'].map((table) => ({ sql: `DELETE FROM ${table} WHERE ${column} = $1`, values: [value] }));

/** Erases a guest's runs, entries and streak. */
export const eraseLeaderboardRows = (guest: string): Statement[] => [
  ...dropRuns('guest', guest),
  sql`DELETE FROM streaks WHERE guest = ${guest}`,
];

interface RunRow extends Pick<BoardEntry, 'id' | 'name' | 'seat' | 'ticks'> {
  readonly score: number | null;
  readonly match_id: string;
  readonly ended_at: number;
  readonly about: string;
}

function entryOf({ id, name, ticks, score, match_id, seat, ended_at }: RunRow): Omit<BoardEntry, 'rank'> {
  const endedAt = new Date(ended_at).toISOString();
  return { id, name, ticks, ...(score !== null && { score }), replay: match_id, seat, endedAt };
}

const describedEntry = (row: RunRow): AdminEntry => ({ ...entryOf(row), ...JSON.parse(row.about) });

/** The inner query reads only an index, so even the last page of a long board is quick. */
const PAGE = `SELECT * FROM entries WHERE id IN (
    SELECT id FROM entries WHERE board = $1 ORDER BY ${BEST_FIRST} LIMIT $3 OFFSET $2
  ) ORDER BY ${BEST_FIRST}`;

const IMPROVES_ON_ENTRY = `NOT EXISTS (
    SELECT 1 FROM entries WHERE guest = runs.guest AND board = runs.board AND value <= runs.value
  )`;

/** Better runs and equal ones are counted apart, because SQLite compares whole rows several times more slowly. */
const ownRuns = (filter: string): string => `SELECT own.*,
    (SELECT COUNT(*) FROM entries WHERE board = own.board AND value < own.value) +
    (SELECT COUNT(*) FROM entries WHERE board = own.board AND value = own.value
      AND (ended_at, id) < (own.ended_at, own.id)) AS ahead
  FROM (
    SELECT *, 1 AS listed FROM entries WHERE ${filter}
    UNION ALL SELECT *, 0 FROM runs WHERE ${filter} AND ${IMPROVES_ON_ENTRY}
    ORDER BY ended_at DESC, id LIMIT ${MAX_OWN_RUNS}
  ) AS own ORDER BY ended_at DESC, id`;

export function leaderboardQueries(driver: SqlDriver): LeaderboardQueries {
  return {
    async read(board, offset, count) {
      const rows = await driver.query<RunRow>(PAGE, [keyOf(board), offset, count]);
      return rows.map((row, index) => ({ rank: offset + index + 1, ...entryOf(row) }));
    },
    async own(guest, map) {
      const rows = await driver.query<RunRow & { listed: number; ahead: number }>(
        ownRuns(map === undefined ? 'guest = $1' : 'guest = $1 AND map_id = $2'),
        map === undefined ? [guest] : [guest, map],
      );
      return rows.map((row) => ({ rank: row.ahead + 1, ...describedEntry(row), listed: row.listed === 1 }));
    },
    async list(guest, id, name) {
      const values = [guest, id, name ?? null];
      await driver.batch([
        {
          sql: `INSERT INTO entries (${COLUMNS}, name) SELECT ${COLUMNS}, COALESCE($3, name) FROM runs
                WHERE guest = $1 AND id = $2 ${REPLACE_ROW} WHERE excluded.value < entries.value`,
          values,
        },
        { sql: 'UPDATE entries SET name = COALESCE($3, name) WHERE guest = $1 AND id = $2', values },
      ]);
      return (
        (await driver.query('SELECT 1 FROM entries WHERE guest = $1 AND id = $2', [guest, id])).length > 0
      );
    },
    unlist: (guest, id) => driver.batch([sql`DELETE FROM entries WHERE guest = ${guest} AND id = ${id}`]),
    streak: (guest, day) => readStreak(driver, guest, day),
    newest: async (count) =>
      (await driver.query<RunRow>('SELECT * FROM entries ORDER BY ended_at DESC LIMIT $1', [count])).map(
        describedEntry,
      ),
    entry: async (id) =>
      (await driver.query<RunRow>('SELECT * FROM entries WHERE id = $1', [id])).map(describedEntry)[0],
    remove: (id) => driver.batch(dropRuns('id', id)),
  };
}
