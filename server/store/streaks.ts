// For how many days in a row each guest has finished the daily challenge. Days are UTC, and count from 1970.
import type { DailyInfo } from '../../shared/engine/mode/leaderboard.ts';
import { deleteBelow, type SqlDriver, type Statement, sql } from './driver.ts';

const DAY_MS = 86_400_000;

export const today = (): number => Math.floor(Date.now() / DAY_MS);
export const dateOf = (day: number): string => new Date(day * DAY_MS).toISOString().slice(0, 10);

export type Streak = Pick<DailyInfo, 'streak' | 'finished'>;

export function extendStreak(guest: string, date: string): Statement {
  return sql`INSERT INTO streaks (guest, last_day, days) VALUES (${guest}, ${Date.parse(date) / DAY_MS}, 1)
    ON CONFLICT (guest) DO UPDATE SET last_day = excluded.last_day,
      days = CASE WHEN streaks.last_day = excluded.last_day - 1 THEN streaks.days + 1 ELSE 1 END
    WHERE streaks.last_day < excluded.last_day`;
}

export async function readStreak(driver: SqlDriver, guest: string, day: number): Promise<Streak> {
  const [row] = await driver.query<{ last_day: number; days: number }>(
    'SELECT last_day, days FROM streaks WHERE guest = $1 AND last_day >= $2',
    [guest, day - 1],
  );
  return { streak: row?.days ?? 0, finished: !!row && row.last_day >= day };
}

/** A streak that ended two days ago can still be extended, by a run that began before midnight. */
export const pruneStreaks = (driver: SqlDriver): Promise<void> =>
  deleteBelow(driver, 'streaks', 'last_day', today() - 2);
