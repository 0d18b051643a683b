// Draws a line chart as plain SVG, so that a report needs no script and no network.
export const THEME = { paper: '#1b2447', text: '#f6ead2', faint: '#9aa5cf', grid: '#313d6e' };
export const COLOURS = ['#ffc857', '#ff7f66', '#6fd3c4', '#9aa5cf'];
export const CHART_SIZE = { width: 480, height: 250 };
const PLOT = { left: 60, right: 460, top: 62, bottom: 204 };

interface ChartSeries {
  readonly name: string;
  readonly points: readonly (readonly [x: number, y: number])[];
}

interface LineChart {
  readonly title: string;
  readonly xLabel: string;
  readonly series: readonly ChartSeries[];
  /** A limit, which is drawn as a dashed line. */
  readonly budget?: number;
}

export function escapeMarkup(text: string): string {
  return text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
}

/** Returns round numbers for an axis, from zero to `top` or just past it. */
function ticksUpTo(top: number, atMost: number): number[] {
  const least = (top || 1) / atMost;
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  const length = Math.ceil((top || 1) / step) + 1;
  return Array.from({ length }, (_, index) => Number((index * step).toPrecision(3)));
}

function label(x: number, y: number, text: string | number, anchor = 'start', fill = THEME.faint): string {
  return `<text x="${x}" y="${y}" text-anchor="${anchor}" fill="${fill}">${escapeMarkup(text.toLocaleString('en-US'))}</text>`;
}

function drawLegend(series: readonly ChartSeries[]): string[] {
  let x = 18;
  return series.map(({ name }, index) => {
    const entry = `<circle cx="${x + 4}" cy="42" r="4" fill="${COLOURS[index]}"/>${label(x + 13, 46, name)}`;
    x += 30 + name.length * 7.2;
    return entry;
  });
}

export function drawChart({ title, xLabel, series, budget }: LineChart): string {
  const points = series.flatMap((line) => line.points);
  const xTicks = ticksUpTo(Math.max(...points.map(([x]) => x)), 8);
  const yTicks = ticksUpTo(Math.max(budget ?? 0, ...points.map(([, y]) => y)), 5);
  const place = (value: number, ticks: number[], from: number, to: number): number =>
    Number((from + ((to - from) * value) / ticks[ticks.length - 1]).toFixed(1));
  const toX = (x: number): number => place(x, xTicks, PLOT.left, PLOT.right);
  const toY = (y: number): number => place(y, yTicks, PLOT.bottom, PLOT.top);
  const horizontal = (y: number, style: string): string =>
    `<path d="M${PLOT.left} ${toY(y)}H${PLOT.right}" ${style}/>`;
  const drawSeries = (line: ChartSeries, index: number): string => {
    const path = line.points.map(([x, y]) => `${toX(x)} ${toY(y)}`);
    const dots = path.length > 30 ? '' : `<path d="M${path.join('h0M')}h0" stroke-width="6"/>`;
    return `<g stroke="${COLOURS[index]}" fill="none" stroke-linecap="round" stroke-linejoin="round"><path d="M${path.join('L')}" stroke-width="2"/>${dots}</g>`;
  };
  const { width, height } = CHART_SIZE;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img" aria-label="${escapeMarkup(title)}" font-family="system-ui, sans-serif" font-size="12">`,
    `<rect width="${width}" height="${height}" rx="12" fill="${THEME.paper}"/>`,
    `<g font-size="14" font-weight="600">${label(18, 26, title, 'start', THEME.text)}</g>`,
    ...drawLegend(series),
    ...yTicks.map(
      (y) => horizontal(y, `stroke="${THEME.grid}"`) + label(PLOT.left - 8, toY(y) + 4, y, 'end'),
    ),
    ...xTicks.map((x) => label(toX(x), PLOT.bottom + 18, x, 'middle')),
    label((PLOT.left + PLOT.right) / 2, height - 11, xLabel, 'middle'),
    budget === undefined
      ? ''
      : horizontal(budget, `stroke="${THEME.text}" stroke-dasharray="4 4"`) +
        label(PLOT.left + 4, toY(budget) - 5, 'budget', 'start', THEME.text),
    ...series.map(drawSeries),
    '</svg>',
  ].join('\n');
}
