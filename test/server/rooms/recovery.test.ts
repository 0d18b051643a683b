/** @module-tag slow */
import { describe, expect, onTestFinished, test } from 'vitest';
import { verifyReplay } from '../../../server/matches/replay-files.ts';
import { MAX_QUEUED_BYTES, sizeOf } from '../../../server/store/backlog.ts';
import { enqueue, failureOf } from '../../../server/store/write-queue.ts';
import { seatOf } from '../../../shared/engine/net/session.ts';
import { saveHash } from '../../../shared/engine/world/world.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { RICOCHET } from '../../../shared/modes/ricochet/mode.ts';
import { createDatabase } from '../../support/database.ts';

const REQUEST = { mode: 'ricochet', map: 'shed', bots: 2, options: { seconds: '20' } };
const VERIFIED = { hashes: expect.any(Number) };

async function midMatch(playMs = 12_345) {
  const database = await createDatabase();
  const server = await database.start();
  const { room, players } = await server.play(REQUEST, 2);
  await server.pass(playMs);
  return { database, server, room, players, world: room.state.match.world };
}

function raiseRulesVersion() {
  RICOCHET.rules.version++;
  onTestFinished(() => {
    RICOCHET.rules.version--;
  });
}

async function finish(server, room) {
  await server.settle(() => room.state.result?.replay);
  return room.state.result.replay;
}

test('after a shutdown a room is back at the very tick, with the same code, seats and host', async () => {
  const { database, server, room, players, world } = await midMatch();
  await server.until(() => world.tick % 2 === 1);
  await server.shutDown();
  const next = await database.start();
  const back = next.registry.rooms.get(room.code);
  await next.pass(5000);
  expect([back.state.match.world.tick, saveHash(back.state.match.world)]).toEqual([
    world.tick,
    saveHash(world),
  ]);

  const [guest, host] = [players[1], players[0]].map(({ session }) =>
    next.join(room, { token: session.token }),
  );
  await next.pass(2500);
  expect([host, guest].map(({ session }) => seatOf(session))).toEqual([2, 3]);
  expect(guest.session.room).toMatchObject({ phase: 'countdown', host: host.session.member });
  expect(back.state.match.world.tick).toBe(world.tick);

  const replay = await database.replay(await finish(next, back));
  expect([replay.from, verifyReplay(MODES, replay)]).toEqual([0, VERIFIED]);
  expect(next.seen).toMatchObject({ errors: [], desyncs: 0 });
});

test('after a crash about a second is lost, and the replay still verifies', async () => {
  const { database, server, room, world } = await midMatch();
  server.stop();
  const next = await database.start();
  const back = next.registry.rooms.get(room.code);
  expect(world.tick - back.state.match.world.tick).toBeLessThanOrEqual(60);
  next.join(room);
  expect(verifyReplay(MODES, await database.replay(await finish(next, back)))).toEqual(VERIFIED);
});

test('a lobby and a result come back too, and a closed room does not', async () => {
  const { database, server, room } = await midMatch(0);
  const abandoned = await server.open({ ...REQUEST, start: true, options: { seconds: '240' } });
  await finish(server, room);
  await server.settle(() => abandoned.isClosed);
  const lobby = await server.open({ mode: 'ricochet', map: 'barn', public: true });
  await server.pass(500);
  server.stop();
  const { rooms } = (await database.start()).registry;
  expect(rooms.size).toBe(2);
  expect(rooms.get(room.code).state).toMatchObject({
    phase: 'results',
    result: JSON.parse(JSON.stringify(room.state.result)),
  });
  expect(rooms.get(lobby.code)).toMatchObject({
    state: { phase: 'lobby' },
    isPublic: true,
    config: { map: { id: 'barn' } },
  });
  expect(await database.driver.query('SELECT DISTINCT match_id FROM segments')).toEqual([
    { match_id: room.state.result.replay },
  ]);
});

test('newer rules resume a clean shutdown, and its replay plays but cannot be verified', async () => {
  const { database, server, room, world } = await midMatch();
  await server.shutDown();
  raiseRulesVersion();
  const next = await database.start();
  const back = next.registry.rooms.get(room.code);
  expect(back.state.match.world.tick).toBe(world.tick);
  next.join(room);
  const replay = await database.replay(await finish(next, back));
  expect(() => verifyReplay(MODES, replay)).toThrow(/older rules/);
});

test.each([
  [
    'a damaged segment',
    (driver, id) =>
      driver.batch([
        {
          sql: 'UPDATE segments SET bytes = $1 WHERE match_id = $2',
          values: [new Uint8Array(40).fill(7), id],
        },
      ]),
    /damaged/,
  ],
  [
    'a missing segment',
    (driver, id) =>
      driver.batch([
        { sql: 'DELETE FROM segments WHERE match_id = $1 AND from_tick BETWEEN 640 AND 680', values: [id] },
      ]),
    /breaks off/,
  ],
  [
    'a damaged checkpoint',
    (driver, id) =>
      driver.batch([
        { sql: 'UPDATE checkpoints SET save = $1 WHERE match_id = $2', values: [new Uint8Array(9), id] },
      ]),
    /damaged/,
  ],
  ['a crash and then new rules', raiseRulesVersion, /rules have changed/],
])('%s ends that room alone, and says why', async (_title, spoil, cause) => {
  const { database, server, room, players } = await midMatch(13_000);
  const other = await server.open({ mode: 'ricochet' });
  await server.pass(500);
  server.stop();
  await spoil(database.driver, room.state.match.recording.id);
  const next = await database.start();
  const player = next.join(room, { token: players[0].session.token });
  await next.settle(() => player.session.status === 'ended');
  expect(player.session.goodbye.message).toMatch(cause);
  expect([...next.registry.rooms.keys()]).toEqual([other.code]);
  await next.flush();
  expect(await database.driver.query('SELECT 1 FROM segments UNION SELECT 1 FROM checkpoints')).toEqual([]);
});

describe('while saving fails', () => {
  test('play goes on, no result is shown as saved, and everything is stored afterwards', async () => {
    const { database, server, room } = await midMatch(3000);
    server.fault = new Error('disk full');
    await server.settle(() => room.state.phase === 'results');
    await server.pass(5000);
    expect([
      room.state.result.replay,
      failureOf(server.registry.services.writeQueue),
      server.seen.errors,
    ]).toEqual([undefined, 'disk full', [server.fault]]);
    server.fault = null;
    const replay = await database.replay(await finish(server, room));
    expect([
      replay.from,
      verifyReplay(MODES, replay),
      failureOf(server.registry.services.writeQueue),
    ]).toEqual([0, VERIFIED, undefined]);
  });

  test('the queue stays bounded, and the replay then starts where saving came back', async () => {
    const { database, server, room } = await midMatch(3000);
    const { writeQueue } = server.registry.services;
    server.fault = new Error('disk full');
    enqueue(
      writeQueue,
      room,
      {
        type: 'segment',
        match: '',
        from: 0,
        to: 1,
        isPersistent: false,
        bytes: new Uint8Array(MAX_QUEUED_BYTES),
      },
      room.state.match.recording.continuity,
    );
    await server.pass(3000);
    expect(sizeOf(writeQueue.backlogs.get(room.code))).toBeLessThan(100_000);
    server.fault = null;
    const replay = await database.replay(await finish(server, room));
    expect(replay.from).toBeGreaterThan(180);
    expect(verifyReplay(MODES, replay)).toEqual(VERIFIED);
    expect(await database.driver.query('SELECT DISTINCT match_id FROM segments')).toHaveLength(1);
  });
});
