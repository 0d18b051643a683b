// Every screen, at every size: nothing overlaps, is cut off or lies under a notch, and a finger can hit each control.
import { afterEach, expect, onTestFinished, vi } from 'vitest';
import { closeRoom } from '../../server/rooms/room.ts';
import { MAX_TEXT_LENGTH } from '../../shared/engine/maps/map.ts';
import { NO_INPUT } from '../../shared/engine/world/input.ts';
import { MODES } from '../../shared/modes/index.ts';
import { SWING } from '../../shared/modes/swing/mode.ts';
import { CHROMIUM, until, untilPlaying } from '../support/browser.ts';
import { ANN, listCourse } from '../support/gallery.ts';
import { ENDLESS_MODES, endMatch, joinAll } from '../support/group.ts';
import { SIDEWAYS_PHONE, UPRIGHT_PHONE, watchLayout } from '../support/layout.ts';
import { addEntry } from '../support/leaderboards.ts';
import { testWith } from '../support/needs.ts';
import { PAD, padsOn } from '../support/pads.ts';
import { button, shareBrowser } from '../support/pages.ts';
import { hillPng } from '../support/png.ts';

const test = testWith(CHROMIUM);
const game = shareBrowser({ modes: ENDLESS_MODES });
// A match that ran on would take the next test's `endMatch`.
afterEach(() => {
  for (const room of game.server?.registry.rooms.values() ?? []) closeRoom(room, 'closed');
});

const WIDEST_NAME = 'W'.repeat(16);
const LONG_LINE = 'A line that is long enough to need a second one on a phone';
const NAMES = [WIDEST_NAME, 'Bo', 'Cy', 'Di', 'Ed', 'Flo', 'Gus', 'Hal', 'Ivy'];

async function openPhone(address) {
  const page = await game.newPage({ viewport: null, reducedMotion: 'reduce' });
  const { faultsOf, holdAt } = await watchLayout(page);
  const check = async (name, shown) => {
    await shown.first().waitFor();
    expect.soft(await faultsOf(name)).toEqual([]);
  };
  const checkDialog = async (name, opener) => {
    await opener?.click();
    await check(name, page.getByRole('dialog'));
    await button(page, 'Close').click();
  };
  const pads = await padsOn(page);
  await page.goto(new URL(address, game.server.url).href);
  return { page, pads, check, checkDialog, faultsOf, holdAt };
}

async function openRoom(request) {
  const { code, url } = await game.server.openRoom(request);
  const phone = await openPhone(url);
  await button(phone.page, 'Start').waitFor();
  const room = game.server.registry.rooms.get(code);
  // The sign of a weak link would otherwise show only on a busy machine.
  Object.defineProperty(room.host.connection.link, 'isWeak', { get: () => true, set() {} });
  return { ...phone, room };
}

async function join(page, names) {
  const players = await joinAll(page.url(), names);
  onTestFinished(() => players.forEach(({ close }) => void close()));
  return players;
}

test('the checker finds each kind of fault, and passes what only needs scrolling', async () => {
  const at = (left, top, size = 50) =>
    `style="position: absolute; left: ${left}px; top: ${top}px; width: ${size}px; height: ${size}px; margin: 0"`;
  const html = `
    <h1 ${at(0, 100)}>Logo</h1> <button ${at(20, 120)}>A</button>
    <button ${at(340, 100)}>B</button> <button ${at(100, 10)}>C</button> <button ${at(100, 200, 43)}>D</button>
    <button ${at(200, 200)}>Unbreakable</button>
    <div style="position: absolute; top: 300px; height: 30px; overflow: hidden"><button style="height: 50px">Cut in two</button></div>
    <div style="position: absolute; top: 400px; width: 99px; height: 60px; overflow: auto"><button ${at(0, 900)}>E</button></div>`;
  const { faultsOf } = await openPhone(`data:text/html,${encodeURIComponent(html)}`);
  expect(await faultsOf('Test', [UPRIGHT_PHONE])).toEqual([
    'Test: "Logo" overlaps "A" at 360x640',
    'Test: "B" is cut off at 360x640',
    'Test: "C" is under the notch at 360x640',
    'Test: "D" is under 44 px at 360x640',
    'Test: "Unbreakable" is too narrow for its words at 360x640',
    'Test: "Cut in two" is cut off at 360x640',
  ]);
  expect(await faultsOf('Test', [SIDEWAYS_PHONE])).toContain('Test: "A" is under the notch at 844x390');
});

test('the home page, the lobby, their dialogs and the error screens', async () => {
  const { page, pads, check, checkDialog } = await openRoom({ mode: 'corners' });
  await join(page, NAMES);
  await page.getByText('Hazards').click();
  await check('Lobby', button(page, 'Winners stay'));
  await checkDialog('Invitation', button(page, 'Invite a friend'));
  await checkDialog('Member', button(page, WIDEST_NAME));
  for (const title of ['Caves', 'Swing', 'Wildfire']) {
    await button(page, title).click();
    await check(`Lobby of ${title}`, page.getByRole('heading', { name: title, exact: true }));
  }

  const buffer = hillPng({ width: 320, height: 160, air: [255, 255, 255, 255] });
  await page.getByLabel('Map file').setInputFiles({ name: 'hill.png', mimeType: 'image/png', buffer });
  await check('Picture', page.getByRole('dialog'));
  await button(page, 'Use this ground').click();
  await check('Lobby with a file', page.getByText('The mode is now Archery.'));

  // An empty room is listed for only a minute, so it is opened last.
  await game.server.openRoom({ mode: 'ricochet', public: true });
  await button(page, 'Leave the room').click();
  await check('Home', page.getByRole('link', { name: 'Join Ricochet' }));
  await pads.plug(0);
  await button(page, 'Settings').click();
  await page.getByText('Gamepad buttons').waitFor();
  for (const summary of await page.locator('dialog summary').all()) await summary.click();
  await checkDialog('Settings');
  await page.goto(`${game.server.url}#NOSUCHROOM`);
  await check('Unknown room', button(page, 'Open a new room'));
  await page.goto(`${game.server.url}#replay/none`);
  await check('Unknown replay', page.getByText('Cannot play this'));
  await page.routeWebSocket(/ws$/, (socket) => socket.close());
  await page.goto(`${game.server.url}?blocked#NOSUCHROOM`);
  await check('Blocked', page.getByText('Cannot connect'));
});

for (const { title, rules } of MODES)
  test(`a match of ${title}`, async () => {
    const { page, check, holdAt } = await openRoom({ mode: rules.name });
    await button(page, 'Start').click();
    await untilPlaying(page);
    const [rival] = await join(page, [WIDEST_NAME]);
    await holdAt(LONG_LINE);
    for (const text of ['One', 'Two', LONG_LINE]) rival.send({ type: 'chat', text });
    await page.getByText(LONG_LINE).waitFor();
    await check(title, page.locator('.touch-tray'));
    endMatch();
    await check(`Results of ${title}`, page.getByRole('link', { name: 'Watch replay' }));
  });

test('Wildfire’s sandbox, close and zoomed out', async () => {
  const { page, check } = await openRoom({ mode: 'wildfire', options: { play: 'sandbox' } });
  await button(page, 'Start').click();
  await untilPlaying(page);
  await check('Sandbox', page.locator('.touch-tray'));
  await button(page, 'Zoom out').click();
  await check('Sandbox zoomed out', button(page, 'Zoom in'));
});

test('a cup: the countdown, the menu, watching, the standings, the podium, the replay and the records', async () => {
  const { page, room, check, checkDialog, holdAt } = await openRoom({ mode: 'corners' });
  await join(page, NAMES);
  await page.getByLabel('Play a cup').click();
  await page.getByLabel('Length of the cup').selectOption('2');
  await check('Lobby of a cup', page.getByText('Everyone here gets a turn'));
  await holdAt('Bungee');
  await button(page, 'Start').click();
  await check('Countdown', page.locator('.touch-tray'));
  await untilPlaying(page);
  await page.keyboard.press('KeyD');
  await check('Playing with keys', page.locator('.by-keyboard'));
  await button(page, 'Chat').click();
  await check('Chat', page.getByLabel('Say something'));
  await checkDialog('Menu', button(page, 'Menu'));
  await button(page, 'Menu').click();
  await button(page, 'Players').click();
  await check('Players', button(page, 'Just watch'));
  await button(page, 'Just watch').click();
  await check('Question', page.getByText('Leave this match?'));
  await button(page, 'Just watch').click();
  await check('Watching', button(page, 'Follow the next player'));

  // Otherwise the next match would start by itself.
  room.cup = { ...room.cup, held: true };
  endMatch();
  await check('Standings', button(page, 'Resume'));
  await page.getByRole('button', { name: /^Next:/ }).click();
  await untilPlaying(page);
  endMatch();
  await check('Podium', page.getByRole('list', { name: 'Podium' }));

  const replay = await until(page, ({ session }) => session.room.result.replay);
  await page.goto(`${game.server.url}#replay/${replay}`);
  await check('End of a replay', button(page, 'Hide the result'));
  await button(page, 'Hide the result').click();
  await check('Replay', page.getByLabel('Speed'));
  await checkDialog('Replay menu', button(page, 'Menu'));
  await checkDialog('Clip', button(page, 'Save a clip'));
  await page.goto(`${game.server.url}#records`);
  await check('Profile', page.getByRole('link', { name: /^Watch/ }));
  await checkDialog('Erasing', button(page, 'Erase my data'));
  await button(page, 'Use another browser').click();
  await button(page, 'Show the link').click();
  const link = await page.getByLabel('Private link').inputValue();
  await checkDialog('Private link');
  await page.evaluate(() => localStorage.clear());
  await page.goto(link.replace('#', '?other#'));
  await checkDialog('Another profile');
});

test('a lesson, and the editor with its dialogs', async () => {
  const { page, check, checkDialog } = await openPhone('#lesson/corners');
  await check('Lesson', page.locator('.touch-tray'));
  await checkDialog('Lesson menu', button(page, 'Menu'));

  await page.goto(`${game.server.url}#editor`);
  await button(page, 'Archery').click();
  await check('New map', button(page, 'New Archery map'));
  await button(page, 'New Archery map').click();
  await check('Editor', button(page, 'Publish'));
  await checkDialog('Map', page.locator('.map-title'));
  await checkDialog('Drafts', button(page, 'Drafts, new or open'));
  await button(page, 'Is it any good?').click();
  await button(page, 'Hide').waitFor({ timeout: 0 });
  await check('Playtest', button(page, 'Hide'));
  await button(page, 'Hide').click();
  for (const name of ['Export', 'Shortcuts']) await checkDialog(name, button(page, name));
  await button(page, 'Publish').click();
  await check('Publish', button(page, 'Publish and get a link'));
  await button(page, 'Publish and get a link').click();
  await check('Published', button(page, 'List in the gallery'));
  await button(page, 'List in the gallery').click();
  await page.getByText('It is in the gallery').waitFor();
  await checkDialog('Listed');
  await button(page, 'Test').click();
  await check('Test', page.locator('.touch-tray'));
  await checkDialog('Test with', page.getByRole('button', { name: /^Bots/ }));
});

test('the gallery and its dialogs', async () => {
  const name = 'W'.repeat(MAX_TEXT_LENGTH);
  await listCourse(game.server, ANN, { name, author: name });
  const { page, check, checkDialog } = await openRoom({ mode: 'swing' });
  await button(page, 'Gallery').click();
  await button(page, `Choose ${name}`).waitFor();
  await checkDialog('Gallery in the lobby');
  await page.goto(`${game.server.url}#gallery`);
  await check('Gallery', button(page, `Play ${name}`));
  await button(page, `More about ${name}`).click();
  await check('Listed map', button(page, 'Leaderboard'));
  await checkDialog('Report', button(page, 'Report'));
});

test('four players on one page: the lobby, a player’s menu and the split screen', async () => {
  const { page, pads, check, checkDialog } = await openRoom({ mode: 'wildfire' });
  await pads.plug(0);
  await check('Offer of more players', page.locator('.join-offer:not(.without-pad)'));
  const toastTop = await page.locator('.local-notice').evaluate((notice) => {
    // A real one passes too soon to be measured on a slow machine.
    const toast = notice.appendChild(Object.assign(document.createElement('p'), { className: 'toast' }));
    toast.textContent = 'Hold Start on the gamepad to join as another player.';
    const { top } = toast.getBoundingClientRect();
    toast.remove();
    return top;
  });
  const header = await page.locator('.lobby > header').boundingBox();
  expect(toastTop).toBeGreaterThan(header.y + header.height);
  await page.keyboard.press('F2');
  await pads.plug(1);
  for (const index of [0, 1]) await pads.tap(index, PAD.A);
  await until(page, ({ session }) => session.room.members.filter(({ bot }) => !bot).length === 4);
  await check('Lobby of four', page.locator('button.member').nth(2));
  await checkDialog('Local player', page.locator('button.member').first());
  await button(page, 'Start').click();
  await untilPlaying(page);
  await check('Split screen', page.locator('.pane').nth(3));
});

test('the big screen and a controller', async () => {
  const big = await openRoom({ mode: 'corners' });
  await big.page.getByLabel('Use as the big screen').dispatchEvent('click');
  await big.page.getByText('Scan to play').waitFor();
  const { page, check, checkDialog } = await openPhone(`${big.page.url()}/phone`);
  await check('Choice of role', button(page, 'Use as a controller'));
  await button(page, 'Use as a controller').click();
  await check('Controller in the lobby', button(page, 'Team Sun'));
  await checkDialog('Controller menu', button(page, 'Menu'));
  await big.check('Big lobby', big.page.getByAltText('The link as a QR code'));

  for (const [title, control] of [
    ['Caves', 'Restart'],
    ['Wildfire', 'Torch'],
  ]) {
    await button(big.page, title).click();
    await button(big.page, 'Start').click();
    await untilPlaying(big.page);
    await big.page.evaluate(() => hold());
    await check(`Controller of ${title}`, page.getByText(control, { exact: true }));
    await big.check(`Big screen of ${title}`, big.page.locator('.top-bar'));
    endMatch();
    await button(big.page, 'Lobby').click({ trial: true });
    if (title === 'Caves') await button(big.page, 'Lobby').click();
  }
  await check('Controller after a match', page.getByRole('heading'));
  await big.check('Big results', button(big.page, 'Rematch'));
});

test('a ranked run: the question, the leaderboard, the link and the records', async () => {
  for (let index = 0; index < 21; index++)
    await addEntry(game.server.store, `m${index}`, `g${index}`, 7000 + index, { name: WIDEST_NAME });
  const { page, check, checkDialog } = await openRoom({ mode: 'swing' });
  // On a busy machine the page can fall silent, and the bot that stands in must not press anything.
  const standIn = vi.spyOn(SWING.bots, 'create').mockReturnValue(() => NO_INPUT);
  onTestFinished(() => standIn.mockRestore());
  await button(page, 'Start').click();
  await untilPlaying(page);
  endMatch(() => ({ winners: [0], times: [{ seat: 0, ticks: 7001 }] }));
  await check('Offer of listing', button(page, 'No thanks'));
  await button(page, 'List me').click();
  await page.getByText('This run is 3rd').waitFor();
  await checkDialog('Beat my time', button(page, 'Beat my time'));
  await button(page, 'Leaderboard').click();
  await check('Leaderboard', button(page, 'Find me'));
  await page.goto(`${game.server.url}#records`);
  await check('Records with a rank', button(page, 'Unlist'));
});
