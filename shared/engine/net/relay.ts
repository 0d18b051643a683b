// Inputs that the server has queued and not yet applied travel with the diffs, so that clients can step rivals
// through them. Each is sent once, as its difference from the seat's inputs before it.
import { MAX_SEATS } from '../world/entities.ts';
import { Button, type StampedInput } from '../world/input.ts';
import {
  type Bits,
  type ByteReader,
  type ByteWriter,
  createBits,
  finishBits,
  Malformed,
  readInt,
  readPositive,
  readSigned,
  readUint,
  writeInt,
  writePositive,
  writeSigned,
  writeUint,
} from './codec/bytes.ts';

/** An input is stamped at most 120 ticks ahead, and a seat has at most one for each tick. */
const MAX_PER_SEAT = 128;
/** What comes next is guessed from this many inputs, so they are kept even after their ticks have passed. */
const HISTORY = 5;
/** Inputs that are at most this many ticks apart are taken for one movement. */
const MOVING_TICKS = 4;
const STEERING = Button.Left | Button.Right | Button.Up | Button.Down | Button.Point;
const BLANK: StampedInput = { stamp: 0, buttons: 0, aimX: 0, aimY: 0 };

/** By seat, oldest first. Both ends keep the same lists. */
export type RelayedInputs = StampedInput[][];

export interface Relay {
  readonly sent: RelayedInputs;
  readonly unsent: RelayedInputs;
}

export const createRelay = (): Relay => ({ sent: [], unsent: [] });

function listOf(inputs: RelayedInputs, seat: number): StampedInput[] {
  while (inputs.length <= seat) inputs.push([]);
  return inputs[seat];
}

/** An input replaces those from its tick on, as when a person takes over from a bot that had planned further. */
function append(list: StampedInput[], input: StampedInput): void {
  while (list.length > 0 && list[list.length - 1].stamp >= input.stamp) list.pop();
  list.push(input);
}

function forgetApplied(list: StampedInput[], clock: number, keptCount: number): void {
  while (list.length > keptCount && list[0].stamp <= clock) list.shift();
}

export function relayInput({ unsent }: Relay, seat: number, input: StampedInput): void {
  append(listOf(unsent, seat), input);
}

/** Whether someone has changed course since the last inputs were sent, which is what most spoils a guess. */
export function hasUnsentTurn({ sent, unsent }: Relay): boolean {
  return unsent.some((list, seat) =>
    list.some(({ buttons }) => (buttons ^ (sent[seat]?.at(-1)?.buttons ?? 0)) & STEERING),
  );
}

/** Inputs that came at short intervals are expected to go on so. */
function guessStamp(list: readonly StampedInput[], clock: number): number {
  const last = list.at(-1) ?? BLANK;
  const gap = last.stamp - (list.at(-2)?.stamp ?? -Infinity);
  return Math.max(last.stamp + (gap <= MOVING_TICKS ? gap : 1), clock + 1);
}

/** A pointer that was moving is expected to keep its pace. */
function guessInputAt(list: readonly StampedInput[], stamp: number): StampedInput {
  const last = list.at(-1) ?? BLANK;
  const before = list.at(-2) ?? last;
  const [gap, ticksOn] = [last.stamp - before.stamp, stamp - last.stamp];
  const isMoving = gap > 0 && gap <= MOVING_TICKS && ticksOn > 0 && ticksOn <= MOVING_TICKS;
  const onward = (from: number, to: number): number =>
    isMoving ? to + Math.trunc(((to - from) * ticksOn) / gap) : to;
  return {
    stamp,
    buttons: last.buttons,
    aimX: onward(before.aimX, last.aimX),
    aimY: onward(before.aimY, last.aimY),
  };
}

function writeInput(
  bits: Bits<ByteWriter>,
  input: StampedInput,
  list: readonly StampedInput[],
  clock: number,
): void {
  const guess = guessInputAt(list, input.stamp);
  writeSigned(bits, input.stamp - guessStamp(list, clock));
  writePositive(bits, (input.buttons ^ guess.buttons) + 1);
  writeSigned(bits, input.aimX - guess.aimX);
  writeSigned(bits, input.aimY - guess.aimY);
}

function readInput(bits: Bits<ByteReader>, list: readonly StampedInput[], clock: number): StampedInput {
  const guess = guessInputAt(list, guessStamp(list, clock) + readSigned(bits));
  return {
    stamp: guess.stamp,
    buttons: guess.buttons ^ (readPositive(bits) - 1),
    aimX: guess.aimX + readSigned(bits),
    aimY: guess.aimY + readSigned(bits),
  };
}

/** Writes the inputs that are new since the last snapshot and still to come. Returns false if there are none. */
export function writeNewInputs(writer: ByteWriter, { sent, unsent }: Relay, clock: number): boolean {
  for (const list of unsent) forgetApplied(list, clock, 0);
  let seatCount = unsent.length;
  while (seatCount > 0 && unsent[seatCount - 1].length === 0) seatCount--;
  if (seatCount === 0) return false;
  const bits = createBits(writer);
  writePositive(bits, seatCount);
  for (let seat = 0; seat < seatCount; seat++) {
    const list = listOf(sent, seat);
    writePositive(bits, unsent[seat].length + 1);
    for (const input of unsent[seat]) {
      writeInput(bits, input, list, clock);
      append(list, input);
    }
    forgetApplied(list, clock, HISTORY);
    unsent[seat].length = 0;
  }
  finishBits(bits);
  return true;
}

function checkCount(count: number, limit: number): number {
  if (count > limit) throw new Malformed('Too many inputs are relayed.');
  return count;
}

export function readNewInputs(reader: ByteReader, relayed: RelayedInputs, clock: number): void {
  const bits = createBits(reader);
  const seatCount = checkCount(readPositive(bits), MAX_SEATS);
  for (let seat = 0; seat < seatCount; seat++) {
    const list = listOf(relayed, seat);
    for (let left = checkCount(readPositive(bits) - 1, MAX_PER_SEAT); left > 0; left--)
      append(list, readInput(bits, list, clock));
    forgetApplied(list, clock, HISTORY);
    checkCount(list.length, MAX_PER_SEAT);
  }
}

/** For a keyframe, so that a new client can follow the same diffs as everyone else. */
export function writeAllInputs(writer: ByteWriter, relayed: RelayedInputs): void {
  writeUint(writer, relayed.length);
  for (const list of relayed) {
    writeUint(writer, list.length);
    for (const { stamp, buttons, aimX, aimY } of list)
      for (const value of [stamp, buttons, aimX, aimY]) writeInt(writer, value);
  }
}

export function readAllInputs(reader: ByteReader): RelayedInputs {
  const next = (): number => readInt(reader);
  return Array.from({ length: checkCount(readUint(reader), MAX_SEATS) }, () =>
    Array.from({ length: checkCount(readUint(reader), MAX_PER_SEAT) }, () => ({
      stamp: next(),
      buttons: next(),
      aimX: next(),
      aimY: next(),
    })),
  );
}
