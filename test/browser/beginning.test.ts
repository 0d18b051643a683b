// What a beginner meets: the lesson, the difficulty, and the goal of a match that is under way.
import { expect } from 'vitest';
import { sendRequest } from '../../shared/engine/net/session.ts';
import { CHROMIUM, read, until } from '../support/browser.ts';
import { testWith } from '../support/needs.ts';
import { button, expectAccessible, SMALL, shareBrowser } from '../support/pages.ts';
import { eventually, joinAt } from '../support/player.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser();

const STILL = { ...SMALL, reducedMotion: 'reduce' };
const card = (page) => page.getByRole('button', { name: /^Ricochet/ });
const mapOf = ({ session }) => session.room.map.id;
const botsOf = ({ session }) => session.room.members.map(({ bot }) => bot).filter(Boolean);

test('a lesson opens once, can be skipped, and is played again from the menu', async () => {
  const page = await game.newPage(STILL, { isBeginner: true });
  await page.goto(game.server.url);
  await card(page).click();
  await page.getByText('Move your gnome to the ring').waitFor();
  await expectAccessible(page);
  await button(page, 'Skip lesson').click();
  await until(page, ({ session }) => session.room.phase !== 'lobby');

  await page.goto(game.server.url);
  await card(page).click();
  await until(page, ({ session }) => session.room.phase !== 'lobby');
  await button(page, 'Menu').click();
  await button(page, 'Lesson').click();
  await page.getByText('Move your gnome to the ring').waitFor();

  await page.goto(`${game.server.url}#lesson/chess`);
  await page.getByText('no view of the mode "chess"').waitFor();
});

test('a beginner who comes by link plays at once and is told the goal, and comes back from a lesson', async () => {
  const { url, code, hostToken } = await game.server.openRoom({
    mode: 'ricochet',
    options: { seconds: '240' },
  });
  const host = joinAt(game.server.url, { code, hostToken });
  await eventually(() => host.room);
  sendRequest(host, { type: 'start' });
  await eventually(() => host.room.phase === 'play');
  const page = await game.newPage(STILL, { isBeginner: true });
  // The banner goes by itself, so the page notes it.
  await page.addInitScript(() =>
    new MutationObserver(() => {
      globalThis.banner ??= document.querySelector('.banner span')?.textContent;
    }).observe(document, { childList: true, subtree: true }),
  );
  await page.goto(url);
  expect(await until(page, () => banner)).toContain('into the glowing corners');
  const member = await until(page, ({ session, frame }) => frame.seat >= 0 && session.member);
  await button(page, 'Menu').click();
  await button(page, 'Lesson').click();
  await button(page, 'Skip lesson').click();
  await button(page, 'Chat').waitFor();
  expect([page.url(), await read(page, ({ session }) => session.member)]).toEqual([url, member]);
});

test('the difficulty starts gentle, steps up after a win, and is remembered', async () => {
  const page = await game.newPage(STILL);
  await page.goto(game.server.url);
  await card(page).click();
  await until(page, ({ session }) => session.room.phase === 'play' && !!session.replica);
  expect(await read(page, botsOf)).toEqual([1, 1]);
  expect(await read(page, mapOf)).toBe('shed');
  const { code, seat } = await read(page, ({ session }) => ({
    code: session.room.code,
    seat: session.replica.own[0].seat,
  }));
  const { tables } = game.server.registry.rooms.get(code).state.match.world;
  tables.seat.find(({ id }) => id === seat).score = 99;
  tables.round[0].endsAt = 0;
  await button(page, 'Step up to Tricky').click();
  await until(
    page,
    ({ session }, code) => session.room.code !== code && session.room.phase !== 'lobby',
    code,
  );
  expect(await read(page, botsOf)).toEqual([2, 2]);
  expect(await read(page, mapOf)).toBe('yard');

  await page.goto(game.server.url);
  expect(await page.getByLabel('Difficulty').inputValue()).toBe('2');
  await page.getByLabel('Difficulty').selectOption('Fierce');
  await card(page).click();
  expect(await until(page, botsOf)).toEqual([3, 3]);
});
