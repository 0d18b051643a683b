import { createMatchWorld } from '../../../shared/engine/mode/match.ts';
import { requireMode } from '../../../shared/engine/mode/mode.ts';
import { builtInMap } from '../../../shared/engine/mode/options.ts';
import { MODES } from '../../../shared/modes/index.ts';

/** The world that our own server would start for this workload and seed. */
export function worldFor({ mode: name, map, options, players }, seed) {
  const mode = requireMode(MODES, name);
  const seats = [...Array(players).keys()];
  return createMatchWorld(mode, { mode: name, map, seed, options }, builtInMap(mode, map).make(seed), seats);
}
