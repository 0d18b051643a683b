// One socket's inputs on their way into the world, and the receipt that tells the client how they fared.
import { Malformed } from '../../shared/net/codec/bytes.ts';
import { inputsOf, type StampedInput, takeDue } from '../../shared/net/input-queue.ts';
import { type InputPacket, MAX_PREDICTED_TICKS } from '../../shared/net/messages.ts';
import type { Receipt } from '../../shared/net/receipts.ts';
import { type Input, sameInput } from '../../shared/world/input.ts';
import { seconds } from '../../shared/world/units.ts';

/** Holds all that a 5 s stall lets through at once. */
const MAX_QUEUED = 512;
/** Longer than a heartbeat plus a half-second stall, and shorter than a second. */
const SILENT_AFTER_TICKS = seconds(0.9);
const REPORT_EVERY_TICKS = 8;
const LONG_AGO = -(1 << 29);
/** More than any packet's margin. */
const NO_PACKET = 1 << 29;

/** All small integers, which an engine keeps in the object itself: thousands of packets a second write here. */
export interface InputLink {
  readonly queue: StampedInput[];
  latest: StampedInput | null;
  heardAt: number;
  applied: number;
  /** The packet with the least time to spare since the last report, and the one in that report. */
  tightestHeard: number;
  tightestMargin: number;
  reportedHeard: number;
  reportedMargin: number;
  reportedAt: number;
}

export function createInputLink(): InputLink {
  return {
    queue: [],
    latest: null,
    heardAt: LONG_AGO,
    applied: 0,
    tightestHeard: 0,
    tightestMargin: NO_PACKET,
    reportedHeard: 0,
    reportedMargin: 0,
    reportedAt: LONG_AGO,
  };
}

const isSilent = (link: InputLink, clock: number): boolean => clock - link.heardAt > SILENT_AFTER_TICKS;

export function acceptPacket(link: InputLink, packet: InputPacket, clock: number): void {
  const heard = packet[2];
  const margin = heard - clock;
  if (margin > 2 * MAX_PREDICTED_TICKS) throw new Malformed('An input is stamped too far in the future.');
  const inputs = inputsOf(packet);
  // Only changes are sent, so what was released during a silence has to be pressed again.
  if (isSilent(link, clock) && link.latest && link.queue.length === 0) link.queue.push(link.latest);
  for (const input of inputs) {
    if (link.latest && input.stamp <= link.latest.stamp) throw new Malformed('Inputs are out of order.');
    if (link.queue.push(input) > MAX_QUEUED) link.queue.shift();
    link.latest = input;
  }
  link.heardAt = clock;
  if (margin >= link.tightestMargin) return;
  link.tightestHeard = heard;
  link.tightestMargin = margin;
}

/** The seat's input for this tick, if it differs from the one that it holds. */
export function nextInput(link: InputLink | undefined, tick: number, held: Input): Input | undefined {
  const due = link && takeDue(link.queue, tick, held.buttons);
  if (due) link.applied = due.stamp;
  const isGone = !link || isSilent(link, tick);
  const input = due ?? (isGone ? { buttons: 0, aimX: held.aimX, aimY: held.aimY } : held);
  return sameInput(input, held) ? undefined : input;
}

export function receiptOf(link: InputLink, seat: number, clock: number): Receipt {
  if (link.tightestMargin !== NO_PACKET && clock - link.reportedAt >= REPORT_EVERY_TICKS) {
    link.reportedHeard = link.tightestHeard;
    link.reportedMargin = link.tightestMargin;
    link.reportedAt = clock;
    link.tightestMargin = NO_PACKET;
  }
  return { id: seat, applied: link.applied, heard: link.reportedHeard, margin: link.reportedMargin };
}
