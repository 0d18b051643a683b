import { describeMode } from '../../../shared/engine/mode/mode.ts';
import { quickGame } from '../../../shared/engine/mode/options.ts';
import { CORNERS } from '../../../shared/modes/corners/mode.ts';
import { beginner, blind } from './corners-beginner.ts';
import { hasWon, playMatch } from './matches.ts';
import { mapInTurn, percentOf, strengthRows } from './rows.ts';

/** The match that Play first offers. The person takes each seat in turn, since bots settle who chases by seat. */
function playFirstMatch(model, seed) {
  const { bots, strength, options } = quickGame(describeMode(CORNERS), 1);
  const seat = seed % (bots + 1);
  const seats = Array(bots).fill(strength).toSpliced(seat, 0, model);
  const match = playMatch(CORNERS, { seed, seats, options });
  return { hasWon: hasWon(match, seat), hearts: match.world.tables.seat[seat].score };
}

export const ROWS = [
  {
    figure: 'A beginner wins the first match, %',
    least: 40,
    most: 65,
    measure: (seeds) => percentOf(seeds, (seed) => playFirstMatch(beginner, seed).hasWon),
  },
  {
    figure: 'Blind play ends with hearts of its own, %',
    least: 51,
    measure: (seeds) => percentOf(seeds, (seed) => playFirstMatch(blind, seed).hearts > 0),
  },
  ...strengthRows(CORNERS, (seed) => ({ map: mapInTurn(CORNERS.maps, seed), players: seed % 4 < 2 ? 2 : 4 })),
];
