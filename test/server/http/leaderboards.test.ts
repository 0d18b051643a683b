import { expect, onTestFinished, test } from 'vitest';
import { PER_GUEST_PER_HOUR } from '../../../server/http/list-guards.ts';
import { hashSecret } from '../../../server/store/secrets.ts';
import { dateOf, today } from '../../../server/store/streaks.ts';
import { addEntry, BOARD, rankedMatch } from '../../support/leaderboards.ts';
import { startServer } from '../../support/server.ts';

const [ANN, BO] = ['the-secret-of-the-guest-ann', 'the-secret-of-the-guest-bo'];
const WILLOWS = 'leaderboards/swing/willows';

async function open(options) {
  const server = await startServer(options);
  onTestFinished(server.close);
  async function ask(route, guest, method = 'GET', payload = undefined) {
    const headers = guest ? { 'x-guest': guest } : {};
    const { statusCode, body } = await server.app.inject({ url: `/api/${route}`, method, headers, payload });
    return { status: statusCode, body: body && JSON.parse(body) };
  }
  return { ...server, ask, get: async (route, guest) => (await ask(route, guest)).body };
}

test('a time and its replay are on no route until their guest lists them, or after they stop', async () => {
  const { store, ask, get } = await open();
  await store.rooms.apply(rankedMatch('SECRETREPLAY', hashSecret(ANN), 777, { name: 'Gnome' }));
  const [{ id }] = await get('runs', ANN);
  const routes = [
    WILLOWS,
    `${WILLOWS}?rivals=ghosts`,
    'runs',
    'runs?map=willows',
    'records',
    'daily',
    'rooms',
  ];
  const seenByBo = async () => JSON.stringify(await Promise.all(routes.map((route) => get(route, BO))));
  expect((await ask(`runs/${id}/listing`, BO, 'PUT')).status).toBe(404);
  expect(await seenByBo()).not.toContain('SECRETREPLAY');

  expect((await ask(`runs/${id}/listing`, ANN, 'PUT', { name: ' <b>\u202eAnn ' })).status).toBe(204);
  await ask(`runs/${id}/listing`, BO, 'DELETE');
  expect(await get(WILLOWS)).toMatchObject([{ name: '<b>Ann', ticks: 777, replay: 'SECRETREPLAY', rank: 1 }]);
  expect(await seenByBo()).not.toContain(hashSecret(ANN));
  expect((await ask(`runs/${id}/listing`, ANN, 'DELETE')).status).toBe(204);
  expect(await seenByBo()).not.toContain('SECRETREPLAY');
});

test('the query chooses the board and the page, and a bad one is told its fault', async () => {
  const { store, ask, get } = await open();
  const board = { ...BOARD, options: { rivals: 'ghosts' }, rules: 77, day: '2027-01-31' };
  await addEntry(store, 'old', 'ann', 500, { board });
  const route = `${WILLOWS}?rivals=ghosts&rules=77&day=2027-01-31`;
  expect([await get(route), await get(`${route}&page=2`), await get(WILLOWS)]).toMatchObject([[{}], [], []]);
  await store.maps.add([{ id: 'upload', mode: 'caves', name: '', author: '', file: Uint8Array.of(1) }]);
  for (const level of ['caves/first-steps', 'caves/upload', 'ricochet/yard', 'wildfire/valley'])
    expect(await get(`leaderboards/${level}`)).toEqual([]);
  const faults = {
    [`${WILLOWS}?page=0`]: [400, 'page'],
    [`${WILLOWS}?page=1e3`]: [400, 'whole number'],
    [`${WILLOWS}?day=today`]: [400, 'a date'],
    [`${WILLOWS}?rivals=none`]: [400, 'solid, ghosts'],
    [`${WILLOWS}?rivals=solid&rivals=ghosts`]: [400, 'rivals'],
    [`${WILLOWS}?pace=brisk`]: [400, 'no option "pace"'],
    'leaderboards/golf/willows': [404, 'no such mode'],
    'leaderboards/swing/nowhere': [404, 'no map'],
    'leaderboards/caves/tour': [404, 'no leaderboard'],
    'leaderboards/wildfire/continent': [404, 'no leaderboard'],
    'leaderboards/ricochet/yard?style=versus': [404, 'no leaderboard'],
    runs: [400, 'X-Guest'],
  };
  for (const [faulty, [status, cause]] of Object.entries(faults))
    expect(await ask(faulty)).toMatchObject({ status, body: { message: expect.stringContaining(cause) } });
});

test('a client cannot state a time, and lists only so often', async () => {
  const { store, ask, get } = await open();
  const route = `runs/${await addEntry(store, 'm', hashSecret(ANN), 500)}/listing`;
  expect((await ask(route, ANN, 'PUT', { ticks: 1 })).status).toBe(400);
  expect(await get(WILLOWS)).toMatchObject([{ ticks: 500 }]);
  for (let count = 1; count < PER_GUEST_PER_HOUR.listing; count++) await ask('runs/none/listing', ANN, 'PUT');
  expect([(await ask(route, ANN, 'PUT')).status, (await ask(route, ANN, 'DELETE')).status]).toEqual([
    429, 204,
  ]);
});

test('with the lists off there are no boards, but an entry can be withdrawn and a streak goes on', async () => {
  const { store, ask, get } = await open({ publicLists: false });
  const board = { ...BOARD, day: dateOf(today()) };
  const route = `runs/${await addEntry(store, 'm', hashSecret(ANN), 500, { board })}/listing`;
  for (const [closed, method] of [[WILLOWS], ['runs'], [route, 'PUT']])
    expect((await ask(closed, ANN, method)).status).toBe(404);
  await ask(route, ANN, 'DELETE');
  expect(await store.leaderboards.read(board, 0, 9)).toEqual([]);
  expect([await get('daily', ANN), await get('daily')]).toMatchObject([{ streak: 1 }, { streak: 0 }]);
});
