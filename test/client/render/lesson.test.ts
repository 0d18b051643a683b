import { expect, test } from 'vitest';
import { LESSON } from '../../../client/modes/ricochet/lesson.ts';
import { startLesson } from '../../../client/render/lesson.ts';
import { Button } from '../../../shared/engine/world/input.ts';
import { TICK_MS } from '../../../shared/engine/world/units.ts';

const { mode, steps } = LESSON;
const [{ createWorld }] = steps;

function play(steps) {
  const run = startLesson({ mode, steps });
  let nowMs = 0;
  run.advance(nowMs);
  const tick = () => {
    nowMs += TICK_MS + 1e-6;
    return run.advance(nowMs);
  };
  const runUntil = (holds) => {
    for (let ticks = 0; ticks < 3600; ticks++) {
      const frame = tick();
      if (holds(frame)) return frame;
    }
    throw new Error(`Never held: ${holds}`);
  };
  const pointAt = ({ x, y }) =>
    run.setInput({ buttons: Button.Point, aimX: Math.floor(x), aimY: Math.floor(y) });
  return { run, tick, runUntil, pointAt };
}

test('a step with no world of its own goes on in the same scene, and begins there again after a failure', () => {
  const { run, tick, runUntil } = play([
    { createWorld, isDone: (world) => world.tick === 10 },
    { isDone: () => false, failure: (world, start) => world.tick === start.tick + 5 && 'Too slow' },
  ]);
  const first = tick();
  const second = runUntil(() => run.index === 1);
  expect([second.match === first.match, second.world.tick]).toEqual([true, 71]);
  runUntil(() => run.ending);
  expect(run.ending.failure).toBe('Too slow');
  const again = runUntil(() => !run.ending);
  expect([run.index, again.match === first.match, again.world.tick]).toEqual([1, false, 71]);
});

test('the world stands still in a pause and after the last step', () => {
  const { run, tick, runUntil } = play([{ createWorld, isDone: () => true }]);
  run.isPaused = true;
  expect([tick().world.tick, tick().world.tick]).toEqual([0, 0]);
  run.isPaused = false;
  runUntil(() => run.isFinished);
  expect([tick().world.tick, tick().world.tick]).toEqual([61, 61]);
});

test.each([1, 2])('in Ricochet’s step %i, a ball that nobody turns is a miss', (index) => {
  const { run, runUntil } = play([steps[index]]);
  runUntil(() => run.ending);
  expect(run.ending.failure).toMatch(/^Missed/);
});

test('Ricochet’s last step shows someone who is stuck a place from which they score', () => {
  const step = steps.at(-1);
  const { run, runUntil, pointAt } = play([step]);
  pointAt({ x: 8, y: 10 });
  const { world } = runUntil(({ world }) => step.goal(world));
  expect([run.ending, world.tick >= 12 * 60]).toEqual([undefined, true]);
  runUntil(({ world }) => {
    const goal = step.goal(world);
    if (goal) pointAt(goal);
    return run.isFinished;
  });
  expect(world.tables.seat[0].score).toBe(1);
});
