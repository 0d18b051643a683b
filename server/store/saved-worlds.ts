// The space that saved worlds take. None goes before its time: when they fill their share, new ones are refused.
import { WORLD_KEPT_DAYS } from '../../shared/engine/net/room-code.ts';
import { type SqlDriver, sql } from './driver.ts';

/** Saved worlds may fill this share of the cap on stored data. */
export const WORLDS_SHARE = 0.25;

/** It counts only the worlds that must still be kept, since older ones make way. */
export interface WorldUsage {
  readonly bytes: number;
  /** These are of the rooms that one address has made. */
  readonly ownBytes: number;
  readonly ownWorlds: number;
}

const keptSinceMs = (): number => Date.now() - WORLD_KEPT_DAYS * 24 * 3600_000;

/** The address is the one that made this room, or `creator` if the room has yet to be stored. */
export async function worldUsage(driver: SqlDriver, code: string, creator: string): Promise<WorldUsage> {
  const [usage] = await driver.query<WorldUsage>(
    `SELECT COALESCE(SUM(size), 0) AS bytes, COALESCE(SUM(size * is_own), 0) AS "ownBytes",
       COALESCE(SUM(is_own), 0) AS "ownWorlds"
     FROM (
       SELECT checkpoints.size, CASE WHEN first_creator = COALESCE(
         (SELECT first_creator FROM rooms WHERE code = $1), $2) THEN 1 ELSE 0 END AS is_own
       FROM checkpoints LEFT JOIN rooms USING (code) WHERE is_vast = 1 AND saved_at > $3
     ) AS worlds`,
    [code, creator, keptSinceMs()],
  );
  return usage;
}

/** While the worlds exceed their share, it removes those that have had their time, the oldest first. */
export async function pruneSavedWorlds(driver: SqlDriver, maxBytes: number): Promise<void> {
  const expired = await driver.query<{ id: string; saved_at: number }>(
    `SELECT id, saved_at FROM (
       SELECT match_id AS id, saved_at, SUM(size) OVER (ORDER BY saved_at DESC, match_id) AS total
       FROM checkpoints WHERE is_vast = 1
     ) AS worlds WHERE total > CAST($1 AS BIGINT) AND saved_at <= $2`,
    [Math.floor(maxBytes * WORLDS_SHARE), keptSinceMs()],
  );
  // A world that has been resumed since it was selected stays.
  for (const { id, saved_at } of expired) {
    await driver.batch([
      sql`DELETE FROM checkpoints WHERE match_id = ${id} AND saved_at = ${saved_at}`,
      sql`DELETE FROM segments
          WHERE match_id = ${id} AND NOT EXISTS (SELECT 1 FROM checkpoints WHERE match_id = ${id})`,
    ]);
  }
}
