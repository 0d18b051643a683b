import { open, writeFile } from 'node:fs/promises';
import { Command, InvalidArgumentError } from 'commander';
import { type Mode, requireMode } from '../../shared/engine/mode/mode.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { MAX_SEATS } from '../../shared/engine/world/entities.ts';
import type { Options } from '../../shared/engine/world/world.ts';
import { startHarness } from '../loadtest/harness.ts';
import { drawReport } from '../loadtest/report.ts';
import { applyThresholds, type LoadSummary, summarise, summariseRamp } from '../loadtest/summary.ts';
import { createProgressBar, describeSummary } from '../loadtest/terminal.ts';
import { parseThresholds } from '../loadtest/thresholds.ts';
import { findMax, LoadRefused, MAX_ROOMS, runTrial, type Trial } from '../loadtest/trial.ts';
import { planWorkload } from '../loadtest/workload.ts';
import { checkBotFile } from './bot-module.ts';
import { baseUrl, modeFlag, optionFlag, wholeNumber } from './flags.ts';

const FAILED_CHECK = 1;
const INTERRUPTED = 130;

/** A server that is lost under load has failed the check, which is not bad usage. */
class ServerLost extends Error {}

interface Arguments {
  readonly url?: string;
  readonly mode: string;
  readonly map?: string;
  readonly option?: Options;
  readonly rooms: number;
  readonly players?: number;
  readonly seconds: number;
  readonly replicas?: number;
  readonly bot?: string;
  readonly threshold?: string[];
  readonly latency?: number;
  readonly jitter?: number;
  readonly stall?: number;
  readonly churn?: number;
  readonly slowReaders?: number;
  readonly findMax?: boolean;
  readonly report?: string;
  readonly json?: boolean;
}

/** It is called before the test, so that a long run is not lost to a mistyped folder. */
async function checkWritable(path: string): Promise<void> {
  try {
    await (await open(path, 'a')).close();
  } catch (error) {
    throw new BadInput(`Cannot write the report to ${path} (${(error as NodeJS.ErrnoException).code}).`);
  }
}

async function measure(modes: readonly Mode[], flags: Arguments, signal: AbortSignal): Promise<LoadSummary> {
  const workload = await planWorkload(modes, {
    ...flags,
    options: flags.option,
    latencyMs: flags.latency,
    jitterMs: flags.jitter,
    stallMs: flags.stall,
    churnSeconds: flags.churn,
    slowReaderPercent: flags.slowReaders,
  });
  const { rules } = requireMode(modes, workload.mode);
  const thresholds = parseThresholds(flags.threshold ?? [], rules, workload, flags.findMax === true);
  if (flags.bot !== undefined) await checkBotFile(flags.bot);
  if (flags.report) await checkWritable(flags.report);
  const harness = await startHarness({ ...workload, url: flags.url });
  const observer = { ...createProgressBar(flags.seconds), signal };
  const attempt = (rooms: number): Promise<Trial> => runTrial(harness, rooms, flags.seconds, observer);
  try {
    const summary = flags.findMax
      ? summariseRamp(harness.workload, await findMax(flags.rooms, attempt))
      : summarise(harness.workload, await attempt(flags.rooms));
    return applyThresholds(summary, thresholds);
  } catch (error) {
    const isLost = error instanceof BadInput && !(error instanceof LoadRefused);
    throw isLost ? new ServerLost(error.message) : error;
  } finally {
    observer.stop();
    await harness.stop();
  }
}

async function loadtest(modes: readonly Mode[], flags: Arguments): Promise<void> {
  // On Ctrl-C the clients leave properly, or their seats would pass to bots. A second one ends it at once.
  const interrupt = new AbortController();
  process.once('SIGINT', () => interrupt.abort());
  try {
    const summary = await measure(modes, flags, interrupt.signal);
    console.log(flags.json ? JSON.stringify(summary) : describeSummary(summary));
    if (flags.report) await writeFile(flags.report, drawReport(summary));
    if (!summary.passed) process.exitCode = FAILED_CHECK;
  } catch (error) {
    if (error instanceof ServerLost) console.error(`error: ${error.message}`);
    else if (!interrupt.signal.aborted) throw error;
    process.exitCode = interrupt.signal.aborted ? INTERRUPTED : FAILED_CHECK;
  }
}

/** `simulate` takes several, so a second one here must not quietly replace the first. */
function onlyBot(path: string, earlier?: string): string {
  if (earlier !== undefined)
    throw new InvalidArgumentError('All replicas play by one module, so give it once.');
  return path;
}

export function loadtestCommand(modes: readonly Mode[]): Command {
  return new Command('loadtest')
    .description('load a server with real clients, and report whether it keeps time')
    .argument('[url]', 'a server of yours (default: start one on loopback)', baseUrl)
    .addOption(modeFlag(modes))
    .option('--map <name>', "a built-in map (default: the mode's first)")
    .addOption(optionFlag())
    .option('--rooms <count>', 'how many rooms; where --find-max starts', wholeNumber(1, MAX_ROOMS), 4)
    .option(
      '--players <count>',
      'clients in each room (default: 8, or all seats if fewer)',
      wholeNumber(1, MAX_SEATS),
    )
    .option('--seconds <count>', 'how long to measure each load', wholeNumber(1, 3600), 10)
    .option(
      '--replicas <count>',
      'clients that predict and check hashes (default: 8)',
      wholeNumber(1, 10_000),
    )
    .option('--bot <file>', 'a module of yours by which the replicas play', onlyBot)
    .option('--latency <ms>', 'added to the round trip', wholeNumber(0, 800))
    .option('--jitter <ms>', 'how much the round trip varies, either way', wholeNumber(0, 400))
    .option('--stall <ms>', 'each link freezes this long, every 10 s', wholeNumber(0, 4000))
    .option(
      '--churn <seconds>',
      'guests leave after this long on average, and others join',
      wholeNumber(1, 3600),
    )
    .option('--slow-readers <percent>', 'clients that stop reading for 4 s in every 10', wholeNumber(0, 100))
    .option('--find-max', 'raise the load until it fails, and report the largest that held')
    .option(
      '--threshold <check>',
      "fail unless a figure of the JSON meets this, as in 'ackMs.p99<200'; may be repeated",
      (text, earlier: string[] = []) => [...earlier, text],
    )
    .option('--report <file.html>', 'also write a page with plots')
    .option('--json', 'print the result as JSON')
    .action((url, flags) => loadtest(modes, { ...flags, url }));
}
