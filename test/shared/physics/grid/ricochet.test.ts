import fc from 'fast-check';
import { expect, test } from 'vitest';
import { traceRicochet } from '../../../../shared/modes/ricochet/trace.ts';
import { scratchGrid, stepBall } from '../../../../shared/physics/grid/ricochet.ts';
import { Tile } from '../../../../shared/physics/grid/tiles.ts';

// The ball heads down and to the right. Rows are parted by spaces.
test.each([
  ['flies on', '.... .@.. .... ....', '.... .... ..@. ....'],
  ['bounces off a wall beside it', '.... .@#. .... ....', '.... ..#. @... ....'],
  ['turns back in a corner', '.... .@#. .#.. ....', '@... ..#. .#.. ....'],
  ['pushes a crate along its old heading', '.... .@o. .... ....', '.... .... @..o ....'],
  ['jams a crate that has nowhere to go', '.... .@o. ...o ....', '.... ..#. @..o ....'],
  ['leaves a crate before a target loose', '.... .@o. ...* ....', '.... ..o. @..* ....'],
  ['follows a crate that it hits head on', '.... .@.. ..o. ....', '.... .... ..@. ...o'],
  ['escapes upward from a wall ahead', '.... .@.. ..#. ....', '..@. .... ..#. ....'],
  ['collects a target', '.... .@.. ..*. ....', '.... .... ..@. ....'],
  ['stays when walled in', '#.#. .@.. #.#. ....', '#.#. .@.. #.#. ....'],
])('the ball %s', (_title, before, after) => {
  expect(traceRicochet({ rows: before.split(' '), heading: [1, 1], steps: 1 }).frames[0].join(' ')).toBe(
    after,
  );
});

test('a mirrored escape prefers the left', () => {
  const grid = scratchGrid(({ x, y }) => (x === 0 && y === 0 ? Tile.Metal : Tile.Empty));
  const ball = { cell: { x: 1, y: 1 }, heading: { x: -1, y: -1 } };
  expect([stepBall(grid, ball).heading, stepBall(grid, ball, true).heading]).toEqual([
    { x: 1, y: 1 },
    { x: -1, y: 1 },
  ]);
});

test("the ball's law conserves crates and stones, and keeps the ball on its colour", () => {
  const cells = fc.array(fc.constantFrom(...'.....oo#*'), { minLength: 49, maxLength: 49 });
  const axis = fc.constantFrom(1, -1);
  const obstaclesIn = (text) => text.replace(/[^o#]/g, '').length;
  const property = fc.property(cells, fc.nat(48), axis, axis, (chars, start, dx, dy) => {
    const board = chars.with(start, '@').join('');
    for (const frame of traceRicochet({ rows: board.match(/.{7}/g), heading: [dx, dy], steps: 30 }).frames) {
      expect([obstaclesIn(frame.join('')), frame.join('').indexOf('@') % 2]).toEqual([
        obstaclesIn(board),
        start % 2,
      ]);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
