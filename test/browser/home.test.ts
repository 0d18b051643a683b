import { expect } from 'vitest';
import { CHROMIUM, PHONE, read, until } from '../support/browser.ts';
import { testWith } from '../support/needs.ts';
import { button, expectAccessible, SMALL, shareBrowser } from '../support/pages.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser();

const quickMatch = (page) => page.getByRole('button', { name: 'Quick match' });

async function openHome(device) {
  const page = await game.newPage({ ...device, reducedMotion: 'reduce' });
  await page.goto(game.server.url);
  return page;
}

test('a quick match opens one public room with bots, and the next one joins it', async () => {
  const first = await openHome(SMALL);
  await first.locator('.card').first().waitFor();
  await quickMatch(first).evaluate((element) => [element.click(), element.click()]);
  await until(
    first,
    ({ session, frame }) => session && frame.seat >= 0 && frame.members.some(({ bot }) => bot),
  );
  const second = await openHome(SMALL);
  await quickMatch(second).click();
  await until(second, ({ session, frame }) => session && frame.seat >= 0);
  expect(second.url()).toBe(first.url());
  expect(game.server.registry.rooms.size).toBe(1);
});

test('the title, the buttons and the name never overlap, at any width', async () => {
  const page = await openHome(SMALL);
  await page.locator('.card').first().waitFor();
  await page.evaluate(() => document.fonts.ready.then(() => true));
  const overlaps = () => {
    const parts = [
      ...document.querySelectorAll('h1 > :last-child, .home > header :is(button, select, input, a)'),
    ];
    const boxes = parts.map((part) => part.getBoundingClientRect());
    // The title's last letter is turned, so its box is taller than it looks.
    const overlap = (a, b) =>
      a.right > b.left + 1 && b.right > a.left + 1 && a.bottom > b.top + 16 && b.bottom > a.top + 16;
    return boxes.filter((a) => a.right > innerWidth || boxes.some((b) => a !== b && overlap(a, b))).length;
  };
  for (const height of [390, 720]) {
    for (const width of [320, 421, 701, 921, 1221]) {
      await page.setViewportSize({ width, height });
      expect([width, height, await page.evaluate(overlaps)]).toEqual([width, height, 0]);
    }
  }
});

test('a small laptop shows the cards whole, beside a room to go back to', async () => {
  const page = await openHome({ viewport: { width: 1100, height: 620 } });
  await button(page, 'With friends').click();
  await button(page, 'Start').waitFor();
  await page.goto(game.server.url);
  await page.getByRole('link', { name: 'Back to your room' }).waitFor();
  await page.waitForFunction(
    () => document.querySelector('.shortcut')?.getBoundingClientRect().bottom < innerHeight - 8,
  );
});

test('the box takes a code or says why not, and the room is listed until it is forgotten', async () => {
  const { code } = await game.server.openRoom({ mode: 'ricochet' });
  const page = await openHome(PHONE);
  const enter = async (text) => {
    await page.getByLabel('Room code or link').fill(text);
    await page.keyboard.press('Enter');
  };
  await enter(code.slice(1));
  await page.getByRole('alert').getByText('has 10 characters, and this has 9').waitFor();
  await enter(`https://elsewhere.test/#${code}.`);
  expect(await page.getByRole('link', { name: 'Go there' }).getAttribute('href')).toBe(
    `https://elsewhere.test/#${code}`,
  );
  await expectAccessible(page);
  await enter(` ${code.toLowerCase()} `);
  await button(page, 'Start').waitFor();
  expect(await read(page, ({ session }) => session.room.code)).toBe(code);

  await page.goto(game.server.url);
  const back = page.getByRole('link', { name: 'Back to your room' });
  expect(await back.getAttribute('href')).toBe(`#${code}`);
  await expectAccessible(page);
  await button(page, `Forget room ${code}`).tap();
  await page.reload();
  await quickMatch(page).waitFor();
  expect(await back.count()).toBe(0);
});
