// Writes that the database refuses, on SQLite and on PostgreSQL, by real triggers and locks.
/** @module-tag slow */
import { setImmediate } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import pg from 'pg';
import { describe, expect, onTestFinished, test } from 'vitest';
import { healthProblemOf } from '../../../server/rooms/registry.ts';
import { closeRoom } from '../../../server/rooms/room.ts';
import { MAX_QUEUED_BYTES, sizeOf } from '../../../server/store/backlog.ts';
import { DiskFull } from '../../../server/store/errors.ts';
import { postgresDriver } from '../../../server/store/postgres.ts';
import { labelOf } from '../../../server/store/secrets.ts';
import { sqliteDriver } from '../../../server/store/sqlite.ts';
import { enqueue } from '../../../server/store/write-queue.ts';
import { scratchFolder } from '../../support/cli.ts';
import { createDatabase, refuseRoom } from '../../support/database.ts';
import { testWith } from '../../support/needs.ts';
import { eventually, openRoomAt, SHORT_MATCH } from '../../support/player.ts';
import { POSTGRES } from '../../support/postgres.ts';
import { startServer } from '../../support/server.ts';
import { sharePostgres } from '../../support/shared-postgres.ts';
import { DUEL } from '../../support/tiny-modes.ts';

const postgres = sharePostgres();
const MATCH = { mode: 'duel', bots: 1 };
const DRIVERS = {
  SQLite: () => sqliteDriver(scratchFolder()),
  ...(POSTGRES.path && { PostgreSQL: async () => postgresDriver(await postgres.createDatabase()) }),
};

const queuedBytes = ({ registry }) =>
  [...registry.services.writeQueue.backlogs.values()].reduce((sum, backlog) => sum + sizeOf(backlog), 0);

function queueCheckpoint({ registry }, room, megabytes, isPersistent) {
  const bytes = new Uint8Array(megabytes * 2 ** 20);
  enqueue(registry.services.writeQueue, room, {
    type: 'checkpoint',
    match: room.code,
    tick: 0,
    isPersistent,
    bytes,
  });
}

describe.each(Object.keys(DRIVERS))('on %s', (name) => {
  async function start() {
    const database = await createDatabase({ driver: await DRIVERS[name](), modes: [DUEL] });
    return { database, server: await database.start() };
  }

  async function startWithBadRoom() {
    const { database, server } = await start();
    const [bad, good] = [(await server.play(MATCH)).room, (await server.play(MATCH)).room];
    await server.flush();
    const allow = await refuseRoom(database.driver, bad.code);
    bad.isDirty = true;
    return { database, server, bad, good, allow };
  }

  test('one bad row costs that room alone, and a shutdown names it', async () => {
    const { database, server, bad, good } = await startWithBadRoom();
    await server.pass(8000);
    expect(healthProblemOf(server.registry)).toMatch(/^Saving fails: .*refused/);
    expect(server.seen.errors).toHaveLength(1);
    const [{ tick }] = await database.driver.query('SELECT MAX(to_tick) AS tick FROM segments');
    expect(good.state.match.world.tick - tick).toBeLessThanOrEqual(60);

    expect(await server.shutDown()).toEqual({
      rooms: [labelOf(bad)],
      results: 0,
      worlds: 0,
      cause: expect.stringContaining('refused'),
    });
    const { rooms } = (await database.start()).registry;
    expect(rooms.get(good.code).state.match.world.tick).toBe(good.state.match.world.tick);
  });

  test('a room that is taken again loses nothing, and is not offered its replay before', async () => {
    const { database, server, bad, good, allow } = await startWithBadRoom();
    await server.settle(() => good.state.result?.replay);
    expect([bad.state.phase, bad.state.result.replay]).toEqual(['results', undefined]);
    await allow();
    await server.settle(() => bad.state.result.replay);
    expect(await database.replay(bad.state.result.replay)).toMatchObject({ from: 0, to: 1200 });
    expect([healthProblemOf(server.registry), await server.shutDown()]).toEqual([undefined, undefined]);
  });

  test("a bad room that fills the queue gives up its own replay, and not another's", async () => {
    const { database, server, bad, good } = await startWithBadRoom();
    await server.pass(1000);
    queueCheckpoint(server, bad, 33, false);
    await server.settle(() => good.state.result?.replay);
    expect(queuedBytes(server)).toBeLessThan(2 ** 20);
    expect(server.seen.errors).toContainEqual(expect.stringContaining('replays are given up'));
    expect(await database.replay(good.state.result.replay)).toMatchObject({ from: 0 });
  });

  test('rooms that close while saving fails leave memory, and are stored afterwards', async () => {
    const { database, server } = await start();
    server.fault = new DiskFull(new Error('ENOSPC'));
    async function openAndClose() {
      const room = await server.open({ ...MATCH, bots: 2, start: true });
      await server.until(() => room.state.phase === 'results');
      closeRoom(room, 'closed');
      return [new WeakRef(room), new WeakRef(room.state.match.world)];
    }
    const gone = [];
    for (let count = 0; count < 10; count++) gone.push(...(await openAndClose()));
    await server.pass(3000);
    await setImmediate();
    setFlagsFromString('--expose-gc');
    runInNewContext('gc')();
    expect(gone.filter((each) => each.deref())).toHaveLength(0);

    server.fault = null;
    await server.pass(3000);
    expect(await database.driver.query('SELECT id FROM matches WHERE replay_size > 0')).toHaveLength(10);
    expect([await database.driver.query('SELECT 1 FROM rooms'), queuedBytes(server)]).toEqual([[], 0]);
  });

  test('saved worlds beyond the bound are given up oldest first and whole, and the log says so', async () => {
    const { database, server } = await start();
    server.fault = new DiskFull(new Error('ENOSPC'));
    const codes = [];
    for (let count = 0; count < 5; count++) {
      const room = await server.open(MATCH);
      queueCheckpoint(server, room, 10, true);
      closeRoom(room, 'closed');
      codes.push(room.code);
      await server.pass(2500);
      expect(queuedBytes(server)).toBeLessThanOrEqual(MAX_QUEUED_BYTES);
    }
    expect(server.seen.errors.filter((error) => /changes are given up/.test(error))).toHaveLength(2);
    server.fault = null;
    await server.flush();
    const stored = await database.driver.query('SELECT code FROM rooms JOIN checkpoints USING (code)');
    expect(stored.map(({ code }) => code).sort()).toEqual(codes.slice(2).sort());
  });
});

testWith(POSTGRES)("a room's row that someone keeps locked does not hold up the other rooms", async () => {
  const databaseUrl = await postgres.createDatabase();
  const server = await startServer({ databaseUrl });
  onTestFinished(server.close);
  const request = { ...SHORT_MATCH, bots: 2, start: true, options: { seconds: '240' } };
  const open = () => openRoomAt(server.url, request).then((room) => room.code && room);
  const [locked, other] = [await eventually(open), await eventually(open)];
  await eventually(() => server.registry.rooms.size === 2);
  const admin = new pg.Client(databaseUrl);
  await admin.connect();
  onTestFinished(() => admin.end());
  await admin.query('BEGIN');
  await admin.query('SELECT 1 FROM rooms WHERE code = $1 FOR UPDATE', [locked.code]);
  const select = 'SELECT 1 FROM segments JOIN checkpoints USING (match_id) WHERE code = $1';
  const segmentsOf = async ({ code }) => (await admin.query(select, [code])).rowCount;
  await eventually(() => /lock timeout/.test(healthProblemOf(server.registry)));
  const before = await segmentsOf(other);
  await eventually(async () => (await segmentsOf(other)) > before);
  await admin.query('ROLLBACK');
  await eventually(async () => (await segmentsOf(locked)) > before);
});
