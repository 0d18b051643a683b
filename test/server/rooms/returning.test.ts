// Whoever leaves a saved world finds it as it was, and nobody loses one without having asked for that.
/** @module-tag slow */
import { describe, expect, test } from 'vitest';
import { decodeSave, encodeSave } from '../../../server/matches/saves.ts';
import { openRoom } from '../../../server/rooms/create-room.ts';
import { exportWorld, importWorld } from '../../../server/rooms/world-files.ts';
import { postgresDriver } from '../../../server/store/postgres.ts';
import { endSession, seatOf, setInput } from '../../../shared/engine/net/session.ts';
import { Button } from '../../../shared/engine/world/input.ts';
import { saveHash } from '../../../shared/engine/world/world.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { WILDFIRE } from '../../../shared/modes/wildfire/mode.ts';
import { createDatabase, memoryDriver } from '../../support/database.ts';
import { innerMatch } from '../../support/match-threads.ts';
import { POSTGRES } from '../../support/postgres.ts';
import { sharePostgres } from '../../support/shared-postgres.ts';

const LAND = { ...WILDFIRE.maps[1].make(0), width: 520, height: 520 };
const REQUEST = { mode: 'wildfire', map: 'land' };
const postgres = sharePostgres();
const guestOf = (name) => ({ name, guest: name.padEnd(26, 'x') });
const worldOf = (server, { code }) => innerMatch(server.registry.rooms.get(code)).world;

function gnomeOf(world, seat) {
  const { x, y, life } = world.tables.gnome.find(({ id }) => id === seat);
  return { x, y, life };
}

async function visit(server, room, hello) {
  const player = server.join(room, hello);
  await server.settle(() => player.session.room);
  return player;
}

async function ask(server, player, phase, ...requests) {
  for (const request of requests) player.ask(request);
  await server.pass(200);
  await server.settle(() => player.session.room.phase === phase);
}

async function dig(server, { session }) {
  setInput(session, { buttons: Button.Left | Button.Secondary, aimX: 0, aimY: 0 });
  await server.pass(1500);
  setInput(session, { buttons: 0, aimX: 0, aimY: 0 });
  await server.pass(1000);
}

function testReturning(createDriver) {
  /** Ada has dug on a new world. */
  async function begin(request = {}, services = {}) {
    const database = await createDatabase({ driver: await createDriver(), maps: { land: LAND }, services });
    const server = await database.start();
    const room = await server.open({ ...REQUEST, ...request });
    const ada = await visit(server, room, guestOf('Ada'));
    await ask(server, ada, 'play', { type: 'start' });
    const world = worldOf(server, room);
    const spawn = gnomeOf(world, seatOf(ada.session));
    await dig(server, ada);
    expect(gnomeOf(world, seatOf(ada.session))).not.toEqual(spawn);
    const storedIds = async () => {
      await server.flush();
      return (await database.driver.query('SELECT match_id FROM checkpoints')).map((row) => row.match_id);
    };
    return { database, server, room, ada, world, storedIds, id: ada.session.room.savedWorlds[0].id };
  }

  test.each([
    ['closes the tab', (ada) => endSession(ada.session)],
    ['presses Leave', (ada) => ada.ask({ type: 'leave' })],
  ])('when its last person %s, it stands still, and they return to their place', async (_how, leave) => {
    const { database, server, room, ada, world } = await begin({ bots: 2 });
    const seat = seatOf(ada.session);
    const [place, tick] = [gnomeOf(world, seat), world.tick];
    leave(ada);
    await server.pass(50);
    const hash = saveHash(world);
    expect(world.tick - tick).toBeLessThanOrEqual(1);
    await server.settle(() => room.isClosed);
    await server.shutDown();

    const next = await database.start();
    const back = await visit(next, room, guestOf('Ada'));
    expect(saveHash(worldOf(next, room))).toBe(hash);
    await next.pass(4000);
    expect(worldOf(next, room).tick).toBeGreaterThan(world.tick);
    expect([seatOf(back.session), gnomeOf(worldOf(next, room), seat)]).toEqual([seat, place]);
    expect(back.session.room.host).toBe(back.session.member);
  });

  test('while a friend plays on, no bot takes the gnome, and it waits for its player', async () => {
    const { server, room, ada, world } = await begin();
    await visit(server, room, guestOf('Bo'));
    const place = gnomeOf(world, 0);
    endSession(ada.session);
    await server.pass(1000);
    room.members[0].awaySinceMs -= 3600_000;
    await server.pass(8000);
    const back = await visit(server, room, guestOf('Ada'));
    await server.pass(200);
    expect([seatOf(back.session), gnomeOf(world, 0)]).toEqual([0, place]);
  });

  test('a double click on Start resumes it, and only a request to replace it does that', async () => {
    const { server, room, ada, world, id, storedIds } = await begin();
    await ask(server, ada, 'lobby', { type: 'lobby' });
    await ask(server, ada, 'countdown', { type: 'start' }, { type: 'start' });
    expect([saveHash(worldOf(server, room)), await storedIds()]).toEqual([saveHash(world), [id]]);

    await ask(server, ada, 'countdown', { type: 'lobby' }, { type: 'start', replace: true });
    const [{ id: second }] = ada.session.room.savedWorlds;
    expect([second === id, worldOf(server, room).tick, await storedIds()]).toEqual([false, 0, [second]]);

    // This is how the first release's clients restart.
    await ask(server, ada, 'play');
    await ask(server, ada, 'countdown', { type: 'start' });
    const [{ id: third }] = ada.session.room.savedWorlds;
    expect([third === second, await storedIds()]).toEqual([false, [third]]);
  });

  test('its players are told while it is not being saved, and when it has gone', async () => {
    const { database, server, ada } = await begin();
    expect(ada.session.room).toMatchObject({ persistent: true, unsaved: false, savedWorlds: [REQUEST] });
    server.fault = new Error('The disk is full.');
    await server.settle(() => ada.session.room.unsaved, 10_000);
    server.fault = null;
    await server.settle(() => !ada.session.room.unsaved, 10_000);
    await ask(server, ada, 'lobby', { type: 'lobby' });
    await server.flush();
    await database.driver.batch([{ sql: 'DELETE FROM checkpoints' }]);
    await ask(server, ada, 'countdown', { type: 'start' });
    expect(ada.notices.findLast(({ type }) => type === 'refused').message).toMatch('no longer has the world');
  });

  test("more worlds are refused, and push out nobody's", async () => {
    const limits = { maxRooms: 100, maxPerAddress: 100, maxRoomsPerAddress: 5 };
    const { database, server, room, ada, id, storedIds } = await begin({}, { limits });
    const file = await exportWorld(server.registry.services, id);
    const load = (address) => importWorld(server.registry, database.store.rooms, file, address);
    for (let count = 0; count < 5; count++) await load('greedy');
    await expect(load('greedy')).rejects.toThrow(/5 saved worlds.*--max-per-address/);
    const open = (address) => openRoom(server.registry, { ...REQUEST, start: true }, address);
    await expect(open('greedy')).rejects.toThrow('5 saved worlds');

    server.registry.services.maxStoredBytes = 4 * 8 * file.length;
    limits.maxRoomsPerAddress = 100;
    await expect(open('greedy')).rejects.toThrow(/its share of the space.*--max-disk/);
    server.registry.services.maxStoredBytes = 4 * 4 * file.length;
    await expect(open('modest')).rejects.toThrow(/space for saved worlds is full.*--max-disk/);
    await database.store.prune(file.length);
    const kept = await storedIds();
    expect([kept.length, kept.includes(id)]).toEqual([6, true]);
    await ask(server, ada, 'countdown', { type: 'start', replace: true });
    expect(worldOf(server, room).tick).toBe(0);
  });

  test('it is downloaded, and goes on in a new room', async () => {
    const { database, server, ada, world, id } = await begin();
    const { services } = server.registry;
    const running = decodeSave(MODES, await exportWorld(services, id)).world;
    expect(world.tick - running.tick).toBeLessThan(60);
    await ask(server, ada, 'lobby', { type: 'lobby' });
    const file = await exportWorld(services, id);
    const { room, hostToken } = await importWorld(server.registry, database.store.rooms, file, 'elsewhere');
    await ask(server, await visit(server, room, { hostToken }), 'countdown', { type: 'start' });
    expect(saveHash(worldOf(server, room))).toBe(saveHash(world));
    expect(await exportWorld(services, 'unknown')).toBeUndefined();
  });
}

describe('on SQLite', () => testReturning(memoryDriver));
describe.runIf(POSTGRES.path)('on PostgreSQL', () =>
  testReturning(async () => postgresDriver(await postgres.createDatabase())),
);

test('a file that is no sound saved world is refused with the cause, and nothing is stored', async () => {
  const database = await createDatabase({ driver: memoryDriver(), maps: { land: LAND } });
  const server = await database.start();
  const { savedWorlds } = await server.open({ ...REQUEST, start: true });
  const file = await exportWorld(server.registry.services, Object.values(savedWorlds)[0]);
  const edited = (edit) => {
    const { rules, world } = decodeSave(MODES, file);
    return encodeSave(edit(world)?.rules ?? rules, world);
  };
  const otherMode = await server.open({ mode: 'ricochet', bots: 2, start: true });
  await server.flush();
  for (const [bytes, cause] of [
    [new Uint8Array(), 'empty'],
    [new TextEncoder().encode('\x89PNG'), 'not a saved world'],
    [file.subarray(0, file.length >> 1), 'cut short'],
    [edited(() => ({ rules: { ...WILDFIRE.rules, version: 9999 } })), 'newer release'],
    [edited((world) => Object.assign(world, { tick: 2 ** 31 - 5 })), 'clock is out of range'],
    [edited(({ tables }) => Object.assign(tables.house[0], { width: 2 ** 30 })), 'impossible sizes'],
    [edited(({ tables }) => tables.call.push({ id: 0, x: -9, y: 0, at: 0 })), 'outside the map'],
    [edited(({ tables }) => Object.assign(tables.village[0], { x: -9 })), 'outside the map'],
    [edited((world) => Object.assign(world, { width: 4096, height: 4096 })), 'limit of 96 MiB in memory'],
    [edited(({ tables }) => tables.village.splice(0)), 'lacks a season or a village'],
    [edited(({ setup }) => Object.assign(setup, { map: 'theirs' })), 'has no map "theirs"'],
    [edited(({ setup }) => Object.assign(setup, { map: 'valley' })), 'not a saved world of the map Valley'],
    [encodeSave(otherMode.config.mode.rules, otherMode.state.match.world), 'Ricochet has no saved worlds'],
  ])
    await expect(importWorld(server.registry, database.store.rooms, bytes, 'test')).rejects.toThrow(cause);
  expect(await database.driver.query('SELECT 1 FROM rooms')).toHaveLength(2);
});
