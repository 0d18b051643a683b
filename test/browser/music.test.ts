import { expect } from 'vitest';
import { CHROMIUM, until } from '../support/browser.ts';
import { testWith } from '../support/needs.ts';
import { button, SMALL, shareBrowser } from '../support/pages.ts';

const game = shareBrowser();

testWith(CHROMIUM)(
  'the music begins with a click, changes with the mode, and has its own volume',
  async () => {
    const page = await game.newPage(SMALL);
    await page.addInitScript(() => {
      const { start } = OscillatorNode.prototype;
      globalThis.waves = [];
      OscillatorNode.prototype.start = function notedStart(at) {
        waves.push(this.type);
        start.call(this, at);
      };
    });
    await page.goto((await game.server.openRoom({ mode: 'corners', bots: 1 })).url);
    await page.getByRole('heading').first().click();
    await until(page, () => waves.length > 3);
    expect(await page.evaluate('waves')).not.toContain('square');
    await button(page, 'Start').click();
    await until(page, () => waves.includes('square'));

    await button(page, 'Menu').click();
    await page.getByLabel('Music').fill('0');
    const [count, tick] = await until(page, ({ frame }) => [waves.length, frame.world.tick]);
    await until(page, ({ frame }, from) => frame.world.tick > from + 60, tick);
    expect(await page.evaluate('waves.length')).toBe(count);
  },
);
