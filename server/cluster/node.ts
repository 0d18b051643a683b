// One of several servers on one database, as its hall sees it: where rooms are, and where new ones go.
import { randomUUID } from 'node:crypto';
import type { Cluster, RoomRegistry } from '../rooms/model.ts';
import { checkRoomsOfAddress } from '../rooms/opening.ts';
import { RoomElsewhere } from '../rooms/recovery.ts';
import { closeMovedRoom } from '../rooms/room.ts';
import { hashSecret } from '../rooms/secrets.ts';
import type { Ban } from '../store/bans.ts';
import { StoreUnavailable } from '../store/driver.ts';
import { applyFenced, type Lease, type Leases } from '../store/leases.ts';
import type { PostgresDriver } from '../store/postgres.ts';
import type { RoomQueries, StoredRoom } from '../store/rooms.ts';
import type { Store } from '../store/store.ts';
import { nodeForNewRoom } from './placement.ts';

export interface ClusterNode {
  /** Of this run of the process, so that a restarted node inherits no lease. */
  readonly id: string;
  readonly registry: RoomRegistry;
  readonly store: Store;
  readonly leases: Leases;
  /** The share of the time in which it is busy. */
  load(): number;
  url: string;
  phase: 'starting' | 'serving' | 'leaving';
  /** As of its last report, and itself among them. */
  nodes: Awaited<ReturnType<Leases['nodes']>>;
  readonly origins: Set<string>;
  storedBans: readonly Ban[];
  /** Why its last report failed, if it did. */
  failure: Error | null;
  /** New rooms are placed one after another, so that each sees those before it. */
  placing: Promise<unknown>;
}

/** The room stops here, if this is the epoch in which it runs here. */
export function loseLease({ rooms }: RoomRegistry, { code, leaseEpoch }: Lease): void {
  const room = rooms.get(code);
  if (room?.leaseEpoch !== leaseEpoch || room.isClosed) return;
  closeMovedRoom(room);
  rooms.delete(code);
}

/** At once, where asking a database that hangs would take seconds. */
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
    checkRoomsOfAddress(node.registry, await node.leases.roomsMadeBy(creator));
    await give(nodeForNewRoom(await node.leases.candidates()).id, creator);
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
    trouble: () => node.failure?.message,
    create: (room, address) =>
      placeRoom(node, address, (owner, creator) => node.leases.create(room, owner, creator)),
    claim: (code, address) => claim(node, code, address),
    listedElsewhere: async () => (node.failure ? [] : node.leases.listedElsewhere(node.id).catch(() => [])),
  };
}

/** `makeHall` is given the store that its rooms must use, which fences every write. */
export function createNode(
  { driver, ...parts }: Pick<ClusterNode, 'store' | 'leases' | 'load'> & { readonly driver: PostgresDriver },
  makeRegistry: (rooms: RoomQueries) => RoomRegistry,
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
    failure: null,
    placing: Promise.resolve(),
  };
  registry.cluster = clusterOf(node);
  return node;
}
