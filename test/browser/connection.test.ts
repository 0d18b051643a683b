import { expect, onTestFinished } from 'vitest';
import { createRandom, randomBetween } from '../../shared/engine/math/random.ts';
import { RULES } from '../../shared/modes/ricochet/rules.ts';
import { CHROMIUM, read, until, untilPlaying } from '../support/browser.ts';
import { testWith } from '../support/needs.ts';
import { button, SMALL, shareBrowser } from '../support/pages.ts';
import { startProxy } from '../support/proxy.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser();

const VERSUS = { mode: 'ricochet', bots: 1, options: { seconds: '240' } };

async function behindProxy(request) {
  const proxy = await startProxy(game.server.port);
  onTestFinished(proxy.close);
  const { code } = await game.server.openRoom(request);
  return { proxy, page: await game.newPage(SMALL), url: `${proxy.url}#${code}` };
}

/** Runs in the page. It presses a key toward a free cell, and reports on the very next frame. */
async function pressAndLook() {
  const nextFrame = () => new Promise(requestAnimationFrame).then(() => tumbledown.renderer.active.frame);
  const blockIn = (world, seat) => ({ ...world.tables.block.find(({ id }) => id === seat) });
  const { world, seat } = await nextFrame();
  const [before, pressedAt] = [blockIn(world, seat), world.tick];
  const isFree = (x, y) => world.layers.tiles.cells[y * world.width + x] === 0 && x >= 0 && x < world.width;
  const ways = { KeyD: [1, 0], KeyA: [-1, 0], KeyS: [0, 1], KeyW: [0, -1] };
  const code = Object.keys(ways).find((key) => isFree(before.x + ways[key][0], before.y + ways[key][1]));
  const [ball] = world.tables.ball;
  if (!code || Math.hypot(ball.x - before.x, ball.y - before.y) < 5) return null;

  const { ctx } = tumbledown.renderer.viewport;
  const outlines = [];
  ctx.roundRect = (...area) => {
    outlines.push(area);
    CanvasRenderingContext2D.prototype.roundRect.apply(ctx, area);
  };
  // However slow the frames are, the server must not hear of the key before the page has shown it.
  const { transport } = tumbledown.session;
  const [send, unsent] = [transport.send, []];
  transport.send = (bytes) => unsent.push(bytes.slice());
  dispatchEvent(new KeyboardEvent('keydown', { code }));
  let frame = await nextFrame();
  const isMarked = outlines.some(([, , side]) => side === 0.84);
  dispatchEvent(new KeyboardEvent('keyup', { code }));
  // A frame can fall within the same tick, and the block moves only on ticks.
  while (frame.world.tick <= pressedAt) frame = await nextFrame();
  transport.send = send;
  for (const bytes of unsent) send(bytes);
  // After a long stall of the machine the snapshots are ahead of the page, and nothing was predicted.
  if (frame.world.tick <= frame.confirmed.tick) return null;
  const hasMoved = (world) => blockIn(world, seat).movedAt > before.movedAt;
  return { isMarked, predicted: hasMoved(frame.world), confirmed: hasMoved(frame.confirmed) };
}

test('on a 150 ms link under a path prefix, input shows in the next frame, and silence brings a reconnection', async () => {
  const { proxy, page, url } = await behindProxy({
    mode: 'ricochet',
    options: { style: 'together', speed: 'gentle' },
  });
  const random = createRandom(1);
  proxy.link.delayMs = () => randomBetween(random, 60, 90);
  await page.goto(url);
  await button(page, 'Start').click();
  await untilPlaying(page);
  await until(page, ({ frame }) => frame.confirmed.tick > 10);
  let seen = null;
  while (!seen) seen = await page.evaluate(pressAndLook);
  expect(seen).toEqual({ isMarked: true, predicted: true, confirmed: false });

  await page.keyboard.press('Escape');
  await page.getByLabel('Network figures').check();
  await page.keyboard.press('Escape');
  const roundTrip = await page.getByRole('row', { name: 'Round trip' }).getByRole('cell').textContent();
  expect(Number.parseInt(roundTrip, 10)).toBeGreaterThanOrEqual(115);

  const member = await read(page, ({ session }) => session.member);
  proxy.link.blocksSockets = true;
  proxy.freeze();
  await page.getByText('Reconnecting').waitFor();
  proxy.link.blocksSockets = false;
  await page.getByText('Reconnecting').waitFor({ state: 'detached' });
  await until(page, ({ session }) => session.stream === 'live');
  expect(await read(page, ({ session }) => [session.member, session.room.members.length])).toEqual([
    member,
    1,
  ]);
});

test('a blocked WebSocket is named as such, and the page goes on once it opens', async () => {
  const { proxy, page, url } = await behindProxy(VERSUS);
  proxy.link.blocksSockets = true;
  await page.goto(url);
  await page.getByRole('alert').getByText('a proxy or a firewall is blocking WebSockets').waitFor();
  proxy.link.blocksSockets = false;
  await button(page, 'Start').waitFor();
});

test('a second tab takes the seat, and the first is told so and stays out', async () => {
  const first = await game.openRoom({ ...VERSUS, start: false }, SMALL);
  const member = await read(first, ({ session }) => session.member);
  const [second] = await Promise.all([
    first.waitForEvent('popup'),
    first.evaluate(() => void open(location.href)),
  ]);
  await first.getByText('You have opened this game in another tab.').waitFor();
  await button(second, 'Start').waitFor();
  expect(await read(second, ({ session }) => session.member)).toBe(member);
  expect(await read(first, ({ session }) => [session.status, session.transport])).toEqual(['ended', null]);

  await button(first, 'Play here instead').click();
  await second.getByText('You have opened this game in another tab.').waitFor();
  await button(first, 'Start').waitFor();
});

test('an unknown room gets a plain answer and an offer of a new one, and a stale token still gets in', async () => {
  const page = await game.newPage(SMALL);
  await page.goto(`${game.server.url}#NOSUCHROOM`);
  await page.getByText('There is no room with this code.').waitFor();
  expect(await read(page, ({ session }) => session.status)).toBe('ended');
  await button(page, 'Open a new room').click();
  await button(page, 'Start').waitFor();

  const { code, url } = await game.server.openRoom(VERSUS);
  await page.evaluate(
    (code) => sessionStorage.setItem('tumbledown.tickets.1', JSON.stringify([{ code, token: 'stale' }])),
    code,
  );
  await page.goto('about:blank');
  await page.goto(url);
  await button(page, 'Start').waitFor();
});

function countLoads(page) {
  const loads = [];
  page.on('request', (request) => request.isNavigationRequest() && loads.push(request.url()));
  return loads;
}

test('a page whose chunk is gone reloads itself into the same match', async () => {
  const { url } = await game.server.openRoom({ ...VERSUS, start: true });
  const page = await game.newPage(SMALL);
  const loads = countLoads(page);
  await page.route('**/assets/view-*.js', (route) =>
    loads.length === 1 ? route.fulfill({ status: 404 }) : route.continue(),
  );
  await page.goto(url, { waitUntil: 'commit' });
  const people = await until(page, ({ frame }) => frame.members.filter(({ bot }) => !bot));
  expect([loads.length, people.length]).toEqual([2, 1]);
});

test('a page with older rules reloads itself, and does not loop when that brings nothing new', async () => {
  RULES.clientVersion++;
  onTestFinished(() => void RULES.clientVersion--);
  const { url } = await game.server.openRoom({ ...VERSUS, start: true });
  const page = await game.newPage(SMALL);
  const loads = countLoads(page);
  await page.goto(url, { waitUntil: 'commit' });
  await expect.poll(() => loads.length, { timeout: 60_000 }).toBe(2);
  await until(
    page,
    ({ session }) =>
      performance.getEntriesByType('navigation')[0].type === 'reload' && session.totals.diffs > 30,
  );
  await page.getByText('The server has a newer version').waitFor();
  expect(loads).toHaveLength(2);
});
