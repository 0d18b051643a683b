import { positionOf } from '../../shared/engine/math/fixed.ts';
import { addScaled, normalize, ZERO } from '../../shared/engine/math/vec2.ts';
import { TILE_PIXELS } from '../../shared/engine/world/units.ts';
import { drawFor, handOf, velocityToReach } from '../../shared/physics/gnomes/bot-aim.ts';
import { FULL_DRAW_AIM, FULL_DRAW_TICKS } from '../../shared/physics/gnomes/bow.ts';
import { CHROMIUM } from '../support/browser.ts';
import { finishLesson, LESSON_DEVICES } from '../support/lessons.ts';
import { testWith } from '../support/needs.ts';
import { shareBrowser } from '../support/pages.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser();

async function jumpToRing({ move, press, runUntil }) {
  await move(1);
  await runUntil((world) => world.tables.gnome[0].x > 13 * 65536);
  await press('Jump');
}

/** Shoots so that the arrow comes down in the ring after so many seconds. */
const shootIn = (duration) => async (player) => {
  const gnome = await player.read((world) => world.tables.gnome[0]);
  const velocity = velocityToReach({ tick: 0 }, () => ZERO, handOf(gnome), await player.goal(), duration);
  const [from, push] = [positionOf(gnome), drawFor(velocity)];
  const at = addScaled(from, normalize(velocity), (push * FULL_DRAW_AIM) / TILE_PIXELS);
  await player.press('Shoot', { at, from, push });
  await player.run(FULL_DRAW_TICKS + 5);
  await player.release();
};

for (const device of LESSON_DEVICES) {
  test(`the lesson is finished by ${device}`, () =>
    finishLesson(game, 'archery', device, [jumpToRing, ...[0.4, 1.3, 0.4, 1.3].map(shootIn)]));
}
