import { expect, test } from 'vitest';
import { MAX_CATCH_UP_TICKS, startScheduler } from '../../../server/matches/scheduler.ts';
import { createRandom, randomUnit } from '../../../shared/engine/math/random.ts';
import { createFakeClock } from '../../support/fake-clock.ts';

function schedule() {
  const clock = createFakeClock();
  const random = createRandom(1);
  const runs = [[], [], [], []];
  // Real timers fire late, and now and then a little early.
  const timer = {
    nowMs: clock.nowMs,
    after: (ms, call) => clock.after(ms + randomUnit(random) * 5 - 1, call),
  };
  startScheduler(timer, {
    isInUse: () => true,
    run: (slot, deadlineMs) => runs[slot].push(clock.nowMs() - deadlineMs),
  });
  return { clock, runs };
}

test('a minute has 3,600 ± 2 ticks in every slot, and none is early', async () => {
  const { clock, runs } = schedule();
  await clock.run(60_000);
  for (const lateness of runs) {
    expect(Math.abs(lateness.length - 3600)).toBeLessThanOrEqual(2);
    expect(Math.min(...lateness)).toBeGreaterThanOrEqual(0);
  }
});

test('a short stall is made up in full', async () => {
  const { clock, runs } = schedule();
  clock.freeze(200);
  await clock.run(810);
  expect(runs[0]).toHaveLength(60);
});

test('after a long stall catching up is capped, and the stall is measured in full', async () => {
  const { clock, runs } = schedule();
  clock.freeze(10_000);
  await clock.run(0);
  expect(runs[0].length).toBeLessThanOrEqual(MAX_CATCH_UP_TICKS + 2);
  expect(Math.max(...runs[0])).toBeGreaterThan(9900);
  const before = runs[0].length;
  await clock.run(1000);
  expect(Math.abs(runs[0].length - before - 60)).toBeLessThanOrEqual(1);
});
