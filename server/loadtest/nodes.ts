// Reads several nodes as if they were one server, which lasts through their restarts.
import { CLOCK_SERIES, parseScrape, type Scrape, seriesValue } from './readings.ts';
import { request } from './request.ts';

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
