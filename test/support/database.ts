// Simulated servers whose rooms go to a real database, so that a later one can take them up.
import Database from 'libsql';
import { onTestFinished } from 'vitest';
import { recoverRooms } from '../../server/rooms/recovery.ts';
import { saveRooms } from '../../server/rooms/registry.ts';
import { sqliteDriver } from '../../server/store/sqlite.ts';
import { openStore } from '../../server/store/store.ts';
import { flush } from '../../server/store/write-queue.ts';
import { readReplay, writeReplay } from '../../shared/engine/replay/format.ts';
import { scratchFolder } from './cli.ts';
import { createSimulatedServer } from './simulated-server.ts';

/** SQLite on this thread and with no file. It answers without a real wait, so a test on it always runs the same way. */
export function memoryDriver() {
  const database = new Database(':memory:');
  const prepared = new Map();
  const prepare = (sql) => {
    if (!prepared.has(sql)) prepared.set(sql, database.prepare(sql.replaceAll('$', '?')));
    return prepared.get(sql);
  };
  const bound = (values = []) =>
    values.map((each) => (each instanceof Uint8Array ? Buffer.from(each) : each));
  const read = ([column, value]) => [column, value instanceof ArrayBuffer ? new Uint8Array(value) : value];
  return {
    location: 'memory',
    types: { bytes: 'BLOB', bigInteger: 'INTEGER' },
    query: async (sql, values) =>
      prepare(sql)
        .all(bound(values))
        .map((row) => Object.fromEntries(Object.entries(row).map(read))),
    async batch(statements) {
      for (const { sql, values } of statements) prepare(sql).run(bound(values));
    },
    close: async () => void database.close(),
  };
}

export async function createDatabase({ driver = sqliteDriver(scratchFolder()), ...options } = {}) {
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
    /** Resolves to what it could not save. */
    server.shutDown = async () => {
      server.stop();
      const { done, unsaved } = saveRooms(server.registry);
      await done;
      return unsaved();
    };
    return server;
  }

  async function replay(id) {
    const stored = await store.matches.replay(id);
    return stored && readReplay(writeReplay(stored.info, stored.segments));
  }

  return { driver, store, start, replay };
}

/** A trigger fails every write to the room's row. Resolves to a function that removes it. */
export async function refuseRoom(driver, code) {
  const isSqlite = driver.types.bytes === 'BLOB';
  const trigger = `CREATE TRIGGER refuse BEFORE INSERT ON rooms FOR EACH ROW WHEN (NEW.code = '${code}')`;
  const statements = isSqlite
    ? [`${trigger} BEGIN SELECT RAISE(ABORT, 'refused'); END`]
    : [
        "CREATE FUNCTION refuse() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN RAISE ''refused''; END'",
        `${trigger} EXECUTE FUNCTION refuse()`,
      ];
  await driver.batch(statements.map((sql) => ({ sql })));
  return () => driver.batch([{ sql: `DROP TRIGGER refuse${isSqlite ? '' : ' ON rooms'}` }]);
}
