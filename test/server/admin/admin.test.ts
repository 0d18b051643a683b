import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder, tumbledown } from '../../support/cli.ts';
import { ANN, ask, BO, listCourse } from '../../support/gallery.ts';
import { addEntry } from '../../support/leaderboards.ts';
import { levelsFile } from '../../support/levels.ts';
import { eventually, joinAt, openRoomAt } from '../../support/player.ts';
import { startServer } from '../../support/server.ts';

const TOKEN = 'sixteen: or more, zażółć';
const basic = (password) => ({ authorization: `Basic ${Buffer.from(`me:${password}`).toString('base64')}` });
const from = (address) => ({ 'x-forwarded-for': address });

async function start(options = {}) {
  const server = await startServer({ adminToken: TOKEN, trustProxy: ['127.0.0.1'], ...options });
  onTestFinished(server.close);
  const page = async () => (await fetch(`${server.url}admin`, { headers: basic(TOKEN) })).text();
  const send = (fields, headers = basic(TOKEN)) =>
    fetch(`${server.url}admin`, {
      method: 'POST',
      headers,
      body: new URLSearchParams(fields),
      redirect: 'manual',
    });

  /** The fields of the first such button after some text. */
  async function formOf(label, after = '') {
    const text = await page();
    const form = text
      .slice(text.indexOf(after))
      .match(/<form.*?<\/form>/g)
      .find((each) => each.includes(`>${label}<`));
    return [...form.matchAll(/name="(\w+)" value="([^"]*)"/g)].map(([, name, value]) => [name, value]);
  }

  async function enter(code, name, address = '127.0.0.1') {
    const session = joinAt(server.url, { code, name, headers: from(address) });
    await eventually(() => session.room || session.goodbye);
    return session;
  }

  /** Returns what the page then says was done. */
  async function press(label, after) {
    const { status, headers } = await send(await formOf(label, after));
    expect(status).toBe(303);
    const next = await fetch(new URL(headers.get('location'), server.url), { headers: basic(TOKEN) });
    return (await next.text()).match(/role="status">(.*?)</)[1];
  }

  return { ...server, page, send, formOf, press, enter };
}

const reasonOf = async (session) => (await eventually(() => session.goodbye)).reason;

test.each([undefined, ''])('with the token %j, the routes do not exist', async (adminToken) => {
  const server = await start({ adminToken });
  const answers = [
    await fetch(`${server.url}admin`, { headers: basic('') }),
    await server.post('admin', {}, basic('')),
  ];
  expect(answers.map(({ status }) => status)).toEqual([404, 404]);
});

test('the costliest room comes first, with its cost and the address that opened it', async () => {
  const server = await start();
  const rooms = [await server.openRoom({}), await server.openRoom({})].map(({ code }) =>
    server.registry.rooms.get(code),
  );
  // The accounting cannot overwrite this figure.
  Object.defineProperty(rooms[1].usage, 'demand', { get: () => 50, set() {} });
  const text = await server.page();
  expect(text.indexOf(rooms[1].code)).toBeLessThan(text.indexOf(rooms[0].code));
  expect(text).toContain('needs 5000.0% of the ticking thread · opened by 127.0.0.1');
});

test('only the token in its header opens the page, and no other site can send its forms', async () => {
  const server = await start();
  const { code } = await server.openRoom({});
  const close = await server.formOf('Close');
  for (const headers of [{}, basic(''), basic(`${TOKEN}x`), { authorization: 'Basic' }]) {
    expect((await fetch(`${server.url}admin?token=${TOKEN}`, { headers })).status).toBe(401);
    expect((await server.send(close, headers)).status).toBe(401);
  }
  for (const origin of ['https://other.test', 'null'])
    expect((await server.send(close, { ...basic(TOKEN), origin })).status).toBe(403);
  expect((await fetch(`${server.url}api/rooms/${code}`)).status).toBe(200);
});

test('a short token is refused, and not repeated', async () => {
  const { code, stderr } = await tumbledown(['--host', '127.0.0.1', '--admin-token', 'hunter2']);
  expect([code, stderr]).toEqual([2, 'error: --admin-token needs at least 16 characters.\n']);
});

test('it shows names as text, kicks even a host, closes a room, and explains a stale form', async () => {
  const server = await start();
  const { code } = await server.openRoom({});
  const [host, guest] = [await server.enter(code, '<i>Ada</i>'), await server.enter(code, 'Bo')];
  expect(await server.page()).toContain('&#60;i&#62;Ada');
  await server.press('Kick', 'Ada');
  expect([await reasonOf(host), guest.goodbye]).toEqual(['kicked', null]);
  const close = await server.formOf('Close');
  expect(await server.press('Close')).toBe('The room is closed.');
  expect(await reasonOf(guest)).toBe('closed');
  const stale = await server.send(close);
  expect([stale.status, await stale.text()]).toEqual([400, expect.stringContaining('That room has closed.')]);
  expect((await server.send({ action: 'dance' })).status).toBe(400);
});

test('a ban covers a whole /64 in every room, outlasts a restart, and can be lifted', async () => {
  const dataDir = scratchFolder();
  const first = await start({ dataDir });
  const [{ code }, other] = [await first.openRoom({}), await first.openRoom({})];
  const pest = await first.enter(code, 'Pest', '2001:db8:0:1::1');
  const twin = await first.enter(other.code, 'Twin', '2001:db8:0:1::2');
  const neighbour = await first.enter(code, 'Neighbour', '2001:db8:0:2::1');
  await first.press('Ban', 'Pest');
  expect([await reasonOf(pest), await reasonOf(twin), neighbour.goodbye]).toEqual(['banned', 'banned', null]);
  await first.close();

  const second = await start({ dataDir });
  const headers = from('2001:db8:0:1::3');
  expect(await reasonOf(await second.enter(code, 'Pest', '2001:db8:0:1::3'))).toBe('banned');
  expect(await openRoomAt(second.url, {}, headers)).toMatchObject({
    status: 403,
    message: expect.stringMatching('banned'),
  });
  expect((await fetch(`${second.url}api/maps`, { method: 'POST', headers, body: levelsFile() })).status).toBe(
    403,
  );
  expect((await second.send(await second.formOf('Lift'), { ...basic(TOKEN), ...headers })).status).toBe(303);
  expect((await openRoomAt(second.url, {}, headers)).status).toBe(201);
  expect(await second.store.bans.all()).toEqual([]);
});

test('removing a map closes the rooms that have chosen it, and leaves the other maps', async () => {
  const server = await start();
  const { maps } = await (
    await fetch(`${server.url}api/maps`, { method: 'POST', body: levelsFile() })
  ).json();
  const player = await server.enter((await server.openRoom({ map: maps[0].id })).code, 'Ada');
  await server.press('Remove', `api/maps/${maps[0].id}`);
  expect(await reasonOf(player)).toBe('closed');
  const answers = await Promise.all(maps.map(({ id }) => fetch(`${server.url}api/maps/${id}`)));
  expect(answers.map(({ status }) => status)).toEqual([404, 200]);
});

test('reports are shown as text, and the admin unlists, removes or dismisses', { tags: 'slow' }, async () => {
  const server = await start();
  const report = async (kind, id, reason) =>
    (await ask(server, 'reports', { guest: BO, method: 'POST', payload: { kind, id, reason } })).status;
  const reported = async () => (await server.store.reports.mostReported(9)).map(({ target }) => target);
  const rude = await listCourse(server, ANN, { name: '<i>Rude', author: '<i>Ann' });
  const fine = await listCourse(server, ANN, { name: 'Fine', variant: 1 });
  const entry = await addEntry(server.store, 'match', 'guest', 500, { name: '<i>Cheat' });
  expect([
    await report('map', rude, '<i>Its name'),
    await report('map', fine, 'Too hard'),
    await report('entry', entry, '<i>Too quick'),
    await report('entry', rude),
    await report('map', entry),
    await report('map', fine, 'a'.repeat(201)),
  ]).toEqual([204, 204, 204, 404, 404, 400]);
  const page = await server.page();
  expect(page).not.toContain('<i>');
  expect(page).toContain('Reports: 3. Rooms: 0');
  expect(page.indexOf('Too hard')).toBeLessThan(page.indexOf('Rooms, costliest'));
  for (const text of ['Rude', 'Its name', 'Cheat', 'Too quick']) expect(page).toContain(`&#60;i&#62;${text}`);

  await server.press('Dismiss', 'Fine, by Ann');
  const unlisting = await server.formOf('Unlist', 'Rude, by');
  await server.press('Unlist', 'Rude, by');
  expect(await (await server.send(unlisting)).text()).toContain('not in the gallery');
  expect(await reported()).toEqual([entry]);
  await server.press('Remove', 'Cheat on');
  expect([await reported(), await server.store.leaderboards.entry(entry)]).toEqual([[], undefined]);
  expect((await ask(server, 'gallery')).body).toMatchObject([{ id: fine }]);

  await expect(listCourse(server, BO, { name: 'Renamed' })).rejects.toThrow('host has taken');
  await server.press('Allow');
  await listCourse(server, BO, { name: 'Renamed' });
});
