// One socket's inputs on their way into the world, and the receipt that tells the client how they fared.
import { Malformed } from '../../shared/engine/net/codec/bytes.ts';
import {
  createInputQueue,
  dequeue,
  enqueue,
  type InputAck,
  type InputQueue,
  inputAt,
  latestInput,
  takeDue,
  waitingCount,
} from '../../shared/engine/net/input-queue.ts';
import { type InputPacket, MAX_PREDICTED_TICKS } from '../../shared/engine/net/protocol.ts';
import { type Input, sameInput } from '../../shared/engine/world/input.ts';
import { seconds } from '../../shared/engine/world/units.ts';

/** Holds all that a 5 s stall lets through at once. */
const MAX_QUEUED = 512;
/** Longer than a heartbeat plus a half-second stall, and shorter than a second. */
const SILENT_AFTER_TICKS = seconds(0.9);
const REPORT_EVERY_TICKS = 8;
const LONG_AGO = -(1 << 29);
/** More than any packet's margin. */
const NO_PACKET = 1 << 29;

/** Its numbers are small integers, which an engine keeps in the object itself. Every packet writes here. */
export interface InputBuffer {
  readonly queue: InputQueue;
  heardAt: number;
  applied: number;
  /** The packet with the least time to spare since the last report, and the one in that report. */
  tightestHeard: number;
  tightestMargin: number;
  reportedHeard: number;
  reportedMargin: number;
  reportedAt: number;
}

export function createInputBuffer(): InputBuffer {
  return {
    queue: createInputQueue(),
    heardAt: LONG_AGO,
    applied: 0,
    tightestHeard: 0,
    tightestMargin: NO_PACKET,
    reportedHeard: 0,
    reportedMargin: 0,
    reportedAt: LONG_AGO,
  };
}

const isSilent = (link: InputBuffer, clock: number): boolean => clock - link.heardAt > SILENT_AFTER_TICKS;

export function acceptPacket(link: InputBuffer, packet: InputPacket, clock: number): void {
  const heard = packet[2];
  const margin = heard - clock;
  if (margin > 2 * MAX_PREDICTED_TICKS) throw new Malformed('An input is stamped too far in the future.');
  const { queue } = link;
  const latest = latestInput(queue);
  // Only changes are sent, so what was released during a silence has to be pressed again.
  if (latest && isSilent(link, clock) && waitingCount(queue) === 0) enqueue(queue, latest);
  for (let at = 4, lastStamp = latest?.stamp ?? LONG_AGO; at < packet.length; at += 4) {
    const input = inputAt(packet, at);
    if (input.stamp <= lastStamp) throw new Malformed('Inputs are out of order.');
    lastStamp = input.stamp;
    enqueue(queue, input);
  }
  if (waitingCount(queue) > MAX_QUEUED) dequeue(queue, waitingCount(queue) - MAX_QUEUED);
  link.heardAt = clock;
  if (margin >= link.tightestMargin) return;
  link.tightestHeard = heard;
  link.tightestMargin = margin;
}

/** The seat's input for this tick, if it differs from the one that it holds. */
export function nextInput(link: InputBuffer | undefined, tick: number, held: Input): Input | undefined {
  const due = link && takeDue(link.queue, tick, held.buttons);
  if (due) link.applied = due.stamp;
  const isGone = !link || isSilent(link, tick);
  const input = due ?? (isGone ? { buttons: 0, aimX: held.aimX, aimY: held.aimY } : held);
  return sameInput(input, held) ? undefined : input;
}

export function ackOf(link: InputBuffer, seat: number, clock: number): InputAck {
  if (link.tightestMargin !== NO_PACKET && clock - link.reportedAt >= REPORT_EVERY_TICKS) {
    link.reportedHeard = link.tightestHeard;
    link.reportedMargin = link.tightestMargin;
    link.reportedAt = clock;
    link.tightestMargin = NO_PACKET;
  }
  return { id: seat, applied: link.applied, heard: link.reportedHeard, margin: link.reportedMargin };
}
