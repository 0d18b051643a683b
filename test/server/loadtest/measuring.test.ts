// From the meter, through /metrics, to the verdict, on a fake clock: here every figure has a known value.
import { describe, expect, test } from 'vitest';
import { createMetrics } from '../../../server/http/metrics.ts';
import { failuresOf, figuresOf } from '../../../server/loadtest/figures.ts';
import { parseReading } from '../../../server/loadtest/readings.ts';
import { emptyTally } from '../../../server/loadtest/workload.ts';
import { createStage } from '../../support/stage.ts';

async function meteredMatch() {
  let stage;
  const { registry, meter } = createMetrics(
    () => stage.hall,
    () => stage?.clock.nowMs() ?? 0,
  );
  stage = createStage({ services: { meter } });
  const { room } = await stage.play({ mode: 'ricochet' });
  const look = async (counts = {}, generatorBusy = 0.2) => ({
    reading: parseReading(await registry.metrics()),
    tally: { ...emptyTally(), ...counts },
    waiting: 0,
    generatorBusy,
  });
  /** Three seconds, with a look after each. */
  async function measure(midway = () => {}) {
    const looks = [await look()];
    for (let second = 0; second < 3; second++) {
      if (second === 1) midway();
      await stage.run(1000);
      looks.push(await look());
    }
    return figuresOf(looks, 1);
  }
  return { stage, room, look, measure };
}

/** Adds a law that calls `work` in every step. */
function burden({ match }, work) {
  const { rules } = match.mode;
  const laws = [...rules.laws, { name: 'burden', visibility: 'private', stream: 0, run: work }];
  match.mode = { ...match.mode, rules: { ...rules, laws } };
}

describe('a stall of 50 ms', () => {
  test('counts in full, fails the budget, and leaves no trace in the next measurement', async () => {
    const { stage, measure } = await meteredMatch();
    const before = await measure();
    expect(before.tickHz).toBeCloseTo(60, 1);
    expect(before.latenessMs.max).toBeLessThanOrEqual(1);
    expect(failuresOf(before)).toEqual([]);

    const stalled = await measure(() => stage.clock.freeze(50));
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
    const { stage, room, measure } = await meteredMatch();
    const stallAt = room.match.world.tick + 90;
    burden(room, ({ tick }) => stage.clock.freeze(tick === stallAt ? 50 : 2));
    const { tickMs, tickPartsMs } = await measure();
    expect(tickMs.max).toBeCloseTo(50, 6);
    expect(Math.abs(tickMs.p50 - 2)).toBeLessThan(0.4);
    expect(tickPartsMs.simulation).toBeCloseTo(2 + 48 / 180, 1);
    expect(tickPartsMs).toMatchObject({ encoding: 0, sending: 0 });
  });
});

test('time in a socket is charged to sending', async () => {
  const { stage, room, measure } = await meteredMatch();
  const { socket } = room.members[0].connection;
  const { send } = socket;
  socket.send = (bytes) => {
    stage.clock.freeze(1);
    send(bytes);
  };
  const { tickPartsMs } = await measure();
  expect(tickPartsMs.sending).toBeCloseTo(0.5, 1);
  expect(tickPartsMs).toMatchObject({ simulation: 0, encoding: 0 });
});

test('a server that cannot keep up fails on its tick rate', async () => {
  const { stage, room, measure } = await meteredMatch();
  burden(room, () => stage.clock.freeze(25));
  await stage.run(2000);
  const figures = await measure();
  expect(Math.abs(figures.tickHz - 40)).toBeLessThan(1);
  expect(failuresOf(figures)).toContainEqual(expect.stringMatching(/under 59.5 Hz/));
});

test("the clients' counts become rates, and a generator that falls behind says so", async () => {
  const { stage, look } = await meteredMatch();
  const first = await look({ bytesDown: 1e9 });
  await stage.run(2000);
  const corrections = { ball: { count: 6, totalTiles: 9, maxTiles: 4 } };
  const counts = { bytesDown: 8000, frames: 480, replicaFrames: 120, corrections, ackMs: [30, 10, 20] };
  const figures = figuresOf([first, await look(counts)], 4);
  expect(figures.bytesPerClientPerSecond).toBeCloseTo(1000, -1);
  expect(figures.corrections).toEqual({ ball: { perSecond: 3, meanTiles: 1.5, maxTiles: 4 } });
  expect(figures.ackMs).toEqual({ p50: 20, p99: 30, max: 30 });
  expect(figures.generator.isBottleneck).toBe(false);
  expect(figuresOf([first, await look(counts, 0.95)], 4).generator.isBottleneck).toBe(true);
  expect(figuresOf([first, await look({ ...counts, missedFrames: 60 })], 4).generator.isBottleneck).toBe(
    true,
  );
});
