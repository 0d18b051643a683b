import { describe, expect, test } from 'vitest';
import { openRoom } from '../../../server/rooms/create-room.ts';
import { MAX_PEOPLE } from '../../../shared/engine/net/protocol.ts';
import { endSession, seatOf, setInput } from '../../../shared/engine/net/session.ts';
import { Button } from '../../../shared/engine/world/input.ts';
import { createSimulatedServer } from '../../support/simulated-server.ts';

const RICOCHET = { mode: 'ricochet', options: { style: 'versus', seconds: '20' } };
const refusals = (player) =>
  player.notices.filter(({ type }) => type === 'refused').map(({ message }) => message);
const names = (player) => player.session.room.members.map(({ name }) => name);

async function lobby(count, request = RICOCHET) {
  const server = createSimulatedServer();
  const room = await server.open(request);
  const players = [];
  while (players.length < count) {
    players.push(server.join(room, { name: `P${players.length}` }));
    await server.run(100);
  }
  return { server, room, players };
}

test('a room goes from lobby to countdown, play, results and a rematch', async () => {
  const { server, room, players } = await lobby(2);
  const [host, guest] = players;
  host.ask({ type: 'addBot', strength: 3 });
  host.ask({ type: 'start' });
  await server.until(() => guest.session.room.phase === 'results');
  const { result } = guest.session.room;
  expect(result).toEqual(host.session.room.result);
  expect(result.ranking).toHaveLength(3);
  expect(result.winners).toEqual([result.ranking[0].seat]);
  expect(guest.session.replica.reader.world.tables.seat).toEqual(room.state.match.world.tables.seat);

  const firstSeed = room.state.match.world.setup.seed;
  host.ask({ type: 'start' });
  await server.until(() => guest.session.room.phase === 'play');
  const phases = guest.notices.filter(({ type }) => type === 'room').map(({ phase }) => phase);
  expect(phases.filter((phase, i) => phase !== phases[i - 1])).toEqual([
    'lobby',
    'countdown',
    'play',
    'results',
    'countdown',
    'play',
  ]);
  expect(guest.session.replica.reader.world.setup.seed).not.toBe(firstSeed);
  expect(server.seen).toMatchObject({ errors: [], desyncs: 0 });
});

describe('the host', () => {
  test('alone picks the game, adds bots and kicks', async () => {
    const { server, players } = await lobby(3);
    const [host, guest, other] = players;
    guest.ask({ type: 'kick', member: other.session.member });
    guest.ask({ type: 'start' });
    host.ask({ type: 'configure', map: 'shed', options: { speed: 'fast' }, public: true });
    host.ask({ type: 'configure', options: { speed: 'warp' } });
    host.ask({ type: 'kick', member: guest.session.member });
    await server.run(200);
    expect(refusals(guest)).toEqual(['Only the host can do that.', 'Only the host can do that.']);
    expect(refusals(host)).toEqual([expect.stringContaining('speed cannot be "warp"')]);
    expect(guest.session).toMatchObject({ status: 'ended', goodbye: { reason: 'kicked' } });
    expect(other.session.room).toMatchObject({
      phase: 'lobby',
      public: true,
      map: { id: 'shed' },
      options: { speed: 'fast', seconds: '20' },
    });
    expect(names(other)).toEqual(['P0', 'P2']);
  });

  test('is whoever holds the host token, even if a friend came first', async () => {
    const server = createSimulatedServer();
    const { room, hostToken } = await openRoom(server.registry, RICOCHET, 'test');
    const friend = server.join(room);
    await server.run(100);
    const creator = server.join(room, { hostToken });
    await server.run(100);
    expect(friend.session.room.host).toBe(creator.session.member);
  });

  test('keeps the role over a refresh, and passes it on by leaving or staying away', async () => {
    const { server, players } = await lobby(3);
    const [first, second, third] = players;
    first.ask({ type: 'leave' });
    await server.run(100);
    expect(third.session.room.host).toBe(second.session.member);
    endSession(second.session);
    await server.run(5000);
    expect(third.session.room.host).toBe(second.session.member);
    await server.run(6000);
    expect(third.session.room.host).toBe(third.session.member);
  });

  test('choosing a game with fewer seats seats people before bots', async () => {
    const { server, players } = await lobby(2, { ...RICOCHET, bots: 5 });
    players[0].ask({ type: 'configure', mode: 'caves', options: { style: 'together' } });
    await server.run(100);
    const { members } = players[0].session.room;
    expect(members.map(({ seat }) => seat).sort()).toEqual([0, 1, 2, 3]);
    expect(members.filter(({ bot }) => bot)).toHaveLength(2);
  });
});

describe('joining', () => {
  test("in mid-match takes a free seat, then a bot's, and then watches", async () => {
    const server = createSimulatedServer();
    const room = await server.open({ mode: 'ricochet', bots: 7, start: true });
    await server.run(5000);
    const players = [];
    while (players.length < 9) {
      players.push(server.join(room));
      await server.run(100);
    }
    await server.run(2000);
    expect(players.map(({ session }) => seatOf(session))).toEqual([7, 6, 5, 4, 3, 2, 1, 0, -1]);
    expect(room.state.match.world.tables.block).toHaveLength(8);
    for (const { session } of players) {
      expect(session.totals).toMatchObject({ keyframes: 1, desyncs: 0 });
      expect(room.state.match.world.tick - session.replica.reader.world.tick).toBeLessThan(4);
    }
  });

  test('a spectator moves nothing, and can sit down later', async () => {
    const server = createSimulatedServer();
    const { room } = await server.play(RICOCHET, 2);
    const watcher = server.join(room, { spectate: true });
    setInput(watcher.session, { buttons: Button.Left, aimX: 1, aimY: 1 });
    await server.run(500);
    expect(room.state.match.world.tables.seat.map(({ buttons }) => buttons)).toEqual([0, 0]);
    watcher.ask({ type: 'sit' });
    await server.run(500);
    expect(room.state.match.world.tables.seat.map(({ buttons }) => buttons)).toEqual([0, 0, Button.Left]);
  });

  test('a full room, a wrong code and a wrong token each get a final sentence', async () => {
    const { server, room } = await lobby(MAX_PEOPLE);
    const tries = [
      server.join(room),
      server.join({ code: 'NOSUCHROOM' }),
      server.join(room, { token: 'stale' }),
    ];
    await server.run(10_000);
    expect(
      tries.map(({ session }) => [session.status, session.goodbye.message, session.totals.packetsOut]),
    ).toEqual([
      ['ended', 'This room is full, at 64 people.', 1],
      ['ended', 'There is no room with this code. Its link may have expired, or it may have been closed.', 1],
      ['ended', 'Your place in this room has been given up.', 1],
    ]);
  });

  test('when a rival leaves a match of two, a bot takes the seat', async () => {
    const server = createSimulatedServer();
    const { players } = await server.play(RICOCHET, 2);
    players[1].ask({ type: 'leave' });
    await server.run(200);
    expect(players[0].session.room.members.map(({ seat, bot }) => [seat, bot])).toEqual([
      [0, 0],
      [1, 2],
    ]);
  });
});

test('chat reaches everyone, as one clean line of text', async () => {
  const { server, players } = await lobby(2);
  players[0].ask({ type: 'chat', text: ' <b>hi</b>\n\u202Ethere ' });
  players[0].ask({ type: 'chat', text: '\u200B' });
  await server.run(100);
  for (const { notices } of players) {
    expect(notices.filter(({ type }) => type === 'chat')).toEqual([
      { type: 'chat', member: 0, name: 'P0', text: '<b>hi</b> there' },
    ]);
  }
});

test('a room with nobody connected leaves memory after 60 s', async () => {
  const server = createSimulatedServer();
  await server.open(RICOCHET);
  await server.run(59_000);
  expect(server.registry.rooms.size).toBe(1);
  await server.run(2000);
  expect(server.registry.rooms.size).toBe(0);
});

test('a fault in one room ends that room alone', async () => {
  const server = createSimulatedServer();
  const broken = await server.play(RICOCHET, 2);
  const sound = await server.play(RICOCHET, 2);
  broken.room.state.match.world.tables.ball = null;
  const before = sound.room.state.match.world.tick;
  await server.run(1000);
  expect(broken.players[0].session.goodbye.reason).toBe('fault');
  expect(server.seen.errors).toHaveLength(1);
  expect([...server.registry.rooms.values()]).toEqual([sound.room]);
  expect(sound.room.state.match.world.tick - before).toBe(60);
});

test('after 1,000 cycles of creating, abandoning and half-opening, nothing is left', {
  tags: 'slow',
}, async () => {
  const server = createSimulatedServer({ services: { limits: { maxRooms: 1000, maxPerAddress: 3000 } } });
  const ignored = { open() {}, message() {}, close() {} };
  for (let cycle = 0; cycle < 1000; cycle++) {
    const room = await server.open({ mode: 'ricochet', map: 'shed' });
    const player = server.join(room, { fps: 0 });
    server.dial(ignored);
    await server.run(20);
    if (cycle % 100 === 0) player.ask({ type: 'start' });
    await server.run(20);
    // Every other one vanishes without a close.
    player.wire.up.isCut = cycle % 2 === 0;
    endSession(player.session);
  }
  for (let seconds = 0; seconds < 80; seconds += 10) {
    server.skip(10_000);
    await server.run(100);
  }
  expect([server.registry.rooms.size, server.registry.connections.size]).toEqual([0, 0]);
  expect(server.seen.errors).toEqual([]);
  server.stop();
  expect(server.clock.pending()).toBe(0);
});
