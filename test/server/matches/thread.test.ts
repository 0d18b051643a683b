// A vast world runs behind messages. Here they are passed within this thread, on the fake clock.
/** @module-tag slow */
import { expect, test } from 'vitest';
import { HUNG_AFTER_MS } from '../../../server/matches/thread/link.ts';
import { closeMovedRoom, closeRoom } from '../../../server/rooms/room.ts';
import { CONTROLLER_INPUT, INPUT } from '../../../shared/engine/net/protocol.ts';
import { addLocalPlayer, seatOf, setInput } from '../../../shared/engine/net/session.ts';
import { find, only, SEAT } from '../../../shared/engine/world/entities.ts';
import { Button, NO_INPUT } from '../../../shared/engine/world/input.ts';
import { chunkAt } from '../../../shared/engine/world/layer.ts';
import { WILDFIRE } from '../../../shared/modes/wildfire/mode.ts';
import { FIREFIGHTER, placeFirefighter, SEASON } from '../../../shared/modes/wildfire/state.ts';
import { innerMatch } from '../../support/match-threads.ts';
import { createSimulatedServer, FAR } from '../../support/simulated-server.ts';

const LAND = { ...WILDFIRE.maps[1].make(0), width: 520, height: 520 };
const REQUEST = { mode: 'wildfire', map: 'land', options: { play: 'sandbox' } };

async function begin(request = {}, options = {}) {
  const server = createSimulatedServer({ maps: { land: LAND }, ...options });
  const { room, players } = await server.play({ ...REQUEST, ...request });
  const { threads } = server.registry.services;
  return {
    server,
    room,
    player: players[0],
    threads,
    thread: room.state.match.link.thread,
    world: innerMatch(room).world,
  };
}

test('latecomers, local players and controllers play, and spectators follow, with no world on the main thread', async () => {
  const { server, room, player, world } = await begin({ bots: 1 });
  const [late, phone] = [server.join(room), server.join(room, { controller: true })];
  const watcher = server.join(room, { spectate: true });
  addLocalPlayer(player.session, 1, 'Second');
  await server.run(1000);
  const seats = [seatOf(late.session), seatOf(player.session, 1), seatOf(phone.session)];
  setInput(late.session, { ...NO_INPUT, buttons: Button.Left });
  setInput(player.session, { ...NO_INPUT, buttons: Button.Right }, 1);
  phone.ask([CONTROLLER_INPUT, Button.Up, 0, 0]);
  await server.run(300);
  expect(seats.map((seat) => find(world, SEAT, seat).buttons)).toEqual([
    Button.Left,
    Button.Right,
    Button.Up,
  ]);
  expect(phone.session.room.playing.controls).toEqual(WILDFIRE.controller.controls(world));
  expect(room.state.match.participants).toEqual(innerMatch(room).participants);
  expect(Object.keys(room.state.match.world)).toEqual(['setup', 'tick']);

  const holdsCorner = () => watcher.session.replica.reader.world.heldChunks.has(chunkAt(world, 500, 500));
  placeFirefighter(find(world, FIREFIGHTER, seats[0]), { x: 500, y: 500 });
  await server.run(300);
  expect(holdsCorner()).toBe(false);
  watcher.ask({ type: 'follow', seat: seats[0] });
  await server.until(holdsCorner, 1000);
  expect(server.seen).toMatchObject({ desyncs: 0, errors: [], dropped: [] });
});

test('a desync is healed, a slow reader gets a keyframe, and a malformed packet closes its socket alone', async () => {
  const { server, room, player } = await begin();
  const other = server.join(room);
  await server.run(1500);
  player.ask({ type: 'desync' });
  other.wire.down.stalledUntilMs = server.clock.nowMs() + 4000;
  await server.run(5500);
  expect([player, other].map(({ session }) => session.totals.keyframes)).toEqual([2, 2]);
  other.ask([INPUT, room.epoch, room.state.match.clock + 9999, 0]);
  await server.run(200);
  expect(other.session.goodbye).toMatchObject({
    reason: 'malformed',
    message: expect.stringMatching('future'),
  });
  expect(player.session.status).toBe('open');
  expect(server.seen).toMatchObject({ desyncs: 1, errors: [], dropped: ['malformed'] });
});

test('it ends once, shows its world behind the results, and gives its thread back', async () => {
  const writes = [];
  const store = { apply: async (batch) => writes.push(...batch), worldUsage: async () => null };
  const { server, room, player, threads, thread, world } = await begin(
    { options: { play: 'storm' } },
    { store },
  );
  // Several ticks are on their way when it ends.
  thread.tickMs = 30;
  const endsAt = world.tick + 10;
  only(world, SEASON).endsAt = endsAt;
  await server.until(() => player.session.room.result);
  const late = server.join(room);
  await server.run(1000);
  expect([world.tick, late.session.replica.reader.world.tick]).toEqual([endsAt, endsAt]);
  expect(player.session.room).toMatchObject({ result: { ranking: [{ outcome: 'won' }] }, savedWorlds: [] });
  expect(writes.filter(({ type }) => type === 'finish')).toHaveLength(1);
  player.ask({ type: 'start' });
  await server.until(() => room.state.phase === 'play');
  expect([...threads.open.values()]).toEqual([room.state.match]);
  player.ask({ type: 'lobby' });
  await server.until(() => threads.open.size === 0, 1000);
  expect(server.seen.errors).toEqual([]);
});

test.each([
  ['closes', (room) => closeRoom(room, 'closed')],
  ['moves to another node', closeMovedRoom],
])('no thread is left when its room %s, even while another world is being made', async (_how, close) => {
  const { server, room, player, threads } = await begin();
  const { create } = threads;
  threads.create = () => {
    close(room);
    return create();
  };
  player.ask({ type: 'start', replace: true });
  await server.run(1000);
  expect([room.isClosed, threads.open.size, server.seen.errors]).toEqual([true, 0, []]);
});

test.each([
  ['throws', ({ world }) => Object.assign(world.tables, { gnome: null }), 1000, 'null'],
  ['hangs', ({ thread }) => Object.assign(thread, { tickMs: 1e9 }), HUNG_AFTER_MS + 1000, 'has not answered'],
])('a thread that %s ends its room alone, and saves nothing more', async (_how, spoil, withinMs, cause) => {
  const checkpoints = [];
  const apply = async (batch) =>
    checkpoints.push(...batch.filter(({ type, isPersistent }) => type === 'checkpoint' && isPersistent));
  const game = await begin({}, { store: { apply, worldUsage: async () => null } });
  const { server, player, threads } = game;
  const lobby = server.join(await server.open({ mode: 'ricochet' }));
  spoil(game);
  await server.until(() => player.session.goodbye, withinMs);
  await server.run(500);
  expect([player.session.goodbye.reason, lobby.session.status, threads.open.size]).toEqual([
    'fault',
    'open',
    0,
  ]);
  expect(server.seen.errors).toMatchObject([{ message: expect.stringMatching(cause) }]);
  expect(checkpoints.map(({ tick }) => tick)).toEqual([0]);
});

test.each([20, 40, 90])(
  'at %i ms a tick it alone slows down, its player is told and keeps in step, and it recovers',
  async (tickMs) => {
    const { server, room, player, thread, world } = await begin({}, { link: FAR });
    const neighbour = await server.open({ mode: 'ricochet', bots: 2, start: true });
    server.join(neighbour, { spectate: true });
    const { session } = player;
    await server.run(2000);
    expect(session.room.speed).toBeUndefined();
    thread.tickMs = tickMs;
    await server.run(25_000);
    const { speed } = session.room;
    const fastest = 1000 / 60 / tickMs;
    expect(speed).toBeLessThan(fastest);
    expect(speed).toBeGreaterThan(0.7 * fastest);

    const { replica } = session;
    const before = [world.tick, neighbour.state.match.clock, room.state.match.threadBusyMs];
    const times = [];
    replica.corrections['own gnome'] = undefined;
    player.afterFrame = () => {
      times.push(replica.prediction.world.tick + replica.blend);
      setInput(session, { ...NO_INPUT, buttons: times.length % 60 < 30 ? Button.Left : Button.Right });
    };
    await server.run(5000);
    expect(Math.abs(world.tick - before[0] - 300 * speed)).toBeLessThanOrEqual(2);
    expect(Math.abs(neighbour.state.match.clock - before[1] - 300)).toBeLessThanOrEqual(1);
    expect(room.state.match.threadBusyMs - before[2]).toBe((world.tick - before[0]) * tickMs);
    // The picture moves on evenly in every frame, and each input arrives in time for the tick that it was drawn in.
    const steps = times.slice(1).map((time, at) => (time - times[at]) / speed);
    expect(Math.min(...steps)).toBeGreaterThan(0.85);
    expect(Math.max(...steps)).toBeLessThan(1.15);
    expect(replica.corrections['own gnome']).toBeUndefined();

    thread.tickMs = 0;
    await server.until(() => session.room.speed === undefined, 6000);
    expect(session.totals).toMatchObject({ keyframes: 1, desyncs: 0, drops: 0 });
  },
);

test('one stall of the thread is caught up, and changes no speed', async () => {
  const { server, player, thread, world } = await begin();
  const tick = world.tick;
  thread.tickMs = 200;
  await server.run(1000 / 60);
  thread.tickMs = 0;
  await server.run(3000);
  expect(world.tick - tick).toBeGreaterThanOrEqual(180);
  expect(player.notices.filter(({ speed }) => speed)).toEqual([]);
});
