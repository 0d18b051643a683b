import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readClientMessage } from '../../../server/rooms/client-messages.ts';
import { Malformed } from '../../../shared/engine/net/codec/bytes.ts';
import { pack } from '../../../shared/engine/net/codec/msgpack.ts';
import { INPUT } from '../../../shared/engine/net/protocol.ts';
import {
  endSession,
  openSession,
  pollSession,
  seatOf,
  setInput,
} from '../../../shared/engine/net/session.ts';
import { Button } from '../../../shared/engine/world/input.ts';
import { createMasher } from '../../support/mash.ts';
import { createSimulatedServer, FAR } from '../../support/simulated-server.ts';

const LEFT = { buttons: Button.Left, aimX: 0, aimY: 0 };

async function match(options = {}) {
  const server = createSimulatedServer(options);
  const { room, players } = await server.play({ mode: 'ricochet' }, 2);
  const [player, rival] = players;
  await server.run(500);
  return { server, room, player, rival, world: room.state.match.world };
}

function cut(player) {
  player.wire.up.isCut = true;
  player.wire.down.isCut = true;
}

describe('taking a seat back', () => {
  test('a refresh replaces a socket that still looks open, which is told so and changes nothing more', async () => {
    const { server, room, player, world } = await match();
    const old = player.wire;
    const fresh = server.join(room, { token: player.session.token });
    setInput(fresh.session, LEFT);
    await server.run(300);
    old.send(pack([INPUT, room.epoch, world.tick + 2, world.tick, 0, Button.Right, 0, 0]));
    old.send(pack({ type: 'leave' }));
    old.close();
    await server.run(10_000);
    expect(player.session).toMatchObject({ status: 'ended', goodbye: { reason: 'replaced' } });
    expect(player.wire).toBe(old);
    expect([seatOf(fresh.session), fresh.session.status, world.tables.seat[0].buttons]).toEqual([
      0,
      'open',
      Button.Left,
    ]);
  });

  test('a bot stands in meanwhile', async () => {
    const { server, room, player, rival, world } = await match();
    endSession(player.session);
    await server.run(1000);
    expect(rival.session.room.members[0].away).toBe(true);
    expect(world.tables.seat[0].buttons).toBe(Button.Point);
    server.join(room, { token: player.session.token });
    await server.run(500);
    expect(rival.session.room.members[0].away).toBe(false);
    expect(world.tables.seat[0].buttons).toBe(0);
  });

  test('after 5 s of silence the client reconnects, without a close event', async () => {
    const { server, player, world } = await match();
    setInput(player.session, LEFT);
    cut(player);
    await server.run(4900);
    expect(player.session.totals.drops).toBe(0);
    await server.run(400);
    expect(player.session).toMatchObject({ status: 'open', totals: { drops: 1, keyframes: 2 } });
    expect(world.tables.seat[0].buttons).toBe(Button.Left);
  });
});

describe('an address that has all its sockets', () => {
  async function fullAddress(count) {
    const server = createSimulatedServer({ services: { limits: { maxRooms: 9, maxPerAddress: count } } });
    const room = await server.open({});
    const players = Array.from({ length: count }, () => server.join(room, { fps: 4 }));
    await server.run(500);
    return { server, room, players };
  }

  test('lets 32 players back in who lose their connections at once, but no newcomer', async () => {
    const { server, room, players } = await fullAddress(32);
    const members = players.map(({ session }) => session.member);
    players.forEach(cut);
    await server.run(6500);
    expect(players.map(({ session }) => [session.status, session.totals.drops, session.member])).toEqual(
      members.map((member) => ['open', 1, member]),
    );
    const { session } = server.join(room);
    await server.run(500);
    expect(session).toMatchObject({ status: 'ended', goodbye: { reason: 'too-many' } });
    expect(server.registry.connections.size).toBe(32);
  });

  test('never holds more than twice as many, and a player who meets that bound tries again', async () => {
    const { server, room, players } = await fullAddress(2);
    for (let count = 0; count < 9; count++) server.dial({ open() {}, close() {}, message() {} });
    const { session } = server.join(room, { token: players[0].session.token });
    await server.run(100);
    expect([server.registry.connections.size, session.goodbye.reason]).toEqual([4, 'too-many']);
    await server.run(8000);
    expect(session).toMatchObject({ status: 'open', member: players[0].session.member });
  });
});

test('a socket that never opens is reported within 5 s', () => {
  let nowMs = 0;
  const connect = () => ({ send() {}, close() {} });
  const session = openSession({
    code: 'A',
    name: '',
    nowMs: () => nowMs,
    connect,
    rulesFor: () => undefined,
  });
  for (; nowMs < 4500; nowMs += 250) pollSession(session);
  expect(session.status).toBe('blocked');
});

test("a silent player's held input is cleared within a second, and held again when they are back", async () => {
  const { server, player, world } = await match();
  setInput(player.session, LEFT);
  await server.run(300);
  expect(world.tables.seat[0].buttons).toBe(Button.Left);
  player.stall(2000);
  await server.run(1000);
  expect(world.tables.seat[0].buttons).toBe(0);
  await server.run(1200);
  expect(world.tables.seat[0].buttons).toBe(Button.Left);
});

test('an idle lobby is never silent for long in either direction, even in a hidden tab', async () => {
  const server = createSimulatedServer();
  const player = server.join(await server.open({}), { fps: 0 });
  for (let second = 0; second < 180; second += 5) {
    const { bytesIn, bytesOut } = player.session.totals;
    await server.run(5000);
    expect(player.session.totals.bytesIn).toBeGreaterThan(bytesIn);
    expect(player.session.totals.bytesOut).toBeGreaterThan(bytesOut);
  }
  expect(player.session).toMatchObject({ status: 'open', totals: { drops: 0 } });
});

test('the burst after a 5 s stall is within the rate limits', async () => {
  const { server, player } = await match();
  const mash = createMasher(1, 1);
  player.beforeFrame = () => setInput(player.session, mash());
  player.wire.up.stalledUntilMs = server.clock.nowMs() + 5000;
  await server.run(8000);
  expect(server.seen.dropped).toEqual([]);
  expect(player.session).toMatchObject({ status: 'open', totals: { drops: 0, desyncs: 0 } });
});

describe('a client that stops reading', () => {
  test('is skipped, and gets a keyframe when it recovers', async () => {
    const { server, player, rival, world } = await match();
    player.fps = 0;
    player.wire.down.stalledUntilMs = server.clock.nowMs() + 9000;
    await server.run(4000);
    const backlog = player.wire.down.bytesInFlight;
    await server.run(4900);
    expect(player.wire.down.bytesInFlight).toBe(backlog);
    await server.run(1500);
    expect(player.session.totals).toMatchObject({ keyframes: 2, drops: 0, desyncs: 0 });
    expect(world.tick - player.session.replica.reader.world.tick).toBeLessThan(4);
    expect(rival.session.totals.keyframes).toBe(1);
  });

  test('is dropped if it does not', async () => {
    const { server, player, rival } = await match();
    player.fps = 0;
    player.wire.down.stalledUntilMs = server.clock.nowMs() + 60_000;
    await server.run(17_000);
    expect(server.seen.dropped).toEqual(['silent']);
    expect(rival.session.totals).toMatchObject({ keyframes: 1, drops: 0 });
  });

  test('is dropped if it acknowledges what it has not read', async () => {
    const { server, player } = await match();
    player.wire.socket.bufferedBytes = () => 5 * 2 ** 20;
    await server.run(100);
    expect(server.seen.dropped).toEqual(['slow']);
  });
});

test('a desync is counted, and healed by a keyframe', async () => {
  const { server, player, world } = await match({ link: FAR });
  player.session.replica.reader.baseline[0].tracks[1] ^= 1;
  await server.run(3000);
  expect(server.seen.desyncs).toBe(1);
  expect(player.session.totals).toMatchObject({ desyncs: 1, keyframes: 2 });
  expect(player.session.replica.reader.world.tables.seat).toEqual(world.tables.seat);
});

describe('a bad message closes that socket alone', () => {
  const nested = (depth) => (depth === 0 ? 1 : [nested(depth - 1)]);
  const input = (...rest) => pack([INPUT, 1, 100, 0, ...rest]);
  test.each([
    ['not msgpack', [Uint8Array.of(0xc1)], /type that is not allowed/],
    ['cut short', [Uint8Array.of(0x95, 1)], /ends too early/],
    ['an extension', [pack(new Date(0))], /type that is not allowed/],
    ['deep', [pack(nested(50))], /nested too deeply/],
    ['oversized', [pack({ type: 'chat', text: 'x'.repeat(5000) })], /larger than 4096 bytes/],
    ['a wrong type', [pack({ type: 'kick', member: 'all' })], /kick message is not valid at "member"/],
    ['aim out of range', [input(0, 0, 40_000, 0)], /out of range/],
    ['a fraction', [input(0, 0.5, 0, 0)], /out of range/],
    ['far in the future', [pack([INPUT, 1, 100_000, 0])], /too far in the future/],
    ['out of order', [input(0, 1, 0, 0, 1, 2, 0, 0)], /out of order/],
    ['too many inputs', Array(700).fill(input()), /too quickly/],
    ['too much chat', Array(50).fill(pack({ type: 'chat', text: 'hi' })), /too quickly/],
  ])('%s', async (_title, messages, cause) => {
    const { server, player, rival, world } = await match();
    const before = world.tick;
    for (const bytes of messages) player.wire.send(bytes);
    await server.run(1000);
    expect(player.session.status).toBe('ended');
    expect(player.session.goodbye.message).toMatch(cause);
    expect([rival.session.status, world.tick - before, server.seen.errors]).toEqual(['open', 60, []]);
  });
});

test('unknown messages and fields are ignored, so a client can set nothing but its own input', async () => {
  const { server, player, world } = await match();
  player.wire.send(pack({ type: 'score', seat: 0, score: 99 }));
  player.wire.send(pack([7, 1, 2]));
  player.wire.send(pack({ type: 'rename', name: 'Ann', member: 1, seat: 1 }));
  setInput(player.session, LEFT);
  await server.run(300);
  expect(player.session.room.members.map(({ name }) => name)).toEqual(['Ann', 'Player 2']);
  expect(world.tables.seat.map(({ buttons, score }) => [buttons, score])).toEqual([
    [Button.Left, 0],
    [0, 0],
  ]);
});

test('arbitrary bytes never crash the decoder', () => {
  const values = fc.anything({ maxDepth: 3 }).map((value) => Uint8Array.from(pack(value)));
  const typed = fc.record({
    type: fc.constantFrom('hello', 'configure', 'chat', 'constructor'),
    options: fc.anything(),
    code: fc.anything(),
  });
  const property = fc.property(fc.oneof(fc.uint8Array(), values, typed.map(pack)), (bytes) => {
    try {
      readClientMessage(bytes);
    } catch (error) {
      expect(error).toBeInstanceOf(Malformed);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 5000 });
});
