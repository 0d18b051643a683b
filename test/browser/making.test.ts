// The editor's help with making a map: the playtest, pictures as terrain, and copy and paste.
import { expect } from 'vitest';
import { readMap, writeMap } from '../../shared/engine/maps/format.ts';
import { solidPixels } from '../../shared/engine/maps/map.ts';
import { CAVES } from '../../shared/modes/caves/mode.ts';
import { CHROMIUM } from '../support/browser.ts';
import { draftOf, newMap, openEditor, use } from '../support/editor.ts';
import { testWith } from '../support/needs.ts';
import { button, shareBrowser } from '../support/pages.ts';
import { hillPng } from '../support/png.ts';

const site = shareBrowser();
const test = testWith(CHROMIUM);
const mapOf = async (page) => readMap(await draftOf(page)).map;

test('a lopsided arena is called lopsided, by a worker that can be cancelled', async () => {
  const page = await openEditor(site);
  await newMap(page, 'Four Corners');
  const started = page.waitForEvent('worker');
  await button(page, 'Is it any good?').click();
  const closed = (await started).waitForEvent('close', { timeout: 0 });
  await page.waitForFunction(() => tumbledown.editor.playtest.progress > 0);
  await page.getByRole('region', { name: 'Playtest' }).getByRole('button').click();
  await closed;

  await button(page, 'Drafts, new or open').click();
  await newMap(page, 'Archery');
  await use(page, 'Select and move', 'Ground', [34.5, 28.5], [63.5, 35.5]);
  await button(page, 'Delete').click();
  await use(page, 'Rectangle', 'Ground', [52.5, 28], [53.5, 29]);
  await button(page, 'Is it any good?').click();
  await page.getByText('fierce bots played').waitFor({ timeout: 0 });
  expect(await page.locator('.playtest').innerText()).toMatch('The map is lopsided: Sun won');
  await page.keyboard.press('Control+z');
  await page.getByText('You have changed the map').waitFor();
});

test('what was ignored in an opened file is said', async () => {
  const page = await openEditor(site);
  const text = writeMap({ ...CAVES.maps[0].make(1), name: 'Typed', settings: { rulez: 'classic' } });
  await page.getByLabel('Map file').setInputFiles({ name: 'a', mimeType: '', buffer: Buffer.from(text) });
  await page.getByRole('dialog', { name: 'About this file' }).getByText('rulez').waitFor();
  await page.locator('.map-title', { hasText: 'Typed' }).waitFor();
});

test('a picture becomes the ground of an arena, and a part of that is pasted in another tab', async () => {
  const page = await openEditor(site);
  await newMap(page, 'Four Corners');
  const { rows } = await mapOf(page);
  await page.locator('.map-title').click();
  await page
    .getByLabel('Picture')
    .setInputFiles({ name: 'hill.png', mimeType: 'image/png', buffer: hillPng() });
  await button(page, 'Use this ground').click();
  await page.waitForFunction(() => !document.querySelector('dialog'));
  const arena = await mapOf(page);
  expect([arena.rows, solidPixels(arena.terrain) > 0]).toEqual([rows, true]);
  await use(page, 'Select and move', 'Ground', [20.5, 22.5], [25.5, 26.5]);
  await button(page, 'Copy').click();

  const other = await page.context().newPage();
  await other.goto(page.url());
  await button(other, 'Drafts, new or open').click();
  await newMap(other, 'Swing');
  const before = solidPixels((await mapOf(other)).terrain);
  await other.keyboard.press('Control+v');
  await other.getByText('Left out, because Swing has none: Metal.').waitFor();
  expect(solidPixels((await mapOf(other)).terrain)).toBeGreaterThan(before);
});
