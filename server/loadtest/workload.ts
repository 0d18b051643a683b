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

export interface Tally extends Record<(typeof COUNTS)[number], number> {
  ackMs: number[];
  corrections: Record<string, Corrections>;
  /** Why the test cannot be run as it was asked for, such as a limit of the server's. */
  refusal: string | null;
  /** What the server first said on closing a socket. */
  goodbye: string | null;
}

export interface Role {
  readonly workload: Workload;
  readonly tally: Tally;
  readonly random: Random;
  readonly isReplica: boolean;
  readonly isSlowReader: boolean;
}

export interface Client {
  /** Called 60 times a second. */
  frame(nowMs: number): void;
  /** It has seen a match get under way. */
  hasPlayed(): boolean;
  leave(closesRoom: boolean): void;
}

/** How to be a client of one kind of server. The benchmark has its own, for the servers that it compares. */
export interface Driver {
  /** Returns the room's code. */
  openRoom(workload: Workload, index: number): Promise<string>;
  join(code: string, role: Role): Client;
}

export function emptyTally(): Tally {
  const counts = Object.fromEntries(COUNTS.map((name) => [name, 0])) as Record<
    (typeof COUNTS)[number],
    number
  >;
  return { ...counts, ackMs: [], corrections: {}, refusal: null, goodbye: null };
}

export function addCorrections(sum: Tally['corrections'], more: Tally['corrections']): void {
  for (const [kind, { count, totalTiles, maxTiles }] of Object.entries(more)) {
    sum[kind] ??= { count: 0, totalTiles: 0, maxTiles: 0 };
    sum[kind].count += count;
    sum[kind].totalTiles += totalTiles;
    sum[kind].maxTiles = Math.max(sum[kind].maxTiles, maxTiles);
  }
}

export function sumTallies(tallies: readonly Tally[]): Tally {
  const sum = { ...emptyTally(), ackMs: tallies.flatMap(({ ackMs }) => ackMs) };
  for (const tally of tallies) {
    for (const name of COUNTS) sum[name] += tally[name];
    addCorrections(sum.corrections, tally.corrections);
    sum.refusal ??= tally.refusal;
    sum.goodbye ??= tally.goodbye;
  }
  return sum;
}
