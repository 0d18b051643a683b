import { expect, onTestFinished, vi } from 'vitest';
import { writeMap } from '../../shared/engine/maps/format.ts';
import { NO_INPUT } from '../../shared/engine/world/input.ts';
import { caveMap } from '../../shared/modes/caves/build.ts';
import { CAVES } from '../../shared/modes/caves/mode.ts';
import { CHROMIUM, PHONE, until, untilPlaying } from '../support/browser.ts';
import { testWith } from '../support/needs.ts';
import { button, expectAccessible, SMALL, shareBrowser } from '../support/pages.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser();
const DAY_MS = 86_400_000;

async function clearCave(page) {
  await untilPlaying(page);
  await page.keyboard.down('ArrowRight');
  await page.getByRole('heading', { name: 'Cave cleared' }).waitFor();
  await page.keyboard.up('ArrowRight');
}

test('one player is listed, and another follows their link, races the ghost and declines', async () => {
  // On a busy machine the page can fall silent, and the bot that stands in must not press anything.
  vi.spyOn(CAVES.bots, 'create').mockReturnValue(() => NO_INPUT);
  onTestFinished(() => vi.restoreAllMocks());
  const body = writeMap(caveMap('Corridor', ['%%%%%%%', '%*$..!%', '%%%%%%%']));
  const { maps } = await (await fetch(`${game.server.url}api/maps`, { method: 'POST', body })).json();
  const listedNames = async () =>
    (await (await fetch(`${game.server.url}api/leaderboards/caves/${maps[0].id}`)).json()).map(
      ({ name }) => name,
    );

  const ann = await game.openRoom({ map: maps[0].id, bots: 0 }, SMALL);
  await clearCave(ann);
  await ann.getByText('This run would be 1st').waitFor();
  await ann.getByLabel('Your name').fill('<i>Ann');
  await button(ann, 'List me').click();
  await ann.getByText('This run is 1st').waitFor();
  // The second half of a double click lands on whatever has taken the button's place.
  const takesSecondClick = (element) =>
    element.dispatchEvent(new MouseEvent('click', { detail: 2, bubbles: true, cancelable: true }));
  expect(await button(ann, 'Leaderboard').evaluate(takesSecondClick)).toBe(false);
  await button(ann, 'Beat my time').click();
  const link = await ann.getByLabel('Link to the race').inputValue();
  await ann.goto(`${game.server.url}#records`);

  const bo = await game.newPage(PHONE);
  await bo.goto(link);
  await bo.getByText('To beat').waitFor();
  await clearCave(bo);
  await bo.getByText(/(You beat|You tied with) <i>Ann|<i>Ann was/).waitFor();
  await button(bo, 'No thanks').click();
  await button(bo, 'Lobby').click();
  await button(bo, 'Start').waitFor();
  await bo.reload();
  await bo.getByRole('button', { name: /^Ghost:/ }).waitFor();
  await button(bo, 'Leaderboard').click();
  await bo.getByRole('list', { name: 'Entries' }).getByText('<i>Ann').waitFor();
  await expectAccessible(bo);
  await button(bo, 'Race <i>Ann').click();
  await until(bo, ({ session }) => session.room.phase !== 'lobby');
  expect(await listedNames()).toEqual(['<i>Ann']);

  await button(ann, 'Unlist').click();
  await button(ann, 'List').waitFor();
  expect(await listedNames()).toEqual([]);

  await button(ann, 'List').click();
  await button(ann, 'Unlist').waitFor();
  const [entry] = await game.server.store.leaderboards.newest(1);
  await game.server.store.leaderboards.remove(entry.id);
  await ann.reload();
  await ann.getByText('the server’s host may have removed it').waitFor();
});

test("one click on the home page starts the day's challenge", async () => {
  // Midnight must not fall within the test.
  const { now } = Date;
  const toNoonMs = DAY_MS / 2 - (now() % DAY_MS);
  vi.spyOn(Date, 'now').mockImplementation(() => now() + toNoonMs);
  onTestFinished(() => vi.restoreAllMocks());
  const { day } = await (await fetch(`${game.server.url}api/daily`)).json();
  const page = await game.newPage(SMALL);
  await page.goto(game.server.url);
  await page.getByRole('button', { name: /^Daily challenge/ }).dblclick();
  expect(await until(page, ({ session }) => session.room.daily)).toBe(day);
  await page.locator('.top-bar').getByText('Daily challenge').waitFor();
});
