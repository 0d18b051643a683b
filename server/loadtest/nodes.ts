// Reads several nodes as if they were one server, which lasts through their restarts.
import { CLOCK, parseReading, type Reading, read } from './readings.ts';
import { request } from './request.ts';

/** A node that hangs is left out of this reading. */
const NODE_TIMEOUT_MS = 3000;
const STARTED = 'process_start_time_seconds';

/** Every node has its own ticks, so these are averaged. */
const PER_NODE = /^tumbledown_(last_tick_seconds|tick_seconds_(count|sum)|\w+_seconds_total)$/;
const SUMMED = /_bucket\{|^process_cpu_seconds_total$/;

export const readMetrics = async (url: string, timeoutMs?: number): Promise<Reading> =>
  parseReading(await request(url, 'metrics', undefined, timeoutMs));

/** Adds to `total` what each node has done between two readings of one process, which took about `seconds`. */
export function addUp(total: Reading, spans: readonly [Reading, Reading][], seconds: number): Reading {
  const growth = (series: string): number =>
    spans.reduce((sum, [before, now]) => sum + read(now, series) - read(before, series), 0);
  const share = growth(CLOCK) > 0 ? seconds / growth(CLOCK) : 0;
  const next = new Map(total);
  for (const series of spans[0]?.[1].keys() ?? []) {
    const values = spans.map(([, now]) => read(now, series));
    if (PER_NODE.test(series)) next.set(series, read(total, series) + growth(series) * share);
    else if (SUMMED.test(series)) next.set(series, read(total, series) + growth(series));
    else
      next.set(
        series,
        series.endsWith('_max_seconds') ? Math.max(...values) : values.reduce((a, b) => a + b),
      );
  }
  return next;
}

/** Returns a function that reads the server at `url`, with all its nodes. That fails only if none answers. */
export async function watchNodes(url: string): Promise<() => Promise<Reading>> {
  const listed: unknown = await request(url, 'api/nodes')
    .then(JSON.parse)
    .catch(() => null);
  if (!Array.isArray(listed) || listed.length === 0) return () => readMetrics(url);
  const urls = [...new Set(listed.map((node) => String(node.url)))];
  const latest = await Promise.all(urls.map((each) => readMetrics(each)));
  let total: Reading = new Map();
  let readAtMs = performance.now();
  return async () => {
    const seconds = (performance.now() - readAtMs) / 1000;
    readAtMs = performance.now();
    const answers = await Promise.allSettled(urls.map((each) => readMetrics(each, NODE_TIMEOUT_MS)));
    if (answers.every((answer) => answer.status === 'rejected')) throw answers[0].reason;
    const spans = answers.flatMap((answer, index): [Reading, Reading][] => {
      if (answer.status === 'rejected') return [];
      const before = latest[index];
      latest[index] = answer.value;
      return read(before, STARTED) === read(answer.value, STARTED) ? [[before, answer.value]] : [];
    });
    total = addUp(total, spans, seconds);
    return total;
  };
}
