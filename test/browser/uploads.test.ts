import { afterAll, expect } from 'vitest';
import { CHROMIUM, read, startBrowser, until, untilPlaying } from '../support/browser.ts';
import { LEVEL_ROWS, levelsFile } from '../support/levels.ts';
import { testWith } from '../support/needs.ts';
import { hillPng } from '../support/png.ts';

let site;
afterAll(() => site?.close());

const pick = (page, name, content) =>
  page.getByLabel('Map file').setInputFiles({ name, mimeType: 'text/plain', buffer: Buffer.from(content) });

function drop(page, name, bytes) {
  return page.evaluate(
    ([name, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    [name, [...bytes]],
  );
}

testWith(CHROMIUM)(
  'the host picks or drops a file, sees its levels or its fault, and plays them',
  async () => {
    site = await startBrowser();
    const page = await site.openRoom({ mode: 'ricochet', start: false });
    const button = (name) => page.getByRole('button', { name, exact: true });
    const untilChosen = (...wanted) =>
      until(
        page,
        ({ session: { room } }, [mode, name]) => room.mode === mode && room.map.name === name,
        wanted,
      );

    await pick(page, 'mine.txt', levelsFile({ first: LEVEL_ROWS.with(3, 'x') }));
    expect(await page.getByRole('alert').innerText()).toMatch(
      'mine.txt: Level 1, line 8: Unknown character "x"',
    );
    expect(await read(page, ({ session }) => session.room.mode)).toBe('ricochet');

    await drop(page, 'hill.png', hillPng());
    await untilChosen('archery', 'Picture');
    expect(await page.getByRole('alert').count()).toBe(0);

    await pick(page, 'levels.hl', levelsFile({ author: '<i>Miąsik</i>' }));
    await untilChosen('caves', 'Level 1');
    await page.reload();
    await button('Level 2 Caves').click();
    await untilChosen('caves', 'Level 2');
    await button('Level 1 <i>Miąsik</i>').click();
    await untilChosen('caves', 'Level 1');

    await button('Start').click();
    await untilPlaying(page);
    await page.keyboard.down('ArrowRight');
    await button('Next: Level 2').click();
    await untilChosen('caves', 'Level 2');
    await untilPlaying(page);
    expect(site.errors).toEqual([]);
  },
);
