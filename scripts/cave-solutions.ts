import { after, isSame, isWon, type Position, type Step, WAIT } from '../shared/modes/caves/position.ts';
import { searchOn, startSearch } from '../shared/modes/caves/solver.ts';
import { MOVES } from '../shared/modes/caves/state.ts';

const MAX_QUEUED = 400_000;
const LONGEST_CUT = 16;

function wins(from: Position, steps: readonly Step[]): boolean {
  let position = from;
  for (const step of steps) {
    position = after(position, step);
    if (position.isFatal) return false;
  }
  return isWon(position);
}

/** Cuts out every stretch that the win does not need. */
function tighten(opening: Position, found: readonly Step[]): readonly Step[] {
  let steps = found;
  let position = opening;
  for (let at = 0; at < steps.length; at++) {
    for (let cut = LONGEST_CUT; cut > 0; cut--) {
      const rest = steps.slice(at + cut);
      if (wins(position, rest)) steps = [...steps.slice(0, at), ...rest];
    }
    position = after(position, steps[at]);
  }
  return steps;
}

/** A step into a wall is written as the wait that it is. */
function withPlainWaits(opening: Position, steps: readonly Step[]): Step[] {
  let position = opening;
  return steps.map((step) => {
    const waited = after(position, WAIT);
    position = after(position, step);
    return isSame(waited, position) ? WAIT : step;
  });
}

function writeSolution(steps: readonly Step[]): string {
  let mover = 0;
  return steps
    .map(({ hero, move }) => {
      if (move === 0 || hero === mover) return MOVES[move].letter;
      mover = hero;
      return hero + MOVES[move].letter;
    })
    .join('');
}

/** `lead` is played first, to put the search on the right track. */
export function solve(opening: Position, positions: number, lead: readonly Step[]): string | undefined {
  const found = searchOn(startSearch(lead.reduce(after, opening), MAX_QUEUED), positions);
  if (typeof found === 'string' || !wins(opening, [...lead, ...found])) return undefined;
  return writeSolution(withPlainWaits(opening, tighten(opening, [...lead, ...found])));
}
