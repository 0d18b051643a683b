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
import type { Person } from './person.ts';
import type { Workload } from './workload.ts';

const STEER_EVERY_TICKS = 15;
/** As far ahead of the server as a replica settles. */
const SPARE_TICKS = 3;

export interface Hands {
  readonly person: Person;
  readonly epoch: number;
  readonly lead: Lead;
  readonly leadTicks: number;
  readonly outbox: Outbox;
  /** The clock of the latest snapshot. */
  seen: number;
  steeredAt: number;
}

export function createHands(
  person: Person,
  { latencyMs, jitterMs }: Workload,
  epoch: number,
  clock: number,
  nowMs = performance.now(),
): Hands {
  return {
    person,
    epoch,
    lead: createLead(nowMs, clock, latencyMs),
    leadTicks: (latencyMs + jitterMs / 2) / TICK_MS + SPARE_TICKS,
    outbox: createOutbox(),
    seen: clock,
    steeredAt: clock,
  };
}

export function noteSnapshot(hands: Hands, clock: number, nowMs = performance.now()): void {
  hands.seen = clock;
  if (clock - hands.steeredAt < STEER_EVERY_TICKS) return;
  hands.steeredAt = clock;
  noteArrival(hands.lead, nowMs, clock, hands.leadTicks);
}

/** Call it once a frame, and send the packet if there is one. */
export function moveHands({ person, epoch, lead, outbox, seen }: Hands, nowMs: number): InputPacket | null {
  const clock = Math.min(Math.ceil(readClock(lead, nowMs)), seen + MAX_PREDICTED_TICKS);
  if (clock > 0) {
    readInput(outbox, person());
    stampInput(outbox, clock, 0);
    // Nothing is predicted, so nothing is replayed.
    outbox.unapplied.length = 0;
  }
  const packetClock = Math.max(clock, outbox.stamped.stamp);
  const inputs = takeUnsent(outbox, packetClock, nowMs);
  return inputs && toPacket(epoch, packetClock, seen, inputs);
}
