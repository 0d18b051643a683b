import { COMBUSTION } from '../../../shared/modes/wildfire/fire.ts';
import { VIEW_RADIUS_TILES } from '../../../shared/modes/wildfire/interest.ts';
import { placeFirefighter } from '../../../shared/modes/wildfire/state.ts';
import { ignite } from '../../../shared/physics/fire/flames.ts';
import { isBurning } from '../../../shared/physics/fire/state.ts';
import { cellsOf } from '../../../shared/physics/grid/tiles.ts';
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
