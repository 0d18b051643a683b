// A load test's result: the JSON, and the wording that the terminal and the HTML report share.
import { generatorCores, type Limit, limitOf, serverCores } from './limit.ts';
import type { Percentiles } from './scrape.ts';
import { type CheckedThreshold, checkThresholds, type Threshold } from './thresholds.ts';
import type { Ramp, Trial } from './trial.ts';
import type { Workload } from './workload.ts';

/** With `findMax`, the statistics are those of the largest load that held, or else of the last that was tried. */
export interface LoadSummary extends Trial {
  readonly workload: Omit<Workload, 'url' | 'rooms'>;
  readonly passed: boolean;
  readonly warnings: readonly string[];
  /** With `findMax`, it is what limited the smallest load that failed. */
  readonly limitedBy: Limit | null;
  readonly thresholds: readonly CheckedThreshold[];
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
  const passed = trial.failures.length === 0;
  return { workload, passed, warnings, limitedBy: limitOf(trial, url), thresholds: [], ...trial };
}

export function summariseRamp(workload: Workload, { trials, best, cutShortBy }: Ramp): LoadSummary {
  const last = trials[trials.length - 1];
  const summary = summarise(workload, last.desyncs > 0 ? last : (best ?? last));
  const beyond = trials.findLast(({ rooms }) => rooms > (best?.rooms ?? 0));
  return {
    ...summary,
    passed: summary.passed && best !== null,
    limitedBy: beyond ? limitOf(beyond, workload.url) : null,
    warnings: cutShortBy ? [`The server may hold more. ${cutShortBy}`] : [],
    findMax: { clients: best?.clients ?? 0, cutShortBy, trials },
  };
}

const textOf = ({ figure, operator, limit }: Threshold): string => `${figure}${operator}${limit}`;

function describeMiss(missed: CheckedThreshold): string {
  const { figure, value } = missed;
  const found = value === null ? 'was not measured' : `was ${Number(value.toPrecision(6))}`;
  return `The threshold ${textOf(missed)} was missed: ${figure} ${found}.`;
}

export function applyThresholds(summary: LoadSummary, asked: readonly Threshold[]): LoadSummary {
  const thresholds = checkThresholds(asked, summary);
  const misses = thresholds.filter(({ isMet }) => !isMet).map(describeMiss);
  const failures = [...summary.failures, ...misses];
  return { ...summary, thresholds, failures, passed: summary.passed && misses.length === 0 };
}

const percent = (fraction: number): string => `${Math.round(fraction * 100)}%`;

/** Formats a number with about three significant digits. */
export function rounded(value: number): string {
  const digits = value >= 100 ? 0 : value >= 10 ? 1 : 2;
  return value.toLocaleString('en-US', { minimumFractionDigits: digits, maximumFractionDigits: digits });
}

export function verdictOf({ clients, findMax, failures, thresholds }: LoadSummary): string {
  const misses = thresholds.filter(({ isMet }) => !isMet).length;
  if (failures.length > misses || findMax?.clients === 0)
    return `The server did not hold ${clients} clients.`;
  const bound = findMax ? (findMax.cutShortBy ? 'at least ' : 'up to ') : '';
  const but = misses === 0 ? '' : `, but missed ${misses === 1 ? 'a threshold' : `${misses} thresholds`}`;
  return `The server held ${bound}${clients} clients${but}.`;
}

const LIMITS: Record<Limit, string> = {
  server: 'The server limited the run.',
  generator: 'The generator limited the run. Use fewer replicas, or give it more cores.',
  machine:
    'The machine limited the run: it had no core to spare. Close other programs, or use a second machine.',
};

export const describeLimit = ({ limitedBy }: LoadSummary): string =>
  limitedBy ? LIMITS[limitedBy] : 'Neither the server, the generator nor the machine was at its limit.';

export function describeLoad({ workload, rooms, seconds }: LoadSummary): string {
  const { mode, players, latencyMs, jitterMs, stallMs, churnSeconds, slowReaderPercent } = workload;
  return [
    `${mode}, ${rooms} × ${players} players for ${Math.round(seconds)} s`,
    workload.bot && `replicas played by ${workload.bot}`,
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
): Record<'timings' | 'totals' | 'laws' | 'pictureErrors' | 'corrections' | 'thresholds', SummaryRow[]> {
  const { tickPartsMs, packetsPerClientPerSecond: packets, memoryMb, generator } = summary;
  const row = (label: string, ...values: number[]): SummaryRow => [label, ...values.map(rounded)];
  const timing = (label: string, { p50, p99, max }: Percentiles): SummaryRow => row(label, p50, p99, max);
  const traffic = (bytes: number, count: number): string =>
    `${rounded(bytes / 1000)} kB/s in ${rounded(count)} packets`;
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
      ['Server CPU', `${percent(serverCores(summary))} of a core`],
      ['Server CPU per client', `${rounded(cpu)} µs/s`],
      ['Down per client', traffic(summary.bytesPerClientPerSecond, packets.down)],
      ['Up per client', traffic(summary.bytesUpPerClientPerSecond, packets.up)],
      ['Memory', `${rounded(memoryMb.resident)} MB, heap ${rounded(memoryMb.heap)} MB`],
      ['Joins, keyframes', `${summary.joins}, ${summary.keyframes}`],
      ['Desyncs, disconnects', `${summary.desyncs}, ${summary.disconnects}`],
      ...(summary.moves > 0 ? [['Moves to another node', `${summary.moves}`]] : []),
      ['Generator', `${percent(generator.busy)} busy, ${percent(generator.missedFrames)} of frames missed`],
      ['Generator CPU', `${percent(generatorCores(summary))} of a core`],
      ['This machine', `${percent(summary.machine.busy)} busy`],
    ],
    laws: [
      ['Simulation by law', 'µs a tick', 'share'],
      ...Object.entries(summary.tickLawsMs).map(([law, ms]) => [
        ...row(law, ms * 1000),
        percent(ms / tickPartsMs.simulation),
      ]),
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
    thresholds: [
      ['Threshold', 'Value', 'Met'],
      ...summary.thresholds.map((each) => [
        textOf(each),
        each.value === null ? 'not measured' : rounded(each.value),
        each.isMet ? 'yes' : 'no',
      ]),
    ],
  };
}
