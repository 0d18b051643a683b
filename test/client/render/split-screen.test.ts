import { expect, test } from 'vitest';
import { layOutPanes } from '../../../client/render/split-screen.ts';

const WIDE = { x: 0, y: 52, width: 1280, height: 668 };
const TALL = { x: 0, y: 81, width: 390, height: 555 };
const gridOf = (panes) => ['x', 'y'].map((axis) => new Set(panes.map((pane) => pane[axis])).size).join('x');

test('two panes lie side by side, up to four in quarters, and more in a grid, which turns with the screen', () => {
  const gridsIn = (area) => [2, 3, 4, 5, 6, 7, 8].map((count) => gridOf(layOutPanes(area, count, 1)));
  expect(gridsIn(WIDE)).toEqual(['2x1', '2x2', '2x2', '3x2', '3x2', '4x2', '4x2']);
  expect(gridsIn(TALL)).toEqual(['1x2', '2x2', '2x2', '2x3', '2x3', '2x4', '2x4']);
});

test('the last of three panes takes the whole bottom row', () => {
  expect(layOutPanes(WIDE, 3, 1)[2]).toEqual({ x: 0, y: 386, width: 1280, height: 334 });
});

test.each([1, 1.25, 2.625])(
  'at a pixel ratio of %d, panes are alike, sharp, apart and on the screen',
  (ratio) => {
    for (const area of [WIDE, TALL]) {
      for (let count = 2; count <= 8; count++) {
        const panes = layOutPanes(area, count, ratio);
        const pixels = panes.map((pane) =>
          [pane.x, pane.y, pane.width, pane.height].map((side) => side * ratio),
        );
        for (const value of pixels.flat()) expect(value).toBeCloseTo(Math.round(value));
        expect(new Set(panes.map(({ width, height }) => `${width} ${height}`)).size).toBe(
          count === 3 ? 2 : 1,
        );
        const overlaps = (a, b) =>
          Math.abs(a.x - b.x) < a.width - 0.01 && Math.abs(a.y - b.y) < a.height - 0.01;
        expect(panes.filter((a) => panes.some((b) => a !== b && overlaps(a, b)))).toEqual([]);
        for (const { x, y, width, height } of panes) {
          expect(x + width).toBeLessThan(area.x + area.width + 0.01);
          expect(y + height).toBeLessThan(area.y + area.height + 0.01);
        }
      }
    }
  },
);
