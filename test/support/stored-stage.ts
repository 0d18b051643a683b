// A stage whose rooms go to a real database, so that a second one can take them up.
import { onTestFinished } from 'vitest';
import { flush } from '../../server/archive/archive.ts';
import { saveHall } from '../../server/rooms/hall.ts';
import { recoverRooms } from '../../server/rooms/recovery.ts';
import { sqliteDriver } from '../../server/store/sqlite.ts';
import { openStore } from '../../server/store/store.ts';
import { readReplay, writeReplay } from '../../shared/net/replay/format.ts';
import { scratchFolder } from './cli.ts';
import { createStage } from './stage.ts';

export async function createDatabase(options = {}) {
  const driver = sqliteDriver(scratchFolder());
  const store = await openStore(driver);
  onTestFinished(store.close);
  let starts = 0;

  /** As a server starts. Set `stage.fault` to make its writes fail. */
  async function start() {
    const apply = (writes) => (stage.fault ? Promise.reject(stage.fault) : store.rooms.apply(writes));
    const stage = createStage({ ...options, seed: ++starts, store: { ...store.rooms, apply } });
    const { archive } = stage.hall.services;
    await recoverRooms(stage.hall);
    /** Like `until`, but the database gets real time to answer in. */
    stage.settle = async (condition, maxMs = 120_000) => {
      for (let ms = 0; !condition(); ms += 50) {
        if (ms > maxMs) throw new Error(`Never held: ${condition}`);
        await stage.run(50);
        await Promise.allSettled([
          archive.flushing,
          ...stage.hall.waking.values(),
          ...[...stage.hall.rooms.values()].map(({ chores }) => chores),
        ]);
      }
    };
    stage.pass = (ms) => {
      const endMs = stage.clock.nowMs() + ms;
      return stage.settle(() => stage.clock.nowMs() >= endMs, Infinity);
    };
    stage.flush = () => flush(archive);
    stage.shutDown = () => {
      stage.stop();
      return saveHall(stage.hall);
    };
    return stage;
  }

  async function replay(id) {
    const stored = await store.matches.replay(id);
    return stored && readReplay(writeReplay(stored.info, stored.segments));
  }

  return { driver, store, start, replay };
}
