import { setInput } from '../../../shared/engine/net/session.ts';
import { PATCHES_PER_SNAPSHOT } from '../../../shared/engine/net/snapshot-writer.ts';
import { NO_INPUT } from '../../../shared/engine/world/input.ts';
import { overviewOf, surveyPatches } from '../../../shared/engine/world/overview.ts';
import { COMBUSTION } from '../../../shared/modes/wildfire/fire.ts';
import { VIEW_RADIUS_TILES } from '../../../shared/modes/wildfire/interest.ts';
import { OVERVIEW_BUTTON, surveyDot } from '../../../shared/modes/wildfire/overview.ts';
import { placeFirefighter } from '../../../shared/modes/wildfire/state.ts';
import { ignite } from '../../../shared/physics/fire/flames.ts';
import { isBurning } from '../../../shared/physics/fire/state.ts';
import { cellsOf } from '../../../shared/physics/grid/tiles.ts';
import { innerMatch } from '../../support/match-threads.ts';
import { createSimulatedServer, FAR } from '../../support/simulated-server.ts';

const SECONDS = 15;
const SPARK_SPACING_TILES = 3;

const square = ({ x, y }, reach) =>
  cellsOf({ x: x - reach, y: y - reach, width: 2 * reach, height: 2 * reach });

/** Measures a real client that plays with three bots, while every chunk that it holds catches fire and burns out. */
export async function downloadDuringFire(place) {
  const server = createSimulatedServer({ link: FAR });
  const { room, players } = await server.play({ mode: 'wildfire', bots: 3, options: { play: 'sandbox' } });
  const { world } = room.state.match;
  const { totals } = players[0].session;
  // From the middle of a chunk a client holds nine chunks. In a village it also holds the far sides of portals.
  const middle = place === 'village' ? world.tables.village[0] : { x: 48, y: 112 };
  placeFirefighter(world.tables.gnome[0], middle);
  await server.run(2000);
  for (const cell of square(middle, 3 * VIEW_RADIUS_TILES)) {
    if (cell.x % SPARK_SPACING_TILES === 0 && cell.y % SPARK_SPACING_TILES === 0) {
      for (const x of [cell.x, cell.x + 1]) ignite(COMBUSTION.stateOf(world), { x, y: cell.y });
    }
  }
  const view = square(middle, VIEW_RADIUS_TILES);
  const perSecond = [];
  let peakShare = 0;
  while (perSecond.length < SECONDS) {
    const before = totals.bytesIn;
    await server.run(1000);
    perSecond.push(totals.bytesIn - before);
    peakShare = Math.max(peakShare, view.filter((cell) => isBurning(world, cell)).length / view.length);
  }
  server.stop();
  return {
    meanBytesPerSecond: perSecond.reduce((sum, bytes) => sum + bytes) / SECONDS,
    worstSecondBytes: Math.max(...perSecond),
    peakShare,
    desyncs: totals.desyncs,
  };
}

const OVERVIEW_SECONDS = 12;
const SPOT_SPACING_TILES = 32;
const SPOT_RADIUS_TILES = 7;
const TICKS_PER_SNAPSHOT = 2;

function countBurning(world) {
  const cell = { x: 0, y: 0 };
  let count = 0;
  for (cell.y = 0; cell.y < world.height; cell.y++)
    for (cell.x = 0; cell.x < world.width; cell.x++) if (isBurning(world, cell)) count++;
  return count;
}

/** In CPU time, which a busy machine disturbs less. */
function surveyMsPerTick(world) {
  const snapshots = 200;
  const start = process.cpuUsage();
  for (let left = snapshots; left > 0; left--) surveyPatches(world, surveyDot, PATCHES_PER_SNAPSHOT);
  const { user, system } = process.cpuUsage(start);
  return (user + system) / 1000 / snapshots / TICKS_PER_SNAPSHOT;
}

/** Measures a client that zooms out just as fires break out all over a continent, so that every patch keeps changing. */
export async function downloadZoomedOut() {
  const server = createSimulatedServer({ link: FAR });
  const { room, players } = await server.play({
    mode: 'wildfire',
    map: 'continent',
    options: { play: 'sandbox' },
  });
  const { world } = innerMatch(room);
  const { session } = players[0];
  const fire = COMBUSTION.stateOf(world);
  for (let y = 0; y < world.height; y += SPOT_SPACING_TILES)
    for (let x = 0; x < world.width; x += SPOT_SPACING_TILES)
      for (const cell of square({ x, y }, SPOT_RADIUS_TILES)) ignite(fire, cell);
  setInput(session, { ...NO_INPUT, buttons: OVERVIEW_BUTTON });
  const [perSecond, burning] = [[], []];
  let [wholeAfterSeconds, surveyMs] = [Infinity, 0];
  while (perSecond.length < OVERVIEW_SECONDS) {
    const before = session.totals.bytesIn;
    await server.run(1000);
    perSecond.push(session.totals.bytesIn - before);
    burning.push(countBurning(world));
    if (!overviewOf(session.replica.reader.world).versions.includes(0))
      wholeAfterSeconds = Math.min(wholeAfterSeconds, perSecond.length);
    if (perSecond.length === 2) surveyMs = surveyMsPerTick(world);
  }
  server.stop();
  return {
    meanBytesPerSecond: perSecond.reduce((sum, bytes) => sum + bytes) / OVERVIEW_SECONDS,
    worstSecondBytes: Math.max(...perSecond),
    mostBurning: Math.max(...burning),
    wholeAfterSeconds,
    surveyMs,
    desyncs: session.totals.desyncs,
  };
}
