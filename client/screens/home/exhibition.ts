import { completeOptions, defaultMap } from '../../../shared/engine/mode/options.ts';
import { RICOCHET } from '../../../shared/modes/ricochet/mode.ts';
import type { NextFrame } from '../../render/frame.ts';
import { type LocalMatch, startLocalMatch } from '../../render/local-match.ts';

/** It is part of the first load, so a mode with small rules, maps and bots is best. */
const MODE = RICOCHET;
const BOTS = ['Pip', 'Fern', 'Cobble', 'Tansy'].map((name, seat) => ({
  id: seat,
  name,
  seat,
  bot: 2,
  away: false,
}));

function startMatch(): LocalMatch {
  const seed = Math.floor(Math.random() * 2 ** 31);
  const options = completeOptions(MODE, {}, BOTS.length);
  const map = defaultMap(MODE, options);
  return startLocalMatch(MODE, { mode: MODE.rules.name, map: map.id, seed, options }, map.make(seed), BOTS);
}

/** One match of bots after another. */
export function startExhibition(): NextFrame {
  let match = startMatch();
  return (nowMs) => {
    const frame = match.advance(nowMs);
    if (frame.phase === 'results') match = startMatch();
    return frame;
  };
}
