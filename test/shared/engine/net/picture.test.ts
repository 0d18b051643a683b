// What a replica draws of others, on a seeded link.

import { expect, test } from 'vitest';
import { createInputScript } from '../../../../server/loadtest/inputs.ts';
import { createRandom } from '../../../../shared/engine/math/random.ts';
import { guessInput } from '../../../../shared/engine/net/replica/guess.ts';
import {
  measurePicture,
  summarisePictureErrors,
} from '../../../../shared/engine/net/replica/picture-error.ts';
import { setInput } from '../../../../shared/engine/net/session.ts';
import { Button } from '../../../../shared/engine/world/input.ts';
import { createSimulatedServer, FAR } from '../../../support/simulated-server.ts';

const steady = (roundTripMs) => ({ roundTripMs, jitterMs: 0 });

async function play(link, request, people) {
  const server = createSimulatedServer({ link });
  const { room, players } = await server.play(request, people);
  return { server, room, players, match: room.state.match };
}

/** Everyone plays like a busy person, and every picture is measured. */
async function measure(link, request, people, tamper = (_replica) => {}) {
  const { server, players, match } = await play(link, request, people);
  players.forEach((player, seat) => {
    const nextInput = createInputScript(createRandom(seat), match.mode, match.world);
    player.beforeFrame = () => setInput(player.session, nextInput());
  });
  await server.run(2000);
  const errors = {};
  for (const player of players) {
    const drawnTicks = new Map();
    player.afterFrame = () => {
      tamper(player.session.replica);
      measurePicture(errors, drawnTicks, player.session.replica);
    };
  }
  await server.run(15_000);
  expect(server.seen).toMatchObject({ errors: [], desyncs: 0 });
  return summarisePictureErrors(errors);
}

test.for([
  ['corners', 'gnome', 2, 4, 0.02],
  ['corners', 'gnome', 60, 4, 0.06],
  ['corners', 'gnome', 150, 4, 0.25],
  ['corners', 'gnome', 150, 1, 0.05],
  ['ricochet', 'block', 150, 4, 0.5],
  ['ricochet', 'block', 150, 1, 0.1],
])(
  'in %s a rival %s is drawn near its true place at %i ms with %i people',
  { tags: 'slow' },
  async ([mode, kind, roundTripMs, people, most]) => {
    const errors = await measure(steady(roundTripMs), { mode, bots: 4 - people }, people);
    expect(errors[kind].mean).toBeLessThanOrEqual(most);
  },
);

test('the error is that of what is drawn, with a correction that is still fading', {
  tags: 'slow',
}, async () => {
  const errors = await measure(FAR, { mode: 'ricochet', options: { style: 'together' } }, 1, ({ poses }) => {
    poses.get('block').get(0).offset = { x: 0.3, y: 0.4 };
  });
  expect(errors['own block'].mean).toBeCloseTo(0.5);
  expect(errors['own block'].p95).toBeCloseTo(0.5, 1);
  expect(errors.ball).toEqual({ mean: 0, p95: 0 });
});

test.for([
  [150, 2, 2],
  [35, 2, 1],
  [5, 2, 0],
  [150, 1, 0],
])('at %i ms with %i people, an input waits %i ticks', async ([roundTripMs, people, ticks]) => {
  const { server, players } = await play(steady(roundTripMs), { mode: 'ricochet', bots: 1 }, people);
  const [player] = players;
  const { replica } = player.session;
  await server.run(500);
  let firstTick;
  player.afterFrame = () => {
    firstTick ??= replica.prediction.world.tick;
  };
  setInput(player.session, { buttons: Button.Left, aimX: 0, aimY: 0 });
  await server.until(() => replica.prediction.world.tables.seat[replica.own[0].seat].buttons === Button.Left);
  expect(replica.prediction.world.tick - firstTick).toBe(ticks);
});

test('a steady link gives up a tick of lead, takes it back after a stall, and has no late input', {
  tags: 'slow',
}, async () => {
  const { server, players } = await play(steady(150), { mode: 'ricochet', bots: 1 }, 1);
  const [player] = players;
  const { lead, reader } = player.session.replica;
  let frame = 0;
  let leastMargin = Infinity;
  player.beforeFrame = () => setInput(player.session, { buttons: 0, aimX: frame++ % 20, aimY: 0 });
  player.onMessage = () => {
    leastMargin = Math.min(leastMargin, reader.acks[0].margin);
  };
  const offsetAfter = (ms) => server.run(ms).then(() => lead.offset);
  const first = await offsetAfter(4000);
  expect(first - (await offsetAfter(70_000))).toBeCloseTo(1, 1);
  expect(leastMargin).toBeGreaterThanOrEqual(2);
  player.stall(200);
  expect(await offsetAfter(20_000)).toBeCloseTo(first, 1);
});

test('a short delay that recurs makes an input late only the first time', { tags: 'slow' }, async () => {
  const { server, players } = await play(steady(60), { mode: 'ricochet', bots: 1 }, 1);
  const [player] = players;
  const { reader } = player.session.replica;
  let frame = 0;
  player.beforeFrame = () => setInput(player.session, { buttons: frame++ % 2, aimX: 0, aimY: 0 });
  await server.run(3000);
  const wasLate = [];
  for (let round = 0; round < 4; round++) {
    wasLate.push(false);
    player.onMessage = () => {
      wasLate[round] ||= reader.acks[0].margin < 1;
    };
    player.stall(110);
    await server.run(8000);
  }
  expect(wasLate).toEqual([true, false, false, false]);
});

test('someone who arrives in mid-match is told the same inputs as everyone else', async () => {
  const { server, room, players } = await play(steady(20), { mode: 'ricochet', bots: 3 }, 1);
  await server.run(1500);
  const late = server.join(room, { spectate: true });
  await server.run(1500);
  const [first, second] = [players[0], late].map(({ session }) => session.replica.reader);
  await server.until(() => first.clock === second.clock);
  expect(first.relayed.flat().length).toBeGreaterThan(0);
  expect(second.relayed).toEqual(first.relayed);
});

test('the room is told of a link that stays slow, and of its recovery, but not of one slow ping', async () => {
  const link = steady(20);
  const server = createSimulatedServer({ link });
  const player = server.join(await server.open({ mode: 'ricochet' }));
  const isWeakAfter = async (roundTripMs, ms) => {
    link.roundTripMs = roundTripMs;
    await server.run(ms);
    return player.session.room.members[0].weakLink;
  };
  expect(await isWeakAfter(20, 3000)).toBeUndefined();
  expect(await isWeakAfter(300, 1200)).toBeUndefined();
  expect(await isWeakAfter(300, 5000)).toBe(true);
  expect(await isWeakAfter(20, 1200)).toBe(true);
  expect(await isWeakAfter(20, 5000)).toBeUndefined();
});

test('a moving pointer is guessed to coast, but not one that has stopped, nor the aim of a bot', () => {
  const relayed = [11, 12].map((stamp) => ({ stamp, buttons: 1, aimX: 10 * stamp, aimY: 0 }));
  expect(guessInput(relayed, 12, 10, true)).toBe(relayed[1]);
  expect([13, 20, 70].map((tick) => guessInput(relayed, tick, 10, true).aimX)).toEqual([129, 160, 190]);
  expect(guessInput(relayed, 20, 12, true)).toBeUndefined();
  expect(guessInput(relayed, 20, 10, false)).toBeUndefined();
});

test.for([
  [150, 2, true],
  [60, 2, false],
  [150, 1, false],
])(
  'at %i ms with %i people, whether turns are relayed between diffs is %s',
  async ([roundTripMs, people, isRelayed]) => {
    const { server, players } = await play(steady(roundTripMs), { mode: 'ricochet', bots: 1 }, people);
    const [player] = players;
    const { reader } = player.session.replica;
    const stampsOf = () => JSON.stringify(reader.relayed);
    let [frame, clock, stamps, between] = [0, reader.clock, stampsOf(), 0];
    player.beforeFrame = () =>
      setInput(player.session, { buttons: frame++ % 6 < 3 ? Button.Left : 0, aimX: 0, aimY: 0 });
    player.onMessage = () => {
      if (reader.clock === clock && stampsOf() !== stamps) between++;
      [clock, stamps] = [reader.clock, stampsOf()];
    };
    await server.run(1000);
    expect([between > 0, server.seen.desyncs]).toEqual([isRelayed, 0]);
  },
);
