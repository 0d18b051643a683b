// One socket's inputs on their way into the world, and the acknowledgement that tells the client when they arrived.
import { Malformed } from '../../shared/engine/net/codec/bytes.ts';
import * as inputQueue from '../../shared/engine/net/input-queue.ts';
import { type InputPacket, MAX_PREDICTED_TICKS } from '../../shared/engine/net/protocol.ts';
import { type Input, type StampedInput, sameInput } from '../../shared/engine/world/input.ts';
import { seconds } from '../../shared/engine/world/units.ts';

/** Holds all that a 5 s stall lets through at once. */
const MAX_QUEUED = 512;
/** Longer than a heartbeat plus a half-second stall, and shorter than a second. */
export const SILENT_AFTER_TICKS = seconds(0.9);
const REPORT_EVERY_TICKS = 8;
const LONG_AGO = -(1 << 29);
/** More than any packet's margin. */
const NO_PACKET = 1 << 29;

/** Every packet writes here, so the numbers are small integers, which V8 keeps in the object itself. */
export interface InputBuffer {
  readonly queue: inputQueue.InputQueue;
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
    queue: inputQueue.createInputQueue(),
    heardAt: LONG_AGO,
    applied: 0,
    tightestHeard: 0,
    tightestMargin: NO_PACKET,
    reportedHeard: 0,
    reportedMargin: 0,
    reportedAt: LONG_AGO,
  };
}

const isSilent = (buffer: InputBuffer, clock: number): boolean => clock - buffer.heardAt > SILENT_AFTER_TICKS;

export function acceptPacket(
  buffer: InputBuffer,
  packet: InputPacket,
  clock: number,
  onQueued?: (input: StampedInput) => void,
): void {
  const heard = packet[2];
  const margin = heard - clock;
  if (margin > 2 * MAX_PREDICTED_TICKS) throw new Malformed('An input is stamped too far in the future.');
  const { queue } = buffer;
  const latest = inputQueue.latestInput(queue);
  // Only changes are sent, so what was released during a silence has to be pressed again.
  if (latest && isSilent(buffer, clock) && inputQueue.waitingCount(queue) === 0)
    inputQueue.enqueue(queue, latest);
  for (let at = 4, lastStamp = latest?.stamp ?? LONG_AGO; at < packet.length; at += 4) {
    const input = inputQueue.inputAt(packet, at);
    if (input.stamp <= lastStamp) throw new Malformed('Inputs are out of order.');
    lastStamp = input.stamp;
    inputQueue.enqueue(queue, input);
    onQueued?.(input);
  }
  if (inputQueue.waitingCount(queue) > MAX_QUEUED)
    inputQueue.dequeue(queue, inputQueue.waitingCount(queue) - MAX_QUEUED);
  buffer.heardAt = clock;
  if (margin >= buffer.tightestMargin) return;
  buffer.tightestHeard = heard;
  buffer.tightestMargin = margin;
}

/** Returns the seat's input for this tick, if it differs from the one that it holds. */
export function nextInput(buffer: InputBuffer | undefined, tick: number, held: Input): Input | undefined {
  const due = buffer && inputQueue.takeDue(buffer.queue, tick, held.buttons);
  if (due) buffer.applied = due.stamp;
  const isGone = !buffer || isSilent(buffer, tick);
  const input = due ?? (isGone ? { buttons: 0, aimX: held.aimX, aimY: held.aimY } : held);
  return sameInput(input, held) ? undefined : input;
}

export function ackOf(buffer: InputBuffer, seat: number, clock: number): inputQueue.InputAck {
  if (buffer.tightestMargin !== NO_PACKET && clock - buffer.reportedAt >= REPORT_EVERY_TICKS) {
    buffer.reportedHeard = buffer.tightestHeard;
    buffer.reportedMargin = buffer.tightestMargin;
    buffer.reportedAt = clock;
    buffer.tightestMargin = NO_PACKET;
  }
  return { id: seat, applied: buffer.applied, heard: buffer.reportedHeard, margin: buffer.reportedMargin };
}
