import { defineKind, type EntityOf, field } from '../world/entities.ts';
import type { StampedInput } from '../world/input.ts';
import { INPUT, type InputPacket } from './protocol.ts';

const STRIDE = 4;
const NO_STAMP = -(1 << 30);

/**
 * Inputs lie end to end as `stamp, buttons, aimX, aimY`. The first is the one last taken, and the rest are waiting.
 * A server queues thousands a second, and as objects each would be a cache miss by the time that it is due.
 */
export interface InputQueue {
  readonly values: number[];
  end: number;
}

export const createInputQueue = (): InputQueue => ({ values: [NO_STAMP, 0, 0, 0], end: STRIDE });
export const waitingCount = ({ end }: InputQueue): number => end / STRIDE - 1;

/** Returns the input that was queued last, whether or not it is still waiting. */
export function latestInput({ values, end }: InputQueue): StampedInput | undefined {
  const at = end - STRIDE;
  if (values[at] === NO_STAMP) return undefined;
  return { stamp: values[at], buttons: values[at + 1], aimX: values[at + 2], aimY: values[at + 3] };
}

export function enqueue(queue: InputQueue, { stamp, buttons, aimX, aimY }: StampedInput): void {
  const { values, end } = queue;
  values[end] = stamp;
  values[end + 1] = buttons;
  values[end + 2] = aimX;
  values[end + 3] = aimY;
  queue.end += STRIDE;
}

/** Removes the oldest `count` waiting inputs, and returns the last of them. */
export function dequeue(queue: InputQueue, count: number): StampedInput {
  const { values } = queue;
  queue.end -= count * STRIDE;
  for (let at = 0; at < queue.end; at++) values[at] = values[at + count * STRIDE];
  return { stamp: values[0], buttons: values[1], aimX: values[2], aimY: values[3] };
}

/**
 * Removes and returns the input for a tick, if any is due. Late changes of aim collapse, but late changes
 * of button apply one a tick, so a tap is never lost. The server applies this rule and the replica predicts it.
 */
export function takeDue(queue: InputQueue, tick: number, heldButtons: number): StampedInput | undefined {
  const { values, end } = queue;
  let count = 0;
  for (let at = STRIDE; at < end && values[at] <= tick; at += STRIDE) {
    count++;
    if (values[at + 1] !== heldButtons) break;
  }
  return count > 0 ? dequeue(queue, count) : undefined;
}

export function toPacket(
  epoch: number,
  clock: number,
  lastSnapshot: number,
  inputs: readonly StampedInput[],
): InputPacket {
  const packet: [...InputPacket] = [INPUT, epoch, clock, lastSnapshot];
  for (const { stamp, buttons, aimX, aimY } of inputs) packet.push(clock - stamp, buttons, aimX, aimY);
  return packet;
}

/** Reads the change of input that starts at index `at` of a packet. */
export function inputAt(packet: InputPacket, at: number): StampedInput {
  return {
    stamp: packet[2] - packet[at],
    buttons: packet[at + 1],
    aimX: packet[at + 2],
    aimY: packet[at + 3],
  };
}

/** What the server tells each seat about its inputs. It is coded as a table, but is no part of the world. */
export const INPUT_ACK = defineKind('receipt', {
  /** The stamp of the last input that was applied. */
  applied: field.shown(1),
  /** The clock in the recent packet that arrived with the least time to spare. */
  heard: field.shown(),
  /** The number of ticks by which that clock led the server's on arrival. */
  margin: field.shown(),
});

export type InputAck = EntityOf<typeof INPUT_ACK>;
