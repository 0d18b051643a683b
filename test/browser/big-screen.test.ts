// A big screen, and phones as its controllers.
import { expect } from 'vitest';
import { sendMessage } from '../../server/rooms/connection.ts';
import { Button } from '../../shared/engine/world/input.ts';
import { CHROMIUM, PHONE, read, until, untilPlaying } from '../support/browser.ts';
import { joinAsController, openBigScreen, touchOn } from '../support/controllers.ts';
import { ENDLESS_MODES, endMatch } from '../support/group.ts';
import { testWith } from '../support/needs.ts';
import { button, expectAccessible, SMALL, shareBrowser } from '../support/pages.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser({ modes: ENDLESS_MODES });

const STILL = { reducedMotion: 'reduce' };
const UPRIGHT = { ...PHONE, ...STILL, viewport: { width: 360, height: 640 } };
const SIDEWAYS = { ...PHONE, ...STILL, viewport: { width: 844, height: 390 } };

const roomOf = (page) => game.server.registry.rooms.get(/#(\w+)/.exec(page.url())[1]);
const ownEntry = ({ session }) => session.room.members.find(({ id }) => id === session.member);
const heading = (page, name) => page.getByRole('heading', { name });

/** Runs in a page, and counts what a real phone would do. */
function simulateHardware() {
  const hardware = { locks: 0, vibrations: 0 };
  const request = async () => {
    hardware.locks++;
    return { release: () => hardware.locks-- };
  };
  Object.defineProperty(navigator, 'wakeLock', { value: { request } });
  navigator.vibrate = () => hardware.vibrations++;
  Object.assign(globalThis, { hardware });
}

/** Waits until the big screen draws that phone's player with this button held, and then with it let go. */
async function press(screen, phone, wanted, touch) {
  const { seat } = await until(phone, ownEntry);
  const thumb = await touchOn(phone);
  const isHeld = ({ frame }, { seat, wanted, isDown }) =>
    ((frame.players.find((each) => each.seat === seat).input.buttons & wanted) !== 0) === isDown;
  await touch(thumb);
  await until(screen, isHeld, { seat, wanted, isDown: true });
  await thumb.letGo();
  await until(screen, isHeld, { seat, wanted, isDown: false });
}

const steer = (screen, phone) => press(screen, phone, Button.Right, (thumb) => thumb.move([1, 0]));

test('a big screen and four controllers finish a cup, and a refresh of either takes its place back', async () => {
  const screen = await openBigScreen(
    game,
    { mode: 'corners' },
    { viewport: { width: 1000, height: 540 }, ...STILL },
  );
  const phones = [];
  for (const [index, name] of ['Ada', 'Bo', 'Cy', 'Di'].entries())
    phones.push(await joinAsController(game, `${screen.url()}/phone`, name, index % 2 ? SIDEWAYS : UPRIGHT));
  const [ada, bo] = phones;
  await button(bo, 'Team Sun').tap();
  await bo.getByText('You play next, in Team Sun').waitFor();
  await screen.getByLabel('Play a cup').click();
  await screen.getByLabel('Length of the cup').selectOption('2');
  await until(screen, ({ session }) => session.room.playlist.matches === 2);
  const room = roomOf(screen);
  room.cup = { ...room.cup, modes: ['corners', 'swing'], held: true };
  await expectAccessible(screen);
  await expectAccessible(ada);

  await button(screen, 'Start').click();
  await untilPlaying(screen);
  for (const phone of phones) await steer(screen, phone);
  await press(screen, ada, Button.Primary, (thumb) => thumb.use('Bow', [0.6, -0.8]));
  const before = await Promise.all([screen, bo].map((page) => read(page, ownEntry)));
  for (const page of [screen, bo]) {
    await page.addInitScript(simulateHardware);
    await page.reload();
    await until(page, () => hardware.locks === 1);
  }
  await steer(screen, bo);
  const places = before.map(({ id, name, seat }) => ({ id, name, seat }));
  expect(await Promise.all([screen, bo].map((page) => read(page, ownEntry)))).toMatchObject([
    { ...places[0], seat: -1, bigScreen: true },
    { ...places[1], controller: true },
  ]);
  sendMessage(room.members.find(({ name }) => name === 'Bo').connection, { type: 'hit' });
  await until(bo, () => hardware.vibrations > 0);

  endMatch();
  await heading(ada, 'You won!').waitFor();
  await screen.getByAltText('The link as a QR code').waitFor();
  await screen.getByRole('button', { name: /^Next:/ }).click();
  await until(screen, ({ frame }) => frame.world.setup.mode === 'swing' && frame.phase === 'play');
  for (const phone of phones) await press(screen, phone, Button.Primary, (thumb) => thumb.use('Hook'));
  endMatch();
  await screen.getByRole('list', { name: 'Podium' }).getByText('Ada').waitFor();
  for (const phone of phones) {
    await heading(phone, /^You came \w+ in the cup$/).waitFor();
    expect(await read(phone, ({ session }) => session.totals)).toMatchObject({ keyframes: 0, diffs: 0 });
    const fetched = await phone.evaluate(() =>
      performance.getEntriesByType('resource').map(({ name }) => name),
    );
    expect(fetched.filter((name) => /\/(controller|room|view)-[^/]+\.js$/.test(name))).toEqual([
      expect.stringContaining('/controller-'),
    ]);
  }
});

test('only a phone is asked how it will play, and it can change its mind as the same member', async () => {
  const screen = await openBigScreen(game, { mode: 'ricochet' }, { ...SMALL, ...STILL });
  const laptop = await game.newPage({ ...SMALL, ...STILL });
  await laptop.goto(`${screen.url()}/phone`);
  await laptop.getByText('Waiting for the big screen to start').waitFor();
  await heading(laptop, 'Lobby').waitFor();
  await laptop.close();

  const phone = await game.newPage(UPRIGHT);
  await phone.goto(screen.url());
  await button(phone, 'Play on this screen').tap();
  await heading(phone, 'Lobby').waitFor();
  const { id } = await read(phone, ownEntry);
  await phone.reload();
  await button(phone, 'Use as a controller').tap();
  await heading(phone, 'Ricochet').waitFor();
  expect(await read(phone, ownEntry)).toMatchObject({ id, controller: true });

  await button(screen, 'Leave the room').click();
  await phone.getByText('The big screen has gone.').waitFor();
  await button(phone, 'Start').tap();
  await phone.locator('.touch-stick').waitFor();
  await button(phone, 'Play on this screen').tap();
  await untilPlaying(phone);
  expect(await read(phone, ({ session, frame }) => [session.member, frame.seat >= 0])).toEqual([id, true]);
});
