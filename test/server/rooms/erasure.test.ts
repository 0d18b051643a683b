/** @module-tag slow */
import { expect, onTestFinished, test } from 'vitest';
import { PER_GUEST_PER_HOUR } from '../../../server/http/list-guards.ts';
import { eraseGuest } from '../../../server/rooms/erasure.ts';
import { StoreUnavailable } from '../../../server/store/errors.ts';
import { postgresDriver } from '../../../server/store/postgres.ts';
import { hashSecret } from '../../../server/store/secrets.ts';
import { dateOf, today } from '../../../server/store/streaks.ts';
import { tablesOf } from '../../../server/store/tables.ts';
import { sendRequest } from '../../../shared/engine/net/session.ts';
import { WILDFIRE } from '../../../shared/modes/wildfire/mode.ts';
import { createDatabase, memoryDriver } from '../../support/database.ts';
import { addEntry, BOARD } from '../../support/leaderboards.ts';
import { testWith } from '../../support/needs.ts';
import { eventually, joinAt, SHORT_MATCH } from '../../support/player.ts';
import { POSTGRES } from '../../support/postgres.ts';
import { startServer } from '../../support/server.ts';
import { sharePostgres } from '../../support/shared-postgres.ts';

const postgres = sharePostgres();
const [ANN, BO] = ['the-secret-of-the-guest-ann', 'the-secret-of-the-guest-bo'];
const [ann, bo] = [ANN, BO].map(hashSecret);
const OF_POSTGRES = "FROM information_schema.columns WHERE table_schema = 'public'";
const isSqlite = (driver) => driver.types.bytes === 'BLOB';

async function allTables(driver) {
  if (isSqlite(driver)) return tablesOf(driver);
  return (await driver.query(`SELECT DISTINCT table_name AS name ${OF_POSTGRES}`)).map(({ name }) => name);
}

/** Searches every value of every table. */
async function tablesHolding(driver, text) {
  const holds = (value) => Buffer.from(value instanceof Uint8Array ? value : `${value}`).includes(text);
  const found = [];
  for (const table of await allTables(driver))
    if ((await driver.query(`SELECT * FROM ${table}`)).flatMap(Object.values).some(holds)) found.push(table);
  return found.sort();
}

async function tablesWithGuests(driver) {
  const query = isSqlite(driver)
    ? "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table' AND c.name = 'guest'"
    : `SELECT table_name AS name ${OF_POSTGRES} AND column_name = 'guest'`;
  return (await driver.query(query)).map(({ name }) => name);
}

async function enter(server, room, ...guests) {
  const players = [];
  for (const guest of guests) {
    const player = server.join(room, { guest, name: guest.slice(-3) });
    await server.settle(() => player.session.room || player.session.goodbye);
    players.push(player);
  }
  return players;
}

async function startMatch(server, ...guests) {
  const room = await server.open(SHORT_MATCH);
  const players = await enter(server, room, ...guests);
  players[0].ask({ type: 'start' });
  await server.settle(() => room.state.match?.world.tick > 10);
  return { room, players };
}

function endMatch(server, room) {
  const { match } = room.state;
  match.mode = {
    ...match.mode,
    outcome: () => ({ winners: [1], times: [0, 1, 2].map((seat) => ({ seat, ticks: 9 })) }),
  };
  return server.settle(() => room.state.phase === 'results');
}

/** Gives each guest a listed map, a like and a report of the other's, a play, an entry and a streak. */
async function fillLists({ store }) {
  for (const [guest, id] of [
    [ann, 'anns'],
    [bo, 'bos'],
  ]) {
    await store.maps.add(
      [{ id, mode: 'swing', name: id, author: '', content: id, file: Uint8Array.of(1) }],
      guest,
    );
    await store.gallery.list(await store.gallery.ownMap(id, guest), guest);
    await addEntry(store, `${id}-run`, guest, 500, { name: id, board: { ...BOARD, day: dateOf(today()) } });
  }
  for (const [guest, id] of [
    [ann, 'bos'],
    [bo, 'anns'],
  ]) {
    await store.gallery.setLike(id, guest, true);
    await store.reports.add({ kind: 'map', target: id, title: id, reason: 'Rude' }, guest);
    const summary = { map: { id }, ticks: 9000, result: { ranking: [], teams: [] } };
    const guests = [{ guest, seat: 0, member: 0 }];
    await store.rooms.apply([
      {
        type: 'finish',
        code: 'A',
        match: `${id}-play`,
        setup: { ...BOARD, map: id },
        summary,
        guests,
        replay: null,
      },
    ]);
  }
}

for (const [name, each, openDriver] of [
  ['SQLite', test, async () => undefined],
  ['PostgreSQL', testWith(POSTGRES), async () => postgresDriver(await postgres.createDatabase())],
]) {
  each(`on ${name}, no table holds an erased guest, and the others lose nothing`, async () => {
    const database = await createDatabase({ driver: await openDriver() });
    const { driver, store } = database;
    const server = await database.start();
    await fillLists(database);
    const [solo, shared] = [await startMatch(server, ANN), await startMatch(server, BO, ANN)];
    for (const { room } of [solo, shared]) await endMatch(server, room);
    const [soloReplay, sharedReplay] = [solo, shared].map(({ room }) => room.state.replayId);
    solo.players[0].ask({ type: 'leave' });
    await server.pass(100);
    solo.room.occupiedAtMs = -Infinity;
    await server.settle(() => solo.room.isAsleep);
    const [running, queued] = [await startMatch(server, BO, ANN), await startMatch(server, BO, ANN)];
    await server.flush();
    // A table that is added later fails here until this test fills it.
    const filled = [...(await tablesWithGuests(driver)), 'rooms'].sort();
    expect(await tablesHolding(driver, ann)).toEqual(filled);
    expect(await database.replay(soloReplay)).toBeDefined();

    server.fault = new StoreUnavailable(new Error('away'));
    await endMatch(server, queued.room);
    await expect(eraseGuest(server.registry, store.erasure, ann)).rejects.toThrow(StoreUnavailable);
    server.fault = null;
    await eraseGuest(server.registry, store.erasure, ann);
    expect(await tablesHolding(driver, ann)).toEqual([]);
    await endMatch(server, running.room);
    await server.pass(100);
    await server.shutDown();
    expect(await tablesHolding(driver, ann)).toEqual([]);
    expect(running.players[1].session.goodbye).toMatchObject({ reason: 'left', retry: false });

    expect(await store.matches.replay(soloReplay)).toBeUndefined();
    expect((await database.replay(sharedReplay)).players.map(({ name }) => name)).toContain('ann');
    expect(await store.matches.history(bo)).toHaveLength(4);
    expect(await store.leaderboards.own(bo)).toHaveLength(1);
    expect(await driver.query('SELECT id, likes FROM listings')).toEqual([{ id: 'bos', likes: 0 }]);
    const restarted = await database.start();
    expect((await enter(restarted, solo.room, BO))[0].session.room.code).toBe(solo.room.code);
    expect([server.seen.errors.length, restarted.seen.errors]).toEqual([1, []]);
  });
}

test('a world on a thread of its own forgets an erased guest too', async () => {
  const land = { ...WILDFIRE.maps[1].make(0), width: 520, height: 520 };
  const { start, store, driver } = await createDatabase({ driver: memoryDriver(), maps: { land } });
  const server = await start();
  const room = await server.open({ mode: 'wildfire', map: 'land' });
  const [host] = await enter(server, room, BO, ANN);
  host.ask({ type: 'start' });
  await server.settle(() => room.state.match?.world.tick > 5);
  expect(room.state.match.link).toBeDefined();
  await eraseGuest(server.registry, store.erasure, ann);
  await server.pass(300);
  await server.shutDown();
  expect([await tablesHolding(driver, ann), await tablesHolding(driver, bo)]).toEqual([[], ['rooms']]);
});

test('erasing lifts no ban, whether the room is open or asleep', async () => {
  const database = await createDatabase({ driver: memoryDriver() });
  const server = await database.start();
  const room = await server.open(SHORT_MATCH);
  const [host, banned] = await enter(server, room, BO, ANN);
  host.ask({ type: 'kick', member: banned.session.member, ban: true });
  await server.settle(() => banned.session.goodbye);
  const reasonAfterErasing = async () => {
    await eraseGuest(server.registry, database.store.erasure, ann);
    return (await enter(server, room, ANN))[0].session.goodbye?.reason;
  };
  expect(await reasonAfterErasing()).toBe('banned');
  host.ask({ type: 'leave' });
  await server.pass(100);
  room.occupiedAtMs = -Infinity;
  await server.settle(() => room.isAsleep);
  expect(await reasonAfterErasing()).toBe('banned');
});

const eraseAt = ({ app }, guest) =>
  app.inject({ method: 'DELETE', url: '/api/guest', headers: guest ? { 'x-guest': guest } : {} });

test('the route needs a secret, has a limit, and works with the lists off and from a banned address', async () => {
  const server = await startServer({ publicLists: false });
  onTestFinished(server.close);
  server.registry.bans.set('127.0.0.1', {});
  expect((await eraseAt(server)).json().message).toContain('X-Guest');
  for (let count = 0; count < PER_GUEST_PER_HOUR.erasing; count++)
    expect((await eraseAt(server, ANN)).statusCode).toBe(204);
  expect((await eraseAt(server, ANN)).statusCode).toBe(429);
});

testWith(POSTGRES)('a guest who is erased on one node is erased from the rooms of another', async () => {
  const databaseUrl = await postgres.createDatabase();
  const [driver, owner] = [postgresDriver(databaseUrl), await startServer({ databaseUrl })];
  onTestFinished(() => Promise.all([owner.close(), driver.close()]));
  const { code } = await owner.openRoom(SHORT_MATCH);
  const host = joinAt(owner.url, { code, guest: BO });
  await eventually(() => host.room);
  const session = joinAt(owner.url, { code, guest: ANN });
  await eventually(() => session.room);
  const other = await startServer({ databaseUrl });
  onTestFinished(other.close);
  sendRequest(host, { type: 'start' });
  await eventually(() => session.room.phase === 'play');

  expect((await eraseAt(other, ANN)).statusCode).toBe(204);
  await eventually(() => session.goodbye?.reason === 'left');
  await eventually(async () => (await tablesHolding(driver, bo)).includes('rooms'));
  await eventually(async () => (await tablesHolding(driver, ann)).length === 0);
  expect(host.status).not.toBe('ended');
});
