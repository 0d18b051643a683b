// A load test's result: the JSON, the wording that the terminal and the HTML report share, and the terminal's output.
import { SingleBar } from 'cli-progress';
import Table from 'cli-table3';
import type { Percentiles } from './scrape.ts';
import type { LoadStats } from './stats.ts';
import type { Ramp, Trial, TrialObserver } from './trial.ts';
import type { Workload } from './workload.ts';

/** With `findMax`, the statistics are those of the largest load that held, or else of the last that was tried. */
export interface LoadSummary extends Trial {
  readonly workload: Omit<Workload, 'url' | 'rooms'>;
  readonly passed: boolean;
  readonly warnings: readonly string[];
  readonly findMax?: {
    readonly clients: number;
    readonly cutShortBy: string | null;
    readonly trials: readonly Trial[];
  };
}

/** A label, and then its values. */
export type SummaryRow = string[];

const GENERATOR_BEHIND =
  'The generator could not keep up, so the server had less to do than was asked. Run it on another machine.';

export function summarise({ url, rooms, ...workload }: Workload, trial: Trial): LoadSummary {
  const warnings = trial.generator.isBottleneck ? [GENERATOR_BEHIND] : [];
  return { workload, passed: trial.failures.length === 0, warnings, ...trial };
}

export function summariseRamp(workload: Workload, { trials, best, cutShortBy }: Ramp): LoadSummary {
  const last = trials[trials.length - 1];
  const summary = summarise(workload, last.desyncs > 0 ? last : (best ?? last));
  return {
    ...summary,
    passed: summary.passed && best !== null,
    warnings: cutShortBy ? [`The server may hold more. ${cutShortBy}`] : [],
    findMax: { clients: best?.clients ?? 0, cutShortBy, trials },
  };
}

/** Formats a number with about three significant digits. */
export function rounded(value: number): string {
  const digits = value >= 100 ? 0 : value >= 10 ? 1 : 2;
  return value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

export function verdictOf({ passed, clients, findMax }: LoadSummary): string {
  if (findMax && passed)
    return `The server held ${findMax.cutShortBy ? 'at least' : 'up to'} ${clients} clients.`;
  return `The server ${passed ? 'held' : 'did not hold'} ${clients} clients.`;
}

export function describeLoad({ workload, rooms, seconds }: LoadSummary): string {
  const { mode, players, latencyMs, jitterMs, stallMs, churnSeconds, slowReaderPercent } = workload;
  return [
    `${mode}, ${rooms} × ${players} players for ${Math.round(seconds)} s`,
    latencyMs > 0 && `${latencyMs} ms round trip`,
    jitterMs > 0 && `${jitterMs} ms jitter`,
    stallMs > 0 && `${stallMs} ms stalls`,
    churnSeconds > 0 && `guests stay ${churnSeconds} s`,
    slowReaderPercent > 0 && `${slowReaderPercent}% slow readers`,
  ]
    .filter(Boolean)
    .join(', ');
}

/** The first row of each table is its heading. */
export function tablesOf(
  summary: LoadSummary,
): Record<'timings' | 'totals' | 'pictureErrors' | 'corrections', SummaryRow[]> {
  const { tickPartsMs, packetsPerClientPerSecond: packets, memoryMb, generator } = summary;
  const row = (label: string, ...values: number[]): SummaryRow => [label, ...values.map(rounded)];
  const timing = (label: string, { p50, p99, max }: Percentiles): SummaryRow => row(label, p50, p99, max);
  const traffic = (bytes: number, count: number): string =>
    `${rounded(bytes / 1000)} kB/s in ${rounded(count)} packets`;
  const percent = (fraction: number): string => `${Math.round(fraction * 100)}%`;
  const cpu = summary.cpuMicrosPerClientPerSecond;
  return {
    timings: [
      ['Milliseconds', 'p50', 'p99', 'max'],
      timing('Tick, all rooms', summary.tickMs),
      timing('Lateness', summary.latenessMs),
      timing('Input to acknowledgement', summary.ackMs),
    ],
    totals: [
      ['Figure', 'Value'],
      ['Tick rate', `${summary.tickHz.toFixed(1)} Hz`],
      ...Object.entries(tickPartsMs).map(([part, ms]) => [`Mean tick: ${part}`, `${rounded(ms)} ms`]),
      ['Server CPU', `${percent((cpu * summary.clients) / 1e6)} of a core`],
      ['Server CPU per client', `${rounded(cpu)} µs/s`],
      ['Down per client', traffic(summary.bytesPerClientPerSecond, packets.down)],
      ['Up per client', traffic(summary.bytesUpPerClientPerSecond, packets.up)],
      ['Memory', `${rounded(memoryMb.resident)} MB, heap ${rounded(memoryMb.heap)} MB`],
      ['Joins, keyframes', `${summary.joins}, ${summary.keyframes}`],
      ['Desyncs, disconnects', `${summary.desyncs}, ${summary.disconnects}`],
      ...(summary.moves > 0 ? [['Moves to another node', `${summary.moves}`]] : []),
      ['Generator', `${percent(generator.busy)} busy, ${percent(generator.missedFrames)} of frames missed`],
    ],
    pictureErrors: [
      ['Picture error', 'mean tiles', 'p95 tiles'],
      ...Object.entries(summary.pictureErrorTiles).map(([kind, { mean, p95 }]) => row(kind, mean, p95)),
    ],
    corrections: [
      ['Corrections', 'a second', 'mean tiles', 'max tiles'],
      ...Object.entries(summary.corrections).map(([kind, each]) =>
        row(kind, each.perSecond, each.meanTiles, each.maxTiles),
      ),
    ],
  };
}

/** How often progress is printed where there is no terminal to redraw, such as in a log. */
const LINE_EVERY_SECONDS = 5;

function statusOf({ tickHz, tickMs, latenessMs }: LoadStats): string {
  return `${tickHz.toFixed(1)} Hz, p99 tick ${rounded(tickMs.p99)} ms, p99 lateness ${rounded(latenessMs.p99)} ms`;
}

/** Shows progress on standard error. Call `stop` before printing anything else. */
export function createProgressBar(seconds: number): TrialObserver & { stop(): void } {
  const bar = new SingleBar({
    format: '{clients} clients {bar} {value}/{total} s  {status}',
    barsize: 12,
    barCompleteChar: '█',
    barIncompleteChar: '░',
    clearOnComplete: true,
    linewrap: true,
  });
  return {
    progress(clients, second, latest) {
      const status = latest ? statusOf(latest) : 'joining';
      if (!process.stderr.isTTY) {
        if (second % LINE_EVERY_SECONDS === 0 && second < seconds)
          console.error(`${clients} clients: ${status}`);
      } else if (latest) bar.update(second, { status });
      else bar.start(seconds, 0, { clients, status });
    },
    finished(trial) {
      bar.stop();
      const verdict = trial.failures.length > 0 ? 'failed' : 'held';
      console.error(`${trial.clients} clients ${verdict}: ${statusOf(trial)}`);
    },
    stop: () => bar.stop(),
  };
}

function drawTable([head, ...rows]: readonly SummaryRow[]): string {
  const colAligns = head.map((_, column) => (column === 0 ? 'left' : 'right'));
  const table = new Table({ head, colAligns, style: { head: [], border: [], compact: true } });
  table.push(...rows);
  return table.toString();
}

export function describeSummary(summary: LoadSummary): string {
  const tables = Object.values(tablesOf(summary)).filter((rows) => rows.length > 1);
  const verdict = [verdictOf(summary), ...summary.failures, ...summary.warnings];
  return [describeLoad(summary), ...tables.map(drawTable), ...verdict].join('\n');
}
