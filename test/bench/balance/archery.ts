import { describeMode } from '../../../shared/engine/mode/mode.ts';
import { quickGame } from '../../../shared/engine/mode/options.ts';
import { ARCHERY } from '../../../shared/modes/archery/mode.ts';
import { beginner, blindArcher } from './archery-players.ts';
import { hasWon, playMatch } from './matches.ts';
import { mapInTurn, percentOf, strengthRows } from './rows.ts';

const FIRST = quickGame(describeMode(ARCHERY), 1);

const onEveryMap = (seed) => ({ map: mapInTurn(ARCHERY.maps, seed) });

/** It plays a middling bot, from each side in turn. The points of all matches are added up. */
const blindRow = (habit, blind) => ({
  figure: `Blind shots ${habit}, % of a middling bot's points`,
  most: 33.3,
  measure(seeds) {
    let [own, rival] = [0, 0];
    for (const seed of seeds) {
      const side = seed % 2;
      const seats = [2, 2].with(side, blind);
      const scores = ARCHERY.teamScores(playMatch(ARCHERY, { seed, seats, ...onEveryMap(seed) }).world);
      own += scores[side];
      rival += scores[1 - side];
    }
    return (100 * own) / rival;
  },
});

export const ROWS = [
  blindRow('at any angle', blindArcher([15, 75], [0.3, 1])),
  blindRow('of about the right range', blindArcher([35, 60], [0.6, 1])),
  {
    figure: 'A beginner wins against the first opponents, %',
    least: 35,
    most: 70,
    measure: (seeds) =>
      percentOf(seeds, (seed) =>
        hasWon(
          playMatch(ARCHERY, {
            seed,
            seats: [beginner, ...Array(FIRST.bots).fill(FIRST.strength)],
            options: FIRST.options,
          }),
          0,
        ),
      ),
  },
  ...strengthRows(ARCHERY, onEveryMap),
  ...strengthRows(ARCHERY, (seed) => ({ ...onEveryMap(seed), options: { style: 'turns' } }), 'In turns: '),
];
