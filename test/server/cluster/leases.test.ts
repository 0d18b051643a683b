// Real nodes on fake clocks, and a real PostgreSQL. The tests send the heartbeats, and a lease ages by editing its row.
/** @module-tag slow */

import { expect, onTestFinished, vi } from 'vitest';
import { handOver, heartbeat } from '../../../server/cluster/heartbeat.ts';
import { createNode } from '../../../server/cluster/node.ts';
import { verifyReplay } from '../../../server/matches/replay-files.ts';
import { MAX_LOADED_WORLDS } from '../../../server/rooms/loaded-worlds.ts';
import { findOrLoadRoom } from '../../../server/rooms/recovery.ts';
import { saveRooms } from '../../../server/rooms/registry.ts';
import { LEASE_MS, openLeases } from '../../../server/store/leases.ts';
import { POOL_DEFAULTS, postgresDriver } from '../../../server/store/postgres.ts';
import { openPool } from '../../../server/store/postgres-pool.ts';
import { hashSecret } from '../../../server/store/secrets.ts';
import { openStore } from '../../../server/store/store.ts';
import { enqueue, flush } from '../../../server/store/write-queue.ts';
import { SLEEP_MS } from '../../../shared/engine/net/room-code.ts';
import { endSession } from '../../../shared/engine/net/session.ts';
import { readReplay, writeReplay } from '../../../shared/engine/replay/format.ts';
import { saveHash } from '../../../shared/engine/world/world.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { WILDFIRE } from '../../../shared/modes/wildfire/mode.ts';
import { innerMatch } from '../../support/match-threads.ts';
import { testWith } from '../../support/needs.ts';
import { POSTGRES } from '../../support/postgres.ts';
import { sharePostgres } from '../../support/shared-postgres.ts';
import { createSimulatedServer } from '../../support/simulated-server.ts';
import { insertSleepingRooms } from '../../support/sleeping-rooms.ts';

const postgres = sharePostgres();
const test = testWith(POSTGRES);
const MATCH = { mode: 'ricochet', map: 'shed', bots: 2, start: true, options: { seconds: '20' } };
const LAND = { ...WILDFIRE.maps[1].make(0), width: 520, height: 520 };

async function startNodes(count, limits = { maxRooms: 100, maxPerAddress: 100 }) {
  const url = await postgres.createDatabase();
  const [driver, leases] = [postgresDriver(url), openLeases(url)];
  const store = await openStore(driver);
  onTestFinished(() => Promise.all([store.close(), leases.close()]));
  const query = (sql, values = []) => driver.query(sql, values);
  const nodes = Array.from({ length: count }, (_, index) => {
    let server;
    const node = createNode({ driver, store, leases, load: () => node.busy }, (rooms) => {
      const services = { limits, isOverloaded: () => node.busy > 0.75 };
      server = createSimulatedServer({ seed: index + 1, store: rooms, maps: { land: LAND }, services });
      return server.registry;
    });
    const play = async (ms) => {
      await server.run(ms);
      await flush(server.registry.services.writeQueue);
    };
    return Object.assign(node, { url: `http://node${index}/`, phase: 'serving', busy: 0, server, play });
  });
  async function beat(...some) {
    for (const node of some) {
      await heartbeat(node);
      await Promise.allSettled(node.registry.loading.values());
    }
  }
  await beat(...nodes, ...nodes);
  // A slow machine must not age a lease: only `silence` does.
  const freshen = () => query('UPDATE nodes SET seen_at = seen_at + 3600000');
  await freshen();
  return {
    url,
    nodes,
    store,
    query,
    async beat(...some) {
      await beat(...some);
      await query('UPDATE nodes SET seen_at = seen_at + 3600000 WHERE id = ANY (string_to_array($1, $2))', [
        some.map(({ id }) => id).join(),
        ',',
      ]);
    },
    /** It last reported over a lease ago, and the others have reported all along. */
    async silence({ id }) {
      await query('UPDATE nodes SET steady_since = steady_since - $1', [2 * LEASE_MS]);
      await query('UPDATE nodes SET seen_at = steady_since WHERE id = $1', [id]);
    },
    owners: async () =>
      (await query('SELECT url FROM rooms LEFT JOIN nodes ON id = owner ORDER BY url'))
        .map(({ url }) => url?.at(-2) ?? '-')
        .join(''),
  };
}

async function startMatch() {
  const site = await startNodes(2);
  const [first, second] = site.nodes;
  const { code } = await first.server.open(MATCH);
  await site.beat(first);
  const room = first.registry.rooms.get(code);
  const watcher = first.server.join(room, { spectate: true });
  await first.play(8000);
  return { ...site, first, second, room, watcher };
}

test('a node that has lost a room plays it to another end, and stores none of it', async () => {
  const { first, second, room, watcher, query, store, silence, beat } = await startMatch();
  await silence(first);
  await beat(second, second);
  const successor = second.registry.rooms.get(room.code);
  expect(room.state.match.world.tick - successor.state.match.world.tick).toBeLessThanOrEqual(60);
  await second.play(0);

  const everything = () =>
    Promise.all(
      ['rooms', 'checkpoints', 'segments', 'matches'].map((table) => query(`SELECT xmin, * FROM ${table}`)),
    );
  const before = await everything();
  // Its writes wait, as if it were cut off from the database.
  first.registry.services.writeQueue.dueAtMs = Infinity;
  await first.server.until(() => room.state.phase === 'results');
  await first.play(0);
  await first.server.run(20);
  expect(await everything()).toEqual(before);
  expect([first.registry.rooms.size, room.state.result.replay]).toEqual([0, undefined]);
  expect(watcher.session.goodbye).toMatchObject({ reason: 'moved', retry: true });

  second.server.join(successor, { token: watcher.session.token });
  await second.server.until(() => successor.state.phase === 'results');
  await second.play(0);
  const { info, segments } = await store.matches.replay(successor.state.result.replay);
  expect(verifyReplay(MODES, readReplay(writeReplay(info, segments)))).toEqual({
    hashes: expect.any(Number),
  });
});

test('a room that comes back to the same node starts a new epoch, in which older writes are void', async () => {
  const { first, room, query, beat } = await startMatch();
  await query('DELETE FROM nodes');
  await beat(first, first);
  const back = first.registry.rooms.get(room.code);
  expect([room.isClosed, back.isClosed, back.leaseEpoch > room.leaseEpoch]).toEqual([true, false, true]);
  enqueue(first.registry.services.writeQueue, room, { type: 'abandon' });
  await first.play(0);
  expect([back.isClosed, (await query('SELECT 1 FROM checkpoints')).length]).toEqual([false, 1]);
});

test('a room that its successor has closed is not brought back by its old node', async () => {
  const { first, room, query } = await startMatch();
  await query('DELETE FROM rooms');
  room.isDirty = true;
  await first.play(20);
  expect([await query('SELECT 1 FROM rooms'), room.isClosed]).toEqual([[], true]);
});

test('a node that freezes in mid-write delays no takeover for good, and its write is void', async () => {
  const { url, first, second, silence, beat, owners } = await startMatch();
  const pool = openPool({ ...POOL_DEFAULTS, url });
  onTestFinished(pool.close);
  const frozen = pool.inTransaction(async (run) => {
    await run({ sql: 'DELETE FROM rooms' });
    await silence(first);
    await vi.waitUntil(() => beat(second).then(() => second.registry.rooms.size === 1), { timeout: 60_000 });
    await run({ sql: 'COMMIT' });
  });
  await expect(frozen).rejects.toThrow(/not queryable|terminat/);
  expect(await owners()).toBe('1');
});

test('after an outage nobody is taken over until a whole lease has passed', async () => {
  const { first, second, query, owners, beat } = await startMatch();
  await query('UPDATE nodes SET seen_at = steady_since - 20000, steady_since = steady_since - 60000');
  await beat(second);
  expect(await owners()).toBe('0');
  await query('UPDATE nodes SET steady_since = steady_since - $1 WHERE id = $2', [LEASE_MS, second.id]);
  await beat(second);
  expect([await owners(), first.registry.rooms.size]).toEqual(['1', 1]);
  await beat(first);
  expect(first.registry.rooms.size).toBe(0);
});

test('a handover resumes at the very tick', async () => {
  const { first, second, room, beat } = await startMatch();
  first.server.stop();
  await saveRooms(first.registry).done;
  await handOver(first);
  const successor = await findOrLoadRoom(second.registry, room.code, 'test');
  expect(saveHash(successor.state.match.world)).toBe(saveHash(room.state.match.world));
  await beat(second);
  expect(successor.isClosed).toBe(false);
});

test('new rooms go to the least loaded node, within the limits of all', async () => {
  const { nodes, beat, owners } = await startNodes(3, { maxRooms: 2, maxPerAddress: 5 });
  const open = () => nodes[0].server.open({});
  nodes[0].busy = 0.3;
  await beat(nodes[0]);
  await Promise.all([open(), open(), open()]);
  expect(await owners()).toBe('112');
  nodes[0].busy = 0.9;
  await beat(nodes[0]);
  await open();
  await expect(open()).rejects.toThrow('too busy');
  nodes[0].busy = 0;
  await beat(nodes[0]);
  await open();
  expect(await owners()).toBe('01122');
  await expect(open()).rejects.toThrow('--max-per-address');
});

test('rooms for which no node has space wait, and a full server says so', async () => {
  const { nodes, beat, owners, silence } = await startNodes(2, { maxRooms: 1, maxPerAddress: 5 });
  const [first, second] = nodes;
  const { code } = await second.server.open({});
  await second.server.open({});
  await expect(second.server.open({})).rejects.toThrow('--max-rooms');
  await silence(first);
  await beat(second);
  expect(await owners()).toBe('1-');
  await expect(findOrLoadRoom(second.registry, code, 'test')).rejects.toMatchObject({ url: null });
  await beat(first, first);
  expect([await owners(), first.registry.rooms.has(code)]).toEqual(['01', true]);
});

test('a saved world comes back on the least loaded node', async () => {
  const { nodes, beat, query } = await startNodes(2);
  const [first, second] = nodes;
  const { code } = await first.server.open({ mode: 'wildfire', map: 'land', start: true });
  await beat(first);
  const room = first.registry.rooms.get(code);
  const player = first.server.join(room);
  await first.play(2000);
  const { world } = innerMatch(room);
  endSession(player.session);
  await first.server.until(() => room.isClosed);
  await first.play(20);
  first.busy = 0.5;
  await beat(first, second);
  expect(await query('SELECT is_parked, creator FROM rooms')).toEqual([{ is_parked: 1, creator: null }]);
  await expect(findOrLoadRoom(first.registry, code, 'test')).rejects.toMatchObject({ url: second.url });
  const back = await findOrLoadRoom(second.registry, code, 'test');
  expect(saveHash(innerMatch(back).world)).toBe(saveHash(world));
});

/** Opens a room on the first node, and leaves it empty until it sleeps. */
async function sleepOnFirst({ nodes: [first], beat }, request = {}) {
  const { code } = await first.server.open(request);
  await beat(first);
  await first.server.until(() => first.registry.rooms.size === 0);
  await first.play(0);
  return code;
}

test('a sleeping room has no node, wakes on another when its first has gone, and keeps its creator', async () => {
  const site = await startNodes(2);
  const { beat, owners, query } = site;
  const [first, second] = site.nodes;
  const code = await sleepOnFirst(site, { mode: 'ricochet', options: { seconds: '20' } });
  await beat(first, second);
  expect([await owners(), first.registry.rooms.size, second.registry.rooms.size]).toEqual(['-', 0, 0]);
  await handOver(first);

  const room = await findOrLoadRoom(second.registry, code, 'a friend');
  const { session } = second.server.join(room);
  await second.play(200);
  expect(session.room).toMatchObject({ phase: 'lobby', mode: 'ricochet', options: { seconds: '20' } });
  expect(await query('SELECT creator, first_creator FROM rooms')).toEqual([
    { creator: hashSecret('a friend'), first_creator: hashSecret('test') },
  ]);
});

test('a sleeping room takes no space on a node, stays asleep while all are full, and expires', async () => {
  const site = await startNodes(1, { maxRooms: 1, maxPerAddress: 1 });
  const { store, query } = site;
  const [node] = site.nodes;
  const code = await sleepOnFirst(site);
  const stored = await store.rooms.parked(code);
  await node.server.open({});
  await expect(findOrLoadRoom(node.registry, code, 'a friend')).rejects.toThrow(/asleep.*server is full/);
  expect(await store.rooms.parked(code)).toEqual(stored);
  await query('UPDATE rooms SET slept_at = slept_at - $1', [SLEEP_MS]);
  expect(await findOrLoadRoom(node.registry, code, 'a friend')).toBeUndefined();
});

test('a saved world for which its node has no memory goes back to sleep as it was', async () => {
  const site = await startNodes(1);
  const [node] = site.nodes;
  const { loadedWorlds } = node.registry.services;
  const code = await sleepOnFirst(site, { mode: 'wildfire', map: 'land', start: true });
  const { record, sleptAt } = await site.store.rooms.parked(code);
  while (loadedWorlds.size < MAX_LOADED_WORLDS) loadedWorlds.set({ usage: {} }, 0);
  await expect(findOrLoadRoom(node.registry, code, 'test')).rejects.toThrow(/asleep.*4 worlds/);
  await node.play(0);
  expect(await site.store.rooms.parked(code)).toMatchObject({ record, sleptAt });
  loadedWorlds.clear();
  expect((await findOrLoadRoom(node.registry, code, 'test')).state.phase).toBe('countdown');
});

test('two nodes that wake a room together agree on where it runs', async () => {
  const site = await startNodes(2);
  const code = await sleepOnFirst(site);
  await Promise.allSettled(site.nodes.map(({ registry }) => findOrLoadRoom(registry, code, 'test')));
  await site.beat(...site.nodes);
  expect([await site.owners(), ...site.nodes.map(({ registry }) => registry.rooms.size)]).toEqual([
    '0',
    1,
    0,
  ]);
});

test("a node's heartbeats, arrival and departure read no sleeping room", async () => {
  const url = await postgres.createDatabase();
  const driver = postgresDriver(url, { connections: 1 });
  onTestFinished((await openStore(driver)).close);
  await insertSleepingRooms(driver, { count: 5000 });
  await driver.query('ANALYZE');
  // A connection's statistics are complete once it has ended.
  const rowsRead = async () => {
    const select = `SELECT seq_tup_read + (SELECT SUM(idx_tup_read) FROM pg_stat_user_indexes WHERE relname = 'rooms') AS count
      FROM pg_stat_user_tables WHERE relname = 'rooms'`;
    return (await driver.query(select))[0].count;
  };
  const before = await rowsRead();
  const leases = openLeases(url);
  await leases.renew({ id: 'one', url: 'http://one/', load: 0, capacity: 1, overload: 0 });
  await leases.create({ code: 'A', record: '', listing: '{}' }, 'one', 'home');
  await Promise.all([leases.expire('one'), leases.candidates(), leases.listedElsewhere('two')]);
  expect([await leases.openRooms('one'), await leases.roomsMadeBy('home')]).toMatchObject([
    [{ code: 'A' }],
    1,
  ]);
  await leases.resign('one');
  await leases.close();
  await vi.waitUntil(async () => (await rowsRead()) > before, { timeout: 60_000 });
  expect((await rowsRead()) - before).toBeLessThan(50);
});
