// What a node does twice a second, from joining to leaving: it reports, and then acts on what the database says.

import { setTimeout as delay } from 'node:timers/promises';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { eraseGuest, knownGuests } from '../rooms/erasure.ts';
import { hasHeavyAddress } from '../rooms/overload.ts';
import { findOrLoadRoom } from '../rooms/recovery.ts';
import { closeRoomsOnMap, enforceBan, openRooms } from '../rooms/registry.ts';
import { keyOf, LEASE_MS, type OpenRoom, Overload } from '../store/leases.ts';
import { hashSecret } from '../store/secrets.ts';
import { assignOrphans, type ClusterNode, loseLease } from './node.ts';

const HEARTBEAT_EVERY_MS = 500;
/** Time enough for the lease of a node that was killed at this address to run out. */
const DUPLICATE_GONE_WITHIN_MS = 3 * LEASE_MS;

async function report(node: ClusterNode): Promise<void> {
  const { id, url, leases, registry } = node;
  const { limits, isOverloaded, log } = registry.services;
  const capacity = node.phase === 'serving' ? limits.maxRooms : 0;
  const cause = hasHeavyAddress(registry.rooms.values()) ? Overload.ByHeavyAddress : Overload.Full;
  await leases.renew({
    id,
    url,
    load: node.load(),
    capacity,
    overload: isOverloaded() ? cause : Overload.None,
  });
  // This fails if a silent node still has rows locked, which is no reason to skip the rest.
  for (const gone of await leases.expire(id).catch(() => []))
    log.warn({ node: gone }, 'A node has gone silent, and its rooms are taken over');
  node.nodes = await leases.nodes();
  for (const other of node.nodes) node.origins.add(new URL(other.url).origin);
}

async function reassignOrphans({ leases }: ClusterNode, rooms: readonly OpenRoom[]): Promise<void> {
  const orphans = rooms.filter(({ isOrphan }) => isOrphan);
  const moves = orphans.length > 0 ? assignOrphans(orphans, await leases.candidates()) : [];
  if (moves.length > 0) await leases.assign(moves);
}

async function syncLeases(node: ClusterNode): Promise<void> {
  const { registry, leases } = node;
  // They are listed before asking, since the answer knows nothing of a room that is loaded meanwhile.
  const running = openRooms(registry);
  const rooms = await leases.openRooms(node.id);
  const mine = rooms.filter(({ isOrphan }) => !isOrphan);
  const held = new Set(mine.map(keyOf));
  for (const room of running) if (!held.has(keyOf(room))) loseLease(registry, room);
  // Loading takes a while and logs its own faults. If the database fails, the next heartbeat tries again.
  for (const { code } of mine)
    if (!registry.rooms.has(code)) findOrLoadRoom(registry, code, null).catch(() => {});
  // It fails if another node is doing the same.
  await reassignOrphans(node, rooms).catch(() => {});
}

/** This node's open rooms would otherwise write back a guest whom another node has erased. */
async function syncErasures({ id, registry, store, erasures }: ClusterNode): Promise<void> {
  const notices = await store.erasure.notices(id);
  const digests = new Set(notices.flatMap((notice) => (erasures.seen.has(notice.id) ? [] : notice.digest)));
  erasures.seen = new Set(notices.map((notice) => notice.id));
  if (digests.size > 0)
    for (const guest of knownGuests(registry))
      if (digests.has(hashSecret(guest))) erasures.pending.add(guest);
  for (const guest of erasures.pending) {
    await eraseGuest(registry, store.erasure, guest);
    erasures.pending.delete(guest);
  }
}

/** Applies the bans, the removals of maps and the erasures that were made on any node. */
export async function syncModeration(node: ClusterNode): Promise<void> {
  const { registry, store } = node;
  const bans = await store.bans.all();
  const [now, before] = [bans, node.storedBans].map((list) => new Set(list.map(({ address }) => address)));
  for (const address of before) if (!now.has(address)) registry.bans.delete(address);
  for (const ban of bans) if (!before.has(ban.address)) enforceBan(registry, ban);
  node.storedBans = bans;
  const uploads = openRooms(registry).flatMap(({ config: { map } }) => (map.upload ? [map.id] : []));
  for (const id of new Set(uploads)) if (!(await store.maps.has(id))) closeRoomsOnMap(registry, id);
  await syncErasures(node);
}

/** Never rejects: `failure` says how it went. */
export async function heartbeat(node: ClusterNode): Promise<void> {
  const { log } = node.registry.services;
  try {
    await report(node);
    if (node.failure) log.info({}, 'The database is back');
    node.failure = null;
    if (node.phase === 'serving') await syncLeases(node);
  } catch (error) {
    if (node.phase === 'leaving') return;
    if (!node.failure)
      log.error({ err: error }, 'The database is away. Matches go on, and new rooms are refused');
    node.failure = error as Error;
  }
}

function repeat(node: ClusterNode, job: (node: ClusterNode) => Promise<void>): void {
  setTimeout(async () => {
    if (node.phase === 'leaving') return;
    await job(node);
    repeat(node, job);
  }, HEARTBEAT_EVERY_MS).unref();
}

/** Call it once the server listens. Throws BadInput if another node is running at this address. */
export async function joinCluster(node: ClusterNode, url: string): Promise<void> {
  node.url = url;
  const hasDuplicate = (): boolean => node.nodes.some((other) => other.url === url && other.id !== node.id);
  const deadlineMs = performance.now() + DUPLICATE_GONE_WITHIN_MS;
  for (await heartbeat(node); hasDuplicate(); await heartbeat(node)) {
    if (performance.now() > deadlineMs && !node.failure)
      throw new BadInput(`Another node is running at ${url}. Give each its own --public-url.`);
    await delay(HEARTBEAT_EVERY_MS);
  }
  if (node.phase === 'starting') node.phase = 'serving';
  await heartbeat(node);
  repeat(node, heartbeat);
  // This runs apart, since its reads share connections with large writes, for which a heartbeat must not wait.
  repeat(node, () => syncModeration(node).catch(() => {}));
}

/** Call it once the rooms have stopped and are saved. They are given to the other nodes at once. */
export async function handOver(node: ClusterNode): Promise<void> {
  try {
    await node.leases.resign(node.id);
    await reassignOrphans(node, await node.leases.openRooms(node.id));
  } catch (error) {
    node.registry.services.log.warn({ err: error }, 'The handover failed, so the other nodes will see to it');
  }
}
