import { expect } from 'vitest';
import { solidPixels } from '../../shared/engine/maps/map.ts';
import { CHROMIUM, read, until, untilPlaying } from '../support/browser.ts';
import { levelsFile } from '../support/levels.ts';
import { testWith } from '../support/needs.ts';
import { button, shareBrowser } from '../support/pages.ts';
import { hillPng } from '../support/png.ts';

const test = testWith(CHROMIUM);
const site = shareBrowser();

const pick = (page, name, content) =>
  page.getByLabel('Map file').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });

function drop(page, name, bytes) {
  return page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...bytes]],
  );
}

/** Waits until the middle of the element is on the screen, with nothing over it. */
const untilSeen = (page, selector) =>
  page.waitForFunction((selector) => {
    const element = document.querySelector(selector);
    const { x = 0, y = 0, width = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
    return element?.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  }, selector);

const untilChosen = (page, ...wanted) =>
  until(page, ({ session: { room } }, [mode, name]) => room.mode === mode && room.map.name === name, wanted);

test('the host picks or drops a file, sees its faults, and plays a pack in order over two visits', async () => {
  const page = await site.openRoom({ mode: 'caves', start: false });
  await pick(page, 'mine.txt', 'Dear diary');
  expect(await page.getByRole('alert').innerText()).toMatch('mine.txt: This is not a map');

  const pack = `${levelsFile()}{\n}\n${levelsFile().repeat(34)}`;
  await pick(page, 'levels.hl', pack);
  await untilChosen(page, 'caves', 'Level 1');
  expect(await page.getByRole('alert').count()).toBe(0);
  expect(await page.getByLabel('Warnings').innerText()).toMatch('Left out: Level 3, line 32');
  await page.getByText('0 of 70 cleared').waitFor();
  expect(await page.locator('.cave-levels li svg').count()).toBe(70);

  await button(page, 'Start').click();
  await untilPlaying(page);
  await page.keyboard.down('ArrowRight');
  await page.getByText('1 of 70 cleared').waitFor();
  await page.keyboard.up('ArrowRight');
  await button(page, 'Next: Level 2').click();
  await untilChosen(page, 'caves', 'Level 2');
  await untilPlaying(page);

  await page.evaluate(() => sessionStorage.clear());
  await page.goto('about:blank');
  await page.goto((await site.server.openRoom({ mode: 'ricochet' })).url);
  await button(page, 'levels.hl Caves, 70 levels').click();
  await untilChosen(page, 'caves', 'Level 2');

  await drop(page, 'hill.png', hillPng());
  await page.getByText('The map is from hill.png. The mode is now Archery.').waitFor();
  await untilSeen(page, '.chosen-file .is-drawn');
  expect(await button(page, 'Choose Picture').getAttribute('aria-pressed')).toBe('true');
  await page.setViewportSize({ width: 360, height: 640 });
  await pick(page, 'again.hl', pack);
  await untilChosen(page, 'caves', 'Level 2');
  await untilSeen(page, '.file-warnings');
  await page.reload();
  await page.getByText('1 of 70 cleared').waitFor();
  expect(site.errors).toEqual([]);
});

/** A green hill on white, too large for a match and with all of JPEG's noise. */
async function drawJpeg() {
  const ctx = new OffscreenCanvas(3200, 1800).getContext('2d');
  ctx.fillStyle = 'white';
  ctx.fillRect(0, 0, 3200, 1800);
  ctx.fillStyle = 'green';
  ctx.fillRect(0, 1400, 3200, 400);
  ctx.ellipse(1600, 1400, 500, 400, 0, 0, 7);
  ctx.fill();
  return [
    ...new Uint8Array(
      await (await ctx.canvas.convertToBlob({ type: 'image/jpeg', quality: 0.5 })).arrayBuffer(),
    ),
  ];
}

test('a JPEG that is drawn on white is shown, adjusted and played', async () => {
  const page = await site.openRoom({ mode: 'ricochet', bots: 1, start: false });
  const groundFraction = async () => {
    const id = await read(page, ({ session }) => session.room.map.id);
    const { terrain } = await site.server.registry.services.findMap(id);
    return solidPixels(terrain) / (1280 * 720);
  };
  const drawn = (3200 * 400 + (Math.PI * 500 * 400) / 2) / (3200 * 1800);
  await button(page, 'Open a file').waitFor();
  await drop(page, 'hill.jpg', await page.evaluate(drawJpeg));
  await button(page, 'Scale to 1280 × 720').waitFor();
  await page.getByLabel('Invert').click();
  await page
    .getByLabel('The ground in hill.jpg')
    .click({ position: { x: 20, y: (await page.locator('dialog canvas').boundingBox()).height - 20 } });
  expect(await page.getByLabel("Air's colour").inputValue()).toMatch(/^#0.[78].0.$/);
  await button(page, 'Cancel').click();

  await button(page, 'Adjust the picture').click();
  await button(page, 'Use this ground').click();
  await untilChosen(page, 'archery', 'Picture');
  expect(await groundFraction()).toBeCloseTo(drawn, 2);
  await button(page, 'Start').click();
  await untilPlaying(page);
  expect(site.errors).toEqual([]);
});
