// What a generator is asked to do, and what it counts while doing it.
import type { Random } from '../../shared/math/random.ts';
import type { Corrections } from '../../shared/net/replica/replica.ts';
import type { Options } from '../../shared/world/world.ts';

export interface Workload {
  /** Ends in a slash. */
  readonly url: string;
  readonly mode: string;
  readonly map: string;
  readonly options: Options;
  /** At the start. The replicas are spread over these. */
  readonly rooms: number;
  readonly players: number;
  /** How many clients run the whole replica and check hashes. */
  readonly replicas: number;
  /** Added to the round trip. */
  readonly latencyMs: number;
  readonly jitterMs: number;
  /** How long each link freezes, now and then. */
  readonly stallMs: number;
  /** How long a guest stays on average, or 0 for good. */
  readonly churnSeconds: number;
  readonly slowReaderPercent: number;
}

export const COUNTS = [
  'bytesDown',
  'bytesUp',
  'packetsDown',
  'packetsUp',
  'joins',
  'keyframes',
  'desyncs',
  'disconnects',
  'moves',
  'frames',
  'missedFrames',
  'replicaFrames',
] as const;

export interface ClientCounters extends Record<(typeof COUNTS)[number], number> {
  ackMs: number[];
  corrections: Record<string, Corrections>;
  /** Why the test cannot be run as it was asked for, such as a limit of the server's. */
  refusal: string | null;
  /** What the server first said on closing a socket. */
  goodbye: string | null;
}

export interface ClientContext {
  readonly workload: Workload;
  readonly counters: ClientCounters;
  readonly random: Random;
  readonly isReplica: boolean;
  readonly isSlowReader: boolean;
}

export interface LoadClient {
  /** Called 60 times a second. */
  frame(nowMs: number): void;
  /** It has seen a match get under way. */
  hasPlayed(): boolean;
  leave(closesRoom: boolean): void;
}

/** How to be a client of one kind of server. The benchmark has its own, for the servers that it compares. */
export interface ClientDriver {
  /** Returns the room's code. */
  openRoom(workload: Workload, index: number): Promise<string>;
  join(code: string, context: ClientContext): LoadClient;
}

export function emptyCounters(): ClientCounters {
  const counts = Object.fromEntries(COUNTS.map((name) => [name, 0])) as Record<
    (typeof COUNTS)[number],
    number
  >;
  return { ...counts, ackMs: [], corrections: {}, refusal: null, goodbye: null };
}

export function addCorrections(
  sum: ClientCounters['corrections'],
  more: ClientCounters['corrections'],
): void {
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
    for (const name of COUNTS) sum[name] += counters[name];
    addCorrections(sum.corrections, counters.corrections);
    sum.refusal ??= counters.refusal;
    sum.goodbye ??= counters.goodbye;
  }
  return sum;
}
