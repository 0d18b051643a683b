import { expect, test } from 'vitest';
import { LESSON } from '../../../../client/modes/corners/lesson.ts';
import { startLesson } from '../../../../client/render/lesson.ts';
import { seconds, TICK_MS } from '../../../../shared/engine/world/units.ts';

test('no step is passed by doing nothing, and a missed ball or a rock begins its step again', {
  tags: 'slow',
}, () => {
  const endings = LESSON.steps.map((step) => {
    const run = startLesson({ ...LESSON, steps: [step] });
    run.setInput({ buttons: 0, aimX: 0, aimY: -12 });
    for (let tick = 0; tick < seconds(8) && !run.ending; tick++) run.advance(tick * TICK_MS);
    return run.ending ? (run.ending.failure?.split('!')[0] ?? 'Done') : 'Waiting';
  });
  expect(endings).toEqual(['Waiting', 'Missed', 'Missed', 'Waiting', 'Waiting', 'Waiting', 'Knocked out']);
});
