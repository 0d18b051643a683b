// For browser tests of a room that holds a group: other people without a page, and matches that end on demand.
import { connectPlayer } from '../../server/connect/player.ts';
import { MODES } from '../../shared/modes/index.ts';

let verdict = null;
/** By a match's setup, which its world shares with the bots' forecast. Either may be the first to ask. */
const verdicts = new WeakMap();

const endable = (mode) => ({
  ...mode,
  outcome(world) {
    if (verdict && world.tick > 0) {
      verdicts.set(world.setup, verdict);
      verdict = null;
    }
    return verdicts.get(world.setup)?.(world.tables.seat) ?? mode.outcome(world);
  },
});

/** The real modes, except that `endMatch` can cut a match short. */
export const ENDABLE_MODES = MODES.map(endable);

/** Nothing but `endMatch` ends these, however long a test takes. */
export const ENDLESS_MODES = MODES.map((mode) => endable({ ...mode, outcome: () => null }));

/** `outcomeOf` gets the seats of the running match. By default the first seat wins, with its team if it has one. */
export function endMatch(outcomeOf = firstWins) {
  verdict = outcomeOf;
}

function firstWins(seats) {
  const [first] = seats;
  return {
    winners: seats
      .filter((seat) => seat === first || (first.team && seat.team === first.team))
      .map(({ id }) => id),
  };
}

/** They join in order. Given no modes they predict nothing, so a crowd of them costs little. */
export async function joinAll(url, names) {
  const players = [];
  for (const name of names) players.push(await connectPlayer([], url, { name }));
  return players;
}
