import { expect, onTestFinished, vi } from 'vitest';
import { NO_INPUT } from '../../shared/engine/world/input.ts';
import { SWING } from '../../shared/modes/swing/mode.ts';
import { CHROMIUM, LAN_NAME, until, untilPlaying } from '../support/browser.ts';
import { testWith } from '../support/needs.ts';
import { button, expectAccessible, SMALL, shareBrowser } from '../support/pages.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser();

test('a hat is worn in a match, a link carries the profile to another browser, and that one erases it', async () => {
  // On a busy machine the page can fall silent, and the bot that stands in must not press anything.
  vi.spyOn(SWING.bots, 'create').mockReturnValue(() => NO_INPUT);
  onTestFinished(() => vi.restoreAllMocks());
  const home = `http://${LAN_NAME}:${game.server.port}/`;
  const page = await game.newPage(SMALL);
  await page.goto(`${home}#profile`);
  await page.getByLabel('Your name').fill('<b>Ann');
  for (const name of ['Antlers', 'Green']) await button(page, name).click();
  await page.getByText('to start a streak').waitFor();
  await expectAccessible(page);

  const { code } = await game.server.openRoom({ mode: 'swing', map: 'willows' });
  await page.goto(`${home}#${code}`);
  await page.locator('.member .portrait').waitFor();
  for (const name of ['Bea', '<b>Ann']) {
    await page.goto(`${home}#profile`);
    await page.locator('.appearance').getByLabel('Your name').fill(name);
    await page.goto(`${home}#${code}`);
    await page.locator('.member').getByText(name).waitFor();
  }
  await button(page, 'Start').click();
  await untilPlaying(page);
  const outfit = await until(page, ({ frame }) => frame.members.find(({ bot }) => !bot).outfit);
  expect(outfit).toEqual({ hat: 'antlers', colour: 'green' });
  const { match } = game.server.registry.rooms.get(code).state;
  match.mode = { ...match.mode, outcome: () => ({ winners: [0], times: [{ seat: 0, ticks: 500 }] }) };
  await page.locator('.result .portrait').waitFor();
  await page.getByRole('link', { name: 'Watch replay' }).waitFor();
  await page.goto(`${home}#profile`);
  await button(page, 'Use another browser').click();
  await page.getByText('This link is a key.').waitFor();
  await button(page, 'Show the link').click();
  await page.getByAltText('The link as a QR code').waitFor();
  const link = await page.getByLabel('Private link').inputValue();
  await page.close();

  const other = await game.newPage(SMALL);
  const secret = () => other.evaluate(() => localStorage['tumbledown.guest.1']);
  await other.goto(link.slice(0, -20));
  await other.getByText('It is cut short or damaged.').waitFor();
  await other.getByText('Play a match, and it appears here').waitFor();
  const before = await secret();
  await other.goto(link);
  await other.getByRole('dialog').getByText('<b>Ann').waitFor();
  expect([other.url(), await secret()]).toEqual([`${home}#profile`, before]);
  const linkBack = await other.getByLabel('Link back to the present profile').inputValue();
  await button(other, 'Use this profile').click();
  const gold = other.getByRole('list', { name: 'Medals' }).getByText('Gold');
  await gold.waitFor();
  expect(await other.getByLabel('Your name').inputValue()).toBe('<b>Ann');
  expect(await button(other, 'Antlers').getAttribute('aria-pressed')).toBe('true');

  await button(other, 'Erase my data').click();
  await button(other, 'Erase').click();
  await other.getByText('The server has erased your data.').waitFor();
  await other.getByText('Play a match, and it appears here').waitFor();
  expect(await gold.count()).toBe(0);
  await other.goto(linkBack);
  await button(other, 'Use this profile').click();
  expect(await secret()).toBe(before);
});
