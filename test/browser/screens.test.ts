import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { CHROMIUM, LAN_NAME, PHONE, read, until } from '../support/browser.ts';
import { ROOT, testWith } from '../support/needs.ts';
import { button, expectAccessible, SMALL, shareBrowser } from '../support/pages.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser();

/** With no motion, nothing is caught half faded in. */
const STILL_PHONE = { ...PHONE, reducedMotion: 'reduce' };

test('the first load is at most 150 kB on the wire, from one host, and one click plays', async () => {
  const page = await game.newPage(SMALL);
  // On a LAN name the browser accepts no Brotli, so this is the largest that the load can be.
  const home = game.server.url.replace('127.0.0.1', LAN_NAME);
  const [asked, sockets] = [[], []];
  const keep = (socket) => sockets.push(socket);
  game.server.app.server.on('connection', keep);
  onTestFinished(() => game.server.app.server.off('connection', keep));
  page.on('request', (request) => asked.push(request.url()));
  await page.goto(home);
  await until(page, ({ frame }) => frame.world.tick > 0);
  await page.waitForLoadState('networkidle');
  const bytes = sockets.reduce((sum, { bytesWritten }) => sum + bytesWritten, 0);
  console.log(`The first load took ${bytes} bytes, with its headers.`);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThanOrEqual(150_000);

  await button(page, 'Play').click();
  await until(
    page,
    ({ session, frame }) => session && frame.seat >= 0 && frame.members.some(({ bot }) => bot),
  );
  await button(page, 'Invite a friend').click();
  await page.getByAltText('The link as a QR code').waitFor();
  expect(await page.getByLabel('Invitation link').inputValue()).toBe(page.url());
  expect(asked.filter((url) => !url.startsWith(home) && !url.startsWith('data:'))).toEqual([]);
});

test('a browser that is too old is told which versions work, as the README names them', async () => {
  const page = await game.newPage(STILL_PHONE);
  await page.addInitScript(() => delete CanvasRenderingContext2D.prototype.roundRect);
  await page.goto(game.server.url);
  const [, versions] = /too old.*(at least .*)\./.exec(await page.locator('body').innerText());
  expect(readFileSync(join(ROOT, 'README.md'), 'utf8').replaceAll('\n', ' ')).toContain(versions);
  expect(await page.getByRole('button').count()).toBe(0);
});

test('every menu fits a phone, and axe finds nothing serious in it', async () => {
  await game.server.openRoom({ mode: 'ricochet', public: true });
  const page = await game.newPage(STILL_PHONE);
  await page.goto(game.server.url);
  await page.getByRole('link', { name: 'Join Ricochet' }).waitFor();
  await expectAccessible(page);
  await button(page, 'Settings').click();
  await page.getByText('Change keys').click();
  await expectAccessible(page);
  await button(page, 'Close').click();

  await page.getByRole('link', { name: 'Join Ricochet' }).click();
  await button(page, 'Add a keen bot').click();
  await expectAccessible(page);
  await button(page, 'Start').click();
  await button(page, 'Invite a friend').and(page.locator('.tools *')).click();
  await expectAccessible(page);
  await button(page, 'Close').click();
  await button(page, 'Menu').click();
  await button(page, 'Players').click();
  await expectAccessible(page);
  await page.goto(`${game.server.url}#NOSUCHROOM`);
  await page.getByText('Expired or mistyped link').waitFor();
  await expectAccessible(page);
});

test('the lobby works by keyboard, shows names and chat as text, and obeys only its host', async () => {
  const host = await game.openRoom({ mode: 'ricochet', start: false }, SMALL);
  const guest = await game.newPage(SMALL);
  await guest.goto(host.url());
  await guest.getByLabel('Your name').fill('<i>\u202EBo</i>');
  await guest.keyboard.press('Enter');
  await guest.getByLabel('Say something').fill('<img src=x onerror=alert(1)>');
  await guest.keyboard.press('Enter');
  await host.getByRole('log').getByText('<i>Bo</i> <img src=x onerror=alert(1)>').waitFor();
  expect(await host.locator('.lobby i, .chat img').count()).toBe(0);
  expect(await button(guest, 'Together').isDisabled()).toBe(true);

  const tabTo = async (name) => {
    const isThere = () => button(host, name).evaluate((element) => element === document.activeElement);
    for (let presses = 0; presses < 80 && !(await isThere()); presses++) await host.keyboard.press('Tab');
    expect(await isThere()).toBe(true);
    await host.keyboard.press('Space');
  };
  await button(guest, '20 s').waitFor();
  await tabTo('Together');
  await button(guest, '20 s').waitFor({ state: 'detached' });
  await button(guest, 'Just watch').click();
  await host.getByRole('list', { name: 'Watching' }).waitFor();
  await tabTo('<i>Bo</i>');
  await tabTo('Remove');
  await guest.getByText('The host removed you from the room.').waitFor();
  await tabTo('Start');
  await until(host, ({ frame }) => frame.world.setup.options.style === 'together');
});

test('the page plays, with sound until it is muted, where storage is forbidden', async () => {
  const page = await game.newPage(SMALL);
  await page.addInitScript(() => {
    for (const area of ['localStorage', 'sessionStorage']) {
      Object.defineProperty(globalThis, area, {
        get() {
          throw new DOMException('Forbidden', 'SecurityError');
        },
      });
    }
    const { start } = AudioBufferSourceNode.prototype;
    globalThis.sounds = 0;
    AudioBufferSourceNode.prototype.start = function countedStart() {
      sounds++;
      start.call(this);
    };
  });
  await page.goto(game.server.url);
  await page.getByRole('button', { name: /^Ricochet/ }).click();
  await button(page, 'Skip lesson').click();
  await until(page, ({ session }) => session && sounds > 0);
  await button(page, 'Menu').click();
  await page.getByLabel('Mute').check();
  const before = await read(page, () => sounds);
  await page.getByLabel('Volume').fill('1');
  await until(page, ({ frame }) => frame.world.tick > 0);
  expect(await read(page, () => sounds)).toBe(before);
});
