// For a file of browser tests that share one server and one Chromium.
import axe from 'axe-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { closeRoom } from '../../server/rooms/room.ts';
import { CHROMIUM, read, startBrowser } from './browser.ts';

/** Few pixels, so that several pages can play on a small machine. */
export const SMALL = { viewport: { width: 720, height: 440 } };

/** The object is filled in before the first test. Each test's pages and rooms are closed, and no page may have thrown. */
export function shareBrowser(serverOptions = {}) {
  const shared = {};
  if (!CHROMIUM.path) return shared;
  beforeAll(async () => void Object.assign(shared, await startBrowser(serverOptions)));
  afterEach(async () => {
    await Promise.all(shared.browser.contexts().map((context) => context.close()));
    // Bots would play on, and a match that was left running could take the next test's `endMatch`.
    for (const room of shared.server.registry.rooms.values()) closeRoom(room, 'closed');
    expect(shared.errors.splice(0)).toEqual([]);
  });
  afterAll(() => shared.close?.());
  return shared;
}

export const button = (page, name) => page.getByRole('button', { name, exact: true });

/** The buttons that the server has for this page's seat. */
export const heldOnServer = ({ frame }) =>
  frame.confirmed.tables.seat.find(({ id }) => id === frame.seat).buttons;

export const heldInPage = (page) => read(page, ({ session }) => session.locals[0].input.buttons);

/** axe finds nothing serious, and nothing is wider than the screen. */
export async function expectAccessible(page) {
  await page.evaluate(axe.source);
  const { violations, passes } = await page.evaluate('axe.run()');
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
  expect(passes.length).toBeGreaterThan(10);
  const overflow = () =>
    [...document.querySelectorAll('.screen, dialog')].map((box) => box.scrollWidth - box.clientWidth);
  expect(Math.max(0, ...(await page.evaluate(overflow)))).toBe(0);
}
