// The sending half of a replica, without the world: the same clock, stamps and batching, at a tiny cost.
import { toPacket } from '../../shared/net/input-queue.ts';
import { type InputPacket, MAX_PREDICTED_TICKS } from '../../shared/net/messages.ts';
import { createLead, type Lead, noteArrival, readClock } from '../../shared/net/replica/lead.ts';
import {
  createOutbox,
  type Outbox,
  readInput,
  stampInput,
  takeUnsent,
} from '../../shared/net/replica/outbox.ts';
import { TICK_MS } from '../../shared/world/units.ts';
import type { InputScript } from './person.ts';
import type { Workload } from './workload.ts';

const SYNC_EVERY_TICKS = 15;
/** As far ahead of the server as a replica settles. */
const SPARE_TICKS = 3;

export interface InputSender {
  readonly inputScript: InputScript;
  readonly epoch: number;
  readonly lead: Lead;
  readonly leadTicks: number;
  readonly outbox: Outbox;
  /** The clock of the latest snapshot. */
  seen: number;
  syncedAt: number;
}

export function createInputSender(
  inputScript: InputScript,
  { latencyMs, jitterMs }: Workload,
  epoch: number,
  clock: number,
  nowMs = performance.now(),
): InputSender {
  return {
    inputScript,
    epoch,
    lead: createLead(nowMs, clock, latencyMs),
    leadTicks: (latencyMs + jitterMs / 2) / TICK_MS + SPARE_TICKS,
    outbox: createOutbox(),
    seen: clock,
    syncedAt: clock,
  };
}

export function noteSnapshot(sender: InputSender, clock: number, nowMs = performance.now()): void {
  sender.seen = clock;
  if (clock - sender.syncedAt < SYNC_EVERY_TICKS) return;
  sender.syncedAt = clock;
  noteArrival(sender.lead, nowMs, clock, sender.leadTicks);
}

/** Call it once a frame, and send the packet if there is one. */
export function nextPacket(
  { inputScript, epoch, lead, outbox, seen }: InputSender,
  nowMs: number,
): InputPacket | null {
  const clock = Math.min(Math.ceil(readClock(lead, nowMs)), seen + MAX_PREDICTED_TICKS);
  if (clock > 0) {
    readInput(outbox, inputScript());
    stampInput(outbox, clock, 0);
    // Nothing is predicted, so nothing is replayed.
    outbox.unapplied.length = 0;
  }
  const packetClock = Math.max(clock, outbox.stamped.stamp);
  const inputs = takeUnsent(outbox, packetClock, nowMs);
  return inputs && toPacket(epoch, packetClock, seen, inputs);
}
