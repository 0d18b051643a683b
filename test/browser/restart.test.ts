import { expect, onTestFinished } from 'vitest';
import { verifyReplay } from '../../server/matches/replay-files.ts';
import { sqliteDriver } from '../../server/store/sqlite.ts';
import { openStore } from '../../server/store/store.ts';
import { readReplay } from '../../shared/engine/replay/format.ts';
import { MODES } from '../../shared/modes/index.ts';
import { CHROMIUM, launchBrowser, read, until, untilPlaying } from '../support/browser.ts';
import { scratchFolder, serveProcess } from '../support/cli.ts';
import { testWith } from '../support/needs.ts';
import { button, heldOnServer, SMALL } from '../support/pages.ts';

async function damageRecordings(dataDir) {
  const driver = sqliteDriver(dataDir);
  const store = await openStore(driver);
  await driver.batch([{ sql: 'UPDATE checkpoints SET save = $1', values: [new Uint8Array(9)] }]);
  await store.close();
}

testWith(CHROMIUM)(
  'across SIGTERM two pages play on and finish, keep their results, and learn of a lost room',
  async () => {
    const dataDir = scratchFolder();
    let server = await serveProcess([], { TUMBLEDOWN_DATA_DIR: dataDir });
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const request = { mode: 'ricochet', map: 'shed', options: { style: 'versus', seconds: '20' } };
    const opened = await fetch(new URL('api/rooms', server.url), {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify(request),
    });
    const { url } = await opened.json();
    const [pages, errors] = [[], []];
    while (pages.length < 2) {
      const page = await browser.newPage(SMALL);
      page.setDefaultTimeout(60_000);
      page.on('pageerror', (error) => errors.push(error.stack));
      await page.goto(url);
      await page.getByRole('heading', { name: 'Lobby' }).waitFor();
      pages.push(page);
    }
    const [host, guest] = pages;
    const onBoth = (act) => Promise.all(pages.map(act));
    const restart = async (meanwhile = async () => {}) => {
      expect(await server.stop('SIGTERM')).toBe(0);
      await onBoth((page) => page.getByText(/Reconnecting/).waitFor());
      await meanwhile();
      server = await serveProcess([], { TUMBLEDOWN_DATA_DIR: dataDir, PORT: server.port });
    };
    const resultsOn = (page) =>
      page.getByRole('region', { name: 'Results' }).locator('h1, li bdi, li strong');

    await button(host, 'Start').click();
    await onBoth((page) => until(page, ({ frame }) => frame.confirmed.tick > 120));
    await restart(() =>
      onBoth((page) =>
        read(page, ({ session }) => {
          const { onMessage } = session.options;
          globalThis.stoppedAt = session.replica.reader.world.tick;
          session.options.onMessage = (message) => {
            if (message.type === 'keyframe')
              globalThis.resumed ??= { tick: message.state.tick, clock: message.clock };
            onMessage(message);
          };
        }),
      ),
    );
    await onBoth((page) => until(page, () => globalThis.resumed));
    const backs = await onBoth((page) => read(page, () => ({ stoppedAt, ...resumed })));
    // The first page back starts the countdown, and nothing that it had seen is lost.
    const [first] = backs.sort((a, b) => a.clock - b.clock);
    expect(first.clock).toBeLessThan(first.tick);
    expect(first.tick).toBeGreaterThanOrEqual(first.stoppedAt);
    await onBoth(untilPlaying);
    await onBoth((page) => page.keyboard.down('KeyA'));
    await onBoth((page) => until(page, heldOnServer));
    expect(
      await onBoth((page) => read(page, ({ frame, session }) => [frame.seat, session.totals.desyncs])),
    ).toEqual([
      [0, 0],
      [1, 0],
    ]);

    await onBoth((page) => page.getByRole('link', { name: 'Watch replay' }).waitFor({ timeout: 120_000 }));
    const shown = await resultsOn(host).allTextContents();
    expect(await resultsOn(guest).allTextContents()).toEqual(shown);

    await restart();
    await until(host, ({ session }) => session.status === 'open');
    await guest.reload();
    const link = await guest.getByRole('link', { name: 'Watch replay' }).getAttribute('href');
    expect(await onBoth((page) => resultsOn(page).allTextContents())).toEqual([shown, shown]);
    const file = await fetch(new URL(link.replace('#replay', 'api/replays'), server.url));
    const replay = readReplay(new Uint8Array(await file.arrayBuffer()));
    expect([replay.from, verifyReplay(MODES, replay)]).toEqual([0, { hashes: expect.any(Number) }]);

    await Promise.any(pages.map((page) => button(page, 'Rematch').click()));
    await until(host, ({ session }) => session.room.phase !== 'results');
    await restart(() => damageRecordings(dataDir));
    await onBoth((page) => page.getByText(/This room could not be brought back\. .*damaged/).waitFor());
    expect(errors).toEqual([]);
  },
  300_000,
);
