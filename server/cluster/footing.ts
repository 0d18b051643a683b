// What a server stands on: a folder that it has to itself, or a database that it shares with other nodes.
import { resolve } from 'node:path';
import { BadInput } from '../../shared/world/bad-input.ts';
import type { Hall } from '../rooms/model.ts';
import { recoverRooms } from '../rooms/recovery.ts';
import { openFolder } from '../store/folder.ts';
import { openLeases } from '../store/leases.ts';
import { postgresDriver } from '../store/postgres.ts';
import type { RoomStore } from '../store/rooms.ts';
import { openStore, type Store } from '../store/store.ts';
import { createNode } from './node.ts';
import { followAdmins, handOver, isFirstNode, joinCluster } from './rounds.ts';

export interface Footing {
  readonly hall: Hall;
  readonly store: Store;
  /** Where the data is. It holds no password. */
  readonly place: string;
  /** Call before the server listens. */
  recover(): Promise<void>;
  /** Call once the server listens, with the address at which players reach it. */
  announce(url: string): Promise<void>;
  /** Whether it falls to this server to keep the store within its bounds. */
  tidies(): boolean;
  /** Call once the rooms have stopped. `saving` ends when they are stored. */
  leave(saving: Promise<unknown>): Promise<void>;
}

/** `rooms` is the part of the store that the hall must write to. */
export type MakeHall = (rooms: RoomStore) => Hall;

export async function standAlone(dataDir: string, makeHall: MakeHall): Promise<Footing> {
  const store = await openFolder(dataDir);
  const hall = makeHall(store.rooms);
  return {
    hall,
    store,
    place: resolve(dataDir),
    async recover() {
      for (const ban of await store.bans.all()) hall.bans.set(ban.address, ban);
      await recoverRooms(hall);
    },
    announce: async () => {},
    tidies: () => true,
    leave: async (saving) => void (await saving),
  };
}

export async function standAsNode(
  databaseUrl: string,
  load: () => number,
  makeHall: MakeHall,
): Promise<Footing> {
  const driver = postgresDriver(databaseUrl);
  const store = await openStore(driver);
  const [{ server_encoding: encoding }] = await driver.query<{ server_encoding: string }>(
    'SHOW server_encoding',
  );
  if (encoding !== 'UTF8') {
    await store.close();
    throw new BadInput(`${driver.place} has the encoding ${encoding}, and players' names need UTF8.`);
  }
  const leases = openLeases(databaseUrl);
  const node = createNode({ driver, store, leases, load }, makeHall);
  return {
    hall: node.hall,
    store: { ...store, close: async () => void (await Promise.all([store.close(), leases.close()])) },
    place: driver.place,
    recover: () => followAdmins(node),
    announce: (url) => joinCluster(node, url),
    tidies: () => isFirstNode(node),
    async leave(saving) {
      node.phase = 'leaving';
      await saving;
      await handOver(node);
    },
  };
}
