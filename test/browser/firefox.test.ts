import { expect } from 'vitest';
import { read, until } from '../support/browser.ts';
import { scratchFolder, serveProcess } from '../support/cli.ts';
import { FIREFOX, openInFirefox } from '../support/firefox.ts';
import { testWith } from '../support/needs.ts';
import { heldOnServer } from '../support/pages.ts';
import { openRoomAt } from '../support/player.ts';

/** Runs in the page. Firefox delays a socket by how many have failed before it, so they are counted. */
function countFailedSockets() {
  globalThis.failedSockets = 0;
  globalThis.WebSocket = class extends WebSocket {
    constructor(url) {
      super(url);
      failedSockets++;
      this.addEventListener('open', () => failedSockets--);
    }
  };
}

testWith(FIREFOX)(
  'Firefox waits out a restart without failing socket after socket, takes its seat back and finishes the match',
  async () => {
    const env = { TUMBLEDOWN_DATA_DIR: scratchFolder() };
    const server = await serveProcess([], env);
    const request = { mode: 'ricochet', map: 'shed', bots: 1, options: { style: 'versus', seconds: '20' } };
    const page = await openInFirefox((await openRoomAt(server.url, request)).url);
    await until(page, () => {
      const start = [...document.querySelectorAll('button')].find(
        (each) => each.textContent.trim() === 'Start',
      );
      start.click();
      return true;
    });
    await until(page, ({ session }) => session.room.phase === 'play');
    const member = await read(page, ({ session }) => session.member);
    await read(page, countFailedSockets);

    expect(await server.stop('SIGTERM')).toBe(0);
    await until(page, ({ session }) => session.status === 'reconnecting' && session.failures >= 6);
    expect(await read(page, () => failedSockets)).toBeLessThanOrEqual(2);
    await page.holdKey('a');
    await serveProcess([], { ...env, PORT: server.port });

    await until(page, ({ session }) => session.stream === 'live');
    await until(page, heldOnServer);
    await until(page, () => document.querySelector('a[href^="#replay"]') !== null);
    expect(
      await read(page, ({ session }) => [session.member, session.room.phase, session.totals.desyncs]),
    ).toEqual([member, 'results', 0]);
    expect(page.errors).toEqual([]);
  },
  300_000,
);
