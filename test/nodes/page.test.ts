import { expect, onTestFinished } from 'vitest';
import { CHROMIUM, launchBrowser, read, until, untilPlaying } from '../support/browser.ts';
import { serveProcess } from '../support/cli.ts';
import { startNodes, testNodes } from '../support/nodes.ts';
import { button, heldOnServer, SMALL } from '../support/pages.ts';
import { eventually, openRoomAt, SHORT_MATCH } from '../support/player.ts';
import { startPostgres } from '../support/postgres.ts';

const test = testNodes(CHROMIUM);

/** Starts the invitation's match, calls `kill`, and plays on. Resolves to the sockets that the page opened. */
async function playThrough(invitation, kill) {
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const page = await browser.newPage(SMALL);
  const [sockets, errors] = [[], []];
  page.setDefaultTimeout(60_000);
  page.on('websocket', (socket) => sockets.push(socket.url().replace('ws', 'http')));
  page.on('pageerror', (error) => errors.push(error.stack));
  await page.goto(invitation);
  await button(page, 'Start').click();
  await until(page, ({ frame }) => frame.confirmed.tick > 180);
  const [seat, keyframes] = await read(page, ({ frame, session }) => [frame.seat, session.totals.keyframes]);

  await kill();
  await page.getByText('The room is moving to another server. Reconnecting…').waitFor();
  await until(page, ({ session }, before) => session.totals.keyframes > before, keyframes);
  await untilPlaying(page);
  await page.keyboard.down('KeyA');
  await until(page, heldOnServer);
  expect(
    await read(page, ({ frame, session }) => [frame.seat, frame.confirmed.tick > 60, session.totals.desyncs]),
  ).toEqual([seat, true, 0]);
  expect(errors).toEqual([]);
  return sockets;
}

test('behind the proxy, a page follows its match to another node and keeps to one origin', async () => {
  const { url, ownerOf } = await startNodes();
  const { code, url: invitation } = await openRoomAt(url, SHORT_MATCH);
  const victim = await ownerOf(code);
  const sockets = await playThrough(invitation, () => victim.process.stop('SIGKILL'));
  expect((await ownerOf(code)).name).not.toBe(victim.name);
  expect(sockets.filter((socket) => !socket.startsWith(url))).toEqual([]);
});

test('with no proxy, a page outlives the node that served it', async () => {
  const postgres = await startPostgres();
  onTestFinished(postgres.close);
  const flags = ['--database-url', await postgres.createDatabase()];
  const first = await serveProcess(flags);
  const { url } = await openRoomAt(first.url, SHORT_MATCH);
  const second = await serveProcess(flags);
  await eventually(async () => (await (await fetch(`${first.url}api/nodes`)).json()).length === 2);
  const sockets = await playThrough(url, () => first.stop('SIGKILL'));
  expect([sockets[0], sockets.at(-1)]).toEqual([`${first.url}ws`, `${second.url}ws`]);
});
