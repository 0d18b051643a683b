import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { CHROMIUM, PHONE, read, until, untilPlaying } from '../support/browser.ts';
import { draftOf, newMap, onMap, openEditor, use } from '../support/editor.ts';
import { testWith } from '../support/needs.ts';
import { button, shareBrowser } from '../support/pages.ts';
import { hillPng } from '../support/png.ts';

const site = shareBrowser();

const pick = (page, name, buffer) =>
  page.getByLabel('Map file').setInputFiles({ name, mimeType: 'text/plain', buffer });

async function publish(page) {
  await button(page, 'Publish and get a link').click();
  return page.getByLabel('Invitation link').inputValue();
}

/** A stranger opens the link, and its maker joins the room that this gives. */
async function meetAt(link, maker) {
  const stranger = await site.newPage();
  await stranger.goto(link);
  await button(stranger, 'Start').waitFor();
  await maker.goto(stranger.url());
  await until(stranger, ({ session }) => session.room.members.length === 2);
  return stranger;
}

testWith(CHROMIUM)('a cave is drawn, won in a test, published, and raced by link', async () => {
  const page = await openEditor(site);
  await newMap(page, 'Caves');
  await use(page, 'Rectangle', 'Metal', [0.5, 0.5], [19.5, 11.5]);
  await page.getByText('The cave has no door (!).').waitFor();
  await button(page, 'Test').click();
  expect(await page.getByRole('alert').innerText()).toMatch('Mend this first: The cave has no hero');
  await use(page, 'Line', 'Grass', [2.5, 5.5], [8.5, 5.5]);
  await use(page, 'Brush', 'Start', [2.5, 5.5]);
  await use(page, 'Brush', 'Heart', [4.5, 5.5]);
  await use(page, 'Brush', 'Door', [8.5, 5.5]);
  await use(page, 'Fill', 'Rock', [6.5, 5.5]);
  await page.keyboard.press('Control+z');
  const drawn = await draftOf(page);
  expect(drawn).toMatch('|%%*.$...!%%%%%%%%%%%|');

  await page.keyboard.press('t');
  await untilPlaying(page);
  await button(page, 'Pause').click();
  await button(page, 'One frame on').click();
  await button(page, 'Resume').click();
  await page.keyboard.down('ArrowRight');
  await page.getByText('Cave cleared').waitFor();
  await page.keyboard.up('ArrowRight');
  const tick = await read(page, ({ frame }) => frame.world.tick);
  await page.keyboard.press('1');
  await until(page, ({ frame }, won) => frame.world.tick === won - 1, tick);
  await button(page, 'Edit').click();
  await page.waitForFunction(() => !history.state);
  await page.reload();
  expect(await draftOf(page)).toBe(drawn);

  await button(page, 'Publish').click();
  await page.getByLabel('Name', { exact: true }).fill('<b>Burrow</b>');
  await page.route('**/api/maps*', (route) => route.abort(), { times: 1 });
  await button(page, 'Publish and get a link').click();
  await page.getByText('cannot be reached').waitFor();
  const stranger = await meetAt(await publish(page), page);
  await button(stranger, 'Race').click();
  await button(stranger, 'Start').click();
  await untilPlaying(stranger);
  await stranger.keyboard.down('ArrowRight');
  const room = await until(page, ({ session: { room } }) => room.result && room);
  expect(room.map.name).toBe('<b>Burrow</b>');
  expect(room.result.winners).toEqual([await read(stranger, ({ frame }) => frame.seat)]);

  // Having played it, the stranger finds it among the thumbnails of another room.
  await stranger.goto((await site.server.openRoom({ mode: 'caves' })).url);
  await button(stranger, 'Choose <b>Burrow</b>').scrollIntoViewIfNeeded();
  await button(stranger, 'Choose <b>Burrow</b>').locator('.is-drawn').click();
  await until(stranger, ({ session }, id) => session.room.map.id === id, room.map.id);
});

testWith(CHROMIUM)(
  'an arena starts from a PNG, is edited, won in a test, published, and played by link',
  async () => {
    const page = await openEditor(site);
    const before = await draftOf(page);
    await pick(page, 'photo.png', Buffer.from([0xff, 0xd8, 0xff, 0]));
    expect(await page.getByRole('alert').innerText()).toMatch('photo.png: This is a JPEG');
    expect(await draftOf(page)).toBe(before);

    await pick(page, 'hill.png', hillPng());
    await button(page, 'Lantern').waitFor();
    await page.keyboard.press('m');
    await use(page, 'Rectangle', 'Ground', [2, 3], [6, 4]);
    await use(page, 'Eraser', 'Ground', [20, 16], [20, 19]);
    await button(page, 'Export').click();
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      button(page, 'Tumbledown map').click(),
    ]);
    const drawn = await draftOf(page);
    expect(readFileSync(await download.path(), 'utf8')).toBe(drawn);
    expect(drawn).toMatch('[picture]');
    await button(page, 'Close').click();

    await button(page, 'Test').click();
    await button(page, 'Bots: 0').click();
    await button(page, 'Quick').click();
    await button(page, '3').click();
    await button(page, 'Close').click();
    await until(page, ({ frame }) => frame.members.length === 4 && frame.world.tick > 0);
    // Far faster than the page offers, so that the bots decide it in seconds.
    await read(page, ({ frame }) => {
      for (
        let frames = 1, { match } = frame;
        !match.advance(frames * 100).phase.startsWith('results');
        frames++
      );
    });
    await button(page, 'Back to editing').click();
    expect(await draftOf(page)).toBe(drawn);

    await button(page, 'Publish').click();
    const link = await publish(page);
    const stranger = await meetAt(link, page);
    await button(stranger, 'Start').click();
    await Promise.all([untilPlaying(page), untilPlaying(stranger)]);
    const tileAt = (x, y) =>
      read(
        stranger,
        ({ frame: { world } }, [x, y]) => world.layers.terrain.cells[(y * world.width + x) * 16],
        [x, y],
      );
    expect([await tileAt(3, 3), await tileAt(36, 3), await tileAt(20, 3)]).toEqual([0xffff, 0xffff, 0]);
    expect((await fetch(`${link.replace('#map', 'api/maps')}/picture`)).status).toBe(200);
  },
);

testWith(CHROMIUM)('one finger draws, and two zoom without drawing', async () => {
  const page = await openEditor(site, PHONE);
  await button(page, 'Ricochet').tap();
  await button(page, 'New Ricochet map').tap();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  await button(page, 'Wall').tap();
  const cdp = await page.context().newCDPSession(page);
  // The events are stamped as a quick swipe on any machine, after which Chromium is apt to swallow a tap.
  let seconds = 0;
  const touch = (type, ...points) => {
    seconds = Math.max(seconds + 0.012, type === 'touchStart' ? Date.now() / 1000 : 0);
    return cdp.send('Input.dispatchTouchEvent', {
      type,
      timestamp: seconds,
      touchPoints: points.map((point, id) => ({ ...point, id })),
    });
  };
  const [a, b, c] = [
    await onMap(page, [5.5, 3.5]),
    await onMap(page, [9.5, 3.5]),
    await onMap(page, [13.5, 3.5]),
  ];
  await touch('touchStart', a);
  await touch('touchMove', b);
  await touch('touchEnd');
  const drawn = await draftOf(page);
  expect(drawn).toMatch('|.....#####...............|');

  const scale = () => page.evaluate('tumbledown.editor.camera.scale');
  const before = await scale();
  await touch('touchStart', c);
  await touch('touchStart', c, b);
  await touch('touchMove', c, a);
  await touch('touchEnd');
  await expect.poll(scale).toBeCloseTo(2 * before, 0);
  await button(page, 'Whole map').tap();
  await expect.poll(scale).toBe(before);
  expect(await draftOf(page)).toBe(drawn);
});

testWith(CHROMIUM)('a link to a map that the server lacks says so', async () => {
  const page = await site.newPage();
  await page.goto(`http://127.0.0.1:${site.server.port}/#map/0123456789abcdef01234567`);
  expect(await page.getByRole('alert').innerText()).toMatch('does not have that map');
});
