// Reads the server's /metrics, and works out from them what the server did.
import { clamp } from '../../shared/engine/math/scalar.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { request } from './request.ts';

/** One reading of /metrics. A key is the name of a series, labels included. */
export type Scrape = ReadonlyMap<string, number>;

export interface Percentiles {
  readonly p50: number;
  readonly p99: number;
  readonly max: number;
}

/** What the server did between two scrapes. */
export interface ServerStats {
  readonly seconds: number;
  readonly tickHz: number;
  readonly tickMs: Percentiles;
  readonly latenessMs: Percentiles;
  /** The mean tick, split up. */
  readonly tickPartsMs: Readonly<Record<'simulation' | 'encoding' | 'sending' | 'other', number>>;
  /** The simulation's part, split by law with the dearest first. It is estimated from a sample of steps. */
  readonly tickLawsMs: Readonly<Record<string, number>>;
  readonly cpuSeconds: number;
  readonly memoryMb: { readonly heap: number; readonly resident: number };
}

const CLOCK_SERIES = 'tumbledown_last_tick_seconds';
const LAW_SERIES = /^tumbledown_sampled_law_seconds_total\{.*law="(.*)"\}$/;

export function parseScrape(text: string): Scrape {
  const scrape = new Map<string, number>();
  for (const [, series, value] of text.matchAll(/^([a-z]\w*(?:\{.*\})?) (\S+)$/gm))
    scrape.set(series, Number(value));
  if (!scrape.has(CLOCK_SERIES))
    throw new BadInput("The server's /metrics are not Tumbledown's. Check the address.");
  return scrape;
}

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const read = (scrape: Scrape, series: string): number => scrape.get(series) ?? 0;

/** Bounds are in seconds, and each count includes those before it. */
function bucketsBetween(first: Scrape, last: Scrape, name: string): { bound: number; count: number }[] {
  const prefix = `${name}_seconds_bucket{le="`;
  return [...last]
    .filter(([series]) => series.startsWith(prefix))
    .map(([series, count]) => ({
      bound: Number(series.slice(prefix.length, -2).replace('+Inf', 'Infinity')),
      count: count - read(first, series),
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
  // The exact maximum may date from before the first scrape, so it is clamped to the highest bucket in use.
  const [below, highest] = around(total);
  const peak = Math.max(...scrapes.slice(1).map((scrape) => read(scrape, `${name}_max_seconds`)));
  const max = clamp(peak, below.bound, highest.bound);
  const quantile = (fraction: number): number => {
    const [low, high] = around(fraction * total);
    const within = (fraction * total - low.count) / (high.count - low.count);
    return low.bound + (Math.min(high.bound, max) - low.bound) * within;
  };
  return { p50: quantile(0.5) * 1000, p99: quantile(0.99) * 1000, max: max * 1000 };
}

/** Returns the fraction of the ticks between two scrapes that were surely later than this. */
export function fractionLaterThan(first: Scrape, last: Scrape, ms: number): number {
  const buckets = bucketsBetween(first, last, 'tumbledown_tick_lateness');
  const total = buckets.at(-1)?.count ?? 0;
  const inTime = buckets.find(({ bound }) => bound >= ms / 1000)?.count ?? total;
  return (total - inTime) / Math.max(1, total);
}

function splitByLaw(first: Scrape, last: Scrape, simulationMs: number): Record<string, number> {
  const sampled = new Map<string, number>();
  for (const [series, value] of last) {
    const law = LAW_SERIES.exec(series)?.[1];
    const seconds = value - read(first, series);
    if (law !== undefined && seconds > 0) sampled.set(law, (sampled.get(law) ?? 0) + seconds);
  }
  const total = sum([...sampled.values()]);
  const dearestFirst = [...sampled].sort(([, a], [, b]) => b - a);
  return Object.fromEntries(dearestFirst.map(([law, seconds]) => [law, (simulationMs * seconds) / total]));
}

/** Covers the time from the first scrape to the last. Those between serve only to find the maxima. */
export function serverStatsOf(scrapes: readonly Scrape[]): ServerStats {
  const last = scrapes[scrapes.length - 1];
  const growth = (series: string): number => read(last, series) - read(scrapes[0], series);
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
    tickLawsMs: splitByLaw(scrapes[0], last, simulation),
    cpuSeconds: growth('process_cpu_seconds_total'),
    memoryMb: {
      heap: read(last, 'nodejs_heap_size_used_bytes') / 1e6,
      resident: read(last, 'process_resident_memory_bytes') / 1e6,
    },
  };
}

/** A node that hangs is left out of that scrape. */
const NODE_TIMEOUT_MS = 3000;
const START_TIME_SERIES = 'process_start_time_seconds';

/** Every node has its own ticks, so these are averaged. */
const PER_NODE = /^tumbledown_(last_tick_seconds|tick_seconds_(count|sum)|\w+_seconds_total(\{.*)?)$/;
const SUMMED = /_bucket\{|^process_cpu_seconds_total$/;

export const scrapeNode = async (url: string, timeoutMs?: number): Promise<Scrape> =>
  parseScrape(await request(url, 'metrics', undefined, timeoutMs));

/** Adds to `total` what each node did between two scrapes of one process, which were about `seconds` apart. */
function addNodeGrowth(total: Scrape, spans: readonly [Scrape, Scrape][], seconds: number): Scrape {
  const growth = (series: string): number =>
    sum(spans.map(([before, now]) => read(now, series) - read(before, series)));
  const fraction = growth(CLOCK_SERIES) > 0 ? seconds / growth(CLOCK_SERIES) : 0;
  const next = new Map(total);
  for (const series of spans[0]?.[1].keys() ?? []) {
    const values = spans.map(([, now]) => read(now, series));
    if (PER_NODE.test(series)) next.set(series, read(total, series) + growth(series) * fraction);
    else if (SUMMED.test(series)) next.set(series, read(total, series) + growth(series));
    else if (series.endsWith('_max_seconds')) next.set(series, Math.max(...values));
    else next.set(series, sum(values));
  }
  return next;
}

/** Returns a function that scrapes all nodes as one server, through their restarts. It fails only if none answers. */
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
      const hasRestarted = read(before, START_TIME_SERIES) !== read(answer.value, START_TIME_SERIES);
      return hasRestarted ? [] : [[before, answer.value]];
    });
    total = addNodeGrowth(total, spans, seconds);
    return total;
  };
}
