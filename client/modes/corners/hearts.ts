// Whether a knockout cost a heart. Its event does not say, so this follows each player's confirmed score.
import { all, SEAT } from '../../../shared/engine/world/entities.ts';
import { KNOCKOUT, SCORED } from '../../../shared/modes/corners/state.ts';
import type { Frame } from '../../render/frame.ts';

interface Tally {
  /** By seat, as of the last frame. */
  readonly hearts: number[];
  /** By seat, for its latest knockout. */
  readonly hasLost: boolean[];
}

const tallies = new WeakMap<object, Tally>();

/** Call it in every frame, before its events are shown. */
export function countHearts({
  match,
  confirmed,
  events,
}: Pick<Frame, 'match' | 'confirmed' | 'events'>): void {
  const { hearts, hasLost } = tallies.get(match) ?? { hearts: [], hasLost: [] };
  for (const { name, seat, subject, value } of events) {
    if (name === SCORED.name) hearts[seat] = (hearts[seat] ?? 0) + value;
    if (name !== KNOCKOUT.name) continue;
    hasLost[subject] = hearts[subject] > 0;
    if (hasLost[subject]) hearts[subject]--;
  }
  for (const { id, score } of all(confirmed, SEAT)) hearts[id] = score;
  if (!tallies.has(match)) tallies.set(match, { hearts, hasLost });
}

export const hasLostHeart = ({ match }: Pick<Frame, 'match'>, seat: number): boolean =>
  tallies.get(match)?.hasLost[seat] ?? false;
