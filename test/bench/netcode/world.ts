import { MODES } from '../../../shared/modes/index.ts';
import { startMatch } from '../../../shared/modes/match.ts';
import { requireMode } from '../../../shared/modes/mode.ts';
import { builtInMap } from '../../../shared/modes/settings.ts';

/** The world that our own server would start for this workload and seed. */
export function worldFor({ mode: name, map, options, players }, seed) {
  const mode = requireMode(MODES, name);
  const seats = [...Array(players).keys()];
  return startMatch(mode, { mode: name, map, seed, options }, builtInMap(mode, map).make(seed), seats);
}
