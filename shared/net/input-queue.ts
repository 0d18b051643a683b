import type { Input } from '../world/input.ts';
import { INPUT, type InputPacket } from './messages.ts';

export interface StampedInput extends Input {
  /** The tick that it is meant for. */
  readonly stamp: number;
}

/**
 * Removes and returns the input for a tick, if any is due. Late changes of aim collapse, but late changes
 * of button apply one a tick, so a tap is never lost. The server applies this rule and the replica predicts it.
 */
export function takeDue(queue: StampedInput[], tick: number, heldButtons: number): StampedInput | undefined {
  let due: StampedInput | undefined;
  while (queue.length > 0 && queue[0].stamp <= tick) {
    due = queue.shift();
    if (due?.buttons !== heldButtons) break;
  }
  return due;
}

export function toPacket(
  epoch: number,
  clock: number,
  lastSnapshot: number,
  inputs: readonly StampedInput[],
): InputPacket {
  const changes = inputs.flatMap(({ stamp, buttons, aimX, aimY }) => [clock - stamp, buttons, aimX, aimY]);
  return [INPUT, epoch, clock, lastSnapshot, ...changes];
}

export function inputsOf(packet: InputPacket): StampedInput[] {
  const inputs: StampedInput[] = [];
  for (let at = 4; at < packet.length; at += 4) {
    inputs.push({
      stamp: packet[2] - packet[at],
      buttons: packet[at + 1],
      aimX: packet[at + 2],
      aimY: packet[at + 3],
    });
  }
  return inputs;
}
