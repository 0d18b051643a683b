// Checks a screen's layout at many sizes. To get pictures of the two phones, set LAYOUT_SCREENSHOTS to a folder.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findLayoutFaults } from './layout-faults.ts';

const NO_NOTCH = { top: 0, right: 0, bottom: 0, left: 0 };
const touch = (width, height, notch) => ({ width, height, hasTouch: true, notch: { ...NO_NOTCH, ...notch } });
const mouse = (width, height) => ({ width, height, hasTouch: false, notch: NO_NOTCH });

export const UPRIGHT_PHONE = touch(360, 640, { top: 32, bottom: 20 });
export const SIDEWAYS_PHONE = touch(844, 390, { left: 47, right: 47, bottom: 21 });

/** Most of the widths lie just above one of the stylesheets' breakpoints, where a layout has the least room. */
export const SIZES = [
  touch(320, 568),
  touch(640, 360),
  touch(768, 1024),
  mouse(521, 800),
  mouse(701, 600),
  mouse(901, 640),
  mouse(1021, 700),
  mouse(1140, 700),
  mouse(1221, 720),
  mouse(1920, 1080),
  SIDEWAYS_PHONE,
  UPRIGHT_PHONE,
];

/** Runs in the page. Between `hold` and `release` its clock stands still and it gets no frames, so nothing fades or costs time. */
function installHold() {
  const [now, request] = [performance.now.bind(performance), requestAnimationFrame];
  let [heldAtMs, lostMs] = [null, 0];
  const waiting = [];
  performance.now = () => (heldAtMs ?? now()) - lostMs;
  globalThis.requestAnimationFrame = (run) =>
    request(() => (heldAtMs === null ? run(performance.now()) : waiting.push(run)));
  globalThis.hold = () => {
    heldAtMs ??= now();
  };
  // The HUD is redrawn by the first frame that comes 100 ms after its last redraw.
  globalThis.holdAfterRedraws = async (count) => {
    for (let [left, lastMs] = [count, performance.now()]; left > 0 && heldAtMs === null; ) {
      await new Promise((resolve) => request(resolve));
      if (performance.now() - lastMs > 100) [left, lastMs] = [left - 1, performance.now()];
    }
    hold();
  };
  globalThis.release = () => {
    lostMs += now() - (heldAtMs ?? now());
    heldAtMs = null;
    for (const run of waiting.splice(0)) run(performance.now());
  };
}

/** Call it before the page is opened. The page needs `reducedMotion`, or things are measured in mid-animation. */
export async function watchLayout(page) {
  const devtools = await page.context().newCDPSession(page);
  await page.addInitScript(installHold);

  async function resize({ width, height, hasTouch, notch }) {
    await Promise.all([
      devtools.send('Emulation.setDeviceMetricsOverride', {
        width,
        height,
        deviceScaleFactor: 1,
        mobile: false,
      }),
      devtools.send('Emulation.setTouchEmulationEnabled', { enabled: hasTouch }),
      devtools.send('Emulation.setSafeAreaInsetsOverride', { insets: notch }),
    ]);
    const hasArrived = ([width, height, hasTouch]) =>
      innerWidth === width && innerHeight === height && matchMedia('(pointer: coarse)').matches === hasTouch;
    await page.waitForFunction(hasArrived, [width, height, hasTouch], { polling: 10 });
  }

  /** Only the panes of a split screen are placed by script, which takes several redraws. */
  const placePanes = () =>
    page.evaluate(async () => {
      if (!document.querySelector('.pane')) return;
      release();
      await holdAfterRedraws(4);
    });

  async function photograph(name, { width, height }) {
    const folder = process.env.LAYOUT_SCREENSHOTS;
    if (!folder || ![UPRIGHT_PHONE.width, SIDEWAYS_PHONE.width].includes(width)) return;
    await page.evaluate(async () => {
      release();
      // The camera glides to its new place.
      await new Promise((resolve) => setTimeout(resolve, 900));
      hold();
    });
    const { data } = await devtools.send('Page.captureScreenshot');
    writeFileSync(join(folder, `${name.replace(/\W+/g, '-')}-${width}x${height}.png`), data, 'base64');
  }

  /** Returns what is wrong with the screen that is open, each fault with the sizes at which it shows. */
  async function faultsOf(name, sizes = SIZES) {
    const sizesByFault = new Map();
    // The match's own HUD may be a frame behind the room's screens.
    await page.evaluate(() => document.fonts.ready.then(() => holdAfterRedraws(1)));
    for (const size of sizes) {
      await resize(size);
      await placePanes();
      for (const fault of await page.evaluate(findLayoutFaults, size))
        sizesByFault.set(fault, [...(sizesByFault.get(fault) ?? []), `${size.width}x${size.height}`]);
      await photograph(name, size);
    }
    await page.evaluate(() => release());
    return [...sizesByFault].map(([fault, where]) => `${name}: ${fault} at ${where.join(', ')}`);
  }

  /** Holds the page as soon as it shows this text, so that a passing message stays for the next check. */
  const holdAt = (text) =>
    page.evaluate((text) => {
      new MutationObserver((_, observer) => {
        if (!document.body.textContent.includes(text)) return;
        observer.disconnect();
        hold();
      }).observe(document.body, { childList: true, characterData: true, subtree: true });
    }, text);

  await resize(UPRIGHT_PHONE);
  return { faultsOf, holdAt };
}
