import { afterAll, expect } from 'vitest';
import { CHROMIUM, read, startBrowser, until, untilPlaying } from '../support/browser.ts';
import { testWith } from '../support/needs.ts';

let game;
afterAll(() => game?.close());

const worldId = (page) => read(page, ({ session }) => session.room.savedWorlds[0].id);

testWith(CHROMIUM)(
  'a continent says when it is slow, is listed, asks before it is replaced, and is downloaded and loaded',
  async () => {
    game = await startBrowser();
    const request = { mode: 'wildfire', map: 'continent', options: { play: 'sandbox' } };
    const page = await game.openRoom(request, { viewport: { width: 760, height: 560 } });
    const press = (name) => page.getByRole('button', { name, exact: true }).click();
    const [id, seed] = [await worldId(page), await read(page, ({ frame }) => frame.world.setup.seed)];

    const [room] = game.server.registry.rooms.values();
    Object.defineProperty(room.state.match.link.pace, 'steps', { get: () => 8, set() {} });
    room.isDirty = true;
    await page.getByText('Busy server: 40% speed').waitFor();

    await press('Menu');
    await page.getByText(/saved as you play.*at least 30 days/).waitFor();
    await press('Restart');
    await page.getByRole('heading', { name: 'Replace the saved world?' }).waitFor();
    await press('Cancel');
    await press('Leave');
    await page.getByRole('link', { name: /Back to your saved Continent/ }).click();
    await press('Menu');
    await press('Lobby');
    await page.getByText('Start continues the saved world.').waitFor();
    const [download] = await Promise.all([page.waitForEvent('download'), press('Download')]);
    expect(await worldId(page)).toBe(id);

    const picker = page.getByLabel('World file');
    await picker.setInputFiles({ name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('Hello') });
    await page.getByText('notes.txt: This is not a saved world.').waitFor();
    await picker.setInputFiles(await download.path());
    await until(page, ({ session }, old) => session.room.savedWorlds[0].id !== old, id);
    await page.getByRole('button', { name: 'Start', exact: true }).dblclick();
    await untilPlaying(page);
    expect(await read(page, ({ frame }) => frame.world.setup.seed)).toBe(seed);
    expect(game.errors).toEqual([]);
  },
);
