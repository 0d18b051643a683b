import { DESKTOP, read, startBrowser, until, untilPlaying } from '../../support/browser.ts';
import { startProxy } from '../../support/proxy.ts';
import { timeFrames } from '../frame-timing.ts';

const ROUND_TRIP_MS = 150;
const WARM_UP_TICKS = 300;
const SECONDS = 30;
const GOAL_FRAMES_PER_SECOND = 55;

/** Runs in the page: a busy player, who runs, swings and shoots, and moves the pointer in every frame. */
function play(t, hold) {
  const [clientX, clientY] = [
    innerWidth * (0.5 + 0.4 * Math.sin(t * 1.3)),
    innerHeight * (0.35 + 0.2 * Math.cos(t * 2)),
  ];
  tumbledown.renderer.viewport.ctx.canvas.dispatchEvent(
    new PointerEvent('pointermove', { clientX, clientY, pointerType: 'mouse', bubbles: true }),
  );
  hold('KeyA', t % 4 < 1.8);
  hold('KeyD', t % 4 > 2);
  hold('KeyK', t % 2.5 < 1);
  hold('KeyJ', t % 2.5 > 1.8);
}

const matchFacts = ({ frame, session }) => ({
  shots: frame.confirmed.tables.bow.find(({ id }) => id === frame.seat).shots,
  ticksAhead: frame.world.tick - frame.confirmed.tick,
  players: frame.confirmed.tables.seat.length,
  desyncs: session.totals.desyncs,
});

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
    const timing = await timeFrames(page, SECONDS, play);
    const facts = await read(page, matchFacts);
    console.dir({ ...timing, ...facts, errors: game.errors });
    return (
      timing.framesPerSecond >= GOAL_FRAMES_PER_SECOND &&
      facts.players === 8 &&
      facts.shots > 0 &&
      game.errors.length === 0
    );
  } finally {
    proxy.close();
    await game.close();
  }
}
