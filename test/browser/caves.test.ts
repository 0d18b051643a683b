import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { only } from '../../shared/engine/world/entities.ts';
import { formatTime } from '../../shared/engine/world/units.ts';
import { SOLUTIONS } from '../../shared/modes/caves/solutions.ts';
import { CAVE } from '../../shared/modes/caves/state.ts';
import { CHROMIUM, read, startBrowser, until, untilPlaying } from '../support/browser.ts';
import { LEVELS_HL } from '../support/caves.ts';
import { levelsFile } from '../support/levels.ts';
import { testWith } from '../support/needs.ts';

const KEYS = { L: 'ArrowLeft', R: 'ArrowRight', U: 'ArrowUp', D: 'ArrowDown' };
/** The page takes one key change a tick, and queues only so many. */
const FRAMES_PER_BATCH = 6;

const LEVEL_1_MOVES =
  'RDRUU.RRDRRRDRRRRRUULDRRRURRDDDDLLDRULLLLLDLLRULLLLDLLLLULLDDDDRRRULUURURRRRRRRRRDRULLLLLLDLULLLDLDDRDDRR..LURRRDUU.RRDRRRUL..R.RRDDRR.UULLLLLLLLL.LLLL.DLDLRURRRRURRRRRRRRRRDRR';
const SHORT_LEVELS = { name: 'LEVELS.HL', mimeType: 'text/plain', buffer: Buffer.from(levelsFile()) };
/** Less to paint. */
const SMALL = { viewport: { width: 560, height: 360 } };

let site;
beforeAll(async () => {
  if (CHROMIUM.path) site = await startBrowser();
});
afterEach(async () => {
  for (const context of site?.browser.contexts() ?? []) await context.close();
  expect(site?.errors ?? []).toEqual([]);
});
afterAll(() => site?.close());

const button = (page, name) => page.getByRole('button', { name, exact: typeof name === 'string' });

/** Pauses, restarts and steps through the moves, so that each meets its frame however slow the machine is. */
async function stepThrough(page, moves) {
  const { keyboard } = page;
  await keyboard.press('Period');
  await until(page, ({ frame }) => frame.confirmed.tables.match[0].paused);
  await keyboard.press('KeyR');
  await until(page, ({ frame }) => frame.confirmed.tables.cave[0].frame === 0);
  for (let played = 0; played < moves.length; played += FRAMES_PER_BATCH) {
    const batch = [...moves.slice(played, played + FRAMES_PER_BATCH)];
    // The browser keeps their order, so they need not be awaited one by one.
    const keys = batch.flatMap((move) => (move === '.' ? ['Period'] : [KEYS[move], 'Period']));
    await Promise.all(keys.flatMap((key) => [keyboard.down(key), keyboard.up(key)]));
    await until(page, ({ frame }, due) => frame.world.tables.cave[0].frame >= due, played + batch.length);
  }
}

testWith(CHROMIUM, LEVELS_HL)(
  'a host uploads LEVELS.HL and wins its first level with the keyboard',
  async () => {
    const page = await site.openRoom({ mode: 'caves', options: { style: 'campaign' }, start: false }, SMALL);
    await page.getByLabel('Map file').setInputFiles(LEVELS_HL.path);
    await until(page, ({ session }) => session.room.map.name === 'Level 1');
    await button(page, 'Start').click();
    await untilPlaying(page);
    await page.getByText('by Janusz Pelc').waitFor();

    await stepThrough(page, LEVEL_1_MOVES);
    await page.getByRole('heading', { name: 'Cave cleared' }).waitFor();
    expect(await read(page, ({ frame }) => frame.confirmed.tables.cave[0])).toMatchObject({
      frame: LEVEL_1_MOVES.length,
      heartsLeft: 0,
    });
  },
);

testWith(CHROMIUM)('the game and Records agree on the best time at each pace', async () => {
  const page = await site.openRoom({ mode: 'caves', options: { style: 'campaign' }, start: false }, SMALL);
  await page.getByLabel('Map file').setInputFiles(SHORT_LEVELS);
  await until(page, ({ session }) => session.room.map.name === 'Level 1');
  const room = site.server.registry.rooms.get(await read(page, ({ session }) => session.room.code));
  /** Returns the best time that the match showed, its row's time, and whether that was announced as a best. */
  const clear = async (start, beforeWalking = async () => {}) => {
    await button(page, start).click();
    await untilPlaying(page);
    await beforeWalking();
    const shown = await page.locator('.chip', { hasText: 'Best' }).allTextContents();
    await page.keyboard.down(KEYS.R);
    await page.getByRole('heading', { name: 'Cave cleared' }).waitFor();
    await page.keyboard.up(KEYS.R);
    const { ticks } = room.state.result.ranking[0];
    return [shown.join(), ticks && formatTime(ticks), await page.getByText('A new best time!').isVisible()];
  };
  // The first clear is made to take some minutes, so that the second is quicker on any machine.
  const dawdle = () => {
    only(room.state.match.world, CAVE).frame += 3000;
  };
  const [, slow] = await clear('Start', dawdle);
  const refresh = async () => {
    await page.reload();
    await page.getByText(slow).waitFor();
  };
  const [shown, quick, isAnnounced] = await clear('Rematch', refresh);
  expect([shown, isAnnounced]).toEqual([`Best${slow}`, true]);

  await button(page, 'Lobby').click();
  await button(page, 'Brisk').click();
  const brisk = await clear('Start');
  expect(brisk).toEqual(['', expect.any(String), false]);
  // Records are read once, so the result must have been stored by then.
  await until(page, ({ session }) => session.room.result.replay);
  await page.goto(`${site.server.url}#records`);
  const times = page.getByRole('region', { name: 'Best times' }).getByRole('listitem');
  await times.filter({ hasText: 'Brisk' }).getByText(brisk[1]).waitFor();
  await times.filter({ hasText: 'Normal' }).getByText(quick).waitFor();
});

testWith(CHROMIUM)('two pages finish a race', async () => {
  const host = await site.openRoom({ mode: 'caves', options: { style: 'race' }, start: false }, SMALL);
  const guest = await site.newPage(SMALL);
  await guest.goto(host.url());
  await until(host, ({ session }) => session.room.members.filter(({ seat }) => seat >= 0).length === 2);
  await host.getByLabel('Map file').setInputFiles(SHORT_LEVELS);
  await until(host, ({ session }) => session.room.map.name === 'Level 1');
  await button(host, 'Start').click();
  await Promise.all([host, guest].map(untilPlaying));

  await host.keyboard.press(KEYS.R);
  await until(guest, ({ frame }) => frame.confirmed.tables.hero[0].x === 2);
  await guest.keyboard.down(KEYS.R);
  const name = await read(
    guest,
    ({ session }) => session.room.members.find(({ id }) => id === session.member).name,
  );
  for (const page of [host, guest]) await page.getByRole('heading', { name: `${name} wins!` }).waitFor();
  expect(await read(host, ({ frame }) => frame.confirmed.tables.seat.map(({ score }) => score))).toEqual([
    0, 1,
  ]);
});

testWith(CHROMIUM)(
  'the campaign keeps progress, goes on to the next level, and takes up where it was left',
  async () => {
    const page = await site.openRoom({ mode: 'caves', options: { style: 'campaign' } }, SMALL);
    await stepThrough(page, SOLUTIONS['first-steps'][1]);
    await page.getByText('1 of 25 cleared').waitFor();
    await button(page, 'Next: Mind Your Hat').click();
    await until(page, ({ frame }) => frame.world.setup.map === 'mind-your-hat');

    const again = await page.context().newPage();
    await again.goto(site.server.url);
    await button(again, /^Caves/).click();
    expect(
      await until(again, ({ frame }) => frame.world.setup.mode === 'caves' && frame.world.setup.map),
    ).toBe('mind-your-hat');
    await again.keyboard.press('Escape');
    await button(again, 'Lobby').click();
    expect(await button(again, /^1\. First Steps/).innerText()).toContain('✓ Cleared');
  },
);
