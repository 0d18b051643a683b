import type { Corrections } from '../../shared/engine/net/replica/replica.ts';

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
