// The editor, the gallery, the leaderboards, ghosts and clips, joined up by two people with a browser each.
import { expect, onTestFinished, vi } from 'vitest';
import { advanceMatch } from '../../server/rooms/match-lifecycle.ts';
import { publishRoom } from '../../server/rooms/tick.ts';
import { find } from '../../shared/engine/world/entities.ts';
import { NO_INPUT } from '../../shared/engine/world/input.ts';
import { seconds } from '../../shared/engine/world/units.ts';
import { SWING } from '../../shared/modes/swing/mode.ts';
import { hasFinished, RACER } from '../../shared/modes/swing/state.ts';
import { CHROMIUM, until } from '../support/browser.ts';
import { saveClip } from '../support/clips.ts';
import { openEditor, use } from '../support/editor.ts';
import { ask } from '../support/gallery.ts';
import { testWith } from '../support/needs.ts';
import { button, SMALL, shareBrowser } from '../support/pages.ts';
import { eventually } from '../support/player.ts';

// A test's server does not count its own stalls against a run, so a busy machine changes no rank.
const site = shareBrowser();
/** The first run begins this late, so that the second is quicker however slow the machine is. */
const HEAD_START_TICKS = seconds(120);

function skipWhile(room, holds) {
  while (holds()) {
    advanceMatch(room);
    publishRoom(room);
  }
}

/** Waits for this many ticks and then drops through the finish. The server skips ahead wherever nobody does anything. */
async function runCourse(page, waitTicks) {
  const { code, members } = await until(page, ({ session: { room } }) => room.phase === 'play' && room);
  const { seat } = members.find(({ bot }) => !bot);
  const room = site.server.registry.rooms.get(code);
  const { world } = room.state.match;
  skipWhile(room, () => world.tick < waitTicks);
  await eventually(async () => {
    if (hasFinished(world, find(world, RACER, seat))) return true;
    await page.keyboard.press('Space', { delay: 100 });
  });
  skipWhile(room, () => room.state.phase === 'play');
}

testWith(CHROMIUM)('a course is listed, found and ranked, and its ghost is beaten in a clip', async () => {
  // The rivals stay at the start, and so does a bot that stands in for a page that has fallen silent.
  vi.spyOn(SWING.bots, 'create').mockReturnValue(() => NO_INPUT);
  onTestFinished(() => vi.restoreAllMocks());

  const ann = await openEditor(site);
  await button(ann, 'Swing').click();
  await button(ann, 'New Swing map').click();
  await ann.getByRole('dialog').waitFor({ state: 'detached' });
  await use(ann, 'Eraser', 'Checkpoint', [60, 28]);
  await use(ann, 'Brush', 'Finish', [14, 39]);
  await button(ann, 'Publish').click();
  await ann.getByLabel('Name', { exact: true }).fill('The drop');
  await button(ann, 'Publish and get a link').click();
  await button(ann, 'List in the gallery').click();
  await ann.getByRole('link', { name: 'See the gallery' }).click();
  await ann.setViewportSize(SMALL.viewport);

  const bo = await site.newPage(SMALL);
  await bo.goto(site.server.url);
  await bo.getByLabel('Your name').fill('Bo');
  await bo.getByRole('link', { name: 'Gallery' }).click();
  await bo.getByLabel('Search by name').fill('drop');
  await button(bo, 'Play The drop').click();
  await runCourse(bo, HEAD_START_TICKS);
  await button(bo, 'List me').click();
  await bo.getByText('This run is 1st').waitFor();
  await bo.close();

  await button(ann, 'More about The drop').click();
  await ann.getByRole('link', { name: 'Play with friends' }).click();
  await button(ann, 'Leaderboard').click();
  await button(ann, 'Race Bo').click();
  await ann.getByText('To beat').waitFor();
  await runCourse(ann, 0);
  await ann.getByText('You beat Bo').waitFor();
  await ann.getByLabel('Your name').fill('Ann');
  await button(ann, 'List me').click();
  await ann.getByText('This run is 1st').waitFor();
  const [map] = (await ask(site.server, 'gallery')).body;
  expect(map).toMatchObject({ name: 'The drop', plays: 2 });
  const board = (await ask(site.server, `leaderboards/swing/${map.id}`)).body;
  expect(board.map(({ name }) => name)).toEqual(['Ann', 'Bo']);

  const [viewer] = await Promise.all([
    ann.context().waitForEvent('page'),
    ann.getByRole('link', { name: 'Clip' }).click(),
  ]);
  await ann.close();
  await saveClip(viewer);
  expect(viewer.url()).toContain(board[0].replay);
});
