import { CHROMIUM } from '../support/browser.ts';
import { finishLesson, LESSON_DEVICES } from '../support/lessons.ts';
import { testWith } from '../support/needs.ts';
import { shareBrowser } from '../support/pages.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser();

const goToRing = async ({ pointAt, goal }) => pointAt(await goal());
const score = ({ pointAt }) => pointAt({ x: 12.5, y: 4.5 });

for (const device of LESSON_DEVICES) {
  test(`the lesson is finished by ${device}`, () =>
    finishLesson(game, 'ricochet', device, [goToRing, goToRing, goToRing, score]));
}
