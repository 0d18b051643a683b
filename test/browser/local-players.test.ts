// Several players in one page, with simulated pads.
import { expect } from 'vitest';
import { openTransport } from '../../server/connect/transport.ts';
import { Button, NO_INPUT } from '../../shared/engine/world/input.ts';
import { CHROMIUM, read, until, untilPlaying } from '../support/browser.ts';
import { ENDLESS_MODES, endMatch } from '../support/group.ts';
import { testWith } from '../support/needs.ts';
import { PAD, padsOn } from '../support/pads.ts';
import { button, expectAccessible, SMALL, shareBrowser } from '../support/pages.ts';
import { eventually, joinAt } from '../support/player.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser({ modes: ENDLESS_MODES });

const ONE_WAY_MS = 75;
const delayed = (run) => (value) => void setTimeout(run, ONE_WAY_MS, value);

function connectFromAfar({ open, message, close }) {
  const events = { open: delayed(open), message: delayed(message), close: delayed(close) };
  const transport = openTransport(new URL('ws', game.server.url), events);
  return { send: delayed(transport.send), close: transport.close };
}

async function openPage(request) {
  const { code, url } = await game.server.openRoom(request);
  const page = await game.newPage(SMALL);
  const pads = await padsOn(page);
  await page.goto(url);
  await button(page, 'Start').waitFor();
  return { code, page, pads };
}

const untilPeople = (page, count) =>
  until(
    page,
    ({ session }, count) => session.room.members.filter(({ bot, away }) => !bot && !away).length === count,
    count,
  );

/** What the server has for each local player's seat, of these buttons. */
const heldByLocal = ({ frame }, mask) =>
  frame.players.map(({ seat }) => frame.confirmed.tables.seat.find(({ id }) => id === seat).buttons & mask);

const serverHolds = (page, mask, held) =>
  expect.poll(() => read(page, heldByLocal, mask), { timeout: 60_000, interval: 20 }).toEqual(held);

const REQUESTS = [
  { mode: 'corners' },
  { mode: 'archery' },
  { mode: 'ricochet', options: { style: 'versus' } },
  { mode: 'caves', options: { style: 'race' } },
  { mode: 'swing' },
  { mode: 'wildfire' },
];

async function playMatch(request) {
  const { code, page, pads } = await openPage(request);
  await page.keyboard.press('F2');
  for (const index of [0, 1]) {
    await pads.plug(index);
    await pads.tap(index, PAD.A);
  }
  const remote = joinAt(game.server.url, {
    code,
    name: 'Far',
    connect: connectFromAfar,
    nextInput: () => NO_INPUT,
  });
  await untilPeople(page, 5);
  await button(page, 'Start').click();
  await untilPlaying(page);

  const key = (code) => (isDown) => page.keyboard[isDown ? 'down' : 'up'](code);
  const stick = (index) => (isDown) => pads.tilt(index, [isDown ? 1 : 0, 0, 0, 0]);
  for (const [local, push] of [key('KeyD'), key('ArrowRight'), stick(0), stick(1)].entries()) {
    await push(true);
    await serverHolds(page, Button.Right, [0, 0, 0, 0].with(local, Button.Right));
    await push(false);
  }

  endMatch();
  await expect.poll(() => page.locator('.result li.own').count(), { timeout: 60_000 }).toBe(4);
  const { ranking } = await eventually(() => remote.room.result);
  expect(ranking.filter(({ bot, left }) => !bot && !left)).toHaveLength(5);
  expect(remote.roundTripMs).toBeGreaterThan(140);
  expect(await read(page, ({ session }) => session.totals.desyncs)).toBe(0);
}

for (const request of REQUESTS)
  test(`two on the keyboard and two pads finish a match of ${request.mode} beside a remote player`, () =>
    playMatch(request));

test('a pad joins in mid-match, is renamed, unplugged, outlasts a refresh and leaves', async () => {
  const { page, pads } = await openPage({ mode: 'ricochet', bots: 1, options: { seconds: '240' } });
  await expectAccessible(page);
  await button(page, 'Start').click();
  await untilPlaying(page);
  await pads.plug(0, { id: 'DualSense' });
  await pads.set(0, PAD.START, true);
  await untilPeople(page, 2);
  await pads.set(0, PAD.START, false);
  expect(await page.getByRole('dialog').count()).toBe(0);

  await page.keyboard.press('Escape');
  await page.getByText('Controls of Player 2').click();
  await page.getByRole('dialog').getByText('Left stick').waitFor();
  await button(page, 'Players').click();
  await page.getByRole('button', { name: /^Player 2 gamepad/ }).click();
  await expectAccessible(page);
  await page.getByLabel('Name', { exact: true }).fill('Bo');
  await button(page, 'Done').click();
  await page.getByRole('button', { name: /^Bo gamepad/ }).waitFor();
  await pads.unplug(0);
  await page.getByText('Bo has no gamepad').waitFor();
  await untilPeople(page, 1);

  await page.reload();
  await untilPlaying(page);
  await pads.plug(2, { id: 'DualSense' });
  await untilPeople(page, 2);
  await pads.tilt(2, [-1, 0, 0, 0]);
  await serverHolds(page, Button.Left, [0, Button.Left]);
  await pads.tilt(2, [0, 0, 0, 0]);

  await page.keyboard.press('Escape');
  await button(page, 'Players').click();
  await page.getByRole('button', { name: /^Bo gamepad/ }).click();
  await button(page, 'Leave').click();
  await untilPeople(page, 1);
});
