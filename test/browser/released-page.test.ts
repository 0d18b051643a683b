// The page of each release, built from its commit, plays on today's server.
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { findMode } from '../../shared/engine/mode/mode.ts';
import { MODES } from '../../shared/modes/index.ts';
import { CHROMIUM, until } from '../support/browser.ts';
import { scratchFolder } from '../support/cli.ts';
import { testWith } from '../support/needs.ts';
import { button, SMALL, shareBrowser } from '../support/pages.ts';
import { SHORT_MATCH } from '../support/player.ts';
import { run } from '../support/programs.ts';
import { checkOutRelease, RELEASE } from '../support/release.ts';
import { startServer } from '../support/server.ts';

/** Where the rules that clients run have changed since, a page reloads itself instead of playing. */
const RELEASED_MODES = ['corners', 'ricochet', 'caves', 'archery', 'swing', 'wildfire'].filter(
  (name) => findMode(MODES, name).rules.clientVersion === 1,
);
const game = shareBrowser();

async function buildReleasedPage() {
  const cwd = checkOutRelease(scratchFolder());
  await run(['npx', 'vite', 'build'], { cwd, env: { ...process.env, NODE_ENV: 'production' } });
  return join(cwd, 'dist/client');
}

testWith(CHROMIUM, RELEASE)(
  'the page of release 0.1.0 predicts every mode whose rules it has, and plays a match to its result',
  async () => {
    const server = await startServer({ clientDir: await buildReleasedPage() });
    onTestFinished(server.close);
    for (const request of [...RELEASED_MODES.map((mode) => ({ mode })), SHORT_MATCH]) {
      const page = await game.newPage(SMALL);
      await page.goto((await server.openRoom(request)).url);
      await button(page, 'Start').click();
      await until(page, ({ session }) => session.replica.mirror.world.tick > 70);
      await page.keyboard.down('ArrowRight');
      await until(
        page,
        ({ session: { replica } }) => replica.mirror.world.tables.seat[replica.seat].buttons === 2,
      );
      if (request === SHORT_MATCH) await until(page, ({ session }) => session.room.result.replay);
      const state = await until(page, ({ session }) => ({
        predicts: !!session.replica.rules,
        ...session.totals,
      }));
      expect(state, request.mode).toMatchObject({ predicts: true, desyncs: 0 });
      await page.close();
    }
  },
);
