import { CHROMIUM } from '../support/browser.ts';
import { finishLesson, LESSON_DEVICES } from '../support/lessons.ts';
import { testWith } from '../support/needs.ts';
import { shareBrowser } from '../support/pages.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser();

/** The cave in play lies under its template. */
const CAVE_TOP = 5;

/** Walks straight to each cell in turn, waiting where the third number says so. */
const walk =
  (...cells) =>
  async ({ move, read, run, runUntil }) => {
    for (const [x, row, waitTicks = 0] of cells) {
      const [goal, hero] = [{ x, y: CAVE_TOP + row }, await read((world) => world.tables.hero[0])];
      await move(Math.sign(goal.x - hero.x), Math.sign(goal.y - hero.y));
      await runUntil(({ tables: { hero } }, { x, y }) => hero[0].x === x && hero[0].y === y, goal);
      await move(0);
      await run(waitTicks);
    }
  };

for (const device of LESSON_DEVICES) {
  test(`the lesson is finished by ${device}`, () =>
    finishLesson(game, 'caves', device, [
      walk([7, 2]),
      walk([4, 1], [4, 3], [8, 3]),
      walk([5, 1], [5, 3], [4, 3]),
      walk([5, 1], [5, 3]),
      walk([6, 1, 150], [4, 1], [4, 4]),
    ]));
}
