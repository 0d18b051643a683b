// Which node runs which room. PostgreSQL alone decides, by its own clock and its row locks.
// A node holds the lease on a room while the room's row names it, and one heartbeat renews all of its leases.
import { type SqlDriver, type Statement, sql } from './driver.ts';
import { type PostgresDriver, postgresDriver } from './postgres.ts';
import {
  type Lease,
  type ListedRoom,
  type RoomWrite,
  STORED_ROOM,
  type StoredRoom,
  statementsOf,
} from './rooms.ts';
import { IS_UNEXPIRED } from './sleeping-rooms.ts';

export const LEASE_MS = 3000;
/** A longer gap between a node's heartbeats may be an outage, in which the others could not report either. */
const STEADY_GAP_MS = LEASE_MS / 2;
const NOW_MS = '(EXTRACT(EPOCH FROM now()) * 1000)::bigint';

/** It is stored as `is_overloaded`. */
export enum Overload {
  None,
  Full,
  /** It can make time for a newcomer by slowing the rooms of a heavy address. */
  ByHeavyAddress,
}

interface NodeStatus {
  readonly id: string;
  readonly url: string;
  /** The share of the time in which its ticking thread is busy. */
  readonly load: number;
  /** How many rooms it will hold. None while it is starting. */
  readonly capacity: number;
  readonly overload: Overload;
}

export interface CandidateNode extends NodeStatus {
  readonly rooms: number;
}

interface RoomLocation extends Lease {
  readonly isParked: boolean;
  /** Both are null while no node has it. */
  readonly owner: string | null;
  readonly url: string | null;
}

export type OpenRoom = Lease & { readonly isOrphan: boolean };
export type Assignment = Lease & { readonly owner: string; readonly creator?: string };

export interface Leases {
  renew(status: NodeStatus): Promise<void>;
  /** Forgets the nodes that were silent for a whole lease while `witness` kept reporting, and returns their URLs. */
  expire(witness: string): Promise<string[]>;
  /** Gives up all of a node's leases. */
  resign(node: string): Promise<void>;
  nodes(): Promise<Pick<NodeStatus, 'id' | 'url' | 'load'>[]>;
  /** The nodes that have reported lately. */
  candidates(): Promise<CandidateNode[]>;
  /** A node's open rooms, and those that have no node. */
  openRooms(node: string): Promise<OpenRoom[]>;
  locate(code: string): Promise<RoomLocation | undefined>;
  roomsMadeBy(creator: string): Promise<number>;
  create(room: ListedRoom, owner: string, creator: string): Promise<void>;
  /** Opens each room on its node, unless its epoch has moved on because another node was quicker. */
  assign(moves: readonly Assignment[]): Promise<void>;
  /** Starts a new epoch of an open room, if it is this node's. */
  claim(code: string, node: string): Promise<StoredRoom | undefined>;
  /** The listings of the public rooms that other nodes run. */
  listedElsewhere(node: string): Promise<string[]>;
  close(): Promise<void>;
}

export const keyOf = ({ code, leaseEpoch }: Lease): string => `${code} ${leaseEpoch}`;

/**
 * Stores the writes whose leases the node still holds, and returns the other leases. The rooms' rows are locked
 * until the commit, so a takeover comes either before the check or after the writes.
 */
export async function applyFenced(
  driver: PostgresDriver,
  node: string,
  writes: readonly RoomWrite[],
): Promise<Lease[]> {
  const codes = [...new Set(writes.map(({ code }) => code))].join(' ');
  const check = sql`SELECT code || ' ' || epoch AS key FROM rooms
    WHERE code = ANY (string_to_array(${codes}, ' ')) AND owner = ${node} ORDER BY code FOR NO KEY UPDATE`;
  const groups = writes.map((write) => ({ key: keyOf(write), statements: statementsOf(write) }));
  const held = new Set(await driver.batchWhere(check, groups));
  return writes.filter((write) => !held.has(keyOf(write)));
}

const assignStatement = ({ code, leaseEpoch, owner, creator }: Assignment): Statement =>
  sql`UPDATE rooms SET owner = ${owner}, epoch = epoch + 1, is_parked = 0,
        creator = COALESCE(${creator ?? null}, creator)
      WHERE code = ${code} AND epoch = ${leaseEpoch} AND EXISTS (SELECT 1 FROM nodes WHERE id = ${owner})`;

/** These use a connection of their own that gives up early, so that no large or hanging write delays a heartbeat. */
export function openLeases(url: string): Leases {
  const driver = postgresDriver(url, { connections: 1, timeoutMs: STEADY_GAP_MS, lockTimeoutMs: 200 });
  const first = async <Row>(...args: Parameters<SqlDriver['query']>): Promise<Row | undefined> =>
    (await driver.query<Row>(...args))[0];
  return {
    async renew({ id, url, load, capacity, overload }) {
      await driver.query(
        `INSERT INTO nodes (id, url, load, capacity, is_overloaded, seen_at, steady_since)
         VALUES ($1, $2, $3, $4, $5, ${NOW_MS}, ${NOW_MS})
         ON CONFLICT (id) DO UPDATE SET load = $3, capacity = $4, is_overloaded = $5, seen_at = excluded.seen_at,
           steady_since = CASE WHEN excluded.seen_at - nodes.seen_at > ${STEADY_GAP_MS}
             THEN excluded.seen_at ELSE nodes.steady_since END`,
        [id, url, load, capacity, overload],
      );
    },
    // It compares heartbeats with each other and not with the time, so it is right however late it is run.
    // Deleting a node leaves its rooms with no owner.
    async expire(witness) {
      const gone = await driver.query<{ url: string }>(
        `DELETE FROM nodes USING nodes witness
         WHERE witness.id = $1 AND witness.seen_at - GREATEST(nodes.seen_at, witness.steady_since) > ${LEASE_MS}
         RETURNING nodes.url`,
        [witness],
      );
      return gone.map(({ url }) => url);
    },
    async resign(node) {
      await driver.query('DELETE FROM nodes WHERE id = $1', [node]);
    },
    nodes: () => driver.query('SELECT id, url, load FROM nodes ORDER BY url, id'),
    candidates: () =>
      driver.query(
        `SELECT id, url, load, capacity, is_overloaded AS overload,
           (SELECT COUNT(*) FROM rooms WHERE owner = nodes.id AND is_parked = 0) AS rooms
         FROM nodes WHERE seen_at >= ${NOW_MS} - ${STEADY_GAP_MS} ORDER BY url`,
      ),
    openRooms: (node) =>
      driver.query(
        `SELECT code, epoch AS "leaseEpoch", owner IS NULL AS "isOrphan" FROM rooms
         WHERE (owner = $1 OR owner IS NULL) AND is_parked = 0 ORDER BY code`,
        [node],
      ),
    locate: (code) =>
      first(
        `SELECT code, epoch AS "leaseEpoch", is_parked = 1 AS "isParked", owner, url
         FROM rooms LEFT JOIN nodes ON id = owner WHERE code = $1 AND ${IS_UNEXPIRED}`,
        [code, Date.now()],
      ),
    roomsMadeBy: async (creator) =>
      (await first<{ count: number }>('SELECT COUNT(*) AS count FROM rooms WHERE creator = $1', [creator]))
        ?.count ?? 0,
    async create({ code, record, listing }, owner, creator) {
      // If its node has only just left, it starts with no owner and is reassigned like any other.
      await driver.query(
        `INSERT INTO rooms (code, is_parked, record, listing, owner, creator, first_creator)
         VALUES ($1, 0, $2, $3, (SELECT id FROM nodes WHERE id = $4 FOR KEY SHARE), $5, $5)`,
        [code, record, listing, owner, creator],
      );
    },
    assign: (moves) => driver.batch(moves.map(assignStatement)),
    claim: (code, node) =>
      first(
        `UPDATE rooms SET epoch = epoch + 1 WHERE code = $1 AND owner = $2 AND is_parked = 0
         RETURNING ${STORED_ROOM}`,
        [code, node],
      ),
    async listedElsewhere(node) {
      const rows = await driver.query<{ listing: string }>(
        'SELECT listing FROM rooms WHERE listing IS NOT NULL AND owner IS DISTINCT FROM $1 ORDER BY code',
        [node],
      );
      return rows.map(({ listing }) => listing);
    },
    close: driver.close,
  };
}
