// On a seeded link with a 150 ms round trip and 30 ms of jitter.

import { describe, expect, test } from 'vitest';
import { seatRange } from '../../shared/engine/mode/options.ts';
import { setInput } from '../../shared/engine/net/session.ts';
import { Button } from '../../shared/engine/world/input.ts';
import { cloneWorld } from '../../shared/engine/world/world.ts';
import { firstDifference } from '../support/compare.ts';
import { createMasher } from '../support/mash.ts';
import { createSimulatedServer, FAR } from '../support/simulated-server.ts';
import { playerFor, TESTED_MODES } from './modes.ts';
import { SCENARIOS } from './scenarios.ts';

const isPredicted = ({ visibility }) => visibility === 'predicted';

/** One player acts, first as a bot would and then at random. Each tick, as first predicted, meets its confirmation. */
async function playAlone({ mode, map, options, lone, maps }, tamper = (_world) => {}) {
  const server = createSimulatedServer({
    modes: TESTED_MODES,
    link: FAR,
    maps,
    services: { ticksPerSnapshot: 1 },
  });
  const request = { mode: mode.rules.name, map, options, ...lone };
  const { room, players } = await server.play(request, seatRange(mode, request.options ?? {}).min);
  const [player] = players;
  const { world } = room.state.match;
  const bot = playerFor(mode, world, 0);
  const mash = createMasher(1);
  const predictions = new Map();
  const outcome = { compared: 0, differences: [] };
  await server.run(1000);

  player.beforeFrame = () => setInput(player.session, world.tick < 600 ? bot(world) : mash());
  player.afterFrame = () => {
    const predicted = player.session.replica.prediction.world;
    tamper(predicted);
    if (!predictions.has(predicted.tick)) predictions.set(predicted.tick, cloneWorld(predicted));
  };
  player.onMessage = () => {
    const confirmed = player.session.replica.reader.world;
    const predicted = room.state.phase === 'play' && predictions.get(confirmed.tick);
    if (!predicted) return;
    predictions.delete(confirmed.tick);
    outcome.compared++;
    const difference = firstDifference(confirmed.schema, predicted, confirmed, isPredicted);
    if (difference) outcome.differences.push(`tick ${confirmed.tick}: ${difference}`);
  };
  await server.until(() => world.tick >= 960 || room.state.phase !== 'play');
  expect(server.seen.errors).toEqual([]);
  return { ...outcome, corrections: player.session.replica.corrections };
}

describe.each(SCENARIOS)('$title', (scenario) => {
  test('with one player acting, every predicted field equals what is later confirmed', {
    tags: 'slow',
  }, async () => {
    const { compared, differences, corrections } = await playAlone(scenario);
    expect(differences.slice(0, 3)).toEqual([]);
    expect(compared).toBeGreaterThan(200);
    expect(Object.keys(corrections).filter((kind) => kind.startsWith('own '))).toEqual([]);
  });

  test('with 500 ms stalls there is no desync, no healing keyframe and no lost tap', {
    tags: 'slow',
  }, async () => {
    const server = createSimulatedServer({ modes: TESTED_MODES, link: FAR });
    const { mode, map, options } = scenario;
    const { room, players } = await server.play({ mode: mode.rules.name, map, options }, scenario.players, {
      fps: 30,
    });
    const { world } = room.state.match;
    const sent = players.map(() => 0);
    const applied = players.map(() => 0);
    let isPlaying = true;
    await server.run(300);

    players.forEach((player, seat) => {
      const mash = createMasher(seat);
      let frame = seat;
      player.beforeFrame = () => {
        if (!isPlaying) return;
        const input = { ...mash(), buttons: mash().buttons & ~Button.Primary };
        // Down and up again between two frames.
        if (++frame % 7 === 0)
          setInput(player.session, { ...input, buttons: input.buttons | Button.Primary });
        if (frame % 7 === 0) sent[seat]++;
        setInput(player.session, input);
        if (frame % 60 === seat * 6) player.stall(500);
      };
    });
    let counted = world.tick;
    const playUntil = (tick) =>
      server.until(() => {
        if (world.tick > counted)
          for (const { id, pressed } of world.tables.seat) applied[id] += pressed & Button.Primary ? 1 : 0;
        counted = world.tick;
        return world.tick >= tick;
      });
    await playUntil(360);
    isPlaying = false;
    await playUntil(480);

    expect(server.seen).toMatchObject({ errors: [], desyncs: 0, dropped: [] });
    expect(Math.min(...sent)).toBeGreaterThan(20);
    expect(applied).toEqual(sent);
    for (const { session } of players)
      expect(session.totals).toMatchObject({ keyframes: 1, desyncs: 0, drops: 0 });
  });
});

test('an injected error in the prediction is caught', { tags: 'slow' }, async () => {
  const { differences } = await playAlone(SCENARIOS[0], (world) => {
    if (world.tick % 100 === 0) world.tables.seat[0].aimX++;
  });
  expect(differences[0]).toMatch(/^tick \d+00: seat 0: aimX/);
});
