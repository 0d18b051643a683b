// `npm run fixtures` writes test/fixtures/VERSION/, for the version in package.json. Run it just before a release.
// Once that release is out, its folder never changes.

import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { backUp } from '../../server/store/sqlite.ts';
import { sendRequest, setInput } from '../../shared/engine/net/session.ts';
import { Button } from '../../shared/engine/world/input.ts';
import { MODES } from '../../shared/modes/index.ts';
import { scratchFolder, tumbledown } from '../support/cli.ts';
import { levelsFile } from '../support/levels.ts';
import { createMasher } from '../support/mash.ts';
import { ROOT } from '../support/needs.ts';
import { eventually, joinAt, openRoomAt, SHORT_MATCH, startMatchAt } from '../support/player.ts';
import { hillPng } from '../support/png.ts';
import { startServer } from '../support/server.ts';
import { createSimulatedServer } from '../support/simulated-server.ts';
import { fingerprintOf } from './pins.ts';

const FOLDER = join(ROOT, 'test/fixtures', manifest.version);
const GUEST = 'the-guest-of-the-fixtures';
const OUTFIT = { hat: 'antlers', colour: 'green' };
const REPLAY_TICKS = 240;
const facts = { rules: Object.fromEntries(MODES.map((mode) => [mode.rules.name, fingerprintOf(mode)])) };

const writeJson = (name, value) => writeFileSync(join(FOLDER, name), `${JSON.stringify(value, null, 1)}\n`);

beforeAll(() => {
  rmSync(FOLDER, { recursive: true, force: true });
  for (const name of ['data', 'replays']) mkdirSync(join(FOLDER, name), { recursive: true });
});
afterAll(() => writeJson('facts.json', facts));

/** Lists and likes a map, and lists the guest's run on it. Returns what the lists then answer, by path. */
async function fillLists(url, map) {
  const headers = { 'x-guest': GUEST };
  const get = async (path) => (await fetch(url + path, { headers })).json();
  const [run] = await get('api/runs');
  for (const path of [`api/gallery/${map.id}`, `api/gallery/${map.id}/like`, `api/runs/${run.id}/listing`])
    expect((await fetch(url + path, { method: 'PUT', headers })).ok, path).toBe(true);
  const { rules, options } = run.board;
  const board = `api/leaderboards/${map.mode}/${map.id}?${new URLSearchParams({ ...options, rules })}`;
  const lists = {};
  for (const path of ['api/gallery', 'api/runs', board]) {
    lists[path] = await get(path);
    expect(lists[path], path).toHaveLength(1);
  }
  return lists;
}

test('a data folder, and a native map', async () => {
  const dataDir = scratchFolder();
  const { url, store, close } = await startServer({ dataDir });
  const upload = async (body) =>
    (await (await fetch(`${url}api/maps`, { method: 'POST', headers: { 'x-guest': GUEST }, body })).json())
      .maps[0];
  const [cave, hill] = [await upload(levelsFile()), await upload(hillPng())];
  writeFileSync(join(FOLDER, 'map.txt'), await (await fetch(`${url}api/maps/${hill.id}`)).text());
  await store.bans.add({ address: '192.0.2.1', name: 'Pest', at: Date.now() });

  const { code } = await openRoomAt(url, { map: cave.id, options: { style: 'campaign' } });
  const nextInput = () => ({ buttons: Button.Right, aimX: 0, aimY: 0 });
  const walker = joinAt(url, { code, name: 'Walker', guest: GUEST, outfit: OUTFIT, nextInput });
  await eventually(() => walker.room);
  sendRequest(walker, { type: 'start' });
  const replay = await eventually(() => walker.room.result?.replay);
  const records = await (await fetch(`${url}api/records`, { headers: { 'x-guest': GUEST } })).json();
  expect(records.bestTimes, JSON.stringify(records)).toHaveLength(1);
  const lists = await fillLists(url, cave);

  const { room, member, token } = await startMatchAt(url);
  const look = async () => (await fetch(`${url}api/rooms/${room.code}`)).json();
  await eventually(async () => (await look()).tick > 120);
  const running = { ...(await look()), member, token };
  await close();
  await backUp(dataDir, join(FOLDER, 'data/tumbledown.db'));
  Object.assign(facts, { cave, hill, banned: '192.0.2.1', guest: GUEST, replay, records, lists, running });
});

test.each(MODES.map(({ rules }) => rules.name))('a replay of %s', async (mode) => {
  const file = join(FOLDER, 'replays', `${mode}.tumbledown`);
  const { stderr } = await tumbledown([
    'simulate',
    '--mode',
    mode,
    '--ticks',
    `${REPLAY_TICKS}`,
    '--record',
    file,
  ]);
  expect(stderr).toBe('');
});

test('an exchange over the socket', async () => {
  const server = createSimulatedServer();
  const messages = [];
  const note = (from, bytes) =>
    messages.push([Math.round(server.clock.nowMs()), from, Buffer.from(bytes).toString('base64')]);
  const player = server.join(await server.open(SHORT_MATCH), {
    guest: GUEST,
    connect(events) {
      const message = (bytes) => note('server', bytes) && events.message(bytes);
      const wire = server.dial({ ...events, message });
      return { ...wire, send: (bytes) => note('client', bytes) && wire.send(bytes) };
    },
  });
  const mash = createMasher(1);
  player.beforeFrame = () => setInput(player.session, mash());
  await server.until(() => player.session.room);
  for (const request of [
    { type: 'rename', name: 'Ada' },
    { type: 'chat', text: 'Hello' },
    { type: 'configure', public: true },
    { type: 'addBot', strength: 1 },
    { type: 'kick', member: player.session.member },
    { type: 'start' },
  ]) {
    player.ask(request);
    await server.run(100);
  }
  await server.until(() => player.session.replica?.reader.clock > 150);
  player.ask({ type: 'leave' });
  await server.until(() => player.session.goodbye);
  writeJson('exchange.json', { wish: SHORT_MATCH, messages: messages.map((message) => message.join(' ')) });
});
