import { percentile } from '../../../shared/engine/math/scalar.ts';
import { DESKTOP, read, startBrowser, until, untilPlaying } from '../../support/browser.ts';
import { startProxy } from '../../support/proxy.ts';

const ROUND_TRIP_MS = 150;
const WARM_UP_TICKS = 300;
const SECONDS = 30;
const GOAL_FRAMES_PER_SECOND = 55;

/** Runs in the page: a busy player, who runs, swings and shoots, and moves the pointer in every frame. */
async function playAndTime(seconds) {
  const canvas = tumbledown.renderer.viewport.ctx.canvas;
  const held = {};
  const hold = (code, isDown) => {
    if (held[code] !== isDown)
      document.body.dispatchEvent(new KeyboardEvent(isDown ? 'keydown' : 'keyup', { code, bubbles: true }));
    held[code] = isDown;
  };
  const times = [await new Promise(requestAnimationFrame)];
  while (times.at(-1) - times[0] < seconds * 1000) {
    const t = (times.at(-1) - times[0]) / 1000;
    const [clientX, clientY] = [
      innerWidth * (0.5 + 0.4 * Math.sin(t * 1.3)),
      innerHeight * (0.35 + 0.2 * Math.cos(t * 2)),
    ];
    canvas.dispatchEvent(
      new PointerEvent('pointermove', { clientX, clientY, pointerType: 'mouse', bubbles: true }),
    );
    hold('KeyA', t % 4 < 1.8);
    hold('KeyD', t % 4 > 2);
    hold('KeyK', t % 2.5 < 1);
    hold('KeyJ', t % 2.5 > 1.8);
    times.push(await new Promise(requestAnimationFrame));
  }
  return times.slice(1).map((time, index) => time - times[index]);
}

const matchFacts = ({ frame, session }) => ({
  shots: frame.confirmed.tables.bow.find(({ id }) => id === frame.seat).shots,
  ticksAhead: frame.world.tick - frame.confirmed.tick,
  players: frame.confirmed.tables.seat.length,
  desyncs: session.totals.desyncs,
});

/** The CPU time of the page's main thread, which says more than a frame rate on a machine that is busy. */
async function meterThread(page) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable');
  return async () => {
    const { metrics } = await devtools.send('Performance.getMetrics');
    return 1000 * metrics.find(({ name }) => name === 'ThreadTime').value;
  };
}

/** Plays one page against seven bots, through a proxy that delays the socket. Returns whether the goal was met. */
export async function cornersFrameRate() {
  const game = await startBrowser();
  const proxy = await startProxy(game.server.port);
  try {
    proxy.link.delayMs = () => ROUND_TRIP_MS / 2;
    const { code } = await game.server.openRoom({ mode: 'corners', bots: 7, seed: 1, start: true });
    const page = await game.newPage(DESKTOP);
    await page.goto(`${proxy.url}#${code}`);
    await untilPlaying(page);
    await until(page, ({ frame }, ticks) => frame.seat >= 0 && frame.tick > ticks, WARM_UP_TICKS);
    const threadMs = await meterThread(page);
    const before = await threadMs();
    const gapsMs = await page.evaluate(`(${playAndTime})(${SECONDS})`.replaceAll('__name', '(f => f)'));
    const cpuMsPerFrame = ((await threadMs()) - before) / gapsMs.length;
    const framesPerSecond = (1000 * gapsMs.length) / gapsMs.reduce((sum, gap) => sum + gap);
    const facts = await read(page, matchFacts);
    const round = (value) => Number(value.toFixed(1));
    console.dir({
      framesPerSecond: round(framesPerSecond),
      p99FrameMs: round(percentile(gapsMs, 0.99)),
      cpuMsPerFrame: round(cpuMsPerFrame),
      ...facts,
      errors: game.errors,
    });
    return (
      framesPerSecond >= GOAL_FRAMES_PER_SECOND &&
      facts.players === 8 &&
      facts.shots > 0 &&
      game.errors.length === 0
    );
  } finally {
    proxy.close();
    await game.close();
  }
}
