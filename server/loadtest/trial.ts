// A trial holds one load for a time and measures it. A ramp runs trials to find the largest load that holds.
import { setTimeout as sleep } from 'node:timers/promises';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { sumCounters } from './counters.ts';
import type { Harness } from './harness.ts';
import { fractionLaterThan } from './scrape.ts';
import { failuresOf, type LoadStats, MAX_P99_LATENESS_MS, type Sample, statsOf } from './stats.ts';

const JOIN_WITHIN_MS = 60_000;
const POLL_MS = 250;
/** The time for the clients' clocks to settle, and for the server's code to be compiled. */
const WARM_UP_MS = 2000;

export class LoadRefused extends BadInput {}

/** The fault is the user's, so it ends a test at any point and says nothing of the server. */
class BotFailed extends LoadRefused {}

export interface Trial extends LoadStats {
  readonly rooms: number;
  /** It is empty if the load held. */
  readonly failures: readonly string[];
  /** The statistics of each second. */
  readonly timeline: readonly LoadStats[];
}

export interface TrialObserver {
  /** `latest` is absent while the clients join. */
  progress?(clients: number, second: number, latest?: LoadStats): void;
  finished?(trial: Trial): void;
  readonly signal?: AbortSignal;
  /** Ends the trial as soon as so many ticks have been late that the rest cannot save it. */
  readonly endsOnceLost?: boolean;
}

async function takeSample(harness: Harness): Promise<Sample> {
  const sample = await harness.sample();
  if (sample.counters.botFault) throw new BotFailed(sample.counters.botFault);
  return sample;
}

/** A whole trial may have 1% of its ticks late. This asks for twice as many, to be sure. */
function isLost(samples: readonly Sample[], fractionDone: number): boolean {
  const [first, last] = [samples[0].scrape, samples[samples.length - 1].scrape];
  return fractionLaterThan(first, last, MAX_P99_LATENESS_MS) * fractionDone > 0.02;
}

async function sampleUnlessRefused(harness: Harness): Promise<Sample> {
  const sample = await takeSample(harness);
  if (sample.counters.refusal) throw new LoadRefused(sample.counters.refusal);
  return sample;
}

/** Returns every sample that it took. Measuring starts at the last. */
async function warmUp(harness: Harness, signal?: AbortSignal): Promise<Sample[]> {
  const deadlineMs = performance.now() + JOIN_WITHIN_MS;
  const samples = [await sampleUnlessRefused(harness)];
  while (samples[samples.length - 1].waiting > 0 && performance.now() < deadlineMs) {
    await sleep(POLL_MS, null, { signal });
    samples.push(await sampleUnlessRefused(harness));
  }
  await sleep(WARM_UP_MS, null, { signal });
  return [...samples, await sampleUnlessRefused(harness)];
}

/** Throws LoadRefused if the server turns the load away, and BadInput if the server is lost. */
export async function runTrial(
  harness: Harness,
  rooms: number,
  seconds: number,
  observer: TrialObserver = {},
): Promise<Trial> {
  const { signal } = observer;
  const clients = rooms * harness.workload.players;
  observer.progress?.(clients, 0);
  await harness.setRooms(rooms);
  const early = await warmUp(harness, signal);
  const samples = early.slice(-1);
  const timeline: LoadStats[] = [];
  const startMs = performance.now();
  for (let second = 0; second < seconds; ) {
    // A sample that was held up must not be followed by a burst of samples.
    second = 1 + Math.max(second, Math.round((performance.now() - startMs) / 1000));
    await sleep(Math.max(0, startMs + second * 1000 - performance.now()), null, { signal });
    samples.push(await takeSample(harness));
    timeline.push(statsOf(samples.slice(-2), clients));
    observer.progress?.(clients, second, timeline.at(-1));
    if (observer.endsOnceLost && isLost(samples, second / seconds)) break;
  }

  const measured = statsOf(samples, clients);
  // Warming up excuses a late tick, but never a desync.
  const desyncs = early.reduce((sum, { counters }) => sum + counters.desyncs, measured.desyncs);
  const stats = { ...measured, desyncs };
  const failures = failuresOf(stats);
  const { waiting } = samples[0];
  if (waiting > 0) failures.push(`${waiting} clients were not playing after ${JOIN_WITHIN_MS / 1000} s.`);
  const { refusal, goodbye } = sumCounters([...early, ...samples].map(({ counters }) => counters));
  if (refusal) failures.push(refusal);
  else if (goodbye && failures.length > 0) failures.push(`The server told a client: ${goodbye}`);
  const trial = { rooms, ...stats, failures, timeline };
  observer.finished?.(trial);
  return trial;
}

export const MAX_ROOMS = 2000;
/** By these factors the load changes, until one load has held and one has failed. */
const WIDE_STEPS = { up: 1.5, down: 0.5 };
/** The search ends when what held and what failed are this close. */
const PRECISION = 0.05;
const MAX_TRIALS = 40;

export interface Ramp {
  readonly trials: readonly Trial[];
  /** The largest load that held. */
  readonly best: Trial | null;
  /** Why the search ended, if the server might hold more than it could show. */
  readonly cutShortBy: string | null;
}

function nextRooms(held: number, failed: number, { up, down }: typeof WIDE_STEPS): number | null {
  if (failed === Infinity) return held < MAX_ROOMS ? Math.min(MAX_ROOMS, Math.ceil(held * up)) : null;
  if (failed - held <= Math.max(1, held * PRECISION)) return null;
  return Math.floor(held === 0 ? failed * down : (held + failed) / 2);
}

/** Raises the load until one fails, and then bisects. Smaller steps suit a first load that is near the answer. */
export async function findMax(
  firstRooms: number,
  attempt: (rooms: number) => Promise<Trial>,
  steps = WIDE_STEPS,
): Promise<Ramp> {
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
      if (!(error instanceof BadInput) || error instanceof BotFailed || trials.length === 0) throw error;
      return { trials, best, cutShortBy: error.message };
    }
    const isRetry = trials.at(-1)?.rooms === rooms;
    trials.push(trial);
    if (trial.desyncs > 0) return { trials, best, cutShortBy: 'A desync ended the search.' };
    // A load that the generator could not deliver proves nothing.
    const { isBottleneck } = trial.generator;
    if (trial.failures.length === 0 && !isBottleneck) best = trial;
    // A load has to fail twice, so that one pause of the machine does not lower the answer.
    else if (!isRetry) continue;
    else {
      failed = rooms;
      cutShortBy = isBottleneck ? 'The generator could not keep up. Run it on another machine.' : null;
    }
    rooms = nextRooms(best?.rooms ?? 0, failed, steps);
  }
  return { trials, best, cutShortBy };
}
