/** @module-tag slow */
import { expect, onTestFinished, test } from 'vitest';
import { PER_GUEST_PER_HOUR } from '../../../server/http/list-guards.ts';
import { hashSecret } from '../../../server/store/secrets.ts';
import { GALLERY_PAGE_SIZE, MAX_LISTED_PER_GUEST } from '../../../shared/engine/net/gallery.ts';
import { ANN, ask, BO, courseFile, listCourse, uploadAs } from '../../support/gallery.ts';
import { levelsFile } from '../../support/levels.ts';
import { startServer } from '../../support/server.ts';

async function open(options) {
  const server = await startServer(options);
  onTestFinished(server.close);
  const send = (method, route, guest, payload) => ask(server, route, { method, guest, payload });
  const shown = async (query = '', guest = undefined) => (await send('GET', `gallery${query}`, guest)).body;
  return { server, send, shown };
}

const refusal = (status, words) => ({ status, body: { message: expect.stringContaining(words) } });

/** Lists maps straight in the store, past the hourly limit. */
async function fill({ store }, secret, count) {
  const guest = hashSecret(secret);
  const ids = Array.from({ length: count }, (_, index) => `map${index}`);
  const maps = ids.map((id) => ({
    id,
    mode: 'caves',
    name: id,
    author: '',
    content: id,
    file: Uint8Array.of(1),
  }));
  await store.maps.add(maps, guest);
  for (const map of maps) await store.gallery.list(map, guest);
}

test('a map is in the gallery only while the guest who first uploaded it has it listed', async () => {
  const { server, send, shown } = await open();
  const file = courseFile({ name: '<b>Brook\u202e</b>' });
  const id = await uploadAs(server, ANN, file);
  expect(await uploadAs(server, BO, file)).toBe(id);
  expect(await send('PUT', `gallery/${id}`, BO)).toMatchObject(refusal(403, 'first uploaded'));
  expect(await send('PUT', `gallery/${id}`)).toMatchObject(refusal(400, 'X-Guest'));
  expect(await shown()).toEqual([]);

  for (const _ of [1, 2]) expect((await send('PUT', `gallery/${id}`, ANN)).status).toBe(200);
  for (const _ of [1, 2]) await send('PUT', `gallery/${id}/like`, BO);
  const listed = { id, name: '<b>Brook</b>', author: 'Ann', mode: 'swing', plays: 0, likes: 1 };
  expect(await shown()).toEqual([listed]);
  expect(await shown('?mode=swing&search=BROOK&sort=likes', BO)).toEqual([
    { ...listed, liked: true, mine: false },
  ]);
  expect([await shown('?mine=true', BO), await shown('?mode=caves')]).toEqual([[], []]);
  expect((await send('DELETE', `gallery/${id}/like`, BO)).body.likes).toBe(0);

  expect(await send('DELETE', `gallery/${id}`, BO)).toMatchObject(refusal(403, 'who listed'));
  expect((await send('DELETE', `gallery/${id}`, ANN)).status).toBe(204);
  expect(await shown()).toEqual([]);
  expect((await fetch(`${server.url}api/maps/${id}`)).status).toBe(200);
});

test("an author replaces their own map with a version for the same mode, and nobody else's", async () => {
  const { server, send, shown } = await open();
  const [old, other] = [await listCourse(server, ANN), await listCourse(server, BO, { name: 'Other' })];
  const [next, cave] = [
    await uploadAs(server, ANN, courseFile({ variant: 1 })),
    await uploadAs(server, ANN, levelsFile()),
  ];
  const replace = (id, replaces) => send('PUT', `gallery/${id}`, ANN, { replaces });
  await send('PUT', `gallery/${old}/like`, BO);
  expect(await replace(next, other)).toMatchObject(refusal(403, 'who listed'));
  expect(await replace(next, 'none')).toMatchObject(refusal(404, 'not in the gallery'));
  expect(await replace(cave, old)).toMatchObject(refusal(400, 'for caves cannot replace'));
  for (const _ of [1, 2]) expect((await replace(next, old)).body).toMatchObject({ id: next, likes: 1 });
  expect((await shown()).map(({ id }) => id).sort()).toEqual([next, other].sort());
  await send('PUT', `gallery/${old}`, ANN);
  expect(await replace(next, old)).toMatchObject(refusal(400, 'already'));
});

test('pages hold every map once, a guest lists only so many, and a bad query is told its fault', async () => {
  const { server, send } = await open();
  await fill(server, ANN, MAX_LISTED_PER_GUEST);
  const ids = [];
  for (let route = 'gallery?sort=plays'; route; ) {
    const { body, headers } = await send('GET', route);
    expect(body.length).toBeLessThanOrEqual(GALLERY_PAGE_SIZE);
    ids.push(...body.map(({ id }) => id));
    route =
      headers.link &&
      new URL(/<(.+)>/.exec(headers.link)[1], `${server.url}api/gallery`).href.split('api/')[1];
  }
  expect([ids.length, new Set(ids).size]).toEqual([MAX_LISTED_PER_GUEST, MAX_LISTED_PER_GUEST]);
  await expect(listCourse(server, ANN)).rejects.toThrow(`${MAX_LISTED_PER_GUEST} maps`);
  for (const query of ['page=0', 'page=1e3', 'sort=best', 'mode=golf', 'mine=1', `search=${'a'.repeat(61)}`])
    expect(await send('GET', `gallery?${query}`)).toMatchObject(refusal(400, query.split('=')[0]));
});

test.each([
  ['listing', 'PUT', 'gallery/map0'],
  ['liking', 'PUT', 'gallery/map0/like'],
  ['reporting', 'POST', 'reports', { kind: 'map', id: 'map0' }],
])('%s has a limit for a guest, and one for an address', async (action, method, route, payload) => {
  // Such an address may do as much as two guests.
  const { server } = await open({ maxPerAddress: 16 });
  await fill(server, ANN, 1);
  const from = (guest, address) => ask(server, route, { method, payload, guest, address });
  async function useUp(guest) {
    for (let count = 0; count < PER_GUEST_PER_HOUR[action]; count++)
      expect((await from(guest, '192.0.2.1')).status).not.toBe(429);
  }
  await useUp(ANN);
  expect(await from(ANN, '192.0.2.2')).toMatchObject(refusal(429, 'for a guest'));
  await useUp(BO);
  expect(await from(`${BO}-2`, '192.0.2.1')).toMatchObject(refusal(429, 'for an address'));
  expect((await from(`${BO}-2`, '192.0.2.2')).status).not.toBe(429);
});

test('with the lists off nothing is shown or listed, and a map can still be unlisted', async () => {
  const { server, send } = await open({ publicLists: false });
  await fill(server, ANN, 1);
  expect((await send('GET', 'server')).body).toEqual({ publicLists: false });
  for (const call of [
    'GET gallery',
    'GET gallery/map0',
    'PUT gallery/map0',
    'PUT gallery/map0/like',
    'POST reports',
  ])
    expect(await send(...call.split(' '), ANN)).toMatchObject(refusal(404, 'lists off'));
  expect(await send('POST', 'rooms', ANN, { public: true })).toMatchObject(refusal(400, 'lists off'));
  // A room can have been public before the server was restarted.
  server.registry.rooms.get((await server.openRoom({})).code).isPublic = true;
  expect((await send('GET', 'rooms')).body).toEqual([]);
  expect((await send('DELETE', 'gallery/map0', ANN)).status).toBe(204);
});
