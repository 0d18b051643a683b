// A vast world is saved when everyone has left, and comes back with its link.
/** @module-tag slow */
import { expect, test } from 'vitest';
import { openRoom } from '../../../server/rooms/create-room.ts';
import { DEFAULT_LIMITS } from '../../../server/rooms/limits.ts';
import { MAX_LOADED_WORLDS } from '../../../server/rooms/loaded-worlds.ts';
import { saveRooms } from '../../../server/rooms/registry.ts';
import { endSession, seatOf } from '../../../shared/engine/net/session.ts';
import { step } from '../../../shared/engine/world/step.ts';
import { cloneWorld, saveHash } from '../../../shared/engine/world/world.ts';
import { WILDFIRE } from '../../../shared/modes/wildfire/mode.ts';
import { createDatabase } from '../../support/database.ts';
import { innerMatch } from '../../support/match-threads.ts';

/** The continent's generator, at about the least size that is vast. The benchmark uses the real one. */
const LAND = { ...WILDFIRE.maps[1].make(0), width: 520, height: 520 };
const REQUEST = { mode: 'wildfire', map: 'land' };

async function burning(playMs = 12_000) {
  const database = await createDatabase({ maps: { land: LAND } });
  const server = await database.start();
  const room = await server.open(REQUEST);
  const player = server.join(room);
  await server.settle(() => player.session.room);
  player.ask({ type: 'start' });
  await server.settle(() => room.state.phase === 'play');
  await server.pass(playMs);
  return { database, server, room, player, world: innerMatch(room).world };
}

async function park({ server, room, player }) {
  endSession(player.session);
  await server.settle(() => room.isClosed);
  await server.pass(500);
}

test('save, unload, restart, load and continue gives the same hashes as never stopping, in mid-fire', async () => {
  const game = await burning();
  const { database, server, room, player, world } = game;
  await park(game);
  expect([server.registry.rooms.size, server.registry.services.loadedWorlds.size]).toEqual([0, 0]);
  expect(world.layers.flames.cells.some(Boolean)).toBe(true);
  await server.shutDown();

  const next = await database.start();
  expect(next.registry.rooms.size).toBe(0);
  const back = next.join(room, { token: player.session.token });
  await next.settle(() => back.session.replica);
  const resumed = cloneWorld(innerMatch(next.registry.rooms.get(room.code)).world);
  expect([seatOf(back.session), resumed.tick]).toEqual([0, world.tick]);
  for (let tick = 0; tick <= 300; tick++) {
    if (tick % 60 === 0) expect(saveHash(resumed)).toBe(saveHash(world));
    for (const each of [world, resumed]) step(WILDFIRE.rules, each, []);
  }
  expect([...server.seen.errors, ...next.seen.errors]).toEqual([]);
});

test('changing level saves it, and choosing it again resumes it', async () => {
  const { server, room, player, world } = await burning(2000);
  player.ask({ type: 'configure', mode: 'ricochet' });
  player.ask({ type: 'start' });
  await server.settle(() => room.state.match?.mode.rules.name === 'ricochet');
  expect(server.registry.services.loadedWorlds.size).toBe(0);
  player.ask({ type: 'configure', ...REQUEST });
  player.ask({ type: 'start' });
  await server.settle(() => room.state.match?.mode === WILDFIRE);
  expect(innerMatch(room).world === world).toBe(false);
  expect(saveHash(innerMatch(room).world)).toBe(saveHash(world));
});

test('after a crash it is back within a second, from a checkpoint that was made while it ran', async () => {
  const { database, server, room, world } = await burning(33_000);
  server.stop();
  const [{ tick }] = await database.driver.query('SELECT tick FROM checkpoints');
  const resumed = innerMatch((await database.start()).registry.rooms.get(room.code)).world;
  expect(tick).toBeGreaterThanOrEqual(1800);
  expect(world.tick - resumed.tick).toBeLessThanOrEqual(60);
  while (resumed.tick < world.tick) step(WILDFIRE.rules, resumed, []);
  expect(saveHash(resumed)).toBe(saveHash(world));
});

test('a shutdown waits for the ticks that its thread has yet to run, and says so until they are stored', async () => {
  const { database, server, room, world } = await burning(1000);
  room.state.match.link.thread.tickMs = 200;
  await server.pass(100);
  server.stop();
  const { clock } = room.state.match;
  const { done, unsaved } = saveRooms(server.registry);
  await server.flush();
  expect(unsaved()).toMatchObject({ worlds: 1, cause: expect.stringMatching('thread did not answer') });
  await server.pass(2000);
  await done;
  expect([unsaved(), world.tick]).toEqual([undefined, clock]);
  expect(await database.driver.query('SELECT tick FROM checkpoints')).toEqual([{ tick: clock }]);
  const resumed = innerMatch((await database.start()).registry.rooms.get(room.code)).world;
  expect(saveHash(resumed)).toBe(saveHash(world));
});

test('a damaged save is reported and left untouched', async () => {
  const game = await burning(0);
  const { database, server, room } = game;
  await park(game);
  const [{ save }] = await database.driver.query('SELECT save FROM checkpoints');
  save[save.length >> 1] ^= 1;
  await database.driver.batch([{ sql: 'UPDATE checkpoints SET save = $1', values: [save] }]);
  for (const visitor of [server.join(room), server.join(room)]) {
    await server.settle(() => visitor.session.status === 'ended');
    expect(visitor.session.goodbye.message).toMatch(/could not be brought back.*damaged/);
  }
  await server.shutDown();
  const [after] = await database.driver.query('SELECT save FROM checkpoints');
  expect(Buffer.from(after.save).equals(save)).toBe(true);
  expect(await database.store.rooms.parked(room.code)).toBeDefined();
});

test('only a few are loaded at once', async () => {
  const server = await (await createDatabase({ maps: { land: LAND } })).start();
  const tries = await Promise.allSettled(
    Array.from({ length: MAX_LOADED_WORLDS + 1 }, () => server.open({ ...REQUEST, start: true })),
  );
  expect(tries.flatMap(({ reason }) => reason?.message ?? [])).toEqual([
    expect.stringContaining('already runs 4 worlds'),
  ]);
  expect(server.registry.rooms.size).toBe(MAX_LOADED_WORLDS);
});

test('with the default limits, one address leaves the last place to another', async () => {
  const server = await (await createDatabase({ maps: { land: LAND } })).start();
  Object.assign(server.registry.services.limits, DEFAULT_LIMITS);
  const open = (address) => openRoom(server.registry, { ...REQUEST, start: true }, address);
  const tries = await Promise.allSettled(['one', 'one', 'one', 'one', 'other'].map(open));
  expect(tries.map(({ reason }) => reason?.message)).toEqual([
    ...Array(3),
    expect.stringContaining('Your address already runs 3 worlds'),
    undefined,
  ]);
});

test('worlds whose makers are not known, as release 0.1.0 left them, do not count as one address', async () => {
  const database = await createDatabase({ maps: { land: LAND }, services: { limits: DEFAULT_LIMITS } });
  const server = await database.start();
  for (const address of ['a', 'b', 'c', 'd'])
    await openRoom(server.registry, { ...REQUEST, start: true }, address);
  await server.shutDown();
  await database.driver.batch([{ sql: 'UPDATE rooms SET first_creator = NULL' }]);
  const next = await database.start();
  expect(next.registry.services.loadedWorlds.size).toBe(MAX_LOADED_WORLDS);
});
