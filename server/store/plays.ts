// Counts the matches on listed maps. A guest costs nothing to make, so an address counts only a few times a day.
import { seconds } from '../../shared/engine/world/units.ts';
import { deleteBelow, type SqlDriver, type Statement, sql } from './driver.ts';
import type { FinishedMatch } from './matches.ts';
import { today } from './streaks.ts';

export const PLAYS_PER_ADDRESS = 10;
/** A shorter match counts only if someone reached the finish. */
const MIN_TICKS = seconds(10);

/** The match counts once if any of its guests has not yet counted on this map today. The address is the room's maker's. */
export function playStatements(code: string, { match, setup, summary, guests }: FinishedMatch): Statement[] {
  const isReal = summary.ticks >= MIN_TICKS || guests.some(({ ticks }) => ticks !== undefined);
  if (!isReal || guests.length === 0) return [];
  const day = today();
  const claim = (guest: string): Statement =>
    sql`INSERT INTO plays (match_id, map_id, day, guest, address)
        SELECT ${match}, id, ${day}, ${guest}, maker
        FROM listings, (SELECT COALESCE(MAX(first_creator), '') AS maker FROM rooms WHERE code = ${code}) AS room
        WHERE id = ${setup.map}
          AND NOT EXISTS (SELECT 1 FROM plays WHERE map_id = id AND day = ${day} AND plays.guest = ${guest})
          AND (SELECT COUNT(*) FROM plays WHERE map_id = id AND day = ${day} AND address = maker) < ${PLAYS_PER_ADDRESS}
        ON CONFLICT (match_id) DO NOTHING`;
  return [
    ...[...new Set(guests.map(({ guest }) => guest))].map(claim),
    // A write may be repeated.
    sql`UPDATE listings SET plays = plays + 1
        WHERE id IN (SELECT map_id FROM plays WHERE match_id = ${match} AND is_counted = 0)`,
    sql`UPDATE plays SET is_counted = 1 WHERE match_id = ${match}`,
  ];
}

/** Yesterday's rows stay, so that a write that is repeated over midnight still counts once. */
export const prunePlays = (driver: SqlDriver): Promise<void> =>
  deleteBelow(driver, 'plays', 'day', today() - 1);
