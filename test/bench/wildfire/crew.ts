import { playBots } from '../../../shared/engine/mode/match.ts';
import { NO_INPUT } from '../../../shared/engine/world/input.ts';
import { WILDFIRE } from '../../../shared/modes/wildfire/mode.ts';
import { standingHouses } from '../../../shared/modes/wildfire/state.ts';
import { worldOf } from '../../support/worlds.ts';

const IDLE = { ...WILDFIRE, bots: { ...WILDFIRE.bots, create: () => () => NO_INPUT } };

function housesSaved(mode, seeds) {
  const total = { saved: 0, houses: 0 };
  for (let seed = 1; seed <= seeds; seed++) {
    const world = worldOf(WILDFIRE, { seed, players: 4 });
    const play = playBots(mode, world, () => 2);
    // A match would end as soon as one village fell.
    while (world.tick < world.tables.season[0].endsAt) play();
    total.saved += standingHouses(world).length;
    total.houses += world.tables.house.length;
  }
  return total;
}

/** Plays whole valley matches with four seats: first with nobody acting, then with medium bots. */
export function housesSavedByBots(seeds = 20) {
  return { nobody: housesSaved(IDLE, seeds), bots: housesSaved(WILDFIRE, seeds) };
}
