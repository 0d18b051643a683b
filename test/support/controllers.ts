// A big screen and its controllers, in Chromium.
import { DESKTOP, PHONE, until } from './browser.ts';

const DRAG_PIXELS = 48;

/** Opens a room whose host is the big screen. */
export async function openBigScreen(game, request, device = DESKTOP) {
  const screen = await game.openRoom({ ...request, start: false }, device);
  await screen.getByLabel('Use as the big screen').click();
  await screen.getByAltText('The link as a QR code').waitFor();
  return screen;
}

/** A phone that has opened the link, given its name and chosen to be a controller. */
export async function joinAsController(game, url, name, device = PHONE) {
  const page = await game.newPage(device);
  await page.goto(url);
  await page.getByRole('heading', { name: 'How will you play?' }).waitFor();
  await page.getByLabel('Your name').fill(name);
  await page.getByRole('button', { name: 'Use as a controller' }).tap();
  await until(page, ({ session }, wanted) => session.room.members.some((each) => each.name === wanted), name);
  return page;
}

/** Real touches on a page's stick and buttons. A way is a direction of up to length 1. */
export async function touchOn(page) {
  const devtools = await page.context().newCDPSession(page);
  const touch = (type, ...touchPoints) => devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
  const drag = async (locator, [x, y]) => {
    const box = await locator.boundingBox();
    const start = { x: box.x + box.width / 2, y: box.y + box.height / 2 };
    const end = { x: start.x + x * DRAG_PIXELS, y: start.y + y * DRAG_PIXELS };
    await Promise.all([touch('touchStart', start), touch('touchMove', end)]);
  };
  return {
    touch,
    move: (way) => drag(page.locator('.touch-stick'), way),
    use: (label, way = [0, 0]) => drag(page.locator('.touch-button', { hasText: label }), way),
    letGo: () => touch('touchEnd'),
  };
}
