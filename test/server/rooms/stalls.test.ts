// The server stands still, as when its machine is paused, and then runs on.
import { expect, test } from 'vitest';
import { receive } from '../../../server/rooms/admission.ts';
import { pack } from '../../../shared/engine/net/codec/msgpack.ts';
import { INPUT } from '../../../shared/engine/net/protocol.ts';
import { endSession } from '../../../shared/engine/net/session.ts';
import { createSimulatedServer } from '../../support/simulated-server.ts';

const STALL_MS = 65_000;

test.each([
  ['waits', 0],
  ['reconnects', 60],
])('after a stall between a ping and its pong, a lone player who %s plays on', async (_title, fps) => {
  const server = createSimulatedServer({ link: { roundTripMs: 100, jitterMs: 0 } });
  const { room, players } = await server.play({ mode: 'ricochet' }, 1, { fps });
  const { ping } = room.host.connection;
  await server.until(() => ping.isAnswered);
  await server.until(() => !ping.isAnswered);
  server.clock.freeze(STALL_MS);
  await server.run(2000);
  expect([room.isClosed, room.state.phase, players[0].session.status]).toEqual([false, 'play', 'open']);
  expect(server.seen.dropped).toEqual([]);
  expect(ping.roundTripMs).toBeLessThan(1000);
});

test('a stall uses up nothing of the time that a host, a hello and an empty room are given', async () => {
  const server = createSimulatedServer();
  const [room, empty] = [await server.open({}), await server.open({})];
  const host = server.join(room);
  await server.until(() => host.session.room);
  server.join(room, { fps: 0 });
  server.dial({ open() {}, close() {}, message() {} });
  endSession(host.session);
  await server.run(500);
  const state = () => ({
    isHost: room.host.id === host.session.member,
    members: room.members.length,
    dropped: server.seen.dropped,
    isAsleep: empty.isClosed,
  });
  server.clock.freeze(STALL_MS);
  await server.run(3000);
  expect(state()).toEqual({ isHost: true, members: 2, dropped: [], isAsleep: false });
  await server.run(60_000);
  expect(state()).toEqual({ isHost: false, members: 1, dropped: ['silent'], isAsleep: true });
});

test('the packets that pile up in a stall are no flood, but twice as many are', async () => {
  const server = createSimulatedServer();
  const { room } = await server.play({ mode: 'ricochet' });
  const { connection } = room.host;
  const packet = pack([INPUT, room.epoch, 0, 0]);
  function deliverPile() {
    for (let count = 0; count < (STALL_MS / 1000) * 60; count++) receive(server.registry, connection, packet);
  }
  server.clock.freeze(STALL_MS);
  deliverPile();
  expect(server.seen.dropped).toEqual([]);
  deliverPile();
  expect(server.seen.dropped).toEqual(['flood']);
});
