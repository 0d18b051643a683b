// Takes docs/screenshot.png from a real match in Chromium: `npm run screenshot -- [MODE]`.
import { join } from 'node:path';
import { MODES, requireMode } from '../../shared/modes/index.ts';
import { seconds } from '../../shared/world/units.ts';
import { CHROMIUM, startBrowser, until } from '../support/browser.ts';
import { ROOT } from '../support/needs.ts';

/** Long enough for the hints to go, and for the match to have left its marks. */
const WARM_UP_TICKS = seconds(25);
const BOTS = 3;

/** Runs in the page. It stops the drawing just after something has happened. */
function freezeInAction({ stage }): boolean {
  const ages = stage.effects.map(({ bornAt }) => stage.seconds - bornAt);
  if (ages.filter((age) => age > 0.08 && age < 0.3).length < 3) return false;
  globalThis.requestAnimationFrame = () => 0;
  return true;
}

if (!CHROMIUM.path) throw new Error('The screenshot needs chromium on the PATH.');
const mode = process.argv[2] ? requireMode(process.argv[2]) : MODES[0];
const game = await startBrowser();
try {
  const page = await game.openRoom({
    mode: mode.rules.name,
    bots: Math.min(BOTS, mode.seats.max - 1),
    seed: 7,
  });
  await page.mouse.move(560, 300);
  await until(page, ({ frame }, ticks) => frame.world.tick > ticks, WARM_UP_TICKS);
  await until(page, freezeInAction);
  await page.screenshot({ path: join(ROOT, 'docs/screenshot.png') });
} finally {
  await game.close();
}
