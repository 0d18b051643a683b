// The server's side of the story, read from its /metrics.
import { clamp } from '../../shared/engine/math/scalar.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { request } from './request.ts';

/** By a series' name, labels included. */
export type Scrape = ReadonlyMap<string, number>;

export interface Percentiles {
  readonly p50: number;
  readonly p99: number;
  readonly max: number;
}

/** What the server did between two readings. */
export interface ServerStats {
  readonly seconds: number;
  readonly tickHz: number;
  readonly tickMs: Percentiles;
  readonly latenessMs: Percentiles;
  /** The mean tick, split up. */
  readonly tickPartsMs: Readonly<Record<'simulation' | 'encoding' | 'sending' | 'other', number>>;
  readonly cpuSeconds: number;
  readonly memoryMb: { readonly heap: number; readonly resident: number };
}

export const CLOCK_SERIES = 'tumbledown_last_tick_seconds';

export function parseScrape(text: string): Scrape {
  const scrape = new Map<string, number>();
  for (const [, series, value] of text.matchAll(/^([a-z]\S*) (\S+)$/gm)) scrape.set(series, Number(value));
  if (!scrape.has(CLOCK_SERIES))
    throw new BadInput("The server's /metrics are not Tumbledown's. Check the address.");
  return scrape;
}

export const seriesValue = (scrape: Scrape, series: string): number => scrape.get(series) ?? 0;

/** Bounds are in seconds, and each count includes those before it. */
function bucketsBetween(first: Scrape, last: Scrape, name: string): { bound: number; count: number }[] {
  const prefix = `${name}_seconds_bucket{le="`;
  return [...last]
    .filter(([series]) => series.startsWith(prefix))
    .map(([series, count]) => ({
      bound: Number(series.slice(prefix.length, -2).replace('+Inf', 'Infinity')),
      count: count - seriesValue(first, series),
    }));
}

function percentilesOf(scrapes: readonly Scrape[], name: string): Percentiles {
  const buckets = bucketsBetween(scrapes[0], scrapes[scrapes.length - 1], name);
  const total = buckets.at(-1)?.count ?? 0;
  if (total === 0) return { p50: 0, p99: 0, max: 0 };
  const around = (rank: number): typeof buckets => {
    const index = buckets.findIndex(({ count }) => count >= rank);
    return [buckets[index - 1] ?? { bound: 0, count: 0 }, buckets[index]];
  };
  // The exact maximum reaches a few seconds back, so it is believed only within the highest bucket in use.
  const [below, highest] = around(total);
  const peak = Math.max(...scrapes.slice(1).map((scrape) => seriesValue(scrape, `${name}_max_seconds`)));
  const max = clamp(peak, below.bound, highest.bound);
  const quantile = (share: number): number => {
    const [low, high] = around(share * total);
    const within = (share * total - low.count) / (high.count - low.count);
    return low.bound + (Math.min(high.bound, max) - low.bound) * within;
  };
  return { p50: quantile(0.5) * 1000, p99: quantile(0.99) * 1000, max: max * 1000 };
}

/** From the first reading to the last. Those between serve only to find the maxima. */
export function serverStatsOf(scrapes: readonly Scrape[]): ServerStats {
  const last = scrapes[scrapes.length - 1];
  const growth = (series: string): number => seriesValue(last, series) - seriesValue(scrapes[0], series);
  const ticks = growth('tumbledown_tick_seconds_count');
  const meanMs = (series: string): number => (1000 * growth(series)) / Math.max(1, ticks);
  const [simulation, encoding, sending] = ['simulation', 'encoding', 'sending'].map((part) =>
    meanMs(`tumbledown_${part}_seconds_total`),
  );
  const other = Math.max(0, meanMs('tumbledown_tick_seconds_sum') - simulation - encoding - sending);
  return {
    seconds: growth(CLOCK_SERIES),
    tickHz: ticks > 0 ? ticks / growth(CLOCK_SERIES) : 0,
    tickMs: percentilesOf(scrapes, 'tumbledown_tick'),
    latenessMs: percentilesOf(scrapes, 'tumbledown_tick_lateness'),
    tickPartsMs: { simulation, encoding, sending, other },
    cpuSeconds: growth('process_cpu_seconds_total'),
    memoryMb: {
      heap: seriesValue(last, 'nodejs_heap_size_used_bytes') / 1e6,
      resident: seriesValue(last, 'process_resident_memory_bytes') / 1e6,
    },
  };
}

// Reads several nodes as if they were one server, which lasts through their restarts.

/** A node that hangs is left out of this reading. */
const NODE_TIMEOUT_MS = 3000;
const START_TIME_SERIES = 'process_start_time_seconds';

/** Every node has its own ticks, so these are averaged. */
const PER_NODE = /^tumbledown_(last_tick_seconds|tick_seconds_(count|sum)|\w+_seconds_total)$/;
const SUMMED = /_bucket\{|^process_cpu_seconds_total$/;

export const scrapeNode = async (url: string, timeoutMs?: number): Promise<Scrape> =>
  parseScrape(await request(url, 'metrics', undefined, timeoutMs));

/** Adds to `total` what each node has done between two readings of one process, which took about `seconds`. */
export function addNodeGrowth(total: Scrape, spans: readonly [Scrape, Scrape][], seconds: number): Scrape {
  const growth = (series: string): number =>
    spans.reduce((sum, [before, now]) => sum + seriesValue(now, series) - seriesValue(before, series), 0);
  const share = growth(CLOCK_SERIES) > 0 ? seconds / growth(CLOCK_SERIES) : 0;
  const next = new Map(total);
  for (const series of spans[0]?.[1].keys() ?? []) {
    const values = spans.map(([, now]) => seriesValue(now, series));
    if (PER_NODE.test(series)) next.set(series, seriesValue(total, series) + growth(series) * share);
    else if (SUMMED.test(series)) next.set(series, seriesValue(total, series) + growth(series));
    else
      next.set(
        series,
        series.endsWith('_max_seconds') ? Math.max(...values) : values.reduce((a, b) => a + b),
      );
  }
  return next;
}

/** Returns a function that reads the server at `url`, with all its nodes. That fails only if none answers. */
export async function createScraper(url: string): Promise<() => Promise<Scrape>> {
  const listed: unknown = await request(url, 'api/nodes')
    .then(JSON.parse)
    .catch(() => null);
  if (!Array.isArray(listed) || listed.length === 0) return () => scrapeNode(url);
  const urls = [...new Set(listed.map((node) => String(node.url)))];
  const latest = await Promise.all(urls.map((each) => scrapeNode(each)));
  let total: Scrape = new Map();
  let readAtMs = performance.now();
  return async () => {
    const seconds = (performance.now() - readAtMs) / 1000;
    readAtMs = performance.now();
    const answers = await Promise.allSettled(urls.map((each) => scrapeNode(each, NODE_TIMEOUT_MS)));
    if (answers.every((answer) => answer.status === 'rejected')) throw answers[0].reason;
    const spans = answers.flatMap((answer, index): [Scrape, Scrape][] => {
      if (answer.status === 'rejected') return [];
      const before = latest[index];
      latest[index] = answer.value;
      return seriesValue(before, START_TIME_SERIES) === seriesValue(answer.value, START_TIME_SERIES)
        ? [[before, answer.value]]
        : [];
    });
    total = addNodeGrowth(total, spans, seconds);
    return total;
  };
}
