import { expect, test } from 'vitest';
import { BadInput } from '../../../../shared/engine/world/bad-input.ts';
import { CAVES } from '../../../../shared/modes/caves/mode.ts';
import { casesIn, TRACES } from '../../../support/caves.ts';
import { testWith } from '../../../support/needs.ts';

testWith(TRACES)('original level 20 settles to the same board under both rule sets', () => {
  const level = casesIn(TRACES).find(({ name }) => name === 'level-20-idle');
  expect(level.frames[120]).not.toEqual(level.rows);
  for (const trace of Object.values(CAVES.tracers))
    expect(trace(level).frames.at(-1)).toEqual(level.frames[120]);
});

test('a board may have any size, and short rows are padded', () => {
  expect(CAVES.tracers.classic({ rows: ['*$', ''], moves: '.' })).toEqual({
    frames: [['* ', ' $']],
    facts: { outcome: 'playing', hearts: 1 },
  });
});

test.each([
  [null, '"rows" must be a list of strings.'],
  [{ rows: ['*', 'x'], moves: '' }, 'Row 2 has the unknown character "x".'],
  [{ rows: ['..'], moves: '' }, 'The board needs one hero (*), and has 0.'],
  [{ rows: ['*'.padEnd(65)], moves: '' }, 'A board is at most 64 by 64 cells.'],
  [{ rows: ['*'], moves: 'LQ' }, '"moves" must be a string of L, R, U, D and dots.'],
])('the case %j is refused', (traceCase, message) => {
  expect(() => CAVES.tracers.classic(traceCase)).toThrow(new BadInput(message));
});
