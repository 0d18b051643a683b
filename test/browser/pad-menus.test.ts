// Every menu is worked by a simulated pad, with no key or click.
import { expect } from 'vitest';
import { Button } from '../../shared/engine/world/input.ts';
import { CHROMIUM, read, until, untilPlaying } from '../support/browser.ts';
import { ENDLESS_MODES, endMatch } from '../support/group.ts';
import { testWith } from '../support/needs.ts';
import { PAD, padsOn } from '../support/pads.ts';
import { button, heldOnServer, SMALL, shareBrowser } from '../support/pages.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser({ modes: ENDLESS_MODES });

async function openWithPad(url, model = {}) {
  // Without the home page's match in motion, frames are cheap.
  const page = await game.newPage({ ...SMALL, reducedMotion: 'reduce' });
  const pads = await padsOn(page);
  await page.goto(url);
  await pads.plug(0, model);
  const tap = (index) => pads.tap(0, index);
  const choose = async (locator, way) => {
    await pads.focus(locator, way);
    await tap(PAD.A);
  };
  return { page, pads, tap, choose };
}

const link = (page, name) => page.getByRole('link', { name, exact: true });
const untilRoom = (page, holds) => until(page, `({ session }) => (${holds})(session.room)`);

test('a pad of unknown layout binds its own button in the settings, and then plays with it', async () => {
  const { page, pads, tap, choose } = await openWithPad(game.server.url, {
    id: 'Odd pad',
    mapping: '',
    axes: [0, 0, -1, -1],
  });
  await choose(button(page, 'Settings'));
  await pads.focus(page.getByRole('slider', { name: 'Music' }));
  await tap(PAD.LEFT);
  expect(await page.getByRole('slider', { name: 'Music' }).inputValue()).toBe('0.55');
  await choose(page.locator('summary', { hasText: 'Gamepad buttons' }));
  await choose(button(page, 'Gamepad, Jump: Button 1'));
  await button(page, 'Gamepad, Jump: Press a button').waitFor();
  await tap(PAD.B);
  await button(page, 'Gamepad, Jump: Button 2').waitFor();
  await tap(PAD.B);
  await page.getByRole('dialog').waitFor({ state: 'detached' });

  await choose(page.getByRole('button', { name: /^Archery/ }), PAD.UP);
  await until(page, ({ session, frame }) => session.room.phase === 'play' && frame.seat >= 0);
  await pads.set(0, PAD.B, true);
  await expect.poll(() => read(page, heldOnServer), { timeout: 60_000 }).toBe(Button.Jump);
  expect(await read(page, ({ devices }) => devices.stick)).toBeNull();
});

test('a pad works the lobby, a cup, the results, the records and a replay', async () => {
  const { code, url } = await game.server.openRoom({ mode: 'ricochet' });
  const { page, pads, tap, choose } = await openWithPad(url);
  await choose(button(page, 'Archery'));
  await page.getByRole('heading', { name: 'Archery', exact: true }).waitFor();
  const map = await read(page, ({ session }) => session.room.map.id);
  await pads.focus(page.locator('.map-picker select'));
  await tap(PAD.RIGHT);
  await until(page, ({ session }, map) => session.room.map.id !== map, map);
  await choose(page.getByRole('checkbox', { name: /cup/i }), PAD.UP);
  await untilRoom(page, (room) => room.playlist);
  await choose(button(page, 'Start'));
  await untilPlaying(page);

  await tap(PAD.START);
  await choose(button(page, 'Players'));
  await page.getByRole('dialog', { name: 'In this room' }).waitFor();
  await tap(PAD.B);
  await choose(button(page, 'Play on'));
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  // Otherwise the cup's next match might begin before a slow pad has reached anything.
  game.server.registry.rooms.get(code).cup.held = true;
  endMatch();
  await page.getByText('Cup after 1 match').waitFor();
  await link(page, 'Watch replay').waitFor();
  await choose(button(page, 'Leave').and(page.locator(':enabled')), PAD.UP);

  await choose(link(page, 'Profile and records'));
  await choose(page.locator('a[href^="#replay/"]').first());
  const time = page.getByRole('slider', { name: 'Time' });
  await pads.focus(page.getByLabel('Speed'));
  await tap(PAD.RIGHT);
  await pads.focus(time, PAD.UP);
  await expect.poll(() => button(page, 'Play').count(), { timeout: 60_000 }).toBe(1);
  const end = Number(await time.inputValue());
  await tap(PAD.LEFT);
  await until(page, ({ frame }, end) => frame.world.tick < end, end);
  expect(await page.getByLabel('Speed').inputValue()).toBe('2');
  await tap(PAD.START);
  await choose(link(page, 'Profile'));
  await page.getByRole('heading', { name: 'Profile' }).waitFor();
});

test("a pad works a lesson's menu, and a match's menu names that pad's buttons", async () => {
  const { page, pads, tap, choose } = await openWithPad(`${game.server.url}#lesson/archery`);
  await untilPlaying(page);
  await tap(PAD.START);
  await choose(button(page, 'Skip'));
  await untilRoom(page, (room) => room.phase === 'play');
  await pads.unplug(0);
  await pads.plug(0, { id: 'DualSense Wireless Controller' });
  await pads.tilt(0, [1, 0, 0, 0]);
  await until(page, ({ devices }) => devices.kind === 'gamepad');
  await pads.tilt(0, [0, 0, 0, 0]);
  await tap(PAD.START);
  await page.getByRole('list', { name: 'Controls' }).getByText('R2').waitFor();
});
