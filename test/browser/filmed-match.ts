// The match in the README's animation. It is the same in Node, which picks a stretch of it, and in the page.
import { type LocalMatch, startLocalMatch } from '../../client/render/local-match.ts';
import { completeOptions, defaultMap } from '../../shared/engine/mode/options.ts';
import { HAZARDS } from '../../shared/modes/corners/hazards.ts';
import { CORNERS } from '../../shared/modes/corners/mode.ts';

const NAMES = ['Pip', 'Fern', 'Cobble', 'Tansy', 'Bramble', 'Moss'];

export function startFilmedMatch(seed: number): LocalMatch {
  const bots = NAMES.map((name, seat) => ({ id: seat, name, seat, bot: 3, away: false }));
  const options = completeOptions(
    CORNERS,
    Object.fromEntries(HAZARDS.map((key) => [key, 'always'])),
    bots.length,
  );
  const map = defaultMap(CORNERS, options);
  const setup = { mode: CORNERS.rules.name, map: map.id, seed, options };
  return startLocalMatch(CORNERS, setup, map.make(seed), bots);
}
