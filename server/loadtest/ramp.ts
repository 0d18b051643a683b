// Finds the largest load that holds: up by halves until one fails, then closing in from both sides.
import { BadInput } from '../../shared/world/bad-input.ts';
import type { Trial } from './trial.ts';

export const MAX_ROOMS = 2000;
const GROWTH = 1.5;
/** The search ends when what held and what failed are this close. */
const PRECISION = 0.05;
const MAX_TRIALS = 40;

export interface Ramp {
  readonly trials: readonly Trial[];
  /** The largest load that held. */
  readonly best: Trial | null;
  /** Set when the server might hold more than this test could show. */
  readonly cutShortBy: string | null;
}

function nextRooms(held: number, failed: number): number | null {
  if (failed === Infinity) return held < MAX_ROOMS ? Math.min(MAX_ROOMS, Math.ceil(held * GROWTH)) : null;
  return failed - held <= Math.max(1, held * PRECISION) ? null : Math.floor((held + failed) / 2);
}

export async function findMax(firstRooms: number, attempt: (rooms: number) => Promise<Trial>): Promise<Ramp> {
  const trials: Trial[] = [];
  let best: Trial | null = null;
  let failed = Infinity;
  let cutShortBy: string | null = `The test goes no further than ${MAX_ROOMS} rooms.`;
  for (let rooms: number | null = firstRooms; rooms !== null; ) {
    if (trials.length === MAX_TRIALS)
      return { trials, best, cutShortBy: `The test ends after ${MAX_TRIALS} loads.` };
    let trial: Trial;
    try {
      trial = await attempt(rooms);
    } catch (error) {
      if (!(error instanceof BadInput) || trials.length === 0) throw error;
      return { trials, best, cutShortBy: error.message };
    }
    const isRetry = trials.at(-1)?.rooms === rooms;
    trials.push(trial);
    if (trial.desyncs > 0) return { trials, best, cutShortBy: 'A desync ended the search.' };
    // A load that the generator could not deliver proves nothing.
    const { isBottleneck } = trial.generator;
    if (trial.failures.length === 0 && !isBottleneck) best = trial;
    // One hiccup of the machine's should not halve the answer, so a load has to fail twice.
    else if (!isRetry) continue;
    else {
      failed = rooms;
      cutShortBy = isBottleneck ? 'The generator could not keep up. Run it on another machine.' : null;
    }
    rooms = nextRooms(best?.rooms ?? 0, failed);
  }
  return { trials, best, cutShortBy };
}
