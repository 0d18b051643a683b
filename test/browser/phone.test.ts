// What a phone needs beyond its layout: going to another app and back, sharing, full screen and the manifest.
import { expect, onTestFinished } from 'vitest';
import { CHROMIUM, PHONE, read, until, untilPlaying } from '../support/browser.ts';
import { ENDLESS_MODES, joinAll } from '../support/group.ts';
import { testWith } from '../support/needs.ts';
import { button, shareBrowser } from '../support/pages.ts';
import { startProxy } from '../support/proxy.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser({ modes: ENDLESS_MODES });

const STILL_PHONE = { ...PHONE, reducedMotion: 'reduce' };
const soon = (value) => expect.poll(value, { timeout: 60_000 });
const roomOf = (page) => game.server.registry.rooms.get(new URL(page.url()).hash.slice(1));
const lineUp = ({ session: { room, member } }) =>
  room && [
    room.host === member,
    room.options,
    room.members.map(({ name, seat, team }) => [name, seat, team]).sort(),
  ];

/** As when a phone discards a tab, the page goes and the tab's storage stays. */
async function discardUntil(page, hasHappened) {
  const address = page.url();
  await page.goto('about:blank');
  await soon(hasHappened).toBe(true);
  await page.goto(address);
}

function discardUntilAsleep(page) {
  const room = roomOf(page);
  return discardUntil(page, () => {
    room.occupiedAtMs -= 60_000;
    return room.isAsleep;
  });
}

test('a host whose tab is discarded until the room sleeps finds the lobby and their unsent line as they were', async () => {
  const page = await game.openRoom({ mode: 'corners', bots: 2, start: false }, STILL_PHONE);
  await page.getByLabel('Say something').fill('Half a li');
  await page.getByLabel('Your name').fill('Ada');
  await page.evaluate(() => document.dispatchEvent(new Event('visibilitychange', { bubbles: true })));
  await until(page, ({ session }) => session.room.members.some(({ name }) => name === 'Ada'));
  const before = await read(page, lineUp);
  await discardUntilAsleep(page);
  expect(await until(page, lineUp)).toEqual(before);
  expect(await page.getByLabel('Say something').inputValue()).toBe('Half a li');
  await page.getByLabel('Say something').press('Enter');
  await page.getByRole('log').getByText('Half a li').waitFor();
  await page.reload();
  expect(await page.getByLabel('Say something').inputValue()).toBe('');
});

test('someone who only watches is not given a seat for having been away', async () => {
  const page = await game.openRoom({ mode: 'ricochet', start: false }, STILL_PHONE);
  await button(page, 'Just watch').tap();
  await page.getByText('You are watching').waitFor();
  await discardUntilAsleep(page);
  expect(await until(page, ({ session }) => session.room.members)).toMatchObject([{ seat: -1 }]);
});

test('in a match the seat and the unsent line come back', async () => {
  const page = await game.openRoom({ mode: 'ricochet' }, STILL_PHONE);
  const [friend] = await joinAll(page.url(), ['Bo']);
  onTestFinished(friend.close);
  await button(page, 'Chat').tap();
  await page.getByLabel('Say something').fill('Back in a');
  const place = ({ session, frame }) => [session.member, frame.seat, session.room.host];
  const [room, before] = [roomOf(page), await read(page, place)];
  const { host } = room;
  await discardUntil(page, () => {
    if (host.awaySinceMs !== null) host.awaySinceMs -= 300_000;
    return room.host !== host;
  });
  await untilPlaying(page);
  expect(await read(page, place)).toEqual(before);
  await button(page, 'Chat').tap();
  expect(await page.getByLabel('Say something').inputValue()).toBe('Back in a');
});

test('sharing and full screen are offered only where the browser has them', async () => {
  const page = await game.openRoom({ mode: 'ricochet', start: false }, STILL_PHONE);
  await button(page, 'Settings').tap();
  await page.getByLabel('Full screen').tap();
  await until(page, () => !!document.fullscreenElement);
  await page.getByLabel('Full screen').tap();
  await until(page, () => !document.fullscreenElement);

  await page.addInitScript(() => {
    Object.defineProperty(document, 'fullscreenEnabled', { value: undefined });
    if (sessionStorage.lacksShare) delete Navigator.prototype.share;
    else navigator.share = async (data) => Object.assign(globalThis, { shared: data });
  });
  await page.reload();
  await button(page, 'Share').tap();
  expect(await until(page, () => globalThis.shared)).toMatchObject({ url: page.url() });
  await page.evaluate(() => sessionStorage.setItem('lacksShare', 'yes'));
  await page.reload();
  await button(page, 'Settings').tap();
  await page.getByLabel('Mute').waitFor();
  expect(await page.getByText(/^(Share|Full screen)$/).count()).toBe(0);
});

test('under a path prefix, the browser finds the manifest, its start address and its icons', async () => {
  const proxy = await startProxy(game.server.port);
  onTestFinished(proxy.close);
  const page = await game.newPage(STILL_PHONE);
  await page.goto(proxy.url);
  const { url, errors, data, manifest } = await (await page.context().newCDPSession(page)).send(
    'Page.getAppManifest',
  );
  expect({ errors, ...manifest }).toMatchObject({ errors: [], startUrl: proxy.url, scope: proxy.url });
  const { icons } = JSON.parse(data);
  const sizeOf = async (src) => {
    const image = Object.assign(new Image(), { src });
    await image.decode();
    return `${image.width}x${image.height}`;
  };
  const sizes = await Promise.all(icons.map(({ src }) => page.evaluate(sizeOf, new URL(src, url).href)));
  expect(sizes).toEqual(['192x192', '512x512']);
});
