// One of several servers on one database, as its registry sees it: where rooms are, and where new ones go.
import { randomUUID } from 'node:crypto';
import { checkRoomsOfAddress } from '../rooms/limits.ts';
import { OVERLOADED } from '../rooms/overload.ts';
import { RoomElsewhere } from '../rooms/recovery.ts';
import type { Cluster, RoomRegistry } from '../rooms/registry.ts';
import { closeMovedRoom } from '../rooms/room.ts';
import type { Ban } from '../store/bans.ts';
import { OverLimit, StoreUnavailable } from '../store/errors.ts';
import { type Assignment, applyFenced, type CandidateNode, type Leases, Overload } from '../store/leases.ts';
import type { PostgresDriver } from '../store/postgres.ts';
import type { Lease, RoomQueries, StoredRoom } from '../store/rooms.ts';
import { hashSecret } from '../store/secrets.ts';
import type { Store } from '../store/store.ts';

export interface ClusterNode {
  /** It is new for each run of the process, so that a restarted node inherits no lease. */
  readonly id: string;
  readonly registry: RoomRegistry;
  readonly store: Store;
  readonly leases: Leases;
  /** The share of the time in which it is busy. */
  load(): number;
  url: string;
  phase: 'starting' | 'serving' | 'leaving';
  /** All nodes, this one included, as of the last heartbeat. */
  nodes: Awaited<ReturnType<Leases['nodes']>>;
  readonly origins: Set<string>;
  storedBans: readonly Ban[];
  /** The ids of the notices of erasure that it has read, and the guests that it still has to erase. */
  readonly erasures: { seen: Set<string>; readonly pending: Set<string> };
  /** Why the last heartbeat failed, if it did. */
  failure: Error | null;
  /** New rooms are placed one after another, so that each sees those before it. */
  placing: Promise<unknown>;
}

/** Stops the room, if it still runs here under that lease. */
export function loseLease({ rooms }: RoomRegistry, { code, leaseEpoch }: Lease): void {
  const room = rooms.get(code);
  if (room?.leaseEpoch !== leaseEpoch || room.isClosed) return;
  closeMovedRoom(room);
  rooms.delete(code);
}

/** Fails at once, whereas asking a database that hangs would take seconds. */
function requireDatabase({ failure }: ClusterNode): void {
  if (failure) throw new StoreUnavailable(failure);
}

function placeRoom(
  node: ClusterNode,
  address: string,
  give: (owner: string, creator: string) => Promise<void>,
): Promise<void> {
  const placed = node.placing.then(async () => {
    requireDatabase(node);
    const creator = hashSecret(address);
    const count = await node.leases.roomsMadeBy(creator);
    checkRoomsOfAddress(node.registry.services.limits, count);
    await give(nodeForNewRoom(await node.leases.candidates(), count === 0).id, creator);
  });
  node.placing = placed.catch(() => {});
  return placed;
}

async function claim(
  node: ClusterNode,
  code: string,
  address: string | null,
): Promise<StoredRoom | undefined> {
  requireDatabase(node);
  const { leases, id } = node;
  let found = await leases.locate(code);
  if (found?.isParked && address !== null) {
    const parked = found;
    await placeRoom(node, address, (owner, creator) => leases.assign([{ ...parked, owner, creator }]));
    found = await leases.locate(code);
  }
  if (!found || (found.isParked && address === null)) return undefined;
  const stored = found.owner === id && node.phase === 'serving' && (await leases.claim(code, id));
  if (stored) return stored;
  // This node's own address may still name its earlier run.
  throw new RoomElsewhere(found.url === node.url ? null : found.url);
}

function clusterOf(node: ClusterNode): Cluster {
  return {
    nodes: () => node.nodes.map(({ id, url, load }) => ({ url, load, isSelf: id === node.id })),
    origins: () => [...node.origins],
    failure: () => node.failure?.message,
    create: (room, address) =>
      placeRoom(node, address, (owner, creator) => node.leases.create(room, owner, creator)),
    claim: (code, address) => claim(node, code, address),
    listedElsewhere: async () => (node.failure ? [] : node.leases.listedElsewhere(node.id).catch(() => [])),
  };
}

/** Makes the registry, given the queries that its rooms must write through. A node's are fenced by its leases. */
export type RegistryFactory = (rooms: RoomQueries) => RoomRegistry;

export function createNode(
  { driver, ...parts }: Pick<ClusterNode, 'store' | 'leases' | 'load'> & { readonly driver: PostgresDriver },
  makeRegistry: RegistryFactory,
): ClusterNode {
  const id = randomUUID();
  const registry = makeRegistry({
    ...parts.store.rooms,
    async apply(writes) {
      for (const lease of await applyFenced(driver, id, writes)) loseLease(registry, lease);
    },
  });
  const node: ClusterNode = {
    ...parts,
    id,
    registry,
    url: '',
    phase: 'starting',
    nodes: [],
    origins: new Set(),
    storedBans: [],
    erasures: { seen: new Set(), pending: new Set() },
    failure: null,
    placing: Promise.resolve(),
  };
  registry.cluster = clusterOf(node);
  return node;
}

/** A lobby or a room that has only just arrived is not yet in the load, so each room counts as a usual match. */
const LOAD_OF_A_ROOM = 0.02;
/** Loads closer than this are noise. */
const LOAD_STEP = 0.1;

const weightOf = ({ load, rooms }: CandidateNode): number =>
  Math.floor(load / LOAD_STEP) * LOAD_STEP + rooms * LOAD_OF_A_ROOM;

function leastLoaded(nodes: readonly CandidateNode[]): CandidateNode | undefined {
  return nodes.filter(({ rooms, capacity }) => rooms < capacity).sort((a, b) => weightOf(a) - weightOf(b))[0];
}

/** Throws OverLimit if no node will take a new room. No node knows all that an address costs, so one with a room counts as heavy. */
function nodeForNewRoom(nodes: readonly CandidateNode[], isFirstRoom: boolean): CandidateNode {
  const among = (wanted: Overload): CandidateNode | undefined =>
    leastLoaded(nodes.filter(({ overload }) => overload === wanted));
  const node = among(Overload.None) ?? (isFirstRoom && among(Overload.ByHeavyAddress));
  if (node) return node;
  if (leastLoaded(nodes)) throw new OverLimit(`${OVERLOADED} Try again in a minute.`);
  if (nodes.some(({ capacity }) => capacity > 0))
    throw new OverLimit('This server is full. Its host can add a node, or raise --max-rooms.');
  throw new OverLimit('The server is starting. Try again in a moment.');
}

/** Even overloaded nodes take their share, since a slow match is better than none. A room that fits nowhere waits. */
export function assignOrphans(orphans: readonly Lease[], nodes: readonly CandidateNode[]): Assignment[] {
  let filling = nodes;
  return orphans.flatMap(({ code, leaseEpoch }) => {
    const chosen = leastLoaded(filling);
    filling = filling.map((node) => (node === chosen ? { ...node, rooms: node.rooms + 1 } : node));
    return chosen ? [{ code, leaseEpoch, owner: chosen.id }] : [];
  });
}
