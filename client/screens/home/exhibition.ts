// Bots playing behind the home page. It all runs in the page, and costs the server nothing.
import { completeOptions, defaultMap } from '../../../shared/engine/mode/options.ts';
import { RICOCHET } from '../../../shared/modes/ricochet/mode.ts';
import { type Frame, localMember } from '../../render/frame.ts';
import { type LocalMatch, randomSeed, startLocalMatch } from '../../render/local-match.ts';

/** It is part of the first load, so a mode with small rules, maps and bots is best. */
const MODE = RICOCHET;
const NAMES = ['Pip', 'Fern', 'Cobble', 'Tansy'];

function startMatch(): LocalMatch {
  const bots = NAMES.map((name, seat) => localMember({ name, seat, bot: 2 }));
  const seed = randomSeed();
  const options = completeOptions(MODE, {}, bots.length);
  const map = defaultMap(MODE, options);
  return startLocalMatch(MODE, { mode: MODE.rules.name, map: map.id, seed, options }, map.make(seed), bots);
}

/** Returns a function that advances one match after another. */
export function startExhibition(): (nowMs: number) => Frame {
  let match = startMatch();
  return (nowMs) => {
    const frame = match.advance(nowMs);
    if (frame.phase === 'results') match = startMatch();
    return frame;
  };
}
