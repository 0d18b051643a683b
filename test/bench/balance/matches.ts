import { createView, readAnswer } from '../../../server/connect/view.ts';
import { hashText } from '../../../shared/engine/math/hash.ts';
import { createRandom } from '../../../shared/engine/math/random.ts';
import { playBots } from '../../../shared/engine/mode/match.ts';
import { NO_INPUT } from '../../../shared/engine/world/input.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { worldOf } from '../../support/worlds.ts';

const MAX_TICKS = seconds(1200);

/** A model of a person is a function from a random stream to a `play` function. This one presses nothing. */
export const standStill = () => () => undefined;

function seatModel(mode, model, seed, seat) {
  const play = model(createRandom(hashText('model'), seed, seat));
  let input = NO_INPUT;
  return (world) => {
    input = readAnswer(play(createView(mode.rules.kinds, world, seat))) ?? input;
    return input;
  };
}

/**
 * Plays a match to its end. Each of `seats` is a bot's strength or a model of a person.
 * `afterTick` is given the world, whose events it may count.
 */
export function playMatch(mode, { seed, seats, map = undefined, options = {}, afterTick = undefined }) {
  const world = worldOf(mode, { seed, players: seats.length, map, options });
  const models = seats.map((each, seat) =>
    typeof each === 'function' ? seatModel(mode, each, seed, seat) : undefined,
  );
  const playTick = playBots(mode, world, (seat) => seats[seat], models);
  while (!mode.outcome(world)) {
    if (world.tick >= MAX_TICKS) throw new Error(`${mode.title} with seed ${seed} does not end.`);
    playTick();
    afterTick?.(world);
  }
  return { world, outcome: mode.outcome(world) };
}

/** A draw is no win. */
export const hasWon = ({ outcome }, seat) => !outcome.isDraw && outcome.winners.includes(seat);
