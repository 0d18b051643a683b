// What a group sees in a room: teams, the queue, results, the cup, and the host keeping order.
import { expect, onTestFinished } from 'vitest';
import { CHROMIUM, PHONE, read, until, untilPlaying } from '../support/browser.ts';
import { ENDABLE_MODES, endMatch, joinAll } from '../support/group.ts';
import { testWith } from '../support/needs.ts';
import { button, expectAccessible, SMALL, shareBrowser } from '../support/pages.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser({ modes: ENDABLE_MODES });

const STILL = { reducedMotion: 'reduce' };
const WIDEST_NAME = 'W'.repeat(16);

async function join(page, names) {
  const players = await joinAll(page.url(), names);
  onTestFinished(() => players.forEach(({ close }) => void close()));
  return players;
}

async function pageIn(url, device = SMALL) {
  const page = await game.newPage({ ...device, ...STILL });
  await page.goto(url);
  return page;
}

const numbered = (count) => Array.from({ length: count }, (_, index) => `Player ${index + 1}`);
const see = (page, text) => page.getByText(text, { exact: true }).waitFor();
const member = (page, name) => page.getByRole('button', { name: new RegExp(`^${name}\\b`) });
const cardOf = (page) => page.getByRole('region', { name: 'Results' });

/** Returns the texts of the elements that stick out of the screen or of the card, or are scrolled out of view. */
function outOfView(page, selector) {
  return cardOf(page)
    .locator(selector)
    .evaluateAll((elements) => {
      if (elements.length === 0) throw new Error('Nothing matches.');
      const isHidden = (element) => {
        const { left, right, top, bottom } = element.getBoundingClientRect();
        const box = (element.closest('.scores') ?? element.closest('.results')).getBoundingClientRect();
        return (
          left < box.left ||
          right > box.right ||
          top < box.top ||
          bottom > Math.min(box.bottom + 1, innerHeight)
        );
      };
      return elements.filter(isHidden).map(({ textContent }) => textContent);
    });
}

test('thirty people choose teams, take turns through a cup, and read every result on a small screen', async () => {
  const small = { viewport: { width: 900, height: 640 }, ...STILL };
  const host = await game.openRoom({ mode: 'corners', start: false }, small);
  await host.getByLabel('Your name').fill('Ada');
  await host.keyboard.press('Enter');
  await see(host, 'A bot will fill this place');
  await join(host, [WIDEST_NAME]);
  await button(host, 'Join Team Moon').click();
  const moon = host.getByRole('region', { name: 'Team Moon' }).locator('bdi');
  await expect.poll(() => moon.allTextContents()).toEqual(['Ada', WIDEST_NAME]);
  expect(await button(host, 'Winners stay').count()).toBe(0);

  await join(host, numbered(7));
  const phone = await pageIn(host.url(), PHONE);
  await see(phone, 'You are 2nd in the queue');
  await join(host, numbered(27).slice(7));
  await button(host, 'Winners stay').waitFor();
  await host.getByLabel('Play a cup').click();
  await host.getByLabel('Length of the cup').selectOption('2');
  await button(host, 'Make it 4').waitFor();
  await expectAccessible(phone);

  await button(host, 'Start').click();
  await untilPlaying(phone);
  await button(phone, 'Follow the next player').tap();
  await see(phone.locator('.following'), 'Ada');
  await phone.keyboard.press('ArrowRight');
  await see(phone.locator('.following'), WIDEST_NAME);
  endMatch();
  await button(host, 'Hold').click();
  await see(host, 'You won!');
  await see(phone, 'You were watching');
  await see(phone, 'You play next');
  await see(phone, 'waits for Ada');
  // The phone has a seat by now, and yet no row is its own.
  expect(await phone.locator('.result .own').count()).toBe(0);
  expect(await host.locator('.result .own bdi').allTextContents()).toEqual(['Ada']);
  expect(await outOfView(host, '.result li, .standings tr, button')).toEqual([]);
  expect(await outOfView(phone, '.result :is(bdi, strong), .next button')).toEqual([]);
  await expectAccessible(phone);

  await button(host, 'Lobby').click();
  await host.getByLabel('Play a cup').click();
  await see(host, 'End the cup?');
  await button(host, 'Cancel').click();
  expect(await host.getByLabel('Play a cup').isChecked()).toBe(true);
  await see(host, 'Cup after 1 match');

  await button(host, 'Start').click();
  await untilPlaying(phone);
  endMatch(() => ({ winners: [], isDraw: true }));
  await phone.getByText('Last match: A draw · You drew').waitFor();
  await host.getByText('You came 1st of 16').waitFor();
  await host.getByRole('list', { name: 'Podium' }).getByText('Ada').waitFor();
  await button(host, 'New cup').click({ trial: true });
  expect(await outOfView(host, '.podium li, .next button')).toEqual([]);
  await expectAccessible(host);
});

test('in mid-match a newcomer reads the chat and is asked for a name, and everyone hears who comes and goes', async () => {
  const host = await game.openRoom({ mode: 'corners' }, SMALL);
  expect(await host.getByLabel('Your name?').count()).toBe(0);
  const [bo, cy] = await join(host, ['Bo', 'Cy']);
  await see(host, 'Bo and Cy joined');
  bo.send({ type: 'chat', text: 'Over here' });
  await see(host, 'Over here');
  cy.send({ type: 'leave' });
  await see(host, 'Cy left');

  const late = await pageIn(host.url());
  await see(late, 'Over here');
  await until(late, ({ session, frame }) => session.status === 'open' && !!frame);
  await late.getByLabel('Your name?').fill('Di');
  await late.getByLabel('Your name?').press('Enter');
  await until(host, ({ session }) => session.room.members.some(({ name }) => name === 'Di'));
  await late.getByLabel('Your name?').waitFor({ state: 'detached' });

  await button(host, 'Menu').click();
  await button(host, 'Lobby').click();
  await see(host, 'End the match for everyone?');
  await button(host, 'Cancel').click();
  await button(host, 'Play on').click();
  await button(late, 'Menu').click();
  await button(late, 'Leave').click();
  await see(late, 'Leave this match?');
  await button(late, 'Leave').click();
  await see(host, 'Di left');

  endMatch();
  await cardOf(host).waitFor();
  const rows = await host.locator('.result .player-name').allTextContents();
  expect(rows).toEqual(expect.arrayContaining(['Cy left', 'Di left', expect.stringMatching(/ bot$/)]));
});

test('a mute outlasts a refresh, and the host bans, locks the room and hands the role on', async () => {
  const host = await game.openRoom({ mode: 'ricochet', start: false }, SMALL);
  const [bo, cy] = await join(host, ['Bo', 'Cy']);
  bo.send({ type: 'chat', text: 'Noise' });
  await see(host, 'Noise');
  cy.send({ type: 'chat', text: 'Sense' });
  await member(host, 'Bo').click();
  await button(host, 'Mute').click();
  await host.reload();
  await see(host, 'Sense');
  expect(await host.getByRole('log').locator('p').allTextContents()).toEqual(['Cy Sense']);

  const pest = await pageIn(host.url());
  await member(host, 'Gnome').click();
  await expectAccessible(host);
  await button(host, 'Remove and ban').click();
  await see(pest, 'The host removed you from the room.');
  await pest.reload();
  await see(pest, 'The host has banned you from this room.');

  await host.getByLabel('Lock the room to newcomers').click();
  await until(host, ({ session }) => session.room.locked);
  const stranger = await pageIn(host.url());
  await see(stranger, 'The room is locked');
  await host.getByLabel('Lock the room to newcomers').click();
  await until(host, ({ session }) => !session.room.locked);
  await button(stranger, 'Try again').click();
  await member(host, 'Cy').click();
  await button(host, 'Make host').click();
  await see(stranger, 'Waiting for Cy to start');
  expect(await read(host, ({ session }) => session.room.host)).toBe(cy.member);
});
