// The real page in Chromium, on a real server.
import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { chromium } from 'playwright-core';
import { toScreen } from '../../client/render/camera.ts';
import { MODES } from '../../shared/modes/index.ts';
import { program, ROOT } from './needs.ts';
import { startServer } from './server.ts';

/** Use it as `testWith(CHROMIUM)`. */
export const CHROMIUM = program('chromium', 'chromium-browser', 'google-chrome');
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 780 }, hasTouch: true, isMobile: true };
/** Resolves to loopback, but is no secure context, just as a LAN name is none. */
export const LAN_NAME = 'game.test';

const digest = (text) => createHash('sha1').update(text).digest('hex').slice(0, 12);

function sourceStamp() {
  const sources = ['client', 'shared'].flatMap((folder) =>
    readdirSync(join(ROOT, folder), { recursive: true }).map((name) => join(folder, name)),
  );
  const files = [...sources, 'vite.config.ts', 'package-lock.json'].filter(
    (name) => !name.endsWith('.tsbuildinfo'),
  );
  const stats = files.map((name) => [name, statSync(join(ROOT, name))]).filter(([, stat]) => stat.isFile());
  return digest(stats.map(([name, { mtimeMs, size }]) => `${name} ${mtimeMs} ${size}`).join());
}

/** A production build, made once for each state of the source and shared by all test files. */
export async function buildClient() {
  const builds = join(tmpdir(), `tumbledown-client-${digest(ROOT)}`);
  const folder = join(builds, sourceStamp());
  if (existsSync(folder)) return folder;
  mkdirSync(builds, { recursive: true });
  const draft = mkdtempSync(`${folder}-`);
  const vite = join(ROOT, 'node_modules/vite/bin/vite.js');
  try {
    await promisify(execFile)(process.execPath, [vite, 'build', '--logLevel', 'warn', '--outDir', draft], {
      cwd: ROOT,
      env: { ...process.env, NODE_ENV: 'production' },
    });
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    // Vite builds a project once at a time. Wait for the other build, which is most likely the one we need.
    if (!error.stderr?.includes('another Vite build')) throw error;
    await new Promise((resolve) => setTimeout(resolve, 2000));
    return buildClient();
  }
  // Another test file may have finished the same build meanwhile.
  if (existsSync(folder)) rmSync(draft, { recursive: true });
  else renameSync(draft, folder);
  return folder;
}

export function launchBrowser() {
  return chromium.launch({
    executablePath: CHROMIUM.path,
    args: [`--host-resolver-rules=MAP ${LAN_NAME} 127.0.0.1`, '--no-proxy-server'],
  });
}

function markLessonsSeen(modes) {
  // A blank page has no storage.
  if (location.protocol.startsWith('http'))
    localStorage.setItem('tumbledown.lessons.1', JSON.stringify(modes));
}

/** Starts a server and a browser. Close it when done. */
export async function startBrowser(serverOptions = {}) {
  const server = await startServer({ clientDir: await buildClient(), ...serverOptions });
  const browser = await launchBrowser();
  /** Uncaught errors and breaches of the content security policy, in any page. */
  const errors = [];

  /** A blank page of a new person, with storage of their own. They have seen every lesson, unless `isBeginner`. */
  async function newPage(device = DESKTOP, { isBeginner = false } = {}) {
    const page = await (await browser.newContext(device)).newPage();
    if (!isBeginner)
      await page.context().addInitScript(
        markLessonsSeen,
        MODES.map(({ rules }) => rules.name),
      );
    page.setDefaultTimeout(60_000);
    page.on('pageerror', (error) => errors.push(error.stack));
    page.on('console', (line) => line.text().includes('Content Security Policy') && errors.push(line.text()));
    return page;
  }

  /** Opens a room, as by `POST api/rooms`, and a page in it that is its host. It starts unless told not to. */
  async function openRoom({ start = true, ...request }, device = DESKTOP) {
    const { url, message } = await server.openRoom(request);
    if (!url) throw new Error(message);
    const page = await newPage(device);
    await page.goto(url);
    await page.getByRole('button', { name: 'Start', exact: true })[start ? 'click' : 'waitFor']();
    if (start) await untilPlaying(page);
    return page;
  }

  return {
    server,
    browser,
    errors,
    newPage,
    openRoom,
    async close() {
      await browser.close();
      await server.close();
    },
  };
}

const PAGE_STATE = `{
  session: tumbledown.session,
  lesson: tumbledown.lesson,
  devices: tumbledown.devices,
  viewport: tumbledown.renderer?.viewport,
  frame: tumbledown.renderer?.active?.frame,
}`;

/** Runs in the page, so it sees only its arguments: `read(page, ({ frame }) => frame.world.tick)`. */
export function read(page, pick, argument = undefined) {
  return page.evaluate(`(${pick})(${PAGE_STATE}, ${JSON.stringify(argument)})`);
}

/** Waits until `holds`, which is called as by `read`, gives something truthy, and returns that. */
export async function until(page, holds, argument = undefined) {
  const deadline = Date.now() + 60_000;
  while (Date.now() < deadline) {
    // A page that is reloading cannot be asked.
    const value = await read(page, holds, argument).catch(() => undefined);
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 30));
  }
  return (await read(page, holds, argument)) || Promise.reject(new Error(`Never held: ${holds}`));
}

export const untilPlaying = (page) =>
  until(page, ({ frame }) => frame.phase === 'play' && frame.countdownTicks === 0);

/** Where a place in the world, in tiles, is on the page. */
export async function onPage(page, place) {
  const viewport = await read(page, ({ viewport: { camera, width, height, insets } }) => ({
    camera,
    width,
    height,
    insets,
  }));
  return toScreen(viewport, place);
}
