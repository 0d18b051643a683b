// Working the map editor in a page, as a person would.
import { writeMap } from '../../shared/engine/maps/format.ts';
import { button } from './pages.ts';

/** By way of the home page. A first visit starts in the dialog that makes or opens a map. */
export async function openEditor(site, device = undefined) {
  const page = await site.newPage(device);
  await page.goto(`http://127.0.0.1:${site.server.port}/`);
  await page.getByRole('link', { name: 'Map editor' }).click();
  await page.getByRole('dialog').waitFor();
  return page;
}

/** The dialog that makes or opens a map must be open. */
export async function newMap(page, title) {
  await button(page, title).click();
  await button(page, `New ${title} map`).click();
  await page.getByRole('dialog').waitFor({ state: 'detached' });
}

/** In the native format. */
export async function draftOf(page) {
  await page.locator('.editor-canvas').waitFor();
  return writeMap(await page.evaluate('tumbledown.editor.state.history.map'));
}

/** Where a place on the map, in tiles, is on the page, once the map has been drawn. */
export async function onMap(page, [x, y]) {
  await page.waitForFunction(() => tumbledown.editor.camera.scale > 1);
  const { centre, scale } = await page.evaluate('tumbledown.editor.camera');
  const box = await page.locator('.editor-canvas').boundingBox();
  return {
    x: box.x + box.width / 2 + (x - centre.x) * scale,
    y: box.y + box.height / 2 + (y - centre.y) * scale,
  };
}

/** Drags a tool through these places, with this entry of the palette. */
export async function use(page, tool, item, ...places) {
  await page.locator(`.palette [aria-label="${item}"]`).click();
  await button(page, tool).click();
  for (const [index, place] of places.entries()) {
    const { x, y } = await onMap(page, place);
    await page.mouse.move(x, y);
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}
