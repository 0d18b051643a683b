import { Counter, collectDefaultMetrics, exponentialBuckets, Gauge, Histogram, Registry } from 'prom-client';
import type { Meter, TickPart } from '../matches/match.ts';

/** From 0.05 ms to 5 s, each a fifth wider than the last, so that percentiles can be read from them. */
const SECONDS_BUCKETS = exponentialBuckets(0.00005, 1.2, 64).map((bound) => Number(bound.toPrecision(3)));
/** A maximum covers between one and two of these. Reading it resets nothing, so scrapers can share it. */
const PEAK_FRAMES = 120;

type RegistrySizes = Record<'rooms' | 'connections', { readonly size: number }>;

function named(
  promRegistry: Registry,
  name: string,
  help: string,
): { name: string; help: string; registers: Registry[] } {
  return { name: `tumbledown_${name}`, help, registers: [promRegistry] };
}

function addGauge(promRegistry: Registry, name: string, help: string, read: () => number): void {
  new Gauge({
    ...named(promRegistry, name, help),
    collect() {
      this.set(read());
    },
  });
}

/** For sums that grow with every packet, where a plain addition is cheaper than a counter's. */
function addTotal(promRegistry: Registry, name: string, help: string, read: () => number): void {
  new Counter({
    ...named(promRegistry, `${name}_total`, help),
    collect() {
      this.reset();
      this.inc(read());
    },
  });
}

/** A histogram, and beside it the exact maximum that its buckets blur. */
function addTiming(
  promRegistry: Registry,
  name: string,
  help: string,
): { note(ms: number): void; age(): void } {
  const histogram = new Histogram({
    ...named(promRegistry, `${name}_seconds`, help),
    buckets: SECONDS_BUCKETS,
  });
  const peakMs = { current: 0, previous: 0 };
  addGauge(
    promRegistry,
    `${name}_max_seconds`,
    `${help} The longest of the last few seconds.`,
    () => Math.max(peakMs.current, peakMs.previous) / 1000,
  );
  return {
    note(ms) {
      histogram.observe(ms / 1000);
      if (ms > peakMs.current) peakMs.current = ms;
    },
    age: () => Object.assign(peakMs, { current: 0, previous: peakMs.current }),
  };
}

function addStopwatch(promRegistry: Registry, nowMs: () => number): Meter['begin'] {
  const tallies = { simulation: { ms: 0 }, encoding: { ms: 0 }, sending: { ms: 0 }, other: { ms: 0 } };
  const lap = { tally: tallies.other, sinceMs: 0 };
  for (const part of ['simulation', 'encoding', 'sending'] satisfies TickPart[]) {
    addTotal(
      promRegistry,
      `${part}_seconds`,
      `Time that ticks spent on ${part}.`,
      () => tallies[part].ms / 1000,
    );
  }
  return (part) => {
    const atMs = nowMs();
    lap.tally.ms += atMs - lap.sinceMs;
    lap.tally = tallies[part];
    lap.sinceMs = atMs;
  };
}

/** No metric holds a name, an address or a room code. */
export function createMetrics(
  census: () => RegistrySizes,
  nowMs = (): number => performance.now(),
): { promRegistry: Registry; meter: Meter } {
  const promRegistry = new Registry();
  const seen = { frames: 0, frameAtMs: nowMs(), bytes: 0 };
  collectDefaultMetrics({ register: promRegistry, eventLoopMonitoringPrecision: 100 });
  addGauge(promRegistry, 'rooms', 'Open rooms.', () => census().rooms.size);
  addGauge(promRegistry, 'clients', 'Open sockets.', () => census().connections.size);
  addGauge(
    promRegistry,
    'last_tick_seconds',
    "The process's age at its latest tick.",
    () => seen.frameAtMs / 1000,
  );
  addTotal(promRegistry, 'sent_bytes', 'Bytes of messages sent to clients.', () => seen.bytes);
  const tick = addTiming(promRegistry, 'tick', 'Time to tick all rooms once.');
  const lateness = addTiming(
    promRegistry,
    'tick_lateness',
    "Time from a room's tick deadline to the start of that tick.",
  );
  const begin = addStopwatch(promRegistry, nowMs);
  const desyncs = new Counter(
    named(promRegistry, 'desyncs_total', 'Hash mismatches that clients have reported.'),
  );
  const dropped = new Counter({
    ...named(promRegistry, 'dropped_clients_total', 'Sockets closed for a fault.'),
    labelNames: ['reason'],
  });

  return {
    promRegistry,
    meter: {
      begin,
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
