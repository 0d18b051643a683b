import { once } from 'node:events';
import { connect } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { normalAddress } from '../../../server/http/limits.ts';
import { admit } from '../../../server/rooms/admission.ts';
import { DEFAULT_LIMITS, maxSockets } from '../../../server/rooms/limits.ts';
import { MAX_PEOPLE } from '../../../shared/engine/net/protocol.ts';
import { sendRequest } from '../../../shared/engine/net/session.ts';
import { serveProcess } from '../../support/cli.ts';
import { levelsFile } from '../../support/levels.ts';
import { eventually, joinAt, openRoomAt, startMatchAt } from '../../support/player.ts';
import { startServer } from '../../support/server.ts';
import { createSimulatedServer } from '../../support/simulated-server.ts';

const from = (address) => ({ 'x-forwarded-for': address });
const upload = (url, body, headers) => fetch(`${url}api/maps`, { method: 'POST', body, headers });

async function start(options) {
  const server = await startServer(options);
  onTestFinished(server.close);
  return server;
}

/** Connections that send nothing, as a browser's spare ones do. */
async function holdConnections(port, count) {
  const sockets = [];
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
  });
  while (sockets.length < count) {
    sockets.push(connect(port, '127.0.0.1').on('error', () => {}));
    await once(sockets.at(-1), 'connect');
  }
  return sockets;
}

test('a class of 30 behind one address, with two tabs each, stays under the default limits', {
  tags: 'slow',
}, async () => {
  const { url, port } = await start(DEFAULT_LIMITS);
  const spare = await holdConnections(port, 30 * 6);
  const together = await openRoomAt(url, { mode: 'ricochet' });
  const sessions = await Promise.all(
    Array.from({ length: 30 }, async () => {
      expect((await upload(url, levelsFile())).status).toBe(201);
      for (let look = 0; look < 5; look++) expect(await (await fetch(`${url}api/rooms`)).json()).toEqual([]);
      const own = await openRoomAt(url, { mode: 'ricochet' });
      expect(own.status).toBe(201);
      return [own, together].map(({ code }) => joinAt(url, { code, rulesFor() {} }));
    }),
  ).then((pairs) => pairs.flat());
  await eventually(() => sessions.every(({ room, goodbye }) => room || goodbye));
  const host = sessions.find(({ room, member }) => room?.code === together.code && room.host === member);
  sendRequest(host, { type: 'start' });
  await eventually(() => host.replica?.reader.world.tick > 60);
  expect(sessions.filter(({ goodbye }) => goodbye && goodbye.reason !== 'silent')).toEqual([]);
  expect(spare.filter(({ destroyed }) => destroyed)).toEqual([]);
});

test('by default one address can fill a room while each has two dead sockets that linger', async () => {
  const server = createSimulatedServer({ services: { limits: DEFAULT_LIMITS } });
  const room = await server.open({});
  for (let count = 0; count < 2 * MAX_PEOPLE; count++) server.dial({ open() {}, close() {}, message() {} });
  const players = Array.from({ length: MAX_PEOPLE }, () => server.join(room));
  await server.run(1000);
  expect(server.registry.connections.size).toBe(3 * MAX_PEOPLE);
  expect(players.filter(({ session }) => session.room)).toHaveLength(MAX_PEOPLE);
});

test.each([
  ['by default', [], {}, 48],
  ['with the flag', ['--max-per-address', '60'], {}, 60],
  ['with its variable', [], { TUMBLEDOWN_MAX_PER_ADDRESS: '3' }, 3],
])('the rooms that one address can open %s', { tags: 'slow' }, async (_title, flags, env, count) => {
  const { url } = await serveProcess(flags, env);
  const statuses = [];
  while (statuses.length <= count) statuses.push((await openRoomAt(url, {})).status);
  expect(statuses).toEqual([...Array(count).fill(201), 429]);
});

test.each([
  ['::ffff:192.0.2.1', '192.0.2.1'],
  ['2001:DB8:0:1:a:b:c:d', '2001:db8:0:1::/64'],
  ['fe80::1%eth0', 'fe80::/64'],
  [undefined, ''],
])('the address %s counts as %j', (ip, address) => expect(normalAddress(ip)).toBe(address));

test('an IPv6 /64 shares its rooms, sockets and uploads', async () => {
  const { url } = await start({ maxPerAddress: 1, trustProxy: ['127.0.0.1'] });
  const [one, same, other] = ['2001:db8::1', '2001:db8::2', '2001:db8:0:1::1'].map(from);
  const { code } = await openRoomAt(url, {}, one);
  const first = joinAt(url, { code, headers: one });
  await eventually(() => first.room);
  expect((await upload(url, new Uint8Array(4 * 2 ** 20), one)).status).toBe(400);

  const outcomes = async (headers) => {
    const session = joinAt(url, { code, headers });
    await eventually(() => session.room || session.goodbye);
    return [
      (await openRoomAt(url, {}, headers)).status,
      (await upload(url, levelsFile(), headers)).status,
      session.goodbye?.reason,
    ];
  };
  expect(await outcomes(same)).toEqual([429, 429, 'too-many']);
  expect(await outcomes(other)).toEqual([201, 201, undefined]);
});

test('connections that say nothing are limited too, and their places come free', async () => {
  const { url, port } = await start({ maxPerAddress: 1 });
  const sockets = await holdConnections(port, 75);
  await eventually(() => sockets.filter(({ destroyed }) => destroyed).length === 3);
  for (const socket of sockets) socket.destroy();
  await eventually(() =>
    fetch(`${url}healthz`).then(
      ({ ok }) => ok,
      () => false,
    ),
  );
});

test('sockets are limited in all, whatever their addresses', () => {
  const limits = { maxRooms: 1, maxPerAddress: 2 };
  const { registry } = createSimulatedServer({ services: { limits } });
  const closes = [];
  const socket = { send() {}, close: (_code, reason) => closes.push(reason) };
  for (let count = 0; count <= maxSockets(limits); count++) admit(registry, socket, `address ${count}`);
  expect([registry.connections.size, closes]).toEqual([66, ['crowded']]);
});

test('maps may fill half of --max-disk', async () => {
  const { url, store } = await start({ maxDisk: 16 });
  const filler = (id, size) => ({ id, mode: 'caves', name: id, author: '', file: new Uint8Array(size) });
  await store.maps.add([filler('most', 8 * 2 ** 20 - 10_000)]);
  expect((await upload(url, levelsFile())).status).toBe(201);
  await store.maps.add([filler('rest', 10_000)]);
  expect((await (await upload(url, levelsFile({ author: 'Another' }))).json()).message).toContain(
    '--max-disk',
  );
});

test('an overloaded server refuses new rooms and says why, while a running one plays on and can be joined', {
  tags: 'slow',
}, async () => {
  let load = 0;
  const { url } = await start({ loadGauge: () => load });
  const health = async () => (await fetch(`${url}healthz`)).json();
  const session = await startMatchAt(url);
  load = 1;
  await eventually(async () => (await health()).status === 'degraded');
  expect(await openRoomAt(url, {})).toMatchObject({
    status: 503,
    message: expect.stringContaining('too busy'),
  });
  const friend = joinAt(url, { code: session.room.code });
  await eventually(() => friend.totals.diffs > 5);
  load = 0;
  await eventually(async () => (await health()).status === 'ok');
  expect((await openRoomAt(url, {})).status).toBe(201);
});
