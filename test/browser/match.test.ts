import { expect } from 'vitest';
import { CHROMIUM, LAN_NAME, onPage, read, until, untilPlaying } from '../support/browser.ts';
import { testWith } from '../support/needs.ts';
import { button, expectAccessible, heldOnServer, SMALL, shareBrowser } from '../support/pages.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser();

const ownBlock = ({ frame }) => frame.confirmed.tables.block.find(({ id }) => id === frame.seat);

/** Some browsers add noise to what is read from a canvas, so the game must never read one. */
function forbidCanvasReads() {
  CanvasRenderingContext2D.prototype.getImageData = () => {
    throw new Error('The page read a canvas.');
  };
}

test('two pages on a LAN name play a whole match, one reloads midway, and both show the same result', async () => {
  const [host, guest] = [await game.newPage(SMALL), await game.newPage(SMALL)];
  for (const page of [host, guest]) await page.addInitScript(forbidCanvasReads);
  await host.goto(`http://${LAN_NAME}:${game.server.port}/`);
  expect(await host.evaluate(() => isSecureContext)).toBe(false);
  await host.getByLabel('Your name').fill('Ada');
  await button(host, 'With friends').click();
  // The home page has a button of the same name.
  await host.getByRole('heading', { name: 'Lobby' }).waitFor();
  await button(host, 'Ricochet').click();
  await button(host, 'Versus').click();
  await button(host, '20 s').click();
  await button(host, 'Fast').click();
  await host.getByRole('combobox', { name: 'Map' }).selectOption('shed');
  await button(host, 'Add a fierce bot').click();

  // The link goes by the clipboard, through the chat box.
  await button(host, 'Copy link').click();
  await host.getByText('Copied.').waitFor();
  await host.getByLabel('Say something').press('ControlOrMeta+V');
  await guest.goto(await host.getByLabel('Say something').inputValue());
  await guest.getByText('Waiting for Ada').waitFor();
  await button(host, 'Start').click();
  await Promise.all([untilPlaying(host), untilPlaying(guest)]);

  const seat = await read(guest, ({ frame }) => frame.seat);
  let hasReloaded = false;
  for (let turn = 0; await read(host, ({ frame }) => frame.phase === 'play'); turn++) {
    const { ball, tick } = await read(host, ({ frame: { world } }) => ({
      ball: world.tables.ball[0],
      tick: world.tick,
    }));
    const { x, y } = await onPage(host, { x: ball.x + ball.dx * 3 + 0.5, y: ball.y + ball.dy * 3 + 0.5 });
    await host.mouse.move(x, y);
    await guest.keyboard.press(['ArrowUp', 'KeyD', 'ArrowDown', 'KeyA'][(turn >> 1) % 4], { delay: 200 });
    if (!hasReloaded && tick > 300) {
      await guest.reload();
      expect((await until(guest, ({ frame }) => frame && { seat: frame.seat })).seat).toBe(seat);
      hasReloaded = true;
    }
  }
  expect(hasReloaded).toBe(true);
  expect((await read(host, ownBlock)).movedAt).toBeGreaterThan(0);
  // Only keys set this, and a bot that stands in never uses them.
  expect((await read(guest, ownBlock)).tappedAt).toBeGreaterThan(0);

  const resultOn = async (page) => {
    const results = page.getByRole('region', { name: 'Results' });
    const headline = await results.getByRole('heading').textContent();
    const [names, scores] = await Promise.all(
      ['li bdi', 'li strong'].map((cell) => results.locator(cell).allTextContents()),
    );
    return { headline, names, scores: scores.map(Number.parseFloat) };
  };
  const shown = await resultOn(host);
  expect(await resultOn(guest)).toEqual(shown);
  const code = await read(host, ({ session }) => session.room.code);
  const { players } = await (await fetch(`${game.server.url}api/rooms/${code}`)).json();
  expect(players).toHaveLength(3);
  expect(players.map(({ name }) => shown.scores[shown.names.indexOf(name)])).toEqual(
    players.map(({ score }) => score),
  );
  expect(shown.headline).toBe(shown.scores[0] > shown.scores[1] ? `${shown.names[0]} wins!` : 'A draw');
  const { outcome } = await read(host, ({ session }) =>
    session.room.result.ranking.find(({ name }) => name === 'Ada'),
  );
  expect(await host.locator('.verdict').textContent()).toContain(`You ${outcome}`);
  for (const page of [host, guest]) expect(await read(page, ({ session }) => session.totals.desyncs)).toBe(0);

  await button(host, 'Rematch').click({ trial: true });
  await expectAccessible(host);
  await button(host, 'Rematch').click();
  await guest.getByRole('region', { name: 'Results' }).waitFor({ state: 'detached' });
  await guest.keyboard.down('KeyA');
  await until(guest, heldOnServer);
});
