import { randomInt } from '../../../shared/engine/math/random.ts';
import { describeMode } from '../../../shared/engine/mode/mode.ts';
import { quickGame } from '../../../shared/engine/mode/options.ts';
import { Button } from '../../../shared/engine/world/input.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { RICOCHET } from '../../../shared/modes/ricochet/mode.ts';
import { createAimError, createReaction } from './hand.ts';
import { hasWon, playMatch, standStill } from './matches.ts';
import { mapInTurn, percentOf, strengthRows } from './rows.ts';

/** It points at one of the dots before the ball, and never asks where the ball will bounce to. */
const LEAD_CELLS = 5;
const AIM_ERROR_CELLS = 1.5;

function beginner(random) {
  const late = createReaction();
  const [errorX, errorY] = [createAimError(random, AIM_ERROR_CELLS), createAimError(random, AIM_ERROR_CELLS)];
  return (view) => {
    const { x, y, dx, dy } = late(view.entities('ball')[0]);
    return {
      buttons: Button.Point,
      aimX: x + dx * LEAD_CELLS + errorX(view.tick),
      aimY: y + dy * LEAD_CELLS + errorY(view.tick),
    };
  };
}

/** It points somewhere else every second, and never looks at the ball. */
const blind = (random) => (view) =>
  view.tick % seconds(1) === 0
    ? { buttons: Button.Point, aimX: randomInt(random, view.width), aimY: randomInt(random, view.height) }
    : undefined;

/** As after a click on Play, the bots are seated first. */
function playQuickGame(model, seed, difficulty = 1) {
  const { bots, strength, options, map } = quickGame(describeMode(RICOCHET), difficulty);
  const match = playMatch(RICOCHET, { seed, seats: [...Array(bots).fill(strength), model], options, map });
  const scores = match.world.tables.seat.map(({ score }) => score);
  return { hasWon: hasWon(match, bots), hasScored: scores[bots] > 0 };
}

const percentOfGames = (model, fact, difficulty) => (seeds) =>
  percentOf(seeds, (seed) => playQuickGame(model, seed, difficulty)[fact]);

export const ROWS = [
  {
    figure: 'A beginner wins at Gentle, %',
    least: 40,
    most: 65,
    measure: percentOfGames(beginner, 'hasWon'),
  },
  { figure: 'A beginner wins at Tricky, %', most: 25, measure: percentOfGames(beginner, 'hasWon', 2) },
  { figure: 'Blind play scores at Gentle, %', least: 60, measure: percentOfGames(blind, 'hasScored') },
  { figure: 'Standing still wins at Gentle, %', most: 20, measure: percentOfGames(standStill, 'hasWon') },
  ...strengthRows(RICOCHET, (seed) => ({ map: mapInTurn(RICOCHET.maps, seed) })),
];
