import { expect, onTestFinished } from 'vitest';
import { buildClient, CHROMIUM, until } from '../support/browser.ts';
import { draftOf, use } from '../support/editor.ts';
import { ANN, ask, listCourse } from '../support/gallery.ts';
import { testWith } from '../support/needs.ts';
import { button, expectAccessible, shareBrowser } from '../support/pages.ts';
import { startServer } from '../support/server.ts';

const test = testWith(CHROMIUM);
const site = shareBrowser();
const link = (page, name) => page.getByRole('link', { name, exact: true });
const listed = async () => (await ask(site.server, 'gallery')).body;

async function publish(page) {
  await button(page, 'Publish').click();
  await button(page, 'Publish and get a link').click();
}

test('a map is found, liked, reported and remixed, and the remix is listed, replaced and unlisted', async () => {
  const name = '<b>Brook</b>';
  await listCourse(site.server, ANN, { name });
  await listCourse(site.server, ANN, { name: 'Other', variant: 1 });
  const page = await site.newPage();
  await page.goto(site.server.url);
  await page.getByLabel('Your name').fill('Bo');
  await page.getByRole('link', { name: /^Gallery/ }).click();
  await button(page, 'Play Other').waitFor();
  await page.getByLabel('Search by name').fill('brook');
  await button(page, 'Play Other').waitFor({ state: 'detached' });
  await button(page, `Play ${name}`).locator('.is-drawn').waitFor();
  await button(page, `Like ${name}: 0`).click();
  await button(page, `Like ${name}: 1`).waitFor();
  await expectAccessible(page);

  await button(page, `More about ${name}`).click();
  await button(page, 'Leaderboard').click();
  await page.getByText('Nobody is listed here yet.').waitFor();
  await button(page, 'Close').click();

  await button(page, `More about ${name}`).click();
  await button(page, 'Leaderboard').waitFor();
  await button(page, 'Report').click();
  await page.getByLabel('What is wrong?').fill('Too wet');
  await button(page, 'Send').click();
  await page.getByText('Thank you').waitFor();
  expect(await site.server.store.reports.mostReported(9)).toMatchObject([
    { reports: [{ reason: 'Too wet' }] },
  ]);
  await button(page, 'Close').click();

  await button(page, `More about ${name}`).click();
  await link(page, 'Open in the editor').click();
  const author = `Bo, after ${name} by Ann`;
  expect(await draftOf(page)).toContain(`author: ${author}`);
  await publish(page);
  await button(page, 'List in the gallery').click();
  await page.getByText('It is in the gallery').waitFor();
  const [first] = await listed();
  expect(first).toMatchObject({ author, likes: 0 });
  await button(page, 'Close').click();
  await use(page, 'Rectangle', 'Ground', [30, 36], [40, 38]);
  await publish(page);
  await button(page, 'Replace in the gallery').click();
  await link(page, 'See the gallery').click();
  const remixes = (await listed()).filter((map) => map.author === author);
  expect(remixes).toMatchObject([{ id: expect.not.stringMatching(first.id) }]);

  await button(page, 'Mine').click();
  await button(page, 'Play Other').waitFor({ state: 'detached' });
  await button(page, `More about ${name}`).click();
  for (const _ of ['the menu', 'the question']) await button(page, 'Unlist').click();
  await page.getByText('You have no map in the gallery').waitFor();

  await page.goto((await site.server.openRoom({ mode: 'corners' })).url);
  await button(page, 'Gallery').click();
  await page.getByLabel('Mode of the maps').selectOption('swing');
  await button(page, 'Choose Other').click();
  await until(page, ({ session: { room } }) => room.mode === 'swing' && room.map.name === 'Other');
});

test('with the lists off, the page offers none of them', async () => {
  const server = await startServer({ clientDir: await buildClient(), publicLists: false });
  onTestFinished(server.close);
  const page = await site.newPage();
  await page.goto(`${server.url}#gallery`);
  await page.getByText('has turned its gallery off').waitFor();
  // The page knows by now, and is not loaded again.
  const visit = (hash) => page.evaluate((to) => location.assign(to), hash);
  const expectNone = async () =>
    expect(
      (await page.locator('main').ariaSnapshot()).match(/gallery|quick match|publicly|leaderboard/i),
    ).toBeNull();
  await visit('#');
  await button(page, 'Play').click({ trial: true });
  await expectNone();
  await visit(`#${(await server.openRoom({ mode: 'swing' })).code}`);
  await button(page, 'Start').waitFor();
  await expectNone();
});
