// What the server measures, for /metrics. No metric holds a name, an address or a room code.
import { randomInt } from 'node:crypto';
import { Counter, collectDefaultMetrics, exponentialBuckets, Gauge, Histogram, Registry } from 'prom-client';
import type { Law, Rules } from '../../shared/engine/world/rules.ts';

/** From 0.05 ms to 5 s, each a fifth wider than the last, so that percentiles can be read from them. */
const SECONDS_BUCKETS = exponentialBuckets(0.00005, 1.2, 64).map((bound) => Number(bound.toPrecision(3)));
/** A maximum covers between one and two of these. Reading it resets nothing, so scrapers can share it. */
const PEAK_FRAMES = 120;
/** Reading the clock after every law would slow a step, so only one step in this many is timed by law. */
const STEPS_PER_SAMPLE = 16;

type MetricConfig = { name: string; help: string; registers: Registry[] };
type Describe = (name: string, help: string) => MetricConfig;
type TickPart = 'simulation' | 'encoding' | 'sending' | 'other';

export interface Meter {
  /** The time from now until the next call goes to this part of the tick. */
  begin(part: TickPart): void;
  /** Call it just before a step. For a sample of steps, it returns the `afterLaw` that times them. */
  timeLaws(rules: Rules): ((law: Law) => void) | undefined;
  /** Adds a sample that was taken on another thread. */
  lawTime(mode: string, law: string, ms: number): void;
  /** One 60th of a second has passed, and ticking all rooms took this long. */
  frame(busyMs: number): void;
  /** A room's tick began this long after its deadline. */
  lateness(ms: number): void;
  sent(bytes: number): void;
  desync(): void;
  dropped(reason: string): void;
}

function addGauge(config: MetricConfig, read: () => number): void {
  new Gauge({
    ...config,
    collect() {
      this.set(read());
    },
  });
}

/** For sums that grow with every packet, where a plain addition is cheaper than a counter's. */
function addTotal(config: MetricConfig, read: () => number): void {
  new Counter({
    ...config,
    collect() {
      this.reset();
      this.inc(read());
    },
  });
}

/** Adds a histogram, and beside it the exact maximum that its buckets blur. */
function addTiming(metric: Describe, name: string, help: string): { note(ms: number): void; age(): void } {
  const histogram = new Histogram({ ...metric(`${name}_seconds`, help), buckets: SECONDS_BUCKETS });
  const peakMs = { current: 0, previous: 0 };
  const peak = metric(`${name}_max_seconds`, `${help} The longest of the last few seconds.`);
  addGauge(peak, () => Math.max(peakMs.current, peakMs.previous) / 1000);
  return {
    note(ms) {
      histogram.observe(ms / 1000);
      if (ms > peakMs.current) peakMs.current = ms;
    },
    age: () => Object.assign(peakMs, { current: 0, previous: peakMs.current }),
  };
}

function addStopwatch(metric: Describe, nowMs: () => number): Meter['begin'] {
  const totals = { simulation: { ms: 0 }, encoding: { ms: 0 }, sending: { ms: 0 }, other: { ms: 0 } };
  const lap = { total: totals.other, sinceMs: 0 };
  for (const part of ['simulation', 'encoding', 'sending'] satisfies TickPart[])
    addTotal(
      metric(`${part}_seconds_total`, `Time that ticks spent on ${part}.`),
      () => totals[part].ms / 1000,
    );
  return (part) => {
    const atMs = nowMs();
    lap.total.ms += atMs - lap.sinceMs;
    lap.total = totals[part];
    lap.sinceMs = atMs;
  };
}

function addLawTimes(metric: Describe): Meter['lawTime'] {
  const msByMode = new Map<string, Map<string, number>>();
  new Counter({
    ...metric('sampled_law_seconds_total', `Time that each law took, in one step of ${STEPS_PER_SAMPLE}.`),
    labelNames: ['mode', 'law'],
    collect() {
      this.reset();
      for (const [mode, msByLaw] of msByMode)
        for (const [law, ms] of msByLaw) this.inc({ mode, law }, ms / 1000);
    },
  });
  return (mode, law, ms) => {
    const msByLaw = msByMode.get(mode) ?? new Map<string, number>();
    msByMode.set(mode, msByLaw.set(law, (msByLaw.get(law) ?? 0) + ms));
  };
}

export function sampleLaws(nowMs: () => number, lawTime: Meter['lawTime']): Meter['timeLaws'] {
  function startTiming(mode: string): (law: Law) => void {
    let sinceMs = nowMs();
    return ({ name }) => {
      lawTime(mode, name, nowMs() - sinceMs);
      sinceMs = nowMs();
    };
  }
  let stepsLeft = 1;
  return (rules) => {
    if (--stepsLeft > 0) return undefined;
    // A fixed gap could always fall on the same room, or miss a law that works on every other tick.
    stepsLeft = randomInt(1, 2 * STEPS_PER_SAMPLE);
    return startTiming(rules.name);
  };
}

export function createMetrics(
  sizes: () => Record<'rooms' | 'connections', { readonly size: number }>,
  nowMs = (): number => performance.now(),
): { promRegistry: Registry; meter: Meter } {
  const promRegistry = new Registry();
  const metric: Describe = (name, help) => ({ name: `tumbledown_${name}`, help, registers: [promRegistry] });
  const seen = { frames: 0, frameAtMs: nowMs(), bytes: 0 };
  collectDefaultMetrics({ register: promRegistry, eventLoopMonitoringPrecision: 100 });
  addGauge(metric('rooms', 'Open rooms.'), () => sizes().rooms.size);
  addGauge(metric('clients', 'Open sockets.'), () => sizes().connections.size);
  addGauge(metric('last_tick_seconds', "The process's age at its latest tick."), () => seen.frameAtMs / 1000);
  addTotal(metric('sent_bytes_total', 'Bytes of messages sent to clients.'), () => seen.bytes);
  const tick = addTiming(metric, 'tick', 'Time to tick all rooms once.');
  const latenessHelp = "Time from a room's tick deadline to the start of that tick.";
  const lateness = addTiming(metric, 'tick_lateness', latenessHelp);
  const begin = addStopwatch(metric, nowMs);
  const lawTime = addLawTimes(metric);
  const desyncs = new Counter(metric('desyncs_total', 'Hash mismatches that clients have reported.'));
  const dropped = new Counter({
    ...metric('dropped_clients_total', 'Sockets closed for a fault.'),
    labelNames: ['reason'],
  });

  return {
    promRegistry,
    meter: {
      begin,
      timeLaws: sampleLaws(nowMs, lawTime),
      lawTime,
      frame(busyMs) {
        // A room that failed in mid-tick has left its part running.
        begin('other');
        seen.frameAtMs = nowMs();
        tick.note(busyMs);
        if (++seen.frames % PEAK_FRAMES === 0) for (const timing of [tick, lateness]) timing.age();
      },
      lateness: lateness.note,
      sent(bytes) {
        seen.bytes += bytes;
      },
      desync: () => desyncs.inc(),
      dropped: (reason) => dropped.inc({ reason }),
    },
  };
}
