import { createMatchWorld } from '../../shared/engine/mode/match.ts';
import { builtInMap, completeOptions, defaultMap } from '../../shared/engine/mode/options.ts';

/** A mode's world at tick 0. `map` is a built-in map's id, or a map of the test's own. */
export function worldOf(mode, { seed = 1, players = 2, options = {}, map = undefined } = {}) {
  const named = typeof map === 'string' ? builtInMap(mode, map) : undefined;
  const complete = completeOptions(mode, options, players, named?.requires);
  const builtIn = named ?? defaultMap(mode, complete);
  const setup = { mode: mode.rules.name, map: builtIn.id, seed, options: complete };
  const seats = Array.from({ length: players }, (_, seat) => seat);
  return createMatchWorld(mode, setup, typeof map === 'object' ? map : builtIn.make(seed), seats);
}
