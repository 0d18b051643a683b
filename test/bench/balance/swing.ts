import { describeMode } from '../../../shared/engine/mode/mode.ts';
import { quickGame } from '../../../shared/engine/mode/options.ts';
import { find } from '../../../shared/engine/world/entities.ts';
import { SWING } from '../../../shared/modes/swing/mode.ts';
import { standings } from '../../../shared/modes/swing/scoring.ts';
import { hasFinished, RACER } from '../../../shared/modes/swing/state.ts';
import { hasWon, playMatch } from './matches.ts';
import { mapInTurn, percentOf, sharedMatches, strengthRows } from './rows.ts';
import { beginner } from './swing-beginner.ts';

const { bots, strength, options } = quickGame(describeMode(SWING), 1);
const firstRaces = sharedMatches((seed) =>
  playMatch(SWING, { seed, options, seats: [beginner, ...Array(bots).fill(strength)] }),
);

const beginnerRow = (figure, goal, holds) => ({
  figure: `A beginner ${figure}, %`,
  ...goal,
  measure: (seeds) => percentOf(firstRaces(seeds), holds),
});

export const ROWS = [
  beginnerRow('finishes the first course', { least: 100 }, ({ world }) =>
    hasFinished(world, find(world, RACER, 0)),
  ),
  beginnerRow('is not last', { least: 50 }, ({ world }) => standings(world).at(-1).id !== 0),
  beginnerRow('wins', { most: 60 }, (match) => hasWon(match, 0)),
  ...strengthRows(SWING, (seed) => ({ map: mapInTurn(SWING.maps, seed) })),
];
