// Finished matches: their replays, and each guest's history and best times.
import { levelKey } from '../../shared/engine/mode/level.ts';
import { migrateResult, type ResultRow } from '../../shared/engine/mode/result.ts';
import type { BestTime, HistoryEntry, MatchSummary } from '../../shared/engine/net/protocol.ts';
import type { Setup } from '../../shared/engine/world/world.ts';
import { type SqlDriver, type Statement, sql } from './driver.ts';
import type { RankedRun } from './leaderboards.ts';

const HISTORY_LENGTH = 50;
const MAX_BEST_TIMES = 1000;

export interface FinishedMatch {
  readonly match: string;
  readonly setup: Setup;
  readonly summary: MatchSummary;
  /** Its sealed description, and its size with all segments. */
  readonly replay: { readonly info: Uint8Array; readonly size: number } | null;
  /** `guest` is the hash of a browser's secret. Of a guest's several entries, the last is the one in their history. */
  readonly guests: readonly {
    readonly guest: string;
    readonly seat: number;
    readonly member: number;
    readonly ticks?: number;
  }[];
  /** Those that may go on a leaderboard. */
  readonly runs?: readonly RankedRun[];
}

export interface MatchQueries {
  replay(id: string): Promise<{ info: Uint8Array; segments: Uint8Array[] } | undefined>;
  /** Newest first. */
  history(guest: string): Promise<HistoryEntry[]>;
  bestTimes(guest: string): Promise<BestTime[]>;
}

/** They replace what was stored of the match while it was unfinished. */
export function resultStatements({ match, setup, summary, replay, guests }: FinishedMatch): Statement[] {
  const statements = [
    sql`INSERT INTO matches (id, ended_at, replay_size, summary, replay_info)
        VALUES (${match}, ${Date.now()}, ${replay?.size ?? 0}, ${JSON.stringify(summary)}, ${replay?.info ?? null})
        ON CONFLICT (id) DO UPDATE SET ended_at = excluded.ended_at, replay_size = excluded.replay_size,
          summary = excluded.summary, replay_info = excluded.replay_info`,
  ];
  for (const { guest, seat, member, ticks } of guests) {
    statements.push(sql`INSERT INTO guests_matches (guest, match_id, seat, member)
      VALUES (${guest}, ${match}, ${seat}, ${member})
      ON CONFLICT (guest, match_id) DO UPDATE SET seat = excluded.seat, member = excluded.member`);
    if (ticks === undefined) continue;
    statements.push(sql`INSERT INTO best_times (guest, level, ticks, match_id)
      VALUES (${guest}, ${levelKey(setup)}, ${ticks}, ${match})
      ON CONFLICT (guest, level) DO UPDATE SET ticks = excluded.ticks, match_id = excluded.match_id
      WHERE excluded.ticks < best_times.ticks`);
  }
  return statements;
}

interface MatchRow {
  readonly id: string;
  readonly ended_at: number;
  readonly replay_size: number;
  readonly summary: string;
}

function entryOf({ id, ended_at, replay_size, summary }: MatchRow): Omit<HistoryEntry, 'seat' | 'row'> {
  const stored: MatchSummary = JSON.parse(summary);
  const endedAt = new Date(ended_at).toISOString();
  return { ...stored, result: migrateResult(stored.result), endedAt, replay: replay_size > 0 ? id : null };
}

function historyEntryOf(stored: MatchRow & { seat: number; member: number }): HistoryEntry {
  const entry = entryOf(stored);
  const row = entry.result.ranking.find(
    ({ seat, member }) => seat === stored.seat && member === stored.member,
  );
  return { ...entry, seat: stored.seat, row: row as ResultRow };
}

export function matchQueries(driver: SqlDriver): MatchQueries {
  const rowsOf = <Own>(
    table: string,
    own: string,
    guest: string,
    limit: number,
  ): Promise<(MatchRow & Own)[]> =>
    driver.query(
      `SELECT id, ended_at, replay_size, summary, ${own} FROM ${table} JOIN matches ON id = match_id
       WHERE guest = $1 ORDER BY ended_at DESC LIMIT ${limit}`,
      [guest],
    );
  return {
    async replay(id) {
      const segments = await driver.query<{ bytes: Uint8Array }>(
        'SELECT bytes FROM segments JOIN matches ON id = match_id WHERE id = $1 ORDER BY from_tick',
        [id],
      );
      // Read second, so that a replay which is removed in between is missing and not incomplete.
      const [row] = await driver.query<{ info: Uint8Array | null }>(
        'SELECT replay_info AS info FROM matches WHERE id = $1',
        [id],
      );
      return row?.info && segments.length > 0
        ? { info: row.info, segments: segments.map(({ bytes }) => bytes) }
        : undefined;
    },
    history: async (guest) =>
      (
        await rowsOf<{ seat: number; member: number }>(
          'guests_matches',
          'seat, member',
          guest,
          HISTORY_LENGTH,
        )
      ).map(historyEntryOf),
    bestTimes: async (guest) =>
      (await rowsOf<{ ticks: number }>('best_times', 'ticks', guest, MAX_BEST_TIMES)).map((row) => {
        const { mode, map, options, endedAt, replay } = entryOf(row);
        return { mode, map, options, ticks: row.ticks, endedAt, replay };
      }),
  };
}
