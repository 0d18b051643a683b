// Real servers on one PostgreSQL, with no proxy, as their users see them.
/** @module-tag slow */
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import pg from 'pg';
import { expect, onTestFinished } from 'vitest';
import { hashSecret } from '../../../server/store/secrets.ts';
import { sqliteDriver } from '../../../server/store/sqlite.ts';
import { sendRequest } from '../../../shared/engine/net/session.ts';
import { scratchFolder, serveProcess, tumbledown } from '../../support/cli.ts';
import { levelsFile } from '../../support/levels.ts';
import { ROOT, testWith } from '../../support/needs.ts';
import { eventually, joinAt, openRoomAt, SHORT_MATCH, startMatchAt } from '../../support/player.ts';
import { PASSWORD, POSTGRES, queryAt } from '../../support/postgres.ts';
import { startServer } from '../../support/server.ts';
import { sharePostgres } from '../../support/shared-postgres.ts';

const postgres = sharePostgres();
const test = testWith(POSTGRES);
const TOKEN = 'a-token-for-this-test';
const get = async (url, headers = {}) => (await fetch(url, { headers })).json();

async function startPair(given) {
  const databaseUrl = given ?? (await postgres.createDatabase());
  const pair = await Promise.all([0, 1].map(() => startServer({ databaseUrl, adminToken: TOKEN })));
  onTestFinished(() => Promise.all(pair.map(({ close }) => close())));
  await eventually(() => pair.every(({ registry }) => registry.cluster.nodes().length === 2));
  return pair;
}

/** Resolves to the node that has the room, and then the other. */
async function ownerFirst(pair, code) {
  const owner = await eventually(() => pair.find(({ registry }) => registry.rooms.has(code)));
  return [owner, pair.find((node) => node !== owner)];
}

const uploadTo = async ({ url }) =>
  (await (await fetch(`${url}api/maps`, { method: 'POST', body: levelsFile() })).json()).maps[0];

const asAdmin = ({ url }, form) =>
  fetch(`${url}admin`, {
    method: form ? 'POST' : 'GET',
    headers: { authorization: `Basic ${btoa(`:${TOKEN}`)}` },
    body: form && new URLSearchParams(form),
  });

test('any node lists, describes and opens the rooms of the others', async () => {
  const pair = await startPair();
  const { code } = await pair[0].openRoom({ ...SHORT_MATCH, public: true });
  await pair[0].openRoom({});
  const [owner, other] = await ownerFirst(pair, code);
  const session = joinAt(other.url, {
    code: code.toLowerCase(),
    headers: { origin: new URL(other.url).origin },
  });
  await eventually(() => session.room);
  expect([session.route.current, session.totals.drops]).toEqual([owner.url, 0]);
  await eventually(() => other.registry.connections.size === 0);

  await eventually(async () => (await get(`${other.url}api/rooms`))[0].players === 2);
  expect(await get(`${other.url}api/rooms`)).toEqual(await get(`${owner.url}api/rooms`));
  expect(await get(`${other.url}api/rooms/${code}`)).toMatchObject({ code, phase: 'lobby' });
  expect((await fetch(`${other.url}api/rooms/2222222222`)).status).toBe(404);
  expect((await get(`${other.url}api/nodes`)).map(({ url }) => url)).toEqual([owner.url, other.url].sort());
  const policy = (await fetch(`${other.url}healthz`)).headers.get('content-security-policy');
  expect(policy).toContain(`ws://127.0.0.1:${owner.port} http://127.0.0.1:${owner.port}`);
  const health = await fetch(`${owner.url}healthz`, { headers: { origin: new URL(other.url).origin } });
  expect(health.headers.get('access-control-allow-origin')).toBe('*');
  expect((await other.post('api/rooms', {}, { origin: 'http://127.0.0.1:1' })).status).toBe(403);
});

test("a map, its removal, a ban and its lifting reach the other node, and a map's id can hold anything", async () => {
  const pair = await startPair();
  const { id } = await uploadTo(pair[0]);
  expect((await fetch(`${pair[1].url}api/maps/${id}`)).status).toBe(200);
  expect((await fetch(`${pair[1].url}api/maps/%00`)).status).toBe(404);
  const { code } = await pair[1].openRoom({ map: id });
  const [owner, other] = await ownerFirst(pair, code);
  const session = joinAt(owner.url, { code });
  await eventually(() => session.room);
  expect(await (await asAdmin(other)).text()).toContain(`href="${owner.url}admin"`);
  await asAdmin(other, { action: 'remove', map: id });
  await eventually(() => session.goodbye?.reason === 'closed');

  const pest = joinAt(owner.url, await owner.openRoom({}));
  await eventually(() => pest.room);
  await other.store.bans.add({ address: '127.0.0.1', name: 'Pest', at: 0 });
  await eventually(() => pest.goodbye?.reason === 'banned' && other.registry.bans.size === 1);
  await asAdmin(other, { action: 'lift', address: '127.0.0.1' });
  await eventually(async () => (await fetch(`${owner.url}api/modes`)).ok);
});

test('while the database is away, asking for an uploaded map is refused and ends no room', async () => {
  const pair = await startPair();
  const { id } = await uploadTo(pair[0]);
  const session = joinAt(pair[0].url, await pair[0].openRoom({}));
  const refusals = [];
  session.options.onMessage = ({ type, message }) => type === 'refused' && refusals.push(message);
  await eventually(() => session.room);
  await postgres.stop();
  try {
    sendRequest(session, { type: 'configure', map: id });
    await eventually(() => refusals.length > 0);
    expect([refusals[0], session.status]).toEqual([expect.stringContaining('its database'), 'open']);
    expect((await fetch(`${pair[0].url}api/maps/${id}`)).status).toBe(503);
    expect(await get(`${pair[0].url}api/rooms`)).toEqual([]);
  } finally {
    await postgres.start();
  }
});

test('a second node at one address is refused, and a restarted one takes up its rooms', async () => {
  const flags = ['--database-url', await postgres.createDatabase(), '--public-url', 'http://127.0.0.1/a/'];
  const dataDir = join(scratchFolder(), 'unused');
  const first = await serveProcess([...flags, '--data-dir', dataDir]);
  const { code } = await openRoomAt(first.url, {});
  await expect(serveProcess(flags)).rejects.toThrow('Give each its own --public-url');
  await first.stop('SIGKILL');
  const next = await serveProcess(flags);
  expect(await get(`${next.url}api/rooms/${code}`)).toMatchObject({ code });
  expect(existsSync(dataDir)).toBe(false);
  expect(JSON.stringify([first.output, next.output])).not.toContain(PASSWORD);
});

test('a database that hangs is reported, and holds up neither a refusal nor a shutdown', async () => {
  const url = await postgres.createDatabase();
  const node = await serveProcess(['--database-url', url]);
  await startMatchAt(node.url);
  const admin = new pg.Client(url);
  await admin.connect();
  const frozen = new Set([postgres.pid()]);
  const backends =
    "SELECT pid FROM pg_stat_activity WHERE application_name = 'tumbledown' AND datname = current_database()";
  try {
    // A connection that was just being made is listed only later.
    await eventually(async () => {
      for (const { pid } of (await admin.query(backends)).rows) frozen.add(pid);
      for (const pid of frozen) process.kill(pid, 'SIGSTOP');
      return (await get(`${node.url}healthz`)).message?.startsWith('Saving');
    });
    expect((await openRoomAt(node.url, {})).status).toBe(503);
    expect(await node.stop('SIGTERM')).toBe(1);
    await eventually(() => node.output.stderr.includes('were not saved'));
  } finally {
    for (const pid of frozen) process.kill(pid, 'SIGCONT');
    await admin.end();
  }
});

test('a bad database gives one line, which holds no password', async () => {
  const url = await postgres.createDatabase();
  const latin = await postgres.createDatabase("ENCODING 'LATIN1' TEMPLATE template0");
  const cases = [
    [url.replace('postgres:', 'mysql:'), 'must look like'],
    [url.replace(PASSWORD, `1/${PASSWORD}`), 'percent-encoded'],
    [url.replace(PASSWORD, `${PASSWORD}x`), 'password authentication failed'],
    [`${url}x?password=${PASSWORD}`, 'does not exist'],
    [url.replace(/:\d+\//, ':1/'), 'ECONNREFUSED'],
    [latin, 'UTF8'],
  ];
  for (const [given, cause] of cases) {
    const { code, stderr } = await tumbledown([
      '--host',
      '127.0.0.1',
      '--port',
      '0',
      '--database-url',
      given,
    ]);
    expect([code, stderr]).toEqual([2, expect.stringMatching(new RegExp(`^error: .*${cause}.*\\n$`))]);
    expect(stderr).not.toContain(PASSWORD);
  }
  const backup = await tumbledown(['backup', join(scratchFolder(), 'file')], {
    TUMBLEDOWN_DATABASE_URL: url,
  });
  expect([backup.code, backup.stderr]).toEqual([2, expect.stringContaining('pg_dump')]);
});

test('a sleeping room survives a backup and an import, and a hello to any node wakes it', async () => {
  const [dataDir, restored, databaseUrl] = [
    scratchFolder(),
    scratchFolder(),
    await postgres.createDatabase(),
  ];
  const lone = await startServer({ dataDir });
  const { code } = await lone.openRoom(SHORT_MATCH);
  lone.registry.rooms.get(code).occupiedAtMs = -Infinity;
  await eventually(() => lone.store.rooms.parked(code));
  await tumbledown(['backup', join(restored, 'tumbledown.db'), '--data-dir', dataDir]);
  await lone.close();
  expect(await tumbledown(['import', '--data-dir', restored, '--database-url', databaseUrl])).toMatchObject({
    code: 0,
  });
  expect(await queryAt(databaseUrl, 'SELECT first_creator FROM rooms WHERE size > 0')).toEqual([
    { first_creator: hashSecret('127.0.0.1') },
  ]);

  const [first, second] = await startPair(databaseUrl);
  expect(await get(`${first.url}api/rooms/${code}`)).toMatchObject({ code, phase: 'lobby' });
  const sessions = [first, second].map(({ url }) => joinAt(url, { code }));
  await eventually(() => sessions.every(({ room }) => room?.members.length === 3));
  expect(sessions[0].room).toMatchObject({
    phase: 'lobby',
    map: { id: 'shed' },
    options: SHORT_MATCH.options,
  });
});

test('import copies every row of a folder, once, and only while no server uses it', async () => {
  const [dataDir, url] = [scratchFolder(), await postgres.createDatabase()];
  const copy = () => tumbledown(['import', '--data-dir', dataDir, '--database-url', url]);
  expect(await copy()).toMatchObject({ code: 2, stderr: expect.stringContaining('holds no tumbledown.db') });
  cpSync(join(ROOT, 'test/fixtures/0.1.0/data'), dataDir, { recursive: true });
  const server = await serveProcess(['--data-dir', dataDir]);
  expect(await copy()).toMatchObject({ code: 2, stderr: expect.stringContaining('Another server is using') });
  await server.stop('SIGTERM');

  await (await startServer({ databaseUrl: url })).close();
  await queryAt(url, "ALTER TABLE bans ADD CONSTRAINT spoilt CHECK (name = '')");
  expect(await copy()).toMatchObject({ code: 2, stderr: expect.stringContaining('Nothing was copied') });
  await queryAt(url, 'ALTER TABLE bans DROP CONSTRAINT spoilt');
  expect(await copy()).toMatchObject({ code: 0, stdout: 'Copied maps: 3, rooms: 2, results: 1, bans: 1.\n' });
  expect(await copy()).toMatchObject({ code: 2, stderr: expect.stringContaining('Use an empty database') });

  const folder = sqliteDriver(dataDir);
  onTestFinished(folder.close);
  const textOf = (value) => (value instanceof Uint8Array ? Buffer.from(value).toString('hex') : `${value}`);
  const linesOf = (rows) => rows.map((row) => Object.values(row).map(textOf).join()).sort();
  for (const { name } of await folder.query("SELECT name FROM sqlite_master WHERE type = 'table'")) {
    const all = `SELECT * FROM ${name}`;
    expect(linesOf(await queryAt(url, all)), name).toEqual(linesOf(await folder.query(all)));
  }
  const node = await serveProcess(['--database-url', url]);
  const [{ code }] = await folder.query('SELECT code FROM checkpoints');
  expect((await get(`${node.url}api/rooms/${code}`)).tick).toBeGreaterThan(120);
});
