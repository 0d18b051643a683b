// A row is `{ figure, least, most, measure }`. `measure` is given the seeds, and returns the figure's value.
import { hasWon, playMatch } from './matches.ts';

export const percentOf = (items, holds) => (100 * items.filter(holds).length) / items.length;

/** Lets several rows share the matches that `play` returns for each seed. */
export function sharedMatches(play) {
  const played = new Map();
  return (seeds) => seeds.map((seed) => played.get(seed) ?? played.set(seed, play(seed)).get(seed));
}

/** Takes each map for two seeds in a row, so that both sides play on it. */
export const mapInTurn = (maps, seed) => maps[Math.floor((seed - 1) / 2) % maps.length].id;

/**
 * Each strength against the one below. The stronger bots take the even seats and the odd seats in turn.
 * `planOf` gives a seed's `map`, `options` and number of `players`, which is 2 by default.
 */
export function strengthRows(mode, planOf = () => ({}), label = '') {
  return [2, 3].map((strength) => ({
    figure: `${label}Strength ${strength} beats ${strength - 1}, %`,
    least: 75,
    measure: (seeds) =>
      percentOf(seeds, (seed) => {
        const { players = 2, ...plan } = planOf(seed);
        const seats = Array.from({ length: players }, (_, seat) => strength - ((seat + seed) % 2));
        const match = playMatch(mode, { ...plan, seed, seats });
        return seats.some((each, seat) => each === strength && hasWon(match, seat));
      }),
  }));
}
