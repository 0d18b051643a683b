// What each release has left in people's hands still works. Never rewrite a released fixture to pass these.

import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { verifyReplay } from '../../server/matches/replay-files.ts';
import { resumeWorld } from '../../server/matches/saves.ts';
import { playBots } from '../../shared/engine/mode/match.ts';
import { requireMode } from '../../shared/engine/mode/mode.ts';
import { pack, unpack } from '../../shared/engine/net/codec/msgpack.ts';
import { openSession } from '../../shared/engine/net/session.ts';
import { readReplay } from '../../shared/engine/replay/format.ts';
import { createPlayback, stepForward } from '../../shared/engine/replay/playback.ts';
import { MODES } from '../../shared/modes/index.ts';
import { scratchFolder } from '../support/cli.ts';
import { ROOT } from '../support/needs.ts';
import { eventually, joinAt, openRoomAt, replayAt } from '../support/player.ts';
import { startServer } from '../support/server.ts';
import { createSimulatedServer } from '../support/simulated-server.ts';
import { fingerprintOf } from './pins.ts';

const FIXTURES = join(ROOT, 'test/fixtures');

/** Each frame is checked against its recorded hash on the way. */
function expectWatchable(replay) {
  const playback = createPlayback(replay);
  while (stepForward(playback));
  expect(playback.reader.clock).toBe(replay.to);
}

/** Each type of message, and each of its fields with the type of its value. */
function vocabularyOf(messages) {
  return new Set(
    messages.flatMap((message) =>
      Array.isArray(message)
        ? [`array ${message[0]}`]
        : Object.entries(message).map(([field, value]) => `${message.type}.${field}: ${typeof value}`),
    ),
  );
}

describe.each(readdirSync(FIXTURES).filter((name) => /^\d+\./.test(name)))('from release %s', (release) => {
  const read = (name) => readFileSync(join(FIXTURES, release, name));
  const facts = JSON.parse(read('facts.json'));
  const exchange = JSON.parse(read('exchange.json'));
  const messagesFrom = (side) =>
    exchange.messages
      .map((line) => line.split(' '))
      .filter(([, from]) => from === side)
      .map(([atMs, , text]) => ({ atMs: Number(atMs), bytes: Buffer.from(text, 'base64') }));

  test('the data folder serves its maps, replay, records, lists and ban, and its running match goes on', async () => {
    const dataDir = scratchFolder();
    cpSync(join(FIXTURES, release, 'data'), dataDir, { recursive: true });
    const { url, close } = await startServer({ dataDir, trustProxy: ['127.0.0.1'] });
    onTestFinished(close);
    const get = async (path, headers) => (await fetch(url + path, { headers })).json();

    const { member, token, tick, code, mode, players } = facts.running;
    const room = await get(`api/rooms/${code}`);
    expect(room).toMatchObject({ code, mode, players: players.map(({ name, bot }) => ({ name, bot })) });
    expect(room.tick).toBeGreaterThanOrEqual(tick);
    const session = joinAt(url, { code, token });
    await eventually(() => session.replica?.reader.world.tick > room.tick + 10);
    expect([session.member, session.totals.desyncs]).toEqual([member, 0]);

    for (const { id } of [facts.cave, facts.hill]) {
      expect((await fetch(`${url}api/maps/${id}`)).status).toBe(200);
      expect((await openRoomAt(url, { map: id, bots: 2, start: true })).status).toBe(201);
    }
    expectWatchable(await replayAt(url, facts.replay));
    expect(await get('api/records', { 'x-guest': facts.guest })).toMatchObject(facts.records);
    for (const [path, list] of Object.entries(facts.lists ?? {}))
      expect(await get(path, { 'x-guest': facts.guest }), path).toMatchObject(list);
    expect(await get('api/rooms', { 'x-forwarded-for': facts.banned })).toMatchObject({ error: 'Forbidden' });
  });

  test('the native map uploads under the id that it had', async () => {
    const { url, close } = await startServer();
    onTestFinished(close);
    const response = await fetch(`${url}api/maps`, { method: 'POST', body: read('map.txt') });
    expect(await response.json()).toMatchObject({ maps: [facts.hill] });
  });

  describe.each(Object.keys(facts.rules))('the replay of %s', (name) => {
    const mode = requireMode(MODES, name);
    const open = () => readReplay(read(`replays/${name}.tumbledown`));

    test("can be watched, and its save resumes under today's rules", () => {
      const replay = open();
      expectWatchable(replay);
      const { world } = resumeWorld(MODES, replay.segments[0].save, [], false);
      const playTick = playBots(mode, world, () => 1);
      for (let tick = 0; tick < 30; tick++) playTick();
      expect(world.tick).toBe(replay.from + 30);
    });

    test.runIf(fingerprintOf(mode) === facts.rules[name])(
      'verifies, for as long as its rules are unchanged',
      () => {
        expect(verifyReplay(MODES, open())).toEqual({ hashes: expect.any(Number) });
      },
    );
  });

  test("today's client follows all that its server said", () => {
    let events;
    const connect = (given) => {
      events = given;
      return { send() {}, close() {} };
    };
    const session = openSession({ code: '', name: '', nowMs: () => 0, rulesFor() {}, connect });
    for (const { bytes } of messagesFrom('server')) events.message(bytes);
    expect(session.replica.reader.clock).toBeGreaterThan(150);
    expect([session.totals.desyncs, session.goodbye.reason]).toEqual([0, 'left']);
  });

  test("today's server takes all that its client said, and answers with no field missing", async () => {
    const server = createSimulatedServer();
    const room = await server.open(exchange.wish);
    const heard = [];
    const wire = server.dial({ open() {}, close() {}, message: (bytes) => heard.push(unpack(bytes)) });
    const buttons = new Set();
    for (const { atMs, bytes } of messagesFrom('client')) {
      await server.run(atMs - server.clock.nowMs());
      const message = unpack(bytes);
      wire.send(message.type === 'hello' ? pack({ ...message, code: room.code }) : bytes);
      const { seat } = room.members.find(({ bot }) => !bot) ?? {};
      buttons.add(room.state.match?.world.tables.seat.find(({ id }) => id === seat).buttons);
    }
    await server.run(100);
    expect(buttons.size).toBeGreaterThan(3);
    expect(heard.at(-1)).toMatchObject({ type: 'bye', reason: 'left' });
    const [then, now] = [messagesFrom('server').map(({ bytes }) => unpack(bytes)), heard].map(vocabularyOf);
    expect([...then].filter((word) => !now.has(word))).toEqual([]);
  });
});
