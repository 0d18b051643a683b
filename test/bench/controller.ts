// From a controller's touch to the big screen's frame that shows it, and what a controller is sent meanwhile.
import { setTimeout as sleep } from 'node:timers/promises';
import { percentile } from '../../shared/engine/math/scalar.ts';
import { Button } from '../../shared/engine/world/input.ts';
import { read, startBrowser, until, untilPlaying } from '../support/browser.ts';
import { joinAsController, openBigScreen, touchOn } from '../support/controllers.ts';
import { ENDABLE_MODES, endMatch } from '../support/group.ts';

const PLAY_SECONDS = 40;
const GOAL = { p95Ms: 80, bytesPerSecond: 500 };
/** Each message has a WebSocket header of 2 bytes, or 4 if it is long. */
const HEADER_BYTES = 4;

const GESTURES = [
  { name: 'stick', button: Button.Right, make: (thumb) => thumb.move([1, 0]) },
  { name: 'plain button', button: Button.Jump, make: (thumb) => thumb.use('Jump') },
  { name: 'stick', button: Button.Left, make: (thumb) => thumb.move([-1, 0]) },
  { name: 'aiming button', button: Button.Secondary, make: (thumb) => thumb.use('Bungee') },
];

/** Runs in a controller. An event's own stamp is from before any wait in the browser's queue. */
function noteTouches() {
  const note = ({ timeStamp }) => {
    globalThis.touchedAt = Date.now() - (performance.now() - timeStamp);
  };
  // A stick does nothing until the thumb has moved.
  const isCause = ({ type, target }) => (type === 'pointermove') === target.matches('.touch-stick');
  for (const type of ['pointerdown', 'pointermove'])
    addEventListener(type, (event) => isCause(event) && note(event), true);
}

/** Runs in the big screen. It notes when the first frame whose world has taken each press has been painted. */
function noteFrames() {
  const [held, painted] = [{}, new MessageChannel()];
  globalThis.shownAt = {};
  painted.port1.onmessage = ({ data }) => {
    shownAt[data] = Date.now();
  };
  const look = () => {
    for (const { id, buttons } of tumbledown.renderer.active.frame.world.tables.seat) {
      const pressed = buttons & ~(held[id] ?? 0);
      for (let button = 1; button <= pressed; button *= 2)
        if (pressed & button) painted.port2.postMessage(`${id} ${button}`);
      held[id] = buttons;
    }
    requestAnimationFrame(look);
  };
  requestAnimationFrame(look);
}

const runIn = (page, script) => page.evaluate(`(${script})()`.replaceAll('__name', '(f => f)'));

async function timeGesture(screen, { page, thumb, seat }, { button, make }) {
  const key = `${seat} ${button}`;
  await screen.evaluate(`delete shownAt["${key}"]`);
  await make(thumb);
  // Asking the pages sooner would take the processor from what is being timed. The pause also varies the phase.
  await sleep(100 + 17 * Math.random());
  const paintedAt = await until(screen, (_, wanted) => shownAt[wanted], key);
  const touchedAt = await page.evaluate('touchedAt');
  await thumb.letGo();
  return paintedAt - touchedAt;
}

async function openController(game, url, name) {
  const newPage = async (device) => {
    const page = await game.newPage(device);
    page.on('websocket', (socket) =>
      socket.on('framereceived', ({ payload }) => {
        traffic.fromMs ??= Date.now();
        traffic.bytes += payload.length + HEADER_BYTES;
      }),
    );
    return page;
  };
  const traffic = { bytes: 0 };
  const page = await joinAsController({ newPage }, url, name);
  await runIn(page, noteTouches);
  const seat = await read(
    page,
    ({ session }) => session.room.members.find(({ id }) => id === session.member).seat,
  );
  return { page, seat, traffic, thumb: await touchOn(page) };
}

function summaryOf(samples) {
  const times = samples.map(({ ms }) => ms);
  const at = (fraction) => Math.round(percentile(times, fraction));
  return { touches: times.length, p50Ms: at(0.5), p95Ms: at(0.95), maxMs: at(1) };
}

/** Four controllers play Four Corners, from the lobby to the results. Returns whether both goals were met. */
export async function controllerLatency() {
  const game = await startBrowser({ modes: ENDABLE_MODES });
  try {
    const screen = await openBigScreen(game, { mode: 'corners' });
    const phones = [];
    for (const name of ['Ada', 'Bo', 'Cy', 'Di'])
      phones.push(await openController(game, `${screen.url()}/phone`, name));
    await screen.getByRole('button', { name: 'Start', exact: true }).click();
    await untilPlaying(screen);
    await runIn(screen, noteFrames);
    const samples = [];
    for (const endMs = Date.now() + 1000 * PLAY_SECONDS; Date.now() < endMs; ) {
      const gesture = GESTURES[Math.floor(samples.length / phones.length) % GESTURES.length];
      samples.push({
        name: gesture.name,
        ms: await timeGesture(screen, phones[samples.length % phones.length], gesture),
      });
    }
    endMatch();
    for (const { page } of phones) await until(page, ({ session }) => session.room.result?.replay);
    const rates = phones.map(({ traffic: { bytes, fromMs } }) => (1000 * bytes) / (Date.now() - fromMs));
    const [all, bytesPerSecond] = [summaryOf(samples), Math.round(Math.max(...rates))];
    const kinds = GESTURES.map(({ name }) => [name, summaryOf(samples.filter((each) => each.name === name))]);
    console.table({ ...Object.fromEntries(kinds), all });
    console.dir({ bytesPerSecond, goal: GOAL, errors: game.errors });
    return all.p95Ms <= GOAL.p95Ms && bytesPerSecond < GOAL.bytesPerSecond && game.errors.length === 0;
  } finally {
    await game.close();
  }
}
