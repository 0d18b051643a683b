// Erases a guest from the store. A new table that holds a guest's hash needs its statements here.
import { randomUUID } from 'node:crypto';
import { migrateResult } from '../../shared/engine/mode/result.ts';
import { deleteBelow, type SqlDriver, type Statement, sql } from './driver.ts';
import { eraseFromGalleryStatements } from './gallery.ts';
import { eraseLeaderboardRows } from './leaderboards.ts';
import { hashSecret } from './secrets.ts';

/** Bounds one transaction. */
const MATCHES_AT_ONCE = 100;
/** A node that has been away for longer has lost its rooms to the others. */
const NOTICE_MS = 10 * 60_000;

/** Tells the other nodes to erase a guest from their open rooms. */
interface ErasureNotice {
  readonly id: string;
  /** The hash of the guest's hash, so that only a node which still has the guest can tell who it is. */
  readonly digest: string;
}

export interface ErasureQueries {
  /** It may be repeated after a failure. A room's bans stay, so that erasing lifts none. */
  erase(guest: string): Promise<void>;
  notify(guest: string, node: string): Promise<void>;
  /** The recent notices from other nodes than this one. */
  notices(node: string): Promise<ErasureNotice[]>;
}

/** The matches in which the guest was the only person. Any other match is someone else's too. */
async function soloMatches(driver: SqlDriver, guest: string): Promise<string[]> {
  const matches = await driver.query<{ id: string; summary: string }>(
    `SELECT id, summary FROM matches JOIN guests_matches own ON id = own.match_id WHERE own.guest = $1
     AND NOT EXISTS (SELECT 1 FROM guests_matches other WHERE other.match_id = id AND other.guest <> $1)`,
    [guest],
  );
  return matches.flatMap(({ id, summary }) => {
    const people = migrateResult(JSON.parse(summary).result).ranking.filter(({ bot }) => !bot);
    return new Set(people.map(({ member }) => member)).size > 1 ? [] : id;
  });
}

/** A match that is still running has no `replay_info`, and needs its segments. */
const dropMatch = (id: string): Statement[] => [
  sql`DELETE FROM segments WHERE match_id IN (SELECT id FROM matches WHERE id = ${id} AND replay_info IS NOT NULL)`,
  sql`DELETE FROM matches WHERE id = ${id}`,
];

async function erase(driver: SqlDriver, guest: string): Promise<void> {
  const solo = await soloMatches(driver, guest);
  // The public lists go first, so that none of their entries ever lacks its replay.
  await driver.batch([...eraseLeaderboardRows(guest), ...eraseFromGalleryStatements(guest)]);
  for (let from = 0; from < solo.length; from += MATCHES_AT_ONCE)
    await driver.batch(solo.slice(from, from + MATCHES_AT_ONCE).flatMap(dropMatch));
  const field = `"guestHash":"${guest}"`;
  await driver.batch([
    sql`DELETE FROM guests_matches WHERE guest = ${guest}`,
    sql`DELETE FROM best_times WHERE guest = ${guest}`,
    sql`UPDATE rooms SET record = REPLACE(record, ${field}, '"guestHash":""') WHERE record LIKE ${`%${field}%`}`,
  ]);
}

export const pruneErasures = (driver: SqlDriver): Promise<void> =>
  deleteBelow(driver, 'erasures', 'created_at', Date.now() - NOTICE_MS);

export function erasureQueries(driver: SqlDriver): ErasureQueries {
  return {
    erase: (guest) => erase(driver, guest),
    notify: (guest, node) =>
      driver.batch([
        sql`INSERT INTO erasures (id, digest, node, created_at)
            VALUES (${randomUUID()}, ${hashSecret(guest)}, ${node}, ${Date.now()})`,
      ]),
    notices: (node) => driver.query('SELECT id, digest FROM erasures WHERE node <> $1', [node]),
  };
}
