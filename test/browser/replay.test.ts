import { readFileSync } from 'node:fs';
import { expect } from 'vitest';
import { sendRequest } from '../../shared/engine/net/session.ts';
import { readReplay } from '../../shared/engine/replay/format.ts';
import { MODES } from '../../shared/modes/index.ts';
import { RICOCHET } from '../../shared/modes/ricochet/mode.ts';
import { CHROMIUM, LAN_NAME, onPage, PHONE, read, until, untilPlaying } from '../support/browser.ts';
import { saveClip } from '../support/clips.ts';
import { testWith } from '../support/needs.ts';
import { button, expectAccessible, SMALL, shareBrowser } from '../support/pages.ts';
import { eventually, joinAt } from '../support/player.ts';
import { record } from '../support/replays.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser();

const openFile = (page, bytes) =>
  page
    .locator('[type=file]')
    .setInputFiles({ name: 'match.tumbledown', mimeType: '', buffer: Buffer.from(bytes) });
const untilTick = (page, tick) => until(page, ({ frame }, wanted) => frame.tick === wanted, tick);

async function viewerWith(bytes, device = SMALL) {
  const page = await game.newPage(device);
  await page.goto(`${game.server.url}#replay`);
  await openFile(page, bytes);
  return page;
}

test('a cup match leads to its running score, its replay, a download, a clip and the records', async () => {
  const page = await game.newPage(SMALL);
  const { code } = await game.server.openRoom({ mode: 'ricochet', bots: 1 });
  const room = game.server.registry.rooms.get(code);
  await page.goto(`http://${LAN_NAME}:${game.server.port}/#${code}`);
  await page.getByLabel('Play a cup').click();
  await page.getByRole('heading', { name: 'Next: Ricochet' }).waitFor();
  await button(page, 'Start').click();
  await untilPlaying(page);
  room.state.match.mode = { ...RICOCHET, outcome: ({ tick }) => (tick >= 120 ? { winners: [1] } : null) };
  await page.getByRole('row', { name: /\+10/ }).waitFor();
  await button(page, 'Hold').click();
  await button(page, 'Next: Caves').waitFor();

  const [viewer] = await Promise.all([
    page.context().waitForEvent('page'),
    page.getByRole('link', { name: 'Watch replay' }).click(),
  ]);
  await viewer.getByText(/wins!/).waitFor();
  const [download] = await Promise.all([viewer.waitForEvent('download'), button(viewer, 'Download').click()]);
  expect(readReplay(readFileSync(await download.path())).result.winners).toEqual([1]);
  await expectAccessible(viewer);
  const address = viewer.url();
  await openFile(viewer, 'Not a replay');
  await viewer.getByText('This is not a Tumbledown replay.').waitFor();
  expect([viewer.url(), await viewer.getByText(/wins!/).isVisible()]).toEqual([address, true]);
  await viewer.close();

  const [clipper] = await Promise.all([
    page.context().waitForEvent('page'),
    page.getByRole('link', { name: 'Clip' }).click(),
  ]);
  expect(await clipper.evaluate('isSecureContext')).toBe(false);
  await saveClip(clipper);
  await clipper.getByRole('slider', { name: 'Start' }).fill('90');
  await expectAccessible(clipper);
  const link = await clipper.getByLabel('Link to this moment').inputValue();
  expect(link).toBe(`${address}?t=1.5&follow=1`);
  await clipper.goto('about:blank');
  // The replay stays at the link's moment, since no time passes between its frames.
  await clipper.addInitScript(() => {
    const request = requestAnimationFrame;
    globalThis.requestAnimationFrame = (run) => request(() => run(1000));
    delete globalThis.MediaRecorder;
  });
  await clipper.goto(link);
  await until(clipper, ({ frame }) => frame.tick === 90 && frame.followed === 1);
  await button(clipper, 'Save a clip').click();
  await clipper.getByText('This browser cannot record a video.').waitFor();
  await clipper.close();

  await button(page, 'Leave').click();
  await page.getByRole('link', { name: 'Records' }).click();
  const latest = page.getByRole('region', { name: 'Latest matches' });
  await latest.getByText('Won', { exact: true }).waitFor();
  await expectAccessible(page);
  await latest.getByRole('link', { name: /Watch Ricochet/ }).click();
  await page.getByRole('slider', { name: 'Time' }).waitFor();
  expect(page.url()).toContain(`#replay/${room.state.replayId}`);
});

test('whoever leaves has a row in their records, and their name in the replay until then', async () => {
  const page = await game.openRoom({ mode: 'ricochet', start: false }, SMALL);
  const code = await read(page, ({ session }) => session.room.code);
  const room = game.server.registry.rooms.get(code);
  const friend = joinAt(game.server.url, { code, name: 'Friend' });
  await page.getByLabel('Your name').fill('Leaver');
  await page.keyboard.press('Enter');
  await eventually(() => friend.room?.members.some(({ name }) => name === 'Leaver'));
  await button(page, 'Start').click();
  const { match } = await eventually(() => room.state.match?.world.tick > 60 && room.state);
  await button(page, 'Menu').click();
  await button(page, 'Leave').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Leave' }).click();
  await page.getByRole('link', { name: 'Records' }).click();
  await page.getByText('Left', { exact: true }).waitFor();

  const heir = joinAt(game.server.url, { code, name: 'Heir' });
  await eventually(() => heir.replica?.own[0].seat === 0);
  const { tick } = match.world;
  await eventually(() => match.world.tick > tick + 30);
  sendRequest(friend, { type: 'lobby' });
  await eventually(async () => {
    await page.reload();
    await page.getByText('Left', { exact: true }).waitFor();
    return page.getByRole('link', { name: /Watch Ricochet/ }).isVisible();
  });
  await page.getByRole('link', { name: /Watch Ricochet/ }).click();
  await until(page, ({ frame }) => frame.tick > 0);
  await page.keyboard.press('Space');
  for (const [key, name] of [
    ['Home', 'Leaver'],
    ['End', 'Heir'],
  ]) {
    await page.keyboard.press(key);
    await page.getByRole('list', { name: 'Scores' }).getByText(name).waitFor();
    const choices = await page.getByRole('option', { name: /Follow/ }).allTextContents();
    expect(choices).toEqual([`Follow ${name}`, 'Follow Friend']);
  }
  expect(await page.getByRole('region', { name: 'Result' }).innerText()).toMatch(
    /Unfinished.*Leaver\s+left/s,
  );
  await expectAccessible(page);
});

test('keys and the mouse seek, step and move the camera, and a bad file says why', async () => {
  const bytes = record(RICOCHET, { map: 'shed' }, 3000);
  const page = await viewerWith(bytes.subarray(0, 5000));
  await page.getByText('The replay is cut short or damaged.').waitFor();
  await openFile(page, bytes);
  await until(page, ({ frame }) => frame.tick > 0);
  await page.keyboard.press('Space');
  await page.getByRole('slider', { name: 'Time' }).fill('1000');
  await untilTick(page, 1000);
  for (const [key, tick] of [
    ['.', 1001],
    [',', 1000],
    [',', 999],
    ['ArrowRight', 1299],
    ['Home', 0],
  ]) {
    await page.keyboard.press(key);
    await untilTick(page, tick);
  }
  const scores = readReplay(bytes).segments.flatMap(({ marks }) => marks);
  await page.keyboard.press('KeyL');
  await untilTick(page, scores.find(([tick]) => tick > 135)[0] - 120);
  expect(await page.locator('.marks .gain').count()).toBeGreaterThan(0);

  const camera = page.getByRole('combobox', { name: 'Camera' });
  await camera.focus();
  await camera.selectOption('0');
  for (const key of ['Home', 'ArrowRight', 'ArrowUp']) await page.keyboard.press(key);
  await until(page, ({ frame }) => frame.tick === 300 && frame.followed === 0);
  await eventually(async () => (await page.getByLabel('Speed').inputValue()) === '2');
  await page.keyboard.press('KeyR');
  await until(page, ({ frame }) => frame.followed === -1);

  await button(page, 'Save a clip').click();
  await page.getByText('Starts at 0:05.00').waitFor();
  await page.getByLabel('Length').selectOption({ label: '30 seconds' });
  await button(page, 'Save video').click();
  await button(page, 'Cancel').click();
  await page.getByText('Nothing was saved.').waitFor();
  await button(page, 'Close').click();

  const place = { x: 5, y: 5 };
  const [at, scale] = [await onPage(page, place), await read(page, ({ viewport }) => viewport.camera.scale)];
  await page.mouse.move(at.x, at.y);
  await page.mouse.wheel(0, -400);
  await until(page, ({ viewport }, before) => viewport.camera.scale === 2 * before, scale);
  const centre = await read(page, ({ viewport }) => viewport.camera.centre);
  await page.mouse.down();
  await page.mouse.move(at.x + 60, at.y);
  await until(page, ({ viewport }, { x }) => viewport.camera.centre.x < x, centre);
  const dragged = await onPage(page, place);
  expect(Math.hypot(dragged.x - at.x - 60, dragged.y - at.y)).toBeLessThan(2);
  await page.keyboard.press('KeyR');
  await until(page, ({ viewport }, before) => viewport.camera.scale === before, scale);

  await page.goto(`${game.server.url}#replay/gone`);
  await page.getByText('There is no such replay.').waitFor();
});

test('on a phone every mode plays, follows a player and steps back, and a pinch zooms', async () => {
  const page = await viewerWith('', PHONE);
  for (const mode of MODES) {
    await openFile(page, record(mode, { players: 2 }, 90));
    await until(
      page,
      ({ frame }, name) => frame.world.setup.mode === name && frame.tick === 90,
      mode.rules.name,
    );
    await page.getByRole('combobox', { name: 'Camera' }).selectOption('1');
    await until(page, ({ frame, viewport }) => frame.followed === 1 && viewport.cameraOverride.centre);
    await button(page, 'One frame back').tap();
    await untilTick(page, 89);
  }
  const zoom = await read(page, ({ viewport }) => viewport.cameraOverride.zoom);
  const touch = await page.context().newCDPSession(page);
  for (const [type, reach] of [
    ['touchStart', 40],
    ['touchMove', 80],
  ]) {
    const touchPoints = [-1, 1].map((side) => ({ x: 195 + side * reach, y: 350 }));
    await touch.send('Input.dispatchTouchEvent', { type, touchPoints });
  }
  await until(
    page,
    ({ viewport }, before) => Math.abs(viewport.cameraOverride.zoom - 2 * before) < 0.01,
    zoom,
  );
  // As a seat's own, a recorded run would enter this browser's best times.
  expect(await read(page, ({ frame }) => frame.seat)).toBe(-1);
});
