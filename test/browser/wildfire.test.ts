import { expect } from 'vitest';
import { Button } from '../../shared/engine/world/input.ts';
import { Floor } from '../../shared/modes/wildfire/land.ts';
import { MinimapDot } from '../../shared/modes/wildfire/minimap.ts';
import { HOSE_TILES } from '../../shared/modes/wildfire/tools.ts';
import { Flame } from '../../shared/physics/fire/state.ts';
import { CHROMIUM, onPage, read, until, untilPlaying } from '../support/browser.ts';
import { finishLesson, LESSON_DEVICES } from '../support/lessons.ts';
import { testWith } from '../support/needs.ts';
import { shareBrowser } from '../support/pages.ts';

const SMALL = { viewport: { width: 760, height: 560 } };
const game = shareBrowser();

const placeOf = (page) =>
  read(page, ({ frame }) => {
    const { x, y } = frame.world.tables.gnome.find(({ id }) => id === frame.seat);
    return { x: x / 65536, y: y / 65536 };
  });

async function aimAt(page, place) {
  const { x, y } = await onPage(page, place);
  await page.mouse.move(x, y);
}

/** Flames pass, so the page itself watches for them: the most pixels of their orange in any frame. */
function watchForFlames({ viewport: { ctx } }) {
  globalThis.mostFlamePixels = 0;
  (function check() {
    const { data } = ctx.getImageData(0, 0, ctx.canvas.width, ctx.canvas.height);
    let count = 0;
    for (let i = 0; i < data.length; i += 4) {
      if (data[i] > 250 && Math.abs(data[i + 1] - 148) < 6 && Math.abs(data[i + 2] - 48) < 6) count++;
    }
    globalThis.mostFlamePixels = Math.max(globalThis.mostFlamePixels, count);
    if (count <= 100) setTimeout(check, 200);
  })();
  return globalThis.mostFlamePixels;
}

const holds = ({ frame }, [layer, value]) => frame.confirmed.layers[layer].cells.includes(value);

testWith(CHROMIUM)(
  'two pages see each other dig, light a fire that burns on the screen, and hose',
  async () => {
    const request = { mode: 'wildfire', seed: 1, bots: 0, options: { play: 'sandbox' }, start: false };
    const host = await game.openRoom(request, SMALL);
    const guest = await game.newPage(SMALL);
    await guest.goto(host.url());
    await until(host, ({ session }) => session.room.members.length === 2);
    await host.getByRole('button', { name: 'Start', exact: true }).click();
    await Promise.all([host, guest].map(untilPlaying));
    expect(await read(guest, ({ frame }) => frame.world.heldChunks.size)).toBeLessThan(32);

    await guest.keyboard.down('KeyK');
    await guest.keyboard.down('KeyA');
    await until(
      host,
      ({ frame }, held) => frame.confirmed.tables.seat[1].buttons === held,
      Button.Left | Button.Secondary,
    );
    await until(host, holds, ['floor', Floor.Dug]);
    await guest.keyboard.up('KeyA');
    await guest.keyboard.up('KeyK');

    expect(await read(host, watchForFlames)).toBe(0);
    await host.keyboard.down('KeyE');
    // The torch circles until it has found grass.
    for (let turn = 0; !(await read(host, () => globalThis.mostFlamePixels > 100)); turn++) {
      const { x, y } = await placeOf(host);
      await aimAt(host, { x: x + 9 * Math.cos(turn), y: y + 9 * Math.sin(turn) });
    }
    // The minimap shows a fire wherever the guest has got to.
    await until(guest, holds, ['minimap', MinimapDot.Fire]);

    await host.keyboard.up('KeyE');
    await host.mouse.down();
    await until(host, holds, ['flames', Flame.Wet]);

    await expect(host.getByRole('img', { name: /toward the/ }).count()).resolves.toBe(2);
    for (const page of [host, guest])
      expect(await read(page, ({ session }) => session.totals.desyncs)).toBe(0);
    expect(game.errors).toEqual([]);
  },
);

/** Counts the pixels of open water near a place on the page. */
function waterPixelsAt({ viewport: { ctx } }, { x, y }) {
  const { data } = ctx.getImageData(x - 5, y - 5, 10, 10);
  return data.filter((red, at) => at % 4 === 0 && red < 70 && data[at + 2] > 150).length;
}

testWith(CHROMIUM)('a player zooms out, paints a lake, sees it from above, and goes there', async () => {
  const page = await game.openRoom(
    { mode: 'wildfire', bots: 0, options: { play: 'sandbox' } },
    { ...SMALL, reducedMotion: 'reduce' },
  );
  for (const name of ['Zoom out', 'Water', 'Size: Small'])
    await page.getByRole('button', { name, exact: true }).click();
  await until(page, ({ frame }) => frame.confirmed.heldChunks.size === 0);
  const middle = { x: 190, y: 122 };
  const spot = await onPage(page, middle);
  expect(await read(page, waterPixelsAt, spot)).toBeLessThan(50);
  await aimAt(page, { x: 150, y: middle.y });
  await page.mouse.down();
  await until(page, ({ frame }) => frame.confirmed.tables.seat[0].aimX > 0);
  await aimAt(page, { x: 230, y: middle.y });
  await until(page, ({ frame }) => frame.confirmed.tables.seat[0].aimX % 4096 > 220);
  await page.mouse.up();
  await until(page, `(state, spot) => (${waterPixelsAt})(state, spot) === 100`, spot);

  await page.mouse.click(spot.x, spot.y, { button: 'right' });
  await until(page, holds, ['floor', Floor.Water]);
  await page.getByRole('button', { name: 'Zoom out' }).waitFor();
  expect(Math.abs((await placeOf(page)).x - middle.x)).toBeLessThan(2);
  expect(await read(page, ({ session }) => session.totals.desyncs)).toBe(0);
  expect(game.errors).toEqual([]);
});

const walk = (x, y) => (player) => player.move(x, y);

const useOnRing = (label) => async (player) => {
  const from = await player.read(({ tables: { gnome } }) => ({
    x: gnome[0].x / 65536,
    y: gnome[0].y / 65536,
  }));
  const at = await player.goal();
  await player.press(label, { at, from, push: Math.hypot(at.x - from.x, at.y - from.y) / HOSE_TILES });
};

async function refill({ move, runUntil }) {
  await move(1, -1);
  await runUntil(({ tables }) => tables.gnome[0].water > 0);
  await move(0);
}

async function dig({ press, move }) {
  await press('Dig');
  await move(0, 1);
}

const call = ({ press }) => press('Call');
const STEPS = [walk(-1, 0), useOnRing('Hose'), refill, dig, useOnRing('Torch'), call, walk(0, 1)];

for (const device of LESSON_DEVICES) {
  testWith(CHROMIUM)(`the lesson is finished by ${device}`, () =>
    finishLesson(game, 'wildfire', device, STEPS),
  );
}
