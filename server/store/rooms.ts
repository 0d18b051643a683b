// Each room has a record, and its match has a checkpoint and the segments recorded so far.
// A room that is stored and does not run is parked: it is asleep, or it has closed and left a saved world.
import { type SqlDriver, type Statement, sql } from './driver.ts';
import { runStatements } from './leaderboards.ts';
import { type FinishedMatch, resultStatements } from './matches.ts';
import { playStatements } from './plays.ts';
import { type WorldUsage, worldUsage } from './saved-worlds.ts';
import { IS_UNEXPIRED, sleepStatements } from './sleeping-rooms.ts';

/** With several nodes, a room's writes count only while the database still has this epoch for the room. */
export interface Lease {
  readonly code: string;
  /** It rises whenever the room is given to a node or loaded by one. A lone server has no use for it. */
  readonly leaseEpoch: number;
}

/** A write has the same effect when it is repeated. */
export type RoomWrite = Lease & RoomChange;

export type RoomChange =
  /** `listing` is its entry among the public rooms, for other nodes to show. */
  | ({ readonly type: 'room'; readonly listing: string | null } & RoomRow)
  /** The room is parked until its link wakes it, or it expires. */
  | ({ readonly type: 'sleep'; readonly sleptAt: number } & RoomRow)
  /** The room is forgotten, or parked if it has a saved world. */
  | ({ readonly type: 'close' } & RoomRow)
  | ({ readonly type: 'segment'; readonly from: number; readonly to: number } & MatchBytes)
  | ({ readonly type: 'checkpoint'; readonly tick: number } & MatchBytes)
  /** Forgets what was recorded after a tick. */
  | { readonly type: 'rewind'; readonly match: string; readonly tick: number }
  | { readonly type: 'discard'; readonly match: string }
  /** Discards whatever match the room had, unless its world is persistent. */
  | { readonly type: 'abandon' }
  /** Stores the result so far of a match that goes on, so that whoever has left it finds it in their history. */
  | ({ readonly type: 'interim' } & FinishedMatch)
  | ({ readonly type: 'finish' } & FinishedMatch);

interface RoomRow {
  readonly record: string;
  /** The hash of the address that opened it, if that is known. Only the first is kept. */
  readonly creator?: string;
}

interface MatchBytes {
  readonly match: string;
  /** It is stored as `is_vast`. Such a world outlives its room's closing, and has no replay. */
  readonly isPersistent: boolean;
  readonly bytes: Uint8Array;
}

export interface StoredRoom extends Lease {
  /** The hash of the address that has it open or else made it. It is empty if that is not known. */
  readonly openedBy: string;
  readonly record: string;
  /** When it fell asleep. It is 0 if it was running or had closed. */
  readonly sleptAt: number;
}

export type ListedRoom = Lease & { readonly record: string; readonly listing: string | null };

export interface RoomQueries {
  /** Stores all of them in order, or none. */
  apply(writes: readonly RoomWrite[]): Promise<void>;
  /** The rooms that were running when the server last stopped. */
  open(): Promise<StoredRoom[]>;
  /** A room that is asleep and has not expired, or that has a saved world. */
  parked(code: string): Promise<StoredRoom | undefined>;
  /** A match's last checkpoint and the segments after it, and how much it has recorded in all. */
  recording(match: string): Promise<StoredRecording | undefined>;
  worldUsage(code: string, creator: string): Promise<WorldUsage>;
}

interface StoredRecording {
  readonly save: Uint8Array;
  readonly segments: Uint8Array[];
  readonly firstTick: number;
  readonly size: number;
}

const dropCheckpoint = (match: string): Statement => sql`DELETE FROM checkpoints WHERE match_id = ${match}`;
const dropSegments = (match: string, from = 0): Statement =>
  sql`DELETE FROM segments WHERE match_id = ${match} AND from_tick >= ${from}`;

function upsertRoom(row: Lease & RoomRow, isParked: boolean, listing: string | null): Statement {
  const { code, record, creator = null } = row;
  return sql`INSERT INTO rooms (code, is_parked, record, listing, first_creator)
    VALUES (${code}, ${+isParked}, ${record}, ${listing}, ${creator})
    ON CONFLICT (code) DO UPDATE
    SET is_parked = excluded.is_parked, record = excluded.record, listing = excluded.listing, slept_at = 0,
      creator = CASE WHEN excluded.is_parked = 0 THEN rooms.creator END,
      first_creator = COALESCE(rooms.first_creator, excluded.first_creator)`;
}

function checkpointStatements(write: RoomWrite & { type: 'checkpoint' }): Statement[] {
  const { code, match, tick, isPersistent, bytes } = write;
  const upsert = sql`INSERT INTO checkpoints (match_id, code, is_vast, tick, saved_at, size, save)
    VALUES (${match}, ${code}, ${+isPersistent}, ${tick}, ${Date.now()}, ${bytes.length}, ${bytes})
    ON CONFLICT (match_id) DO UPDATE
    SET tick = excluded.tick, saved_at = excluded.saved_at, size = excluded.size, save = excluded.save
    WHERE checkpoints.tick <= excluded.tick`;
  if (!isPersistent) return [upsert];
  // Without a replay, nothing from before the checkpoint is needed.
  return [upsert, sql`DELETE FROM segments WHERE match_id = ${match} AND to_tick <= ${tick}`];
}

export function statementsOf(write: RoomWrite): Statement[] {
  const { code } = write;
  switch (write.type) {
    case 'room':
      return [upsertRoom(write, false, write.listing)];
    case 'sleep':
      return [upsertRoom(write, true, null), ...sleepStatements(code, write.record, write.sleptAt)];
    case 'close':
      return [
        upsertRoom(write, true, null),
        sql`DELETE FROM rooms WHERE code = ${code} AND NOT EXISTS (SELECT 1 FROM checkpoints WHERE code = ${code})`,
      ];
    case 'segment':
      return [
        sql`INSERT INTO segments (match_id, from_tick, to_tick, size, bytes)
            VALUES (${write.match}, ${write.from}, ${write.to}, ${write.bytes.length}, ${write.bytes})
            ON CONFLICT (match_id, from_tick) DO NOTHING`,
      ];
    case 'checkpoint':
      return checkpointStatements(write);
    case 'rewind':
      return [dropSegments(write.match, write.tick)];
    case 'discard':
      return [dropCheckpoint(write.match), dropSegments(write.match)];
    case 'abandon':
      return [
        sql`DELETE FROM segments
            WHERE match_id IN (SELECT match_id FROM checkpoints WHERE code = ${code} AND is_vast = 0)`,
        sql`DELETE FROM checkpoints WHERE code = ${code} AND is_vast = 0`,
      ];
    case 'interim':
      return resultStatements(write);
    case 'finish':
      return [
        dropCheckpoint(write.match),
        ...(write.replay ? [] : [dropSegments(write.match)]),
        ...resultStatements(write),
        ...playStatements(code, write),
        ...runStatements(write),
      ];
  }
}

async function readRecording(driver: SqlDriver, match: string): Promise<StoredRecording | undefined> {
  const [checkpoint] = await driver.query<{ tick: number; save: Uint8Array }>(
    'SELECT tick, save FROM checkpoints WHERE match_id = $1',
    [match],
  );
  if (!checkpoint) return undefined;
  const segments = await driver.query<{ bytes: Uint8Array }>(
    'SELECT bytes FROM segments WHERE match_id = $1 AND to_tick > $2 ORDER BY from_tick',
    [match, checkpoint.tick],
  );
  const [{ first, size }] = await driver.query<{ first: number | null; size: number }>(
    'SELECT MIN(from_tick) AS first, COALESCE(SUM(size), 0) AS size FROM segments WHERE match_id = $1',
    [match],
  );
  const { save, tick } = checkpoint;
  return { save, segments: segments.map(({ bytes }) => bytes), firstTick: first ?? tick, size };
}

export const STORED_ROOM = `code, epoch AS "leaseEpoch", record, slept_at AS "sleptAt",
  COALESCE(creator, first_creator, '') AS "openedBy"`;

export function roomQueries(driver: SqlDriver): RoomQueries {
  return {
    apply: (writes) => driver.batch(writes.flatMap(statementsOf)),
    open: () => driver.query(`SELECT ${STORED_ROOM} FROM rooms WHERE is_parked = 0`),
    async parked(code) {
      const select = `SELECT ${STORED_ROOM} FROM rooms WHERE code = $1 AND is_parked = 1 AND ${IS_UNEXPIRED}`;
      return (await driver.query<StoredRoom>(select, [code, Date.now()]))[0];
    },
    recording: (match) => readRecording(driver, match),
    worldUsage: (code, creator) => worldUsage(driver, code, creator),
  };
}
