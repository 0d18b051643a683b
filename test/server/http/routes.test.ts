import { once } from 'node:events';
import { afterEach, expect, test, vi } from 'vitest';
import WebSocket from 'ws';
import { advanceMatch } from '../../../server/rooms/match-lifecycle.ts';
import { pack, unpack } from '../../../shared/engine/net/codec/msgpack.ts';
import { startServer } from '../../support/server.ts';

let server;
afterEach(() => server.close());

const get = (path) => fetch(server.url + path);
const answer = async (response) => [response.status, await response.json()];

async function connect(options, path = 'ws') {
  const socket = new WebSocket(server.url.replace('http', 'ws') + path, options);
  const messages = [];
  socket.on('message', (bytes) => messages.push(unpack(bytes)));
  const closed = new Promise((resolve) =>
    socket.on('close', (code, reason) => resolve([code, String(reason)])),
  );
  await once(socket, 'open');
  return { socket, messages, closed };
}

test('a room is created, described, and listed only if it is public', async () => {
  server = await startServer();
  const [status, room] = await answer(
    await server.post('api/rooms', { mode: 'ricochet', seed: 3, bots: 2, start: true }),
  );
  expect([status, room]).toEqual([
    201,
    {
      code: expect.stringMatching(/^\w{10}$/),
      url: `${server.url}#${room.code}`,
      hostToken: expect.any(String),
    },
  ]);
  const player = { name: expect.any(String), bot: true, score: 0 };
  expect(await answer(await get(`api/rooms/${room.code.toLowerCase()}`))).toEqual([
    200,
    {
      code: room.code,
      mode: 'ricochet',
      phase: expect.stringMatching(/countdown|play/),
      tick: expect.any(Number),
      players: [player, player],
    },
  ]);
  const open = await server.openRoom({ mode: 'ricochet', public: true });
  expect(await (await get('api/rooms')).json()).toEqual([
    expect.objectContaining({ code: open.code, phase: 'lobby', players: 0 }),
  ]);
  const metrics = await (await get('metrics')).text();
  expect(metrics).toContain('tumbledown_rooms 2');
  expect(metrics).not.toContain(room.code);
});

test('a sleeping room is described without waking, is not listed, and is woken by a hello', async () => {
  server = await startServer();
  const { code } = await server.openRoom({ mode: 'ricochet', bots: 1, public: true });
  const awake = await answer(await get(`api/rooms/${code}`));
  server.registry.rooms.get(code).occupiedAtMs = -Infinity;
  await vi.waitUntil(() => server.registry.rooms.size === 0, 30_000);
  expect(await answer(await get(`api/rooms/${code}`))).toEqual(awake);
  expect([server.registry.rooms.size, await (await get('api/rooms')).json()]).toEqual([0, []]);
  const { socket, messages } = await connect();
  socket.send(pack({ type: 'hello', protocol: 1, code }));
  await vi.waitUntil(() => messages.length > 0, 30_000);
  expect(messages[0].type).toBe('welcome');
});

test("a room's status has the result once its match has ended", async () => {
  server = await startServer();
  const { code } = await server.openRoom({
    mode: 'ricochet',
    bots: 2,
    start: true,
    options: { seconds: '20' },
  });
  const room = server.registry.rooms.get(code);
  while (room.state.phase !== 'results') advanceMatch(room);
  await vi.waitUntil(() => room.state.result.replay, 30_000);
  const { result, replay } = await (await get(`api/rooms/${code}`)).json();
  expect([result, result.ranking.length, replay]).toEqual([room.state.result, 2, result.replay]);
});

test.each([
  [{ mode: 'chess' }, /no mode "chess"/],
  [{ mode: 'ricochet', map: 'moon' }, /no map "moon"/],
  [{ mode: 'ricochet', bots: 9 }, /at most 8 seats/],
  [{ bots: 1, strength: 4 }, /"strength"/],
  [{ seed: -1 }, /"seed"/],
  [{ mode: 'ricochet', options: { colour: 'red' } }, /no option "colour"/],
])('a bad request for a room names the cause: %j', async (request, cause) => {
  server = await startServer();
  expect(await answer(await server.post('api/rooms', request))).toEqual([
    400,
    { error: 'Bad Request', message: expect.stringMatching(cause) },
  ]);
});

test('every other error is {error, message} too', async () => {
  server = await startServer();
  const broken = await fetch(`${server.url}api/rooms`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: '{',
  });
  const responses = [
    broken,
    await server.post('api/rooms', { map: 'x'.repeat(20_000) }),
    await get('api/rooms/NONE'),
    await get('nothing'),
  ];
  const shape = { error: expect.any(String), message: expect.any(String) };
  expect(await Promise.all(responses.map(answer))).toEqual(
    [400, 413, 404, 404].map((status) => [status, shape]),
  );
});

test('limits name the flag that lifts them', async () => {
  server = await startServer({ maxRooms: 2, maxPerAddress: 1, trustProxy: ['127.0.0.1'] });
  const from = async (address) => answer(await server.post('api/rooms', {}, { 'x-forwarded-for': address }));
  expect((await from('127.0.0.2'))[0]).toBe(201);
  expect(await from('127.0.0.2')).toMatchObject([
    429,
    { message: expect.stringContaining('--max-per-address') },
  ]);
  const [status, { code }] = await from('127.0.0.3');
  expect(status).toBe(201);
  expect(await from('127.0.0.4')).toMatchObject([503, { message: expect.stringContaining('--max-rooms') }]);
  await connect();
  const second = await connect();
  second.socket.send(pack({ type: 'hello', protocol: 1, code }));
  expect(await second.closed).toEqual([4000, 'too-many']);
  expect(second.messages[0].message).toContain('--max-per-address');
});

test('a foreign Origin is refused, and our own is not', async () => {
  server = await startServer({ publicUrl: 'https://game.test/play/' });
  await expect(connect({ origin: 'https://other.test' })).rejects.toThrow('403');
  await expect(connect({ origin: 'null' })).rejects.toThrow('403');
  expect((await server.post('api/rooms', {}, { origin: 'https://other.test' })).status).toBe(403);
  await expect(connect({}, 'healthz')).rejects.toThrow('404');
  const { code, url } = await server.openRoom({});
  expect(url).toBe(`https://game.test/play/#${code}`);
  for (const origin of ['https://game.test', server.url.slice(0, -1)]) {
    const { socket, messages } = await connect({ origin });
    socket.send(pack({ type: 'hello', protocol: 1, code }));
    await vi.waitUntil(() => messages.length > 0, 30_000);
    expect(messages[0].type).toBe('welcome');
  }
});

test.each([
  ['text', 'hello', [4000, 'malformed']],
  ['another protocol', pack({ type: 'hello', protocol: 99, code: 'A' }), [4000, 'protocol']],
  ['no hello', pack({ type: 'start' }), [4000, 'malformed']],
  ['a megabyte', new Uint8Array(2 ** 20), [1009, '']],
])('a real socket that sends %s is closed with a reason', async (_title, message, close) => {
  server = await startServer();
  const { socket, closed } = await connect();
  socket.send(message);
  expect(await closed).toEqual(close);
  expect((await get('healthz')).status).toBe(200);
});
