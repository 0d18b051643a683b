// Films docs/match.gif, the liveliest seconds of a match of bots, in the real page: `npm run screenshot -- [SEED]`.
// The match runs in the page, one picture at a time, so the film is smooth however slow the machine is.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { encode } from 'modern-gif';
import { PNG } from 'pngjs';
import { CAUGHT_FIRE, CORNERED, EXPLODED, KNOCKED, KNOCKOUT } from '../../shared/modes/corners/state.ts';
import { ROPE_CAUGHT } from '../../shared/physics/bodies/rope.ts';
import { SHOT } from '../../shared/physics/gnomes/bow.ts';
import { TOUCH } from '../../shared/physics/grid/ball.ts';
import { CHROMIUM, startBrowser } from '../support/browser.ts';
import { ROOT } from '../support/needs.ts';
import { startFilmedMatch } from './filmed-match.ts';

const SIZE = { width: 800, height: 520 };
/** A GIF counts in hundredths of a second. */
const PICTURE_MS = 40;
const PICTURES = 6400 / PICTURE_MS;
/** Before this stretch there are labels for newcomers, and after it little timber is left to burn. */
const [EARLIEST, LATEST] = [12_000 / PICTURE_MS, 36_000 / PICTURE_MS];
/** Drawn and not kept, so that sprites have loaded and trails have grown. */
const LEAD_IN = 12;
/** A change of colour that nobody sees, out of 255. */
const UNSEEN_CHANGE = 6;
const WORTH = [
  [CORNERED, 8],
  [EXPLODED, 5],
  [KNOCKOUT, 2],
  [CAUGHT_FIRE, 2],
  [KNOCKED, 2],
  [TOUCH, 2],
  [SHOT, 1],
  [ROPE_CAUGHT, 1],
] as const;

/** The picture at which to start. Repeats count for less, and what happens at either end for nothing. */
function liveliestStart(seed: number): number {
  const match = startFilmedMatch(seed);
  const events = Array.from({ length: LATEST + PICTURES }, (_, at) => match.advance(at * PICTURE_MS).events);
  const worths = Array.from({ length: LATEST - EARLIEST }, (_, offset) => {
    const seen = events.slice(EARLIEST + offset + 30, EARLIEST + offset + PICTURES - 30).flat();
    const count = (name: string): number => seen.filter((event) => event.name === name).length;
    return WORTH.reduce((sum, [{ name }, worth]) => sum + worth * Math.sqrt(count(name)), 0);
  });
  return EARLIEST + worths.indexOf(Math.max(...worths));
}

/** Runs in the page. From here on, it draws a picture only when `nextPicture` is called. */
async function takeOverPage({ seed, start, pictureMs }): Promise<void> {
  const waiting = [];
  const realFrame = requestAnimationFrame;
  globalThis.requestAnimationFrame = (run) => waiting.push(run);
  await new Promise(realFrame);

  const match = filmed.startFilmedMatch(seed);
  const originMs = performance.now();
  let at = 0;
  while (at < start) match.advance(at++ * pictureMs);
  tumbledown.source.advance = () => match.advance(at * pictureMs);
  document.querySelector('.screen').style.display = 'none';
  globalThis.nextPicture = () => {
    // A shake changes every pixel, which would double the size of the file.
    Object.defineProperty(tumbledown.renderer.viewport.camera, 'shake', { get: () => 0, set() {} });
    for (const run of waiting.splice(0)) run(originMs + at * pictureMs);
    at++;
  };
}

/** A GIF stores only the pixels that change, and without this every glow's flicker would count. */
function steady(picture: Buffer, before: Buffer | undefined): Buffer {
  if (!before) return picture;
  const change = (at: number): number => Math.abs(picture[at] - before[at]);
  for (let at = 0; at < picture.length; at += 4) {
    if (Math.max(change(at), change(at + 1), change(at + 2)) > UNSEEN_CHANGE) continue;
    for (let channel = at; channel < at + 3; channel++) picture[channel] = before[channel];
  }
  return picture;
}

async function film(seed: number): Promise<Buffer[]> {
  const start = liveliestStart(seed) - LEAD_IN;
  const { outputFiles } = await build({
    entryPoints: [join(ROOT, 'test/browser/filmed-match.ts')],
    bundle: true,
    globalName: 'globalThis.filmed',
    write: false,
  });
  const game = await startBrowser();
  try {
    const page = await game.openRoom({ mode: 'corners', start: false }, { viewport: SIZE });
    const devtools = await page.context().newCDPSession(page);
    // tsx wraps named functions in a helper of its own, which the page lacks.
    await page.evaluate(`globalThis.__name = (run) => run; ${outputFiles[0].text}`);
    await page.evaluate(takeOverPage, { seed, start, pictureMs: PICTURE_MS });
    await page.waitForLoadState('networkidle');
    const pictures = [];
    while (pictures.length < LEAD_IN + PICTURES) {
      await page.evaluate('nextPicture()');
      const { data } = await devtools.send('Page.captureScreenshot', { optimizeForSpeed: true });
      pictures.push(steady(PNG.sync.read(Buffer.from(data, 'base64')).data, pictures.at(-1)));
    }
    if (game.errors.length > 0) throw new Error(game.errors.join('\n'));
    return pictures.slice(LEAD_IN);
  } finally {
    await game.close();
  }
}

if (!CHROMIUM.path) throw new Error('Filming needs chromium on the PATH.');
const pictures = await film(Number(process.argv[2] ?? 7));
const frames = pictures.map((data) => ({ data: new Uint8ClampedArray(data), delay: PICTURE_MS }));
const gif = Buffer.from(await encode({ ...SIZE, frames }));
writeFileSync(join(ROOT, 'docs/match.gif'), gif);
console.log(`docs/match.gif: ${frames.length} pictures, ${Math.round(gif.length / 1000)} kB`);
