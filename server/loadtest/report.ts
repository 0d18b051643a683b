// Draws a load test's result as one HTML page, which can be mailed or archived.
import { COLOURS, drawChart, escapeMarkup, THEME } from './chart.ts';
import type { Percentiles } from './scrape.ts';
import { type LoadStats, MAX_P99_LATENESS_MS } from './stats.ts';
import {
  describeLimit,
  describeLoad,
  type LoadSummary,
  rounded,
  type SummaryRow,
  tablesOf,
  verdictOf,
} from './summary.ts';
import type { Trial } from './trial.ts';

const STYLE = `
body { margin: 0 auto; padding: 32px 20px 56px; max-width: 1200px; background: #111833; color: ${THEME.text}; font: 15px/1.5 system-ui, sans-serif }
h1 { margin: 0; font-size: 34px; line-height: 1.25 } h2 { margin: 36px 0 12px; font-size: 19px }
p { margin: 4px 0; color: ${THEME.faint} } .held { color: ${COLOURS[2]} } .failed { color: ${COLOURS[1]} } .warning { color: ${COLOURS[0]} }
.grid { display: grid; gap: 14px; grid-template-columns: repeat(auto-fit, minmax(min(100%, 340px), 1fr)); align-items: start }
.grid.tiles { margin-top: 24px; grid-template-columns: repeat(auto-fit, minmax(150px, 1fr)) }
.card { padding: 14px 18px; border-radius: 12px; background: ${THEME.paper}; overflow-x: auto }
.card b { display: block; font-size: 26px } .card span { color: ${THEME.faint} } svg { width: 100%; height: auto; display: block }
.bar { display: flex; gap: 2px; height: 28px; margin: 4px 0 10px; border-radius: 7px; overflow: hidden }
.key { display: inline-block; margin-right: 22px } .key i { display: inline-block; width: 9px; height: 9px; margin-right: 7px; border-radius: 50% }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums } tr + tr { border-top: 1px solid ${THEME.grid} }
th { color: ${THEME.faint}; font-weight: 500 } th, td { padding: 5px 0 5px 10px; text-align: right } tr > :first-child { padding-left: 0; text-align: left }`;

interface Plot {
  readonly title: string;
  readonly budget?: number;
  values(stats: LoadStats): Record<string, number>;
}

const percentiles = ({ p50, p99 }: Percentiles): Record<string, number> => ({ p50, p99 });

const PLOTS: readonly Plot[] = [
  { title: 'Tick time for all rooms, ms', values: ({ tickMs }) => percentiles(tickMs) },
  { title: 'Lateness, ms', budget: MAX_P99_LATENESS_MS, values: ({ latenessMs }) => percentiles(latenessMs) },
  { title: 'Input to acknowledgement, ms', values: ({ ackMs }) => percentiles(ackMs) },
  { title: 'Parts of the mean tick, ms', values: ({ tickPartsMs }) => tickPartsMs },
  {
    title: 'Bandwidth per client, kB/s',
    values: (at) => ({ down: at.bytesPerClientPerSecond / 1000, up: at.bytesUpPerClientPerSecond / 1000 }),
  },
  { title: 'Server memory, MB', values: ({ memoryMb }) => memoryMb },
];

const section = (title: string, cards: readonly string[]): string =>
  `<h2>${title}</h2><div class="grid">${cards.join('')}</div>`;

function drawPlots(xLabel: string, points: readonly (readonly [x: number, stats: LoadStats])[]): string[] {
  return PLOTS.map(({ title, budget, values }) => {
    const series = Object.keys(values(points[0][1])).map((name) => ({
      name,
      points: points.map(([x, stats]) => [x, values(stats)[name]] as const),
    }));
    return drawChart({ title, xLabel, budget, series });
  });
}

function againstTime(trials: readonly Trial[]): string {
  let elapsed = 0;
  const timeline = trials.flatMap((trial) => trial.timeline);
  const points = timeline.map((stats) => {
    elapsed += stats.seconds;
    // Unrounded, a run that ends a moment after a round number would stretch the axis to the next.
    return [Math.round(elapsed), stats] as const;
  });
  return section('Against time', drawPlots('seconds measured', points));
}

function againstLoad(trials: readonly Trial[]): string {
  const latest = [...new Map(trials.map((trial) => [trial.clients, trial]))].sort(([a], [b]) => a - b);
  return section('Against load', drawPlots('clients', latest));
}

function drawTable(rows: readonly SummaryRow[]): string {
  const drawRow = (row: SummaryRow, index: number): string => {
    const tag = index === 0 ? 'th' : 'td';
    return `<tr>${row.map((cell) => `<${tag}>${escapeMarkup(cell)}</${tag}>`).join('')}</tr>`;
  };
  return rows.length > 1 ? `<div class="card"><table>${rows.map(drawRow).join('')}</table></div>` : '';
}

function listTrials(trials: readonly Trial[]): string {
  const head = ['Clients', 'Hz', 'p99 lateness, ms', 'CPU per client, µs/s', 'Result'];
  const rows = trials.map((trial) => [
    String(trial.clients),
    ...[trial.tickHz, trial.latenessMs.p99, trial.cpuMicrosPerClientPerSecond].map(rounded),
    trial.generator.isBottleneck ? 'generator behind' : trial.failures.length > 0 ? 'failed' : 'held',
  ]);
  return section('Loads tried', [drawTable([head, ...rows])]);
}

function drawHeadlines(summary: LoadSummary): string {
  const tiles = [
    [`${summary.tickHz.toFixed(1)} Hz`, 'tick rate'],
    [`${rounded(summary.latenessMs.p99)} ms`, 'p99 lateness'],
    [rounded(summary.cpuMicrosPerClientPerSecond), 'CPU µs/s per client'],
    [`${rounded(summary.bytesPerClientPerSecond / 1000)} kB/s`, 'down per client'],
    [summary.desyncs, 'desyncs'],
    [summary.disconnects, 'disconnects'],
  ];
  return `<div class="grid tiles">${tiles.map(([value, name]) => `<div class="card"><b>${value}</b><span>${name}</span></div>`).join('')}</div>`;
}

function drawBreakdown({ tickPartsMs }: LoadSummary): string {
  const parts = Object.entries(tickPartsMs);
  const totalMs = parts.reduce((sum, [, ms]) => sum + ms, 0) || 1;
  const bar = parts.map(
    ([, ms], index) => `<i style="flex: ${(100 * ms) / totalMs}; background: ${COLOURS[index]}"></i>`,
  );
  const keys = parts.map(
    ([part, ms], index) =>
      `<div class="key"><i style="background: ${COLOURS[index]}"></i>${part} <span>${rounded(ms)} ms, ${Math.round((100 * ms) / totalMs)}%</span></div>`,
  );
  const card = `<div class="card"><div class="bar">${bar.join('')}</div>${keys.join('')}</div>`;
  return section('Where a tick goes', [card]);
}

export function drawReport(summary: LoadSummary): string {
  const trials = summary.findMax?.trials;
  const { timings, totals, laws, pictureErrors, corrections, thresholds } = tablesOf(summary);
  const notes = (kind: string, lines: readonly string[]): string[] =>
    lines.map((line) => `<p class="${kind}">${escapeMarkup(line)}</p>`);
  return [
    '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">',
    `<title>Tumbledown load test</title><style>${STYLE}</style><main>`,
    `<p>Tumbledown load test, ${new Date().toUTCString()}</p>`,
    `<h1 class="${summary.passed ? 'held' : 'failed'}">${verdictOf(summary)}</h1>`,
    `<p>${escapeMarkup(describeLoad(summary))}</p>`,
    ...notes('failed', summary.failures),
    `<p>${describeLimit(summary)}</p>`,
    ...notes('warning', summary.warnings),
    drawHeadlines(summary),
    thresholds.length > 1 ? section('Thresholds', [drawTable(thresholds)]) : '',
    drawBreakdown(summary),
    trials ? againstLoad(trials) : '',
    againstTime(trials ?? [summary]),
    section('In detail', [
      drawTable(totals),
      drawTable(laws),
      `<div class="grid" style="grid-template-columns: 100%">${drawTable(timings)}${drawTable(pictureErrors)}${drawTable(corrections)}</div>`,
    ]),
    trials ? listTrials(trials) : '',
    '</main></html>\n',
  ].join('\n');
}
