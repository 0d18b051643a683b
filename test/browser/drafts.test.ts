// Each way in which a drawing could be lost.
import { expect } from 'vitest';
import { MAX_DRAFTS } from '../../client/editor/drafts/draft.ts';
import { readMap, writeMap } from '../../shared/engine/maps/format.ts';
import { RICOCHET } from '../../shared/modes/ricochet/mode.ts';
import { CHROMIUM, untilPlaying } from '../support/browser.ts';
import { draftOf, newMap, onMap, openEditor, use } from '../support/editor.ts';
import { testWith } from '../support/needs.ts';
import { button, SMALL, shareBrowser } from '../support/pages.ts';

const site = shareBrowser();
const test = testWith(CHROMIUM);
const BOARD = RICOCHET.maps[0].make(1);

const showDrafts = (page) => button(page, 'Drafts, new or open').click();
const names = (page) => page.locator('.drafts .card b').allInnerTexts();
const expectNames = (page, expected) => expect.poll(() => names(page), { timeout: 60_000 }).toEqual(expected);
const closed = (page) => page.getByRole('dialog').waitFor({ state: 'detached' });

async function press(page, name) {
  await button(page, name).click();
  await closed(page);
  return draftOf(page);
}

async function drawWall(page, row) {
  await use(page, 'Brush', 'Wall', [4.5, row + 0.5], [8.5, row + 0.5]);
  const drawn = await draftOf(page);
  expect(readMap(drawn).map.rows[row]).toMatch('.#####.');
  return drawn;
}

async function openBoard() {
  const page = await openEditor(site, SMALL);
  await newMap(page, 'Ricochet');
  return page;
}

async function reload(page) {
  await page.reload();
  return draftOf(page);
}

/** Makes writes to one kind of storage fail, until the page is reloaded. */
const refuse = (page, method, name) =>
  page.evaluate(`${method} = () => { throw new DOMException('No.', '${name}'); }; 0`);

/** Writes where idb-keyval does by default, as release 0.1.0 did. */
const putInDatabase = (page, key, value) =>
  page.evaluate(
    ([key, value]) =>
      new Promise((resolve) => {
        const request = indexedDB.open('keyval-store');
        request.onupgradeneeded = () => request.result.createObjectStore('keyval');
        request.onsuccess = () => {
          const transaction = request.result.transaction('keyval', 'readwrite');
          transaction.objectStore('keyval').put(value, key);
          transaction.oncomplete = () => resolve();
        };
      }),
    [key, value],
  );

test('a drawing outlasts New, opening and dropping a file, a reload and Back', async () => {
  const page = await openBoard();
  const drawn = await drawWall(page, 3);
  await showDrafts(page);
  await press(page, 'New Ricochet map');
  const picked = writeMap({ ...BOARD, name: 'Picked' });
  await showDrafts(page);
  await page.getByLabel('Map file').setInputFiles({ name: 'a', mimeType: '', buffer: Buffer.from(picked) });
  await closed(page);
  expect(await reload(page)).toBe(picked);
  await page.evaluate(
    (text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'b'));
      dispatchEvent(new DragEvent('drop', { dataTransfer }));
    },
    writeMap({ ...BOARD, name: 'Dropped' }),
  );
  await page.locator('.map-title', { hasText: 'Dropped' }).waitFor();
  await page.goBack();
  await page.getByRole('link', { name: 'Map editor' }).click();
  await showDrafts(page);
  await expectNames(page, ['Dropped', 'Picked', 'My map 2', 'My map']);
  expect(await press(page, 'Open My map')).toBe(drawn);

  await button(page, 'Test').click();
  await untilPlaying(page);
  await page.goBack();
  expect(await draftOf(page)).toBe(drawn);
  // A test that is left by its own button leaves no entry for Back to stop at.
  await button(page, 'Test').click();
  await button(page, 'Edit').click();
  await page.waitForFunction(() => !history.state);
  await page.goBack();
  await page.getByRole('link', { name: 'Map editor' }).waitFor();
});

test('two tabs that change one draft keep both versions', async () => {
  const first = await openBoard();
  const second = await first.context().newPage();
  await second.goto(first.url());
  expect(await draftOf(second)).toBe(await draftOf(first));
  const drawn = await drawWall(first, 3);
  await showDrafts(first);
  await expectNames(first, ['My map']);
  const other = await drawWall(second, 10);
  await showDrafts(second);
  await expectNames(second, ['My map', 'My map']);
  expect([await reload(first), await reload(second)]).toEqual([drawn, other]);
});

test('a reload keeps a name that is being typed, a stroke under way, and a write that never finished', async () => {
  const page = await openBoard();
  await page.locator('.map-title').click();
  await page.getByLabel('Name', { exact: true }).fill('Half a na');
  expect(await reload(page)).toMatch('name: Half a na');

  await button(page, 'Wall').click();
  const [from, to] = [await onMap(page, [4.5, 3.5]), await onMap(page, [8.5, 3.5])];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await page.waitForFunction(() => tumbledown.editor.state.pending.rows[3].includes('#####'));
  expect(await reload(page)).toMatch('|....#####...');
  await page.mouse.up();

  await page.evaluate('IDBObjectStore.prototype.get = () => ({}); 0');
  const drawn = await drawWall(page, 10);
  expect(await reload(page)).toBe(drawn);
  await showDrafts(page);
  await expectNames(page, ['Half a na']);
  expect(await page.evaluate('Object.keys(localStorage).join()')).not.toMatch('draft');
});

test('storage that is full or refused is reported, and the page asks before it loses anything', async () => {
  const page = await openBoard();
  await refuse(page, 'IDBObjectStore.prototype.put', 'QuotaExceededError');
  const drawn = await drawWall(page, 3);
  await page.getByText('storage is full').waitFor();
  await showDrafts(page);
  await press(page, 'New Ricochet map');
  await showDrafts(page);
  expect(await press(page, 'Open My map')).toBe(drawn);
  expect(await reload(page)).toBe(drawn);

  await refuse(page, 'IDBDatabase.prototype.transaction', 'SecurityError');
  await refuse(page, 'Storage.prototype.setItem', 'SecurityError');
  const unsaved = await drawWall(page, 10);
  await page.getByText('refuses to save drafts').waitFor();
  const asked = page.waitForEvent('dialog').then((dialog) => dialog.dismiss().then(() => dialog.type()));
  await page.evaluate('setTimeout(() => location.reload())');
  expect(await asked).toBe('beforeunload');
  expect(await draftOf(page)).toBe(unsaved);
});

test('the draft of release 0.1.0 becomes the first, and drafts are duplicated, renamed, deleted and limited', async () => {
  const page = await site.newPage(SMALL);
  await page.goto(site.server.url);
  const terrain = Uint16Array.from({ length: 40 * 20 * 16 }, (_, index) => (index > 9000 ? 0xffff : 0));
  const things = [{ kind: 'start', x: 5, y: 5, values: { degrees: 45 } }];
  const about = { mode: 'swing', name: 'Old', author: 'Ada', settings: {} };
  const old = { ...about, width: 40, height: 20, rows: [], things, terrain, picture: Uint8Array.of(1, 2, 3) };
  await putInDatabase(page, 'tumbledown.draft.1', old);
  await page.getByRole('link', { name: 'Map editor' }).click();
  expect(await draftOf(page)).toBe(writeMap(old));

  await showDrafts(page);
  await button(page, 'Duplicate Old').click();
  await button(page, 'Rename Old 2').click();
  await page.getByLabel('Name of the draft').fill('Copy');
  await page.keyboard.press('Enter');
  await expectNames(page, ['Copy', 'Old']);
  await button(page, 'Delete Old').click();
  await button(page, 'Cancel').click();
  await button(page, 'Delete Old').click();
  await button(page, 'Delete the draft').click();
  await expectNames(page, ['Copy']);
  expect(await reload(page)).toBe(writeMap({ ...old, name: 'Copy' }));
  await showDrafts(page);
  await expectNames(page, ['Copy']);

  const listed = (id) => ({ id, writer: id, savedAt: 1, name: id, mode: 'swing', replaces: [] });
  const full = Array.from({ length: MAX_DRAFTS }, (_, index) => listed(String(index)));
  await putInDatabase(page, 'tumbledown.drafts.1', full);
  await button(page, 'New Swing map').click();
  await page.getByText(`at most ${MAX_DRAFTS} drafts. Delete one`).waitFor();
});
