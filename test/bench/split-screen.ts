// The frame rate of a four-way split screen, in each mode that splits a screen of 1280x720.
import { FLAMES, Flame } from '../../shared/physics/fire/state.ts';
import { DESKTOP, read, startBrowser, until, untilPlaying } from '../support/browser.ts';
import { PAD, padsOn } from '../support/pads.ts';
import { hillPng } from '../support/png.ts';
import { timeFrames } from './frame-timing.ts';

const PLAYERS = 4;
const SECONDS = 8;
const GOAL_FRAMES_PER_SECOND = 50;
/** With fewer cells of the land alight than this, Wildfire was not measured in mid-action. */
const FEWEST_FLAMES = 100;

/** Each `act` runs in the page. It says where a player steers at a time, and which tool they hold. */
const SCENARIOS = {
  swing: {
    request: { mode: 'swing', map: 'meadow', bots: 4 },
    warmUpSeconds: 3,
    act: (t) => ({ x: 1, y: 0, tool: t % 1.5 < 1.1 ? 1 : 0 }),
  },
  wildfire: {
    request: { mode: 'wildfire', options: { play: 'sandbox' } },
    warmUpSeconds: 10,
    act: (t, player) => {
      const heading = (player * Math.PI) / 2 + Math.max(0, t - 3);
      return { x: Math.cos(heading), y: Math.sin(heading), tool: 3 };
    },
  },
  caves: {
    request: { mode: 'caves', map: 'tour', options: { style: 'race' } },
    warmUpSeconds: 3,
    act: (t) => ({ x: [1, 0, -1, 0][Math.floor(t) % 4], y: [0, 1, 0, -1][Math.floor(t) % 4], tool: 0 }),
  },
  archery: {
    request: { mode: 'archery', bots: 4 },
    picture: () => hillPng({ width: 2048, height: 768 }),
    warmUpSeconds: 2,
    act: (t) => ({ x: t % 4 < 2 ? 1 : -1, y: 0, tool: t % 1.5 < 0.8 ? 1 : 0 }),
  },
};

/** Runs in the page, where each player has a pad. */
function playAll(act, t) {
  for (const pad of pads.filter(Boolean)) {
    const { x, y, tool } = act(t + 0.3 * pad.index, pad.index);
    pad.axes = [x, y, 0, 0];
    pad.buttons[7].pressed = tool === 1;
    pad.buttons[5].pressed = tool === 3;
  }
}

const scriptOf = ({ act }, fromSeconds = 0) => `(t) => (${playAll})(${act}, t + ${fromSeconds})`;

async function uploadMap({ url }, body) {
  const { maps } = await (await fetch(`${url}api/maps`, { method: 'POST', body })).json();
  return maps[0].id;
}

/** Returns a page on which four local players have begun a match. */
async function startMatch(game, { request, picture }) {
  const map = picture ? await uploadMap(game.server, picture()) : request.map;
  const { url, message } = await game.server.openRoom({ ...request, map });
  if (!url) throw new Error(message);
  const page = await game.newPage(DESKTOP);
  const pads = await padsOn(page);
  await page.goto(url);
  const start = page.getByRole('button', { name: 'Start', exact: true });
  await start.waitFor();
  for (let index = 0; index < PLAYERS; index++) {
    await pads.plug(index);
    await pads.tap(index, PAD.X);
  }
  await until(
    page,
    ({ session }, count) => session.room.members.filter(({ bot }) => !bot).length === count,
    PLAYERS,
  );
  await start.click();
  await untilPlaying(page);
  return page;
}

const matchFacts = ({ frame }, [layer, burning]) => ({
  panes: tumbledown.renderer.active.split?.panes.length ?? 1,
  phase: frame.phase,
  flames: frame.world.layers[layer]?.cells.filter((cell) => cell === burning).length ?? 0,
});

/** Returns whether every mode met the goal. */
export async function splitScreenFrameRate() {
  const game = await startBrowser();
  try {
    const rows = {};
    for (const [name, scenario] of Object.entries(SCENARIOS)) {
      const page = await startMatch(game, scenario);
      await timeFrames(page, scenario.warmUpSeconds, scriptOf(scenario));
      const timing = await timeFrames(page, SECONDS, scriptOf(scenario, scenario.warmUpSeconds));
      rows[name] = { ...timing, ...(await read(page, matchFacts, [FLAMES.name, Flame.Burning])) };
      await page.context().close();
    }
    console.table(rows);
    for (const error of game.errors) console.error(error);
    const isMet = ({ framesPerSecond, panes, phase }) =>
      framesPerSecond >= GOAL_FRAMES_PER_SECOND && panes === PLAYERS && phase === 'play';
    return (
      Object.values(rows).every(isMet) && rows.wildfire.flames >= FEWEST_FLAMES && game.errors.length === 0
    );
  } finally {
    await game.close();
  }
}
