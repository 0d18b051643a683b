// These follow the server's meter through /metrics to the verdict. On a fake clock every statistic has a known value.
import { describe, expect, test } from 'vitest';
import { emptyCounters } from '../../../server/loadtest/counters.ts';
import { fractionLaterThan, parseScrape } from '../../../server/loadtest/scrape.ts';
import { failuresOf, statsOf } from '../../../server/loadtest/stats.ts';
import { createMetrics } from '../../../server/matches/metrics.ts';
import { createSimulatedServer } from '../../support/simulated-server.ts';

async function meteredMatch() {
  let server;
  const { promRegistry, meter } = createMetrics(
    () => server.registry,
    () => server?.clock.nowMs() ?? 0,
  );
  server = createSimulatedServer({ services: { meter } });
  const { room } = await server.play({ mode: 'ricochet' });
  const sample = async (counts = {}, generatorBusy = 0.2) => ({
    scrape: parseScrape(await promRegistry.metrics()),
    counters: { ...emptyCounters(), ...counts },
    waiting: 0,
    generatorBusy,
    generatorProcesses: 1,
    machineBusy: 0.5,
  });
  /** Runs for three seconds, with a sample after each. */
  async function measure(midway = () => {}) {
    const samples = [await sample()];
    for (let second = 0; second < 3; second++) {
      if (second === 1) midway();
      await server.run(1000);
      samples.push(await sample());
    }
    return statsOf(samples, 1);
  }
  return { server, room, sample, measure };
}

/** Adds a law that calls `work` in every step. */
function addSlowLaw({ state: { match } }, work, name = 'slow') {
  const { rules } = match.mode;
  const laws = [...rules.laws, { name, visibility: 'private', stream: 0, run: work }];
  match.mode = { ...match.mode, rules: { ...rules, laws } };
}

describe('a stall of 50 ms', () => {
  test('counts in full, fails the budget, and leaves no trace in the next measurement', async () => {
    const { server, measure } = await meteredMatch();
    const before = await measure();
    expect(before.tickHz).toBeCloseTo(60, 1);
    expect(before.latenessMs.max).toBeLessThanOrEqual(1);
    expect(failuresOf(before)).toEqual([]);

    const stalled = await measure(() => server.clock.freeze(50));
    // The first deadline that it delays lies somewhere in its first 60th of a second.
    expect(stalled.latenessMs.max).toBeGreaterThan(50 - 1000 / 60);
    expect(stalled.latenessMs.max).toBeLessThanOrEqual(51);
    expect(failuresOf(stalled)).toEqual([
      expect.stringMatching(/^p99 lateness was .* over the budget of 8 ms/),
    ]);

    const after = await measure();
    expect(after.latenessMs.max).toBeLessThan(1.2);
    expect(failuresOf(after)).toEqual([]);
  });

  test('within a step is given exactly, and charged to the simulation', async () => {
    const { server, room, measure } = await meteredMatch();
    const stallAt = room.state.match.world.tick + 90;
    addSlowLaw(room, ({ tick }) => server.clock.freeze(tick === stallAt ? 50 : 2));
    const { tickMs, tickPartsMs } = await measure();
    expect(tickMs.max).toBeCloseTo(50, 6);
    expect(Math.abs(tickMs.p50 - 2)).toBeLessThan(0.4);
    expect(tickPartsMs.simulation).toBeCloseTo(2 + 48 / 180, 1);
    expect(tickPartsMs).toMatchObject({ encoding: 0, sending: 0 });
  });
});

test('the simulation is split by law, the dearest first', async () => {
  const { server, room, measure } = await meteredMatch();
  addSlowLaw(room, () => server.clock.freeze(1));
  addSlowLaw(room, () => server.clock.freeze(3), 'even slower');
  // At least one step in 31 is timed, and this covers 180.
  const { tickLawsMs } = await measure();
  expect(Object.entries(tickLawsMs)).toEqual([
    ['even slower', expect.closeTo(3, 1)],
    ['slow', expect.closeTo(1, 1)],
  ]);
});

test('only ticks that are surely late count toward ending a trial early', async () => {
  const { server, sample } = await meteredMatch();
  const first = await sample();
  await server.run(1000);
  expect(fractionLaterThan(first.scrape, (await sample()).scrape, 8)).toBe(0);
  server.clock.freeze(200);
  await server.run(800);
  expect(fractionLaterThan(first.scrape, (await sample()).scrape, 8)).toBeCloseTo(12 / 120, 1);
});

test('time in a socket is charged to sending', async () => {
  const { server, room, measure } = await meteredMatch();
  const { socket } = room.members[0].connection;
  const { send } = socket;
  socket.send = (bytes) => {
    server.clock.freeze(1);
    send(bytes);
  };
  const { tickPartsMs } = await measure();
  expect(tickPartsMs.sending).toBeCloseTo(0.5, 1);
  expect(tickPartsMs).toMatchObject({ simulation: 0, encoding: 0 });
});

test('a server that cannot keep up fails on its tick rate', async () => {
  const { server, room, measure } = await meteredMatch();
  addSlowLaw(room, () => server.clock.freeze(25));
  await server.run(2000);
  const stats = await measure();
  expect(Math.abs(stats.tickHz - 40)).toBeLessThan(1);
  expect(failuresOf(stats)).toContainEqual(expect.stringMatching(/under 59.5 Hz/));
});

test("the clients' counts become rates, and a generator that falls behind says so", async () => {
  const { server, sample } = await meteredMatch();
  const first = await sample({ bytesDown: 1e9 });
  await server.run(2000);
  const corrections = { ball: { count: 6, totalTiles: 9, maxTiles: 4 } };
  const counts = {
    bytesDown: 8000,
    frames: 480,
    replicaFrames: 120,
    corrections,
    ackMs: [30, 10, 20],
    cpuMicros: 4000,
  };
  const stats = statsOf([first, await sample(counts)], 4);
  expect(stats.bytesPerClientPerSecond).toBeCloseTo(1000, -1);
  expect(stats.corrections).toEqual({ ball: { perSecond: 3, meanTiles: 1.5, maxTiles: 4 } });
  expect(stats.ackMs).toEqual({ p50: 20, p99: 30, max: 30 });
  expect(stats.generator.cpuMicrosPerClientPerSecond).toBeCloseTo(500, -1);
  expect(stats.generator.isBottleneck).toBe(false);
  expect(statsOf([first, await sample(counts, 0.95)], 4).generator.isBottleneck).toBe(true);
  expect(statsOf([first, await sample({ ...counts, missedFrames: 60 })], 4).generator.isBottleneck).toBe(
    true,
  );
});
