// What a load test prints: its progress, and its result as tables.
import { SingleBar } from 'cli-progress';
import Table from 'cli-table3';
import type { LoadStats } from './stats.ts';
import {
  describeLimit,
  describeLoad,
  type LoadSummary,
  rounded,
  type SummaryRow,
  tablesOf,
  verdictOf,
} from './summary.ts';
import type { TrialObserver } from './trial.ts';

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
  const verdict = [verdictOf(summary), ...summary.failures, describeLimit(summary), ...summary.warnings];
  return [describeLoad(summary), ...tables.map(drawTable), ...verdict].join('\n');
}
