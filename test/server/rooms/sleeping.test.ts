// An empty room sleeps in the store, and its link wakes it.

import { expect, test } from 'vitest';
import { openRoom } from '../../../server/rooms/create-room.ts';
import { findOrLoadRoom, findSleepingRecord } from '../../../server/rooms/recovery.ts';
import { closeRoomsOnMap } from '../../../server/rooms/registry.ts';
import { closeForFault, closeRoom } from '../../../server/rooms/room.ts';
import { hashSecret } from '../../../server/store/secrets.ts';
import { SLEEP_MS } from '../../../shared/engine/net/room-code.ts';
import { endSession } from '../../../shared/engine/net/session.ts';
import { RICOCHET } from '../../../shared/modes/ricochet/mode.ts';
import { createDatabase } from '../../support/database.ts';
import { eventually } from '../../support/player.ts';

const UPLOAD = { ...RICOCHET.maps[1].make(0), name: 'Our yard' };
const guestOf = (name) => ({ name, guest: name.padEnd(26, 'x') });

async function visit(server, room, hello = {}) {
  const player = server.join(room, hello);
  await server.settle(() => player.session.room || player.session.goodbye);
  return player;
}

async function fallAsleep(server, ...players) {
  for (const { session } of players) endSession(session);
  await server.settle(() => server.registry.rooms.size === 0);
  await server.flush();
}

async function sleepingRoom(request = {}, options = {}) {
  const database = await createDatabase(options);
  const server = await database.start();
  const room = await server.open(request);
  await fallAsleep(server, await visit(server, room));
  return { database, server, room };
}

test('a friend who opens the link two minutes after its maker has closed the tab gets the lobby', async () => {
  const server = await (await createDatabase()).start();
  const room = await server.open({ mode: 'ricochet', options: { seconds: '20' } });
  endSession((await visit(server, room, guestOf('Ada'))).session);
  await server.pass(120_000);
  expect(server.registry.rooms.size).toBe(0);

  const { session } = await visit(server, room, guestOf('Bo'));
  await server.pass(200);
  expect(session.room).toMatchObject({
    phase: 'lobby',
    mode: 'ricochet',
    options: { seconds: '20' },
    host: session.member,
    members: [{ name: 'Bo', seat: 0 }],
  });
  expect(server.seen.errors).toEqual([]);
});

test.each([
  ['alone', 'corners', 3, false],
  ['after a friend', 'corners', 2, true],
  ['after a friend', 'ricochet', 1, true],
])(
  'a host who comes back to a sleeping lobby %s has their role and bots in %s',
  async (_, mode, bots, hasFriend) => {
    const server = await (await createDatabase()).start();
    const room = await server.open({ mode, bots, strength: 3 });
    const ada = await visit(server, room, guestOf('Ada'));
    const { room: before, member, token } = ada.session;
    await fallAsleep(server, ada);

    if (hasFriend) await visit(server, room, guestOf('Bo'));
    const { session } = await visit(server, room, { ...guestOf('Ada'), token });
    await server.pass(200);
    const botsOf = ({ members }) => members.filter(({ bot }) => bot).map(({ name, bot }) => [name, bot]);
    expect(session.room).toMatchObject({ host: member, mode, map: before.map, options: before.options });
    expect(botsOf(before)).toHaveLength(bots);
    expect(botsOf(session.room)).toEqual(botsOf(before));
    expect(session.room.members.filter(({ seat }) => seat >= 0)).toHaveLength(bots + (hasFriend ? 2 : 1));
  },
);

test('after a restart it is still asleep, and wakes with its settings, host, bans and cup', {
  tags: 'slow',
}, async () => {
  const database = await createDatabase();
  const server = await database.start();
  const room = await server.open({ public: true });
  const players = [];
  for (const name of ['Ada', 'Bo', 'Pest']) players.push(await visit(server, room, guestOf(name)));
  const [ada, bo, pest] = players;
  ada.ask({ type: 'kick', member: pest.session.member, ban: true });
  ada.ask({ type: 'configure', rotation: 'winners', cup: { modes: ['ricochet'], matches: 3, held: true } });
  ada.ask({ type: 'start' });
  await server.settle(() => bo.session.room.phase === 'results', 600_000);
  const { playlist } = bo.session.room;
  expect(playlist.table.some(({ points }) => points > 0)).toBe(true);
  await fallAsleep(server, ada, bo);
  await server.shutDown();

  const next = await database.start();
  expect(next.registry.rooms.size).toBe(0);
  expect((await visit(next, room, guestOf('Pest'))).session.goodbye.reason).toBe('banned');
  const { session } = await visit(next, room, guestOf('Bo'));
  await visit(next, room, guestOf('Ada'));
  await next.pass(200);
  expect(session.member).toBe(bo.session.member);
  expect(session.room).toMatchObject({
    phase: 'lobby',
    public: true,
    rotation: 'winners',
    host: ada.session.member,
    playlist,
  });
});

test('a room that empties in mid-match wakes in the lobby', async () => {
  const database = await createDatabase();
  const server = await database.start();
  const { room, players } = await server.play({ mode: 'caves' });
  await fallAsleep(server, ...players);
  expect(await database.driver.query('SELECT 1 FROM checkpoints')).toEqual([]);
  expect((await visit(server, room)).session.room.phase).toBe('lobby');
});

test('it can be looked up without waking, and its link expires after 7 days', async () => {
  const { database, server, room } = await sleepingRoom({ mode: 'ricochet' });
  expect((await findSleepingRecord(server.registry, room.code)).choice.mode).toBe('ricochet');
  expect(server.registry.rooms.size).toBe(0);
  await database.driver.batch([{ sql: `UPDATE rooms SET slept_at = slept_at - ${SLEEP_MS}` }]);
  expect((await visit(server, room)).session.goodbye.reason).toBe('unknown-room');
});

test('sleeping rooms leave space for others, and one that cannot wake stays as it was', async () => {
  const services = { limits: { maxRooms: 1, maxPerAddress: 10 } };
  const { database, server, room } = await sleepingRoom({}, { services });
  const stored = await database.store.rooms.parked(room.code);
  const other = await server.open({});
  const { goodbye } = (await visit(server, room)).session;
  expect(goodbye.message).toMatch(/asleep.*server is full.*--max-rooms/);
  await fallAsleep(server);
  expect(await database.store.rooms.parked(room.code)).toEqual(stored);

  const tries = [room, other].map(({ code }) => findOrLoadRoom(server.registry, code, 'test'));
  expect((await Promise.allSettled(tries)).map(({ status }) => status)).toEqual(['fulfilled', 'rejected']);
  expect([...server.registry.rooms.keys(), ...server.registry.waking.keys()]).toEqual([room.code]);
});

test('a room that is waking counts as open while its map loads', async () => {
  const loads = [];
  const limits = { maxRooms: 2, maxPerAddress: 10 };
  const { server, room } = await sleepingRoom(
    { map: 'ours' },
    { maps: { ours: UPLOAD }, services: { limits } },
  );
  server.registry.services.findMap = () => new Promise((resolve) => loads.push(resolve));
  const waking = findOrLoadRoom(server.registry, room.code, 'test');
  await eventually(() => loads.length > 0);
  await server.open({});
  await expect(server.open({})).rejects.toThrow('--max-rooms');
  loads[0](UPLOAD);
  expect((await waking).config.map.name).toBe('Our yard');
});

test('it wakes on a built-in map if its own has been removed', async () => {
  const maps = { ours: UPLOAD };
  const { server, room } = await sleepingRoom({ map: 'ours', options: { seconds: '20' } }, { maps });
  delete maps.ours;
  expect((await visit(server, room)).session.room).toMatchObject({
    mode: 'ricochet',
    map: { id: RICOCHET.maps[0].id },
    options: { seconds: '20' },
  });
});

test.each([
  ['an admin', (room) => closeRoom(room, 'closed')],
  ['a fault', (room) => closeForFault(room, new Error('A law failed.'))],
  ['the removal of its map', (_room, registry) => closeRoomsOnMap(registry, 'ours')],
])('a room that has slept, and is then closed by %s, does not come back', async (_cause, close) => {
  const { server, room } = await sleepingRoom({ map: 'ours' }, { maps: { ours: UPLOAD } });
  close(await findOrLoadRoom(server.registry, room.code, 'test'), server.registry);
  expect((await visit(server, room)).session.goodbye.reason).toBe('unknown-room');
});

test('a room whose record is damaged says so, and is forgotten', async () => {
  const { database, server, room } = await sleepingRoom();
  await database.driver.batch([{ sql: "UPDATE rooms SET record = '{'" }]);
  expect((await visit(server, room)).session.goodbye.message).toMatch('record is damaged');
  await server.flush();
  expect(await database.driver.query('SELECT 1 FROM rooms')).toEqual([]);
});

test('it is counted against the address that made it, which is stored only as a hash', async () => {
  const database = await createDatabase();
  const server = await database.start();
  const { room } = await openRoom(server.registry, {}, '192.0.2.1');
  await fallAsleep(server);
  await findOrLoadRoom(server.registry, room.code, '192.0.2.2');
  await fallAsleep(server);
  const rows = await database.driver.query('SELECT * FROM rooms');
  expect(rows).toMatchObject([{ is_parked: 1, first_creator: hashSecret('192.0.2.1') }]);
  expect(JSON.stringify(rows)).not.toContain('192.0.2.');
});
