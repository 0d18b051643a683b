// Where a server keeps its data: a folder that it has to itself, or a database that it shares with other nodes.

import { resolve } from 'node:path';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { eraseGuest } from '../rooms/erasure.ts';
import { recoverRooms } from '../rooms/recovery.ts';
import type { RoomRegistry } from '../rooms/registry.ts';
import { openLeases } from '../store/leases.ts';
import { postgresDriver } from '../store/postgres.ts';
import { openFolder } from '../store/sqlite.ts';
import { openStore, type Store } from '../store/store.ts';
import { handOver, joinCluster, syncModeration } from './heartbeat.ts';
import { createNode, type RegistryFactory } from './node.ts';

export interface Backend {
  readonly registry: RoomRegistry;
  readonly store: Store;
  /** Where the data is. It holds no password. */
  readonly location: string;
  /** Call it before the server listens. */
  recover(): Promise<void>;
  /** Call it once the server listens, with the address at which players reach it. */
  announce(url: string): Promise<void>;
  /** Takes a guest's hash. Other nodes follow with their next heartbeat. */
  eraseGuest(guest: string): Promise<void>;
  /** Whether it falls to this server to keep the store within its bounds. */
  shouldPrune(): boolean;
  /** Call it once the rooms have stopped. `saving` ends when they are stored. */
  leave(saving: Promise<unknown>): Promise<void>;
}

export async function openFolderBackend(dataDir: string, makeRegistry: RegistryFactory): Promise<Backend> {
  const store = await openFolder(dataDir);
  const registry = makeRegistry(store.rooms);
  return {
    registry,
    store,
    location: resolve(dataDir),
    async recover() {
      for (const ban of await store.bans.all()) registry.bans.set(ban.address, ban);
      await recoverRooms(registry);
    },
    announce: async () => {},
    eraseGuest: (guest) => eraseGuest(registry, store.erasure, guest),
    shouldPrune: () => true,
    leave: async (saving) => void (await saving),
  };
}

export async function openClusterBackend(
  databaseUrl: string,
  load: () => number,
  makeRegistry: RegistryFactory,
): Promise<Backend> {
  const driver = postgresDriver(databaseUrl);
  const store = await openStore(driver);
  const [{ server_encoding: encoding }] = await driver.query<Record<string, string>>('SHOW server_encoding');
  if (encoding !== 'UTF8') {
    await store.close();
    throw new BadInput(`${driver.location} has the encoding ${encoding}, and players' names need UTF8.`);
  }
  const leases = openLeases(databaseUrl);
  const node = createNode({ driver, store, leases, load }, makeRegistry);
  return {
    registry: node.registry,
    store: { ...store, close: async () => void (await Promise.all([store.close(), leases.close()])) },
    location: driver.location,
    recover: () => syncModeration(node),
    announce: (url) => joinCluster(node, url),
    async eraseGuest(guest) {
      await eraseGuest(node.registry, store.erasure, guest);
      await store.erasure.notify(guest, node.id);
    },
    // One node does it for all.
    shouldPrune: () => node.nodes[0]?.id === node.id,
    async leave(saving) {
      node.phase = 'leaving';
      await saving;
      await handOver(node);
    },
  };
}
