// How long sleeping rooms are kept, and how many. A room that has a saved world stays for as long as that does.
import { SLEEP_MS } from '../../shared/engine/net/room-code.ts';
import { type SqlDriver, type Statement, sql } from './driver.ts';

const DAY_MS = 24 * 3600_000;
export const MAX_SLEEPING_ROOMS = 20_000;
export const MAX_SLEEPING_PER_ADDRESS = 500;
/** Sleeping rooms may fill this share of the cap on stored data. */
const ROOMS_SHARE = 0.1;
/** What a room takes besides its record, with its indexes. */
const ROW_BYTES = 256;
/** Trimming reads every room, so it goes down to this share of the bounds and is not needed again soon. */
const TRIM_TO = 0.95;
const RECOUNT_AFTER_ROOMS = 500;
const ROWS_AT_ONCE = 200;

const HAS_WORLD = 'EXISTS (SELECT 1 FROM checkpoints WHERE checkpoints.code = rooms.code)';
const IS_REMOVABLE = `is_parked = 1 AND NOT ${HAS_WORLD}`;

/** The condition on a room whose link works, whether or not pruning has run. `$2` is the time now. */
export const IS_UNEXPIRED = `(is_parked = 0 OR slept_at + ${SLEEP_MS} > $2 OR ${HAS_WORLD})`;

interface Totals {
  readonly rooms: number;
  readonly bytes: number;
}

interface SleepingRoom {
  readonly code: string;
  readonly slept_at: number;
  readonly size: number;
}

/** They follow the statement that parks the room. An address that has too many loses its own oldest. */
export function sleepStatements(code: string, record: string, sleptAt: number): Statement[] {
  return [
    // The room's node keeps the lease only if it may still be saving a world.
    {
      sql: `UPDATE rooms SET slept_at = $2, size = $3, owner = CASE WHEN ${HAS_WORLD} THEN owner END
            WHERE code = $1`,
      values: [code, sleptAt, ROW_BYTES + Buffer.byteLength(record)],
    },
    {
      sql: `DELETE FROM rooms WHERE ${IS_REMOVABLE} AND code IN (
              SELECT code FROM rooms
              WHERE is_parked = 1 AND first_creator = (SELECT first_creator FROM rooms WHERE code = $1)
              ORDER BY slept_at DESC LIMIT ${ROWS_AT_ONCE} OFFSET ${MAX_SLEEPING_PER_ADDRESS}
            )`,
      values: [code],
    },
  ];
}

/** A room that has been woken since it was selected stays. */
async function dropRooms(driver: SqlDriver, rooms: readonly SleepingRoom[]): Promise<void> {
  const drop = ({ code, slept_at }: SleepingRoom): Statement =>
    sql`DELETE FROM rooms WHERE code = ${code} AND is_parked = 1 AND slept_at = ${slept_at}`;
  for (let from = 0; from < rooms.length; from += ROWS_AT_ONCE)
    await driver.batch(rooms.slice(from, from + ROWS_AT_ONCE).map(drop));
}

async function countSince(driver: SqlDriver, sinceMs: number): Promise<Totals> {
  const [totals] = await driver.query<Totals>(
    'SELECT COUNT(*) AS rooms, COALESCE(SUM(size), 0) AS bytes FROM rooms WHERE is_parked = 1 AND slept_at > $1',
    [sinceMs],
  );
  return totals;
}

/**
 * Adds the rooms that have fallen asleep lately to the last full count, so that the rest need not be read.
 * Until the next count, it still includes those that have woken or expired.
 */
export async function estimateSleeping(driver: SqlDriver): Promise<Totals & { readonly isStale: boolean }> {
  const [last = { rooms: 0, bytes: 0, counted_at: 0 }] = await driver.query<Totals & { counted_at: number }>(
    'SELECT rooms, bytes, counted_at FROM sleeping_totals',
  );
  const added = await countSince(driver, last.counted_at);
  return {
    rooms: last.rooms + added.rooms,
    bytes: last.bytes + added.bytes,
    isStale: added.rooms > RECOUNT_AFTER_ROOMS || (last.rooms > 0 && Date.now() - last.counted_at > DAY_MS),
  };
}

/** It takes from the addresses that have the most, so that nobody's rooms go while another has more. */
async function trim(driver: SqlDriver, totals: Totals, bounds: Totals): Promise<void> {
  const candidates = await driver.query<SleepingRoom>(
    `SELECT code, slept_at, size FROM rooms WHERE ${IS_REMOVABLE}
     ORDER BY ROW_NUMBER() OVER (PARTITION BY first_creator ORDER BY slept_at DESC) DESC, slept_at`,
  );
  let { rooms, bytes } = totals;
  const dropped: SleepingRoom[] = [];
  for (const room of candidates) {
    if (rooms <= TRIM_TO * bounds.rooms && bytes <= TRIM_TO * bounds.bytes) break;
    dropped.push(room);
    rooms--;
    bytes -= room.size;
  }
  await dropRooms(driver, dropped);
}

async function recount(driver: SqlDriver): Promise<Totals> {
  const nowMs = Date.now();
  const { rooms, bytes } = await countSince(driver, 0);
  await driver.batch([
    sql`INSERT INTO sleeping_totals (id, rooms, bytes, counted_at) VALUES (1, ${rooms}, ${bytes}, ${nowMs})
        ON CONFLICT (id) DO UPDATE
        SET rooms = excluded.rooms, bytes = excluded.bytes, counted_at = excluded.counted_at`,
  ]);
  return { rooms, bytes };
}

export async function pruneSleepingRooms(driver: SqlDriver, maxBytes: number): Promise<void> {
  const expired = await driver.query<SleepingRoom>(
    `SELECT code, slept_at, size FROM rooms WHERE slept_at <= $1 AND ${IS_REMOVABLE}`,
    [Date.now() - SLEEP_MS],
  );
  await dropRooms(driver, expired);

  const bounds = { rooms: MAX_SLEEPING_ROOMS, bytes: maxBytes * ROOMS_SHARE };
  const fits = ({ rooms, bytes }: Totals): boolean => rooms <= bounds.rooms && bytes <= bounds.bytes;
  const estimate = await estimateSleeping(driver);
  if (fits(estimate) && !estimate.isStale) return;
  const totals = await recount(driver);
  if (fits(totals)) return;
  await trim(driver, totals, bounds);
  await recount(driver);
}
