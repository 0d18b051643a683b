// Does what docs/writing-a-mode.md says, in a copy of the source, and plays the result.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { CHROMIUM, read, until, untilPlaying } from '../support/browser.ts';
import { scratchFolder } from '../support/cli.ts';
import { freePort } from '../support/free-port.ts';
import { testWith } from '../support/needs.ts';
import { button, SMALL, shareBrowser } from '../support/pages.ts';
import { eventually } from '../support/player.ts';
import { run, serveWith } from '../support/programs.ts';
import { copyOfSource, linkPackages } from '../support/source.ts';

const game = shareBrowser();

async function buildWithTag() {
  const cwd = linkPackages(await copyOfSource());
  const edit = (path, change) =>
    writeFileSync(join(cwd, path), change(readFileSync(join(cwd, path), 'utf8')));
  edit(
    'shared/modes/index.ts',
    (text) => `import { TAG } from './tag/mode.ts';\n${text.replace(/,?\s*\];/, ', TAG];')}`,
  );
  edit('client/modes/index.ts', (text) =>
    text.replace(
      '  corners: ',
      "  tag: { view: () => import('./tag/view.ts'), mode: () => import('../../shared/modes/tag/mode.ts') },\n$&",
    ),
  );
  await run(['npm', 'run', 'build'], { cwd, env: { ...process.env, NODE_ENV: 'production' } });
  return cwd;
}

/** Runs at the other player. */
function chase(view) {
  const [own, other] = view.entities('runner').sort((a) => (a.id === view.seat ? -1 : 1));
  const toward = (axis, less, more) => (other.pose[axis] < own.pose[axis] ? less : more);
  return { buttons: toward('x', 1, 2) | toward('y', 4, 8) };
}

testWith(CHROMIUM)(
  'once it is listed, a page and a program play the example mode on the real server',
  async () => {
    const cwd = await buildWithTag();
    const main = [process.execPath, join(cwd, 'dist/server/main.js')];
    const port = await freePort();
    const url = `http://127.0.0.1:${port}/`;
    await serveWith(
      [...main, '--host', '127.0.0.1', '--port', `${port}`, '--data-dir', scratchFolder()],
      url,
    );
    const page = await game.newPage(SMALL);
    await page.goto(url);
    await button(page, 'With friends').click();
    await button(page, 'Tag').click();
    await until(page, ({ session }) => session.room.mode === 'tag');
    expect(await page.getByRole('button', { name: /Add a .* bot/ }).count()).toBe(0);

    const { connect } = await import(join(cwd, 'dist/server/index.js'));
    const chaser = await connect(page.url(), { name: 'Chaser', play: chase });
    onTestFinished(chaser.close);
    await button(page, 'Start').click();
    await untilPlaying(page);
    const ownX = ({ frame }) => frame.confirmed.tables.runner[frame.seat].x;
    const before = await read(page, ownX);
    await page.keyboard.down('ArrowRight');
    await eventually(async () => (await read(page, ownX)) > before);
    await page.keyboard.up('ArrowRight');

    const { ranking, replay } = await eventually(() => chaser.room.result?.replay && chaser.room.result);
    // Each second gives a point to the one who is not it, and both have been it.
    expect(ranking[0].score + ranking[1].score).toBe(30);
    expect(ranking[1].score).toBeGreaterThan(0);
    await page
      .getByRole('row', { name: /Chaser/ })
      .or(page.getByRole('listitem').filter({ hasText: 'Chaser' }))
      .first()
      .waitFor();
    expect(await read(page, ({ session }) => [session.isOutdated, session.totals.desyncs])).toEqual([
      false,
      0,
    ]);

    await page.goto(`${url}#replay/${replay}`);
    await until(page, ({ frame }) => frame.world.setup.mode === 'tag' && frame.world.tick > 10);
    const simulated = await run([...main, 'simulate', '--mode', 'tag']).catch(({ stderr }) => stderr);
    expect(simulated).toContain('Tag has no bots. Give a --bot for each seat.');
  },
);
