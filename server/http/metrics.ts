import { Counter, collectDefaultMetrics, exponentialBuckets, Gauge, Histogram, Registry } from 'prom-client';
import type { Hall, Meter } from '../rooms/model.ts';

/** From 0.05 ms to 5 s, each a fifth wider than the last, so that percentiles can be read from them. */
const SECONDS_BUCKETS = exponentialBuckets(0.00005, 1.2, 64).map((bound) => Number(bound.toPrecision(3)));

/** No metric holds a name, an address or a room code. */
export function createMetrics(hall: () => Hall): { registry: Registry; meter: Meter } {
  const registry = new Registry();
  const named = (name: string, help: string): { name: string; help: string; registers: Registry[] } => ({
    name: `tumbledown_${name}`,
    help,
    registers: [registry],
  });
  const gauge = (name: string, help: string, read: () => number): Gauge =>
    new Gauge({
      ...named(name, help),
      collect() {
        this.set(read());
      },
    });

  collectDefaultMetrics({ register: registry, eventLoopMonitoringPrecision: 100 });
  gauge('rooms', 'Open rooms.', () => hall().rooms.size);
  gauge('clients', 'Open sockets.', () => hall().connections.size);
  const tick = new Histogram({
    ...named('tick_seconds', 'Time to tick all rooms once.'),
    buckets: SECONDS_BUCKETS,
  });
  const lateness = new Histogram({
    ...named('tick_lateness_seconds', "Time from a room's tick deadline to the start of that tick."),
    buckets: SECONDS_BUCKETS,
  });
  const sent = new Counter(named('sent_bytes_total', 'Bytes of messages sent to clients.'));
  const desyncs = new Counter(named('desyncs_total', 'Hash mismatches that clients have reported.'));
  const dropped = new Counter({
    ...named('dropped_clients_total', 'Sockets closed for a fault.'),
    labelNames: ['reason'],
  });

  return {
    registry,
    meter: {
      frame: (busyMs) => tick.observe(busyMs / 1000),
      lateness: (ms) => lateness.observe(ms / 1000),
      sent: (bytes) => sent.inc(bytes),
      desync: () => desyncs.inc(),
      dropped: (reason) => dropped.inc({ reason }),
    },
  };
}
