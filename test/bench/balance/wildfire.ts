import { WILDFIRE } from '../../../shared/modes/wildfire/mode.ts';
import { hasWon, playMatch, standStill } from './matches.ts';
import { percentOf } from './rows.ts';

export const ROWS = [
  {
    figure: 'Standing still beside three bots wins, %',
    most: 20,
    measure: (seeds) =>
      percentOf(seeds, (seed) => hasWon(playMatch(WILDFIRE, { seed, seats: [standStill, 2, 2, 2] }), 0)),
  },
];
