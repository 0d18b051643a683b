// Turns samples of the server and the clients into statistics, and judges whether the load held.

import { percentile } from '../../shared/engine/math/scalar.ts';
import {
  type PictureErrorTiles,
  summarisePictureErrors,
} from '../../shared/engine/net/replica/picture-error.ts';
import { TICKS_PER_SECOND } from '../../shared/engine/world/units.ts';
import { type ClientCounters, sumCounters } from './counters.ts';
import { type Percentiles, type Scrape, type ServerStats, serverStatsOf } from './scrape.ts';

export const MAX_P99_LATENESS_MS = 8;
const MIN_TICK_HZ = 59.5;
/** Beyond either of these limits, the clients no longer send what people would. */
const MAX_GENERATOR_BUSY = 0.9;
const MAX_MISSED_FRAMES = 0.05;

/** The server's totals at one moment, and what the clients have counted since the sample before. */
export interface Sample {
  readonly scrape: Scrape;
  readonly counters: ClientCounters;
  readonly waiting: number;
  readonly generatorBusy: number;
  readonly generatorProcesses: number;
  readonly machineBusy: number;
}

interface CorrectionStats {
  /** How often one player sees a correction. */
  readonly perSecond: number;
  readonly meanTiles: number;
  readonly maxTiles: number;
}

/** These fields are printed by `--json`, so their names are public. */
export interface LoadStats extends Omit<ServerStats, 'cpuSeconds'> {
  readonly clients: number;
  readonly ackMs: Percentiles;
  readonly bytesPerClientPerSecond: number;
  readonly bytesUpPerClientPerSecond: number;
  readonly packetsPerClientPerSecond: { readonly down: number; readonly up: number };
  readonly cpuMicrosPerClientPerSecond: number;
  readonly corrections: Readonly<Record<string, CorrectionStats>>;
  readonly pictureErrorTiles: PictureErrorTiles;
  readonly joins: number;
  readonly keyframes: number;
  readonly desyncs: number;
  readonly disconnects: number;
  /** Clients that were told in mid-play that their room is moving to another node. */
  readonly moves: number;
  readonly generator: {
    readonly busy: number;
    readonly missedFrames: number;
    readonly isBottleneck: boolean;
    readonly processes: number;
    readonly cpuMicrosPerClientPerSecond: number;
  };
  /** The fraction of all cores' time that was in use, by any program, where the generator runs. */
  readonly machine: { readonly busy: number };
}

const per = (amount: number, whole: number): number => (whole > 0 ? amount / whole : 0);

function correctionsOf({ corrections, replicaFrames }: ClientCounters): LoadStats['corrections'] {
  const stats = Object.entries(corrections).map(([kind, { count, totalTiles, maxTiles }]) => [
    kind,
    { perSecond: per(count, replicaFrames / TICKS_PER_SECOND), meanTiles: totalTiles / count, maxTiles },
  ]);
  return Object.fromEntries(stats.sort());
}

/** Covers the time from the first sample to the last. */
export function statsOf(samples: readonly Sample[], clients: number): LoadStats {
  const { cpuSeconds, ...server } = serverStatsOf(samples.map(({ scrape }) => scrape));
  const later = samples.slice(1);
  const counters = sumCounters(later.map((sample) => sample.counters));
  const each = (amount: number): number => per(amount, clients * server.seconds);
  const meanOf = (figure: 'generatorBusy' | 'machineBusy'): number =>
    later.reduce((sum, sample) => sum + sample[figure], 0) / later.length;
  const busy = meanOf('generatorBusy');
  const missedFrames = per(counters.missedFrames, counters.frames + counters.missedFrames);
  const isBottleneck = busy > MAX_GENERATOR_BUSY || missedFrames > MAX_MISSED_FRAMES;
  const [p50, p99, max] = [0.5, 0.99, 1].map((fraction) => percentile(counters.ackMs, fraction));
  return {
    clients,
    ...server,
    ackMs: { p50, p99, max },
    bytesPerClientPerSecond: each(counters.bytesDown),
    bytesUpPerClientPerSecond: each(counters.bytesUp),
    packetsPerClientPerSecond: { down: each(counters.packetsDown), up: each(counters.packetsUp) },
    cpuMicrosPerClientPerSecond: each(cpuSeconds * 1e6),
    corrections: correctionsOf(counters),
    pictureErrorTiles: summarisePictureErrors(counters.pictureErrors),
    joins: counters.joins,
    keyframes: counters.keyframes,
    desyncs: counters.desyncs,
    disconnects: counters.disconnects,
    moves: counters.moves,
    generator: {
      busy,
      missedFrames,
      isBottleneck,
      processes: samples[0].generatorProcesses,
      cpuMicrosPerClientPerSecond: each(counters.cpuMicros),
    },
    machine: { busy: meanOf('machineBusy') },
  };
}

export const keptTime = ({ tickHz, latenessMs }: LoadStats): boolean =>
  latenessMs.p99 <= MAX_P99_LATENESS_MS && tickHz >= MIN_TICK_HZ;

/** Returns a sentence for each way in which the load did not hold. */
export function failuresOf({ tickHz, latenessMs, desyncs, disconnects }: LoadStats): string[] {
  return [
    latenessMs.p99 > MAX_P99_LATENESS_MS &&
      `p99 lateness was ${latenessMs.p99.toFixed(1)} ms, over the budget of ${MAX_P99_LATENESS_MS} ms.`,
    tickHz < MIN_TICK_HZ && `The tick rate was ${tickHz.toFixed(2)} Hz, under ${MIN_TICK_HZ} Hz.`,
    desyncs > 0 && `Replicas fell out of step with the server: ${desyncs} desyncs.`,
    disconnects > 0 && `Clients lost their connection: ${disconnects} disconnects.`,
  ].filter((failure) => failure !== false);
}
