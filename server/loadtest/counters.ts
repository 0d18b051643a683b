// What the clients count while they play.
import { addPictureErrors, type PictureErrors } from '../../shared/engine/net/replica/picture-error.ts';
import type { Corrections } from '../../shared/engine/net/replica/replica.ts';

const NO_TRAFFIC = { bytesDown: 0, bytesUp: 0, packetsDown: 0, packetsUp: 0 };
const NO_EVENTS = { joins: 0, keyframes: 0, desyncs: 0, disconnects: 0, moves: 0 };
const NO_WORK = { frames: 0, missedFrames: 0, replicaFrames: 0, cpuMicros: 0 };
const NO_COUNTS = { ...NO_TRAFFIC, ...NO_EVENTS, ...NO_WORK };

type Count = keyof typeof NO_COUNTS;

export interface ClientCounters extends Record<Count, number> {
  ackMs: number[];
  corrections: Record<string, Corrections>;
  pictureErrors: PictureErrors;
  /** Why the test cannot be run as it was asked for, such as a limit of the server's. */
  refusal: string | null;
  /** What the server first said on closing a socket. */
  goodbye: string | null;
  /** How the module of `--bot` first went wrong. */
  botFault: string | null;
}

export function emptyCounters(): ClientCounters {
  const notes = { refusal: null, goodbye: null, botFault: null };
  return { ...NO_COUNTS, ackMs: [], corrections: {}, pictureErrors: {}, ...notes };
}

export function addCorrections(sum: Record<string, Corrections>, more: Record<string, Corrections>): void {
  for (const [kind, { count, totalTiles, maxTiles }] of Object.entries(more)) {
    sum[kind] ??= { count: 0, totalTiles: 0, maxTiles: 0 };
    sum[kind].count += count;
    sum[kind].totalTiles += totalTiles;
    sum[kind].maxTiles = Math.max(sum[kind].maxTiles, maxTiles);
  }
}

export function sumCounters(parts: readonly ClientCounters[]): ClientCounters {
  const sum = { ...emptyCounters(), ackMs: parts.flatMap(({ ackMs }) => ackMs) };
  for (const counters of parts) {
    for (const name of Object.keys(NO_COUNTS) as Count[]) sum[name] += counters[name];
    addCorrections(sum.corrections, counters.corrections);
    addPictureErrors(sum.pictureErrors, counters.pictureErrors);
    sum.refusal ??= counters.refusal;
    sum.goodbye ??= counters.goodbye;
    sum.botFault ??= counters.botFault;
  }
  return sum;
}
