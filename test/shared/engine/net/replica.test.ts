// On a seeded link with a 150 ms round trip and 30 ms of jitter.
import { expect, test } from 'vitest';
import { distance } from '../../../../shared/engine/math/vec2.ts';
import { createSeatBot } from '../../../../shared/engine/mode/match.ts';
import { drawnPose, MAX_FADE_TILES_PER_SECOND } from '../../../../shared/engine/net/replica/poses.ts';
import { takeChangedCells } from '../../../../shared/engine/net/replica/prediction.ts';
import { takeEvents } from '../../../../shared/engine/net/replica/replica.ts';
import { pollSession, setInput } from '../../../../shared/engine/net/session.ts';
import { Button } from '../../../../shared/engine/world/input.ts';
import { RICOCHET } from '../../../../shared/modes/ricochet/mode.ts';
import { createSimulatedServer, FAR } from '../../../support/simulated-server.ts';

const ALONE = { mode: 'ricochet', options: { style: 'together' } };
const drawn = ({ session: { replica } }, kind) => drawnPose(replica.poses, kind, 0, replica.blend);

async function play(request, count = 1, options = {}) {
  const server = createSimulatedServer({ link: FAR });
  const { room, players } = await server.play(request, count, options);
  await server.run(1000);
  return { server, room, world: room.state.match.world, player: players[0], players };
}

test('your own input moves your block in the very next frame', async () => {
  const { server, player } = await play(ALONE);
  for (const buttons of [Button.Up, Button.Down, Button.Up, Button.Down]) {
    const before = drawn(player, 'block');
    let after;
    setInput(player.session, { buttons, aimX: 0, aimY: 0 });
    setInput(player.session, { buttons: 0, aimX: 0, aimY: 0 });
    player.afterFrame = () => {
      after ??= drawn(player, 'block');
    };
    await server.run(300);
    expect(Math.sign(after.y - before.y)).toBe(buttons === Button.Up ? -1 : 1);
  }
});

test('a drifting aim is sent 15 times a second, but exactly with a button and once it rests', async () => {
  const { server, player, world } = await play(ALONE);
  const { session } = player;
  const input = { buttons: 0, aimX: 0, aimY: 0 };
  const packets = session.totals.packetsOut;
  player.beforeFrame = () => setInput(session, { ...input, aimX: ++input.aimX });
  await server.run(4000);
  // Each second also has an answer to a ping.
  expect(Math.abs(session.totals.packetsOut - packets - 4 * 16)).toBeLessThanOrEqual(2);
  for (const frames of [1, 2, 3, 4]) {
    await server.run((frames * 1000) / 60);
    input.buttons ^= Button.Tertiary;
    const aimX = input.aimX + 1;
    await server.until(() => world.tables.seat[0].buttons === input.buttons);
    expect(world.tables.seat[0].aimX).toBe(aimX);
  }
  player.beforeFrame = () => {};
  await server.run(300);
  expect(world.tables.seat[0].aimX).toBe(input.aimX);
});

test('a spectator sends two packets a second, and is never taken for a stalled reader', async () => {
  const { server, room } = await play(ALONE);
  const { session } = server.join(room, { spectate: true });
  await server.run(1000);
  const { packetsOut, diffs } = session.totals;
  await server.run(5000);
  expect(session.totals.packetsOut - packetsOut).toBeLessThanOrEqual(11);
  expect([session.totals.diffs - diffs >= 149, session.totals.keyframes]).toEqual([true, 1]);
});

test('the game runs at one speed, and sends no more packets, at any frame rate', {
  tags: 'slow',
}, async () => {
  for (const fps of [30, 60, 144, 240]) {
    const { server, player, world } = await play(ALONE, 1, { fps });
    let frame = 0;
    player.beforeFrame = () =>
      setInput(player.session, { buttons: Button.Point, aimX: frame++ % 20, aimY: 3 });
    const { replica, totals } = player.session;
    const [clock, packets] = [replica.clock, totals.packetsOut];
    await server.run(10_000);
    expect(Math.abs(replica.clock - clock - 600)).toBeLessThanOrEqual(2);
    // 30 a second, and an answer to each ping.
    expect(totals.packetsOut - packets).toBeLessThanOrEqual(311);
    expect(totals.packetsOut - packets).toBeGreaterThan(280);
    // Half the round trip is 4.5 ticks.
    expect(replica.clock - world.tick).toBeGreaterThan(5);
    expect(replica.clock - world.tick).toBeLessThan(11);
  }
});

test('a hidden tab keeps its seat, and is current on return, with no burst of input or sound', async () => {
  const { server, player, world } = await play({ mode: 'ricochet', bots: 2 });
  player.fps = 0;
  await server.run(70_000);
  const { replica, totals, room } = player.session;
  const packets = totals.packetsOut;
  pollSession(player.session);
  expect(room.members.find(({ bot }) => !bot).away).toBe(false);
  expect(replica.prediction.world.tick - world.tick).toBeGreaterThan(0);
  expect(replica.prediction.world.tick - world.tick).toBeLessThan(12);
  expect(totals.packetsOut - packets).toBeLessThanOrEqual(1);
  expect(takeEvents(replica).filter(({ tick }) => tick < world.tick - 100)).toEqual([]);
});

test('among eight players with stalls, the ball is corrected and yet never jumps', {
  tags: 'slow',
}, async () => {
  const { server, players, player, world } = await play(
    { mode: 'ricochet', options: { style: 'versus' } },
    8,
  );
  players.forEach((each, seat) => {
    const bot = createSeatBot(RICOCHET, world, seat, 2);
    each.beforeFrame = () => setInput(each.session, bot(each.session.replica.prediction.world));
  });
  let last = drawn(player, 'ball');
  let longestMove = 0;
  player.afterFrame = () => {
    longestMove = Math.max(longestMove, distance(last, drawn(player, 'ball')));
    last = drawn(player, 'ball');
  };
  for (let round = 0; round < 30; round++) {
    player.stall(500);
    await server.run(2000);
  }
  const { count, maxTiles } = player.session.replica.corrections.ball;
  expect(count).toBeGreaterThan(5);
  expect(maxTiles).toBeGreaterThan(2);
  // The ball's own pace, with the clock at its fastest, plus the fastest fade: under two thirds of a cell.
  expect(longestMove).toBeLessThanOrEqual((Math.SQRT2 / 8) * 1.2 + MAX_FADE_TILES_PER_SECOND / 60);
});

test('each event is played once, a score only when confirmed, and every changed cell is named', async () => {
  const { server, player, world } = await play(ALONE);
  const { replica } = player.session;
  const bot = createSeatBot(RICOCHET, world, 0, 3);
  const picture = replica.prediction.world.layers.tiles.cells.slice();
  const confirmedPicture = replica.reader.world.layers.tiles.cells.slice();
  const [played, confirmed] = [[], new Set()];
  takeEvents(replica);
  player.beforeFrame = () => setInput(player.session, bot(replica.prediction.world));
  player.onMessage = () => {
    for (const event of replica.reader.world.events) confirmed.add(JSON.stringify(event));
  };
  player.afterFrame = () => {
    for (const event of takeEvents(replica))
      played.push({ event, isEarly: event.tick > replica.reader.world.tick });
    const { changed, confirmedChanged } = takeChangedCells(replica.prediction);
    for (const index of changed.tiles.keys())
      picture[index] = replica.prediction.world.layers.tiles.cells[index];
    for (const index of confirmedChanged.tiles.keys())
      confirmedPicture[index] = replica.reader.world.layers.tiles.cells[index];
    expect(Buffer.compare(confirmedPicture, replica.reader.world.layers.tiles.cells)).toBe(0);
  };
  await server.run(20_000);

  const inWindow = (text) => JSON.parse(text).tick > 100 && JSON.parse(text).tick < 1200;
  expect(
    played
      .map(({ event }) => JSON.stringify(event))
      .filter(inWindow)
      .sort(),
  ).toEqual([...confirmed].filter(inWindow).sort());
  const timingOf = (name) => [
    ...new Set(played.filter(({ event }) => event.name === name).map(({ isEarly }) => isEarly)),
  ];
  expect(['push', 'collect', 'score'].map(timingOf)).toEqual([[true], [false], [false]]);
  expect(picture).toEqual(replica.prediction.world.layers.tiles.cells);
});

test('a client with older rules still plays, without predicting', async () => {
  const { server, player, world } = await play(ALONE, 1, {
    rulesFor: () => ({ ...RICOCHET.rules, clientVersion: 0 }),
  });
  setInput(player.session, { buttons: Button.Left, aimX: 0, aimY: 0 });
  await server.run(3000);
  const { replica, isOutdated, totals } = player.session;
  expect([isOutdated, totals.desyncs, world.tables.seat[0].buttons]).toEqual([true, 0, Button.Left]);
  expect(replica.prediction.world.tables.seat[0].buttons).toBe(Button.Left);
  expect(replica.prediction.world.tick).toBeLessThanOrEqual(replica.reader.world.tick);
});

test('after the server stalls for some seconds, inputs are in time again within 5 s', async () => {
  const { server, player, world } = await play(ALONE);
  server.clock.freeze(4500);
  await server.run(5000);
  expect(player.session.replica.clock - world.tick).toBeGreaterThan(5);
  expect(player.session.replica.clock - world.tick).toBeLessThan(12);
  expect(server.seen).toMatchObject({ errors: [], dropped: [], desyncs: 0 });
});
