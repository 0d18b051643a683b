import { expect, test } from 'vitest';
import { describeMode } from '../../../../shared/engine/mode/mode.ts';
import { completeOptions, difficultyOf, quickGame } from '../../../../shared/engine/mode/options.ts';
import { MODES } from '../../../../shared/modes/index.ts';
import { TAG } from '../../../../shared/modes/tag/mode.ts';

const WIND = {
  key: 'wind',
  choices: [
    { value: 'breeze', difficulty: 2 },
    { value: 'calm', difficulty: 1 },
    { value: 'gale', difficulty: 3 },
  ],
};

test('a crew keeps its strength, and its difficulty is that of its option', () => {
  const mode = describeMode({ ...TAG, options: [WIND], bots: { quickCount: 3, quickStrength: 2 } });
  expect(quickGame(mode, 1)).toEqual({ bots: 3, strength: 2, options: { wind: 'calm' } });
  expect(difficultyOf(mode, { wind: 'gale' }, [2, 2, 2])).toBe(3);
});

test('a mode with no rivals and no such option has no difficulty', () => {
  expect(quickGame(describeMode(TAG), 3)).toEqual({ options: {} });
  expect(difficultyOf(describeMode(TAG), {}, [])).toBeUndefined();
});

test.each(MODES.filter(({ bots }) => bots.quickCount > 0))('$title has three difficulties', (mode) => {
  const found = [1, 2, 3].map((difficulty) => {
    const { bots, strength, options } = quickGame(describeMode(mode), difficulty);
    return difficultyOf(describeMode(mode), completeOptions(mode, options, bots + 1), [strength]);
  });
  expect(found).toEqual([1, 2, 3]);
});
