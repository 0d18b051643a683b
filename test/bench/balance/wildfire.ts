import { describeMode } from '../../../shared/engine/mode/mode.ts';
import { quickGame } from '../../../shared/engine/mode/options.ts';
import { WILDFIRE } from '../../../shared/modes/wildfire/mode.ts';
import { decidingHouses, starsFor } from '../../../shared/modes/wildfire/villages.ts';
import { hasWon, playMatch, standStill } from './matches.ts';
import { percentOf, sharedMatches } from './rows.ts';
import { beginner } from './wildfire-beginner.ts';

const MIDDLING = 2;

/** `first` takes the first seat, beside the bots that Play gives. Only the figures are kept, since a world is large. */
function matchesOf(first, difficulty) {
  const { bots, strength, options } = quickGame(describeMode(WILDFIRE), difficulty);
  return sharedMatches((seed) => {
    const match = playMatch(WILDFIRE, { seed, seats: [first, ...Array(bots).fill(strength)], options });
    return { isWon: hasWon(match, 0), stars: starsFor(decidingHouses(match.world)) };
  });
}

const wins = (matches) => (seeds) => percentOf(matches(seeds), ({ isWon }) => isWon);

function middlingRows(name, difficulty, starGoal) {
  const matches = matchesOf(MIDDLING, difficulty);
  const meanStars = (seeds) => matches(seeds).reduce((sum, { stars }) => sum + stars, 0) / seeds.length;
  return [
    { figure: `${name}: four middling players win, %`, least: 51, measure: wins(matches) },
    { figure: `${name}: their mean stars`, ...starGoal, measure: meanStars },
  ];
}

export const ROWS = [
  {
    figure: 'Gentle: standing still beside three bots wins, %',
    most: 20,
    measure: wins(matchesOf(standStill, 1)),
  },
  {
    figure: 'Gentle: a beginner beside three bots wins, %',
    least: 35,
    measure: wins(matchesOf(beginner, 1)),
  },
  ...middlingRows('Gentle', 1, { least: 2 }),
  ...middlingRows('Tricky', 2, { least: 1.3, most: 2 }),
  ...middlingRows('Fierce', 3, { most: 1.3 }),
];
