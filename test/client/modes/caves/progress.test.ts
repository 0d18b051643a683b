import { expect, test } from 'vitest';
import { bestTicks, isCleared, recordClear } from '../../../../client/modes/caves/progress.ts';

test('only a quicker, unaided clear replaces a best time', () => {
  expect(isCleared('level')).toBe(false);
  const after = [null, 600, 700, null, 500].map((ticks) => [recordClear('level', ticks), bestTicks('level')]);
  expect(after).toEqual([
    [false, null],
    [false, 600],
    [false, 600],
    [false, 600],
    [true, 500],
  ]);
  expect(isCleared('level')).toBe(true);
});
