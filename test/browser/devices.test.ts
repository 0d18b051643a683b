import { expect } from 'vitest';
import { Button } from '../../shared/engine/world/input.ts';
import { CHROMIUM, onPage, PHONE, read, until, untilPlaying } from '../support/browser.ts';
import { testWith } from '../support/needs.ts';
import { button, heldInPage, heldOnServer, SMALL, shareBrowser } from '../support/pages.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser();

const VERSUS = { mode: 'ricochet', bots: 1, options: { seconds: '240' } };
const serverHolds = (page, buttons) =>
  expect.poll(() => read(page, heldOnServer), { timeout: 30_000 }).toBe(buttons);

test('keys go by their place, can be changed, and are let go on blur and in a text box', async () => {
  const page = await game.openRoom(VERSUS, SMALL);
  const devtools = await page.context().newCDPSession(page);
  const azertyZ = (type) => devtools.send('Input.dispatchKeyEvent', { type, code: 'KeyW', key: 'z' });
  await azertyZ('keyDown');
  await serverHolds(page, Button.Up);
  await page.evaluate(() => dispatchEvent(new Event('blur')));
  await serverHolds(page, 0);
  await azertyZ('keyUp');

  await page.keyboard.down('KeyD');
  await serverHolds(page, Button.Right);
  await page.keyboard.press('Enter');
  await serverHolds(page, 0);
  await page.keyboard.up('KeyD');
  await page.keyboard.type('da');
  await page.keyboard.down('s');
  expect(await heldInPage(page)).toBe(0);
  await page.keyboard.up('s');
  await page.keyboard.press('Enter');
  await page.getByRole('log').getByText('das').waitFor();

  await page.keyboard.press('Escape');
  await page.getByText('Change keys').click();
  await button(page, 'Up: Z').click();
  await page.keyboard.press('KeyI');
  await button(page, 'Up: I').waitFor();
  await page.reload();
  await untilPlaying(page);
  await page.keyboard.down('KeyW');
  expect(await heldInPage(page)).toBe(0);
  await page.keyboard.down('KeyI');
  await serverHolds(page, Button.Up);
});

test('on a phone the board is turned, and fingers steer and press at once', async () => {
  const page = await game.openRoom({ mode: 'ricochet', options: { style: 'together' } }, PHONE);
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, ...places) =>
    devtools.send('Input.dispatchTouchEvent', {
      type,
      touchPoints: places.map((place, id) => ({ ...place, id })),
    });
  expect(await read(page, ({ viewport }) => viewport.camera.isRotated)).toBe(true);

  const finger = await onPage(page, { x: 20.5, y: 3.5 });
  await touch('touchStart', finger);
  await serverHolds(page, Button.Point);
  expect(await read(page, ({ frame }) => frame.confirmed.tables.seat[0])).toMatchObject({
    aimX: 20,
    aimY: 3,
  });
  await until(
    page,
    ({ frame }) =>
      Math.hypot(frame.confirmed.tables.block[0].x - 20, frame.confirmed.tables.block[0].y - 3) < 3,
  );

  const { x, y, width, height } = await page.locator('.touch-button', { hasText: 'Rescue' }).boundingBox();
  await touch('touchStart', finger, { x: x + width / 2, y: y + height / 2 });
  await serverHolds(page, Button.Point | Button.Jump);
  await touch('touchEnd');
  await serverHolds(page, Button.Point);

  // Up on the screen is left on the turned board.
  await page.keyboard.down('ArrowUp');
  await serverHolds(page, Button.Left);
});

function plugInGamepad() {
  globalThis.pad = { axes: [0, 0, 0, 0], buttons: Array.from({ length: 17 }, () => ({ pressed: false })) };
  navigator.getGamepads = () => [null, globalThis.pad];
}

test('a gamepad alone starts a game, plays it, and works the menu', async () => {
  const page = await game.newPage(SMALL);
  await page.addInitScript(plugInGamepad);
  const tap = (index) =>
    page.evaluate(async (index) => {
      for (const pressed of [true, false]) {
        pad.buttons[index].pressed = pressed;
        await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
      }
    }, index);
  const [A, B, START, DOWN] = [0, 1, 9, 13];
  await page.goto(game.server.url);
  await page.getByRole('button', { name: /^Ricochet/ }).waitFor();
  await tap(A);
  await untilPlaying(page);

  await page.evaluate(() => pad.axes.splice(0, 2, 0.9, 0.2));
  await serverHolds(page, Button.Right);
  await tap(START);
  await page.getByRole('dialog').waitFor();
  await serverHolds(page, 0);
  await page.evaluate(() => pad.axes.fill(0));
  await tap(DOWN);
  expect(await page.evaluate(() => document.activeElement.textContent)).toBe('Restart');
  await tap(B);
  await page.getByRole('dialog').waitFor({ state: 'detached' });
});

/** Frames come at `framesPerSecond`, and none at 0, as in a hidden tab. */
function controlFrames() {
  const waiting = new Map();
  let lastId = 0;
  globalThis.framesPerSecond = 60;
  globalThis.requestAnimationFrame = (run) => waiting.set(++lastId, run) && lastId;
  globalThis.cancelAnimationFrame = (id) => waiting.delete(id);
  Object.defineProperty(document, 'hidden', { get: () => framesPerSecond === 0 });
  (function nextFrame() {
    setTimeout(nextFrame, 1000 / (framesPerSecond || 60));
    for (const [id, run] of framesPerSecond ? [...waiting] : [])
      if (waiting.delete(id)) run(performance.now());
  })();
}

const progress = ({ session, frame }) => ({
  lead: frame.world.tick - frame.confirmed.tick,
  tick: frame.world.tick,
  packets: session.totals.packetsOut,
  seconds: performance.now() / 1000,
});

test('the frame rate changes neither speed nor traffic, and a hidden tab keeps its seat', async () => {
  const page = await game.openRoom({ ...VERSUS, start: false }, SMALL);
  await page.addInitScript(controlFrames);
  await page.reload();
  await button(page, 'Start').click();
  await untilPlaying(page);
  const serverTick = async () => {
    const code = await read(page, ({ session }) => session.room.code);
    return (await (await fetch(`${game.server.url}api/rooms/${code}`)).json()).tick;
  };
  const expectCurrent = async () => {
    const earliest = await serverTick();
    await page.evaluate(() => new Promise(requestAnimationFrame));
    const { tick } = await read(page, progress);
    // Half a second either way is room for a busy machine. A game tied to its frames is seconds off.
    expect(tick).toBeGreaterThan(earliest - 30);
    expect(tick).toBeLessThan((await serverTick()) + 60);
  };

  await page.evaluate(() => {
    let count = 0;
    const wave = () =>
      new PointerEvent('pointermove', {
        pointerType: 'mouse',
        clientX: 150 + ((count++ * 37) % 400),
        clientY: 200,
      });
    globalThis.waving = setInterval(() => dispatchEvent(wave()), 2);
  });
  for (const rate of [30, 60, 144, 240]) {
    await page.evaluate((rate) => void Object.assign(globalThis, { framesPerSecond: rate }), rate);
    const before = await read(page, progress);
    await until(page, ({ frame }, tick) => frame.world.tick > tick + 60, before.tick);
    const after = await read(page, progress);
    // One packet in two ticks, a pong each second, and a heartbeat at most every 200 ms.
    expect(after.packets - before.packets).toBeLessThanOrEqual(
      (after.tick - before.tick) / 2 + (after.seconds - before.seconds) * 6 + 2,
    );
    await expectCurrent();
  }
  await page.evaluate(() => clearInterval(waving));

  const seat = await read(page, ({ frame }) => frame.seat);
  await page.keyboard.down('KeyA');
  await serverHolds(page, Button.Left);
  const setRate = (rate) =>
    page.evaluate((rate) => {
      globalThis.framesPerSecond = rate;
      document.dispatchEvent(new Event('visibilitychange'));
    }, rate);
  await setRate(0);
  await serverHolds(page, 0);
  const hidden = await read(page, progress);
  // Longer than the server waits before it calls a player away.
  await until(page, ({ session }, tick) => session.replica.reader.world.tick > tick + 200, hidden.tick);
  await setRate(60);
  await expectCurrent();
  const back = await read(page, progress);
  expect(back.packets - hidden.packets).toBeLessThanOrEqual((back.seconds - hidden.seconds) * 6 + 3);
  expect(await read(page, ({ frame }) => frame.members.find(({ bot }) => !bot))).toMatchObject({
    seat,
    away: false,
  });
});
