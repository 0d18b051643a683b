// The floor and Colyseus get our scheduler, GC setting and metrics, so that all keep time and are read alike.
import { createMetrics } from '../../../server/matches/metrics.ts';
import {
  REAL_TIMER,
  SLOTS,
  startScheduler,
  tuneGarbageCollector,
} from '../../../server/matches/scheduler.ts';

export const TICKS_PER_SNAPSHOT = 2;

/** Rooms are spread over the first `slotCount` of the scheduler's slots. */
export function startTicker(slotCount = SLOTS) {
  tuneGarbageCollector();
  const slots = Array.from({ length: SLOTS }, () => new Set());
  const { promRegistry, meter } = createMetrics(() => ({ rooms: new Set(), connections: new Set() }));
  let busyMs = 0;
  startScheduler(REAL_TIMER, {
    isInUse: (slot) => slots[slot].size > 0,
    run(slot, deadlineMs) {
      const startMs = performance.now();
      if (slot === 0) {
        meter.frame(busyMs);
        busyMs = 0;
      }
      for (const { tick } of slots[slot]) {
        meter.lateness(performance.now() - deadlineMs);
        tick();
      }
      for (const { publish } of slots[slot]) publish();
      busyMs += performance.now() - startMs;
    },
  });
  return {
    meter,
    metrics: () => promRegistry.metrics(),
    /** As on our server, a slot's rooms all tick before any publishes. Returns a function that removes the room. */
    addRoom(room) {
      const slot = slots
        .slice(0, slotCount)
        .reduce((emptiest, other) => (other.size < emptiest.size ? other : emptiest));
      slot.add(room);
      return () => slot.delete(room);
    },
  };
}
