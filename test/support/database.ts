// Simulated servers whose rooms go to a real database, so that a later one can take them up.
import { onTestFinished } from 'vitest';
import { recoverRooms } from '../../server/rooms/recovery.ts';
import { saveRooms } from '../../server/rooms/registry.ts';
import { sqliteDriver } from '../../server/store/sqlite.ts';
import { openStore } from '../../server/store/store.ts';
import { flush } from '../../server/store/write-queue.ts';
import { readReplay, writeReplay } from '../../shared/engine/replay/format.ts';
import { scratchFolder } from './cli.ts';
import { createSimulatedServer } from './simulated-server.ts';

export async function createDatabase(options = {}) {
  const driver = sqliteDriver(scratchFolder());
  const store = await openStore(driver);
  onTestFinished(store.close);
  let starts = 0;

  /** Starts a server on the database. Set `server.fault` to make its writes fail. */
  async function start() {
    const apply = (writes) => (server.fault ? Promise.reject(server.fault) : store.rooms.apply(writes));
    const server = createSimulatedServer({ ...options, seed: ++starts, store: { ...store.rooms, apply } });
    const { writeQueue } = server.registry.services;
    await recoverRooms(server.registry);
    /** Like `until`, but the database gets real time to answer in. */
    server.settle = async (condition, maxMs = 120_000) => {
      for (let ms = 0; !condition(); ms += 50) {
        if (ms > maxMs) throw new Error(`Never held: ${condition}`);
        await server.run(50);
        await Promise.allSettled([
          writeQueue.flushing,
          ...server.registry.loading.values(),
          ...[...server.registry.rooms.values()].map(({ hostRequests }) => hostRequests),
        ]);
      }
    };
    server.pass = (ms) => {
      const endMs = server.clock.nowMs() + ms;
      return server.settle(() => server.clock.nowMs() >= endMs, Infinity);
    };
    server.flush = () => flush(writeQueue);
    server.shutDown = () => {
      server.stop();
      return saveRooms(server.registry);
    };
    return server;
  }

  async function replay(id) {
    const stored = await store.matches.replay(id);
    return stored && readReplay(writeReplay(stored.info, stored.segments));
  }

  return { driver, store, start, replay };
}
