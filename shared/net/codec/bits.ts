// Numbers in fewer bits than a byte, highest bit first. A diff's are mostly tiny.
import { type ByteReader, type ByteWriter, Malformed, readByte, writeByte } from './bytes.ts';

/** With the seven that may be waiting, this many still fit a small integer. */
const BITS_AT_ONCE = 16;

/** The low `count` bits of `waiting` are part of a byte: yet to be written, or yet to be read. */
export interface Bits<Bytes> {
  readonly bytes: Bytes;
  waiting: number;
  count: number;
}

export const createBits = <Bytes>(bytes: Bytes): Bits<Bytes> => ({ bytes, waiting: 0, count: 0 });

const widthOf = (value: number): number => 32 - Math.clz32(value);
const lowBits = (value: number, count: number): number => value & ((1 << count) - 1);

function writeBits(bits: Bits<ByteWriter>, value: number, width: number): void {
  for (let left = width; left > 0; ) {
    const taken = Math.min(left, BITS_AT_ONCE);
    left -= taken;
    const waiting = (bits.waiting << taken) | lowBits(value >>> left, taken);
    let count = bits.count + taken;
    for (; count >= 8; count -= 8) writeByte(bits.bytes, waiting >> (count - 8));
    bits.waiting = lowBits(waiting, count);
    bits.count = count;
  }
}

/** Fills the last byte with zeros. A reader needs no such call. */
export function finishBits(bits: Bits<ByteWriter>): void {
  writeBits(bits, 0, -bits.count & 7);
}

function readBit(bits: Bits<ByteReader>): number {
  if (bits.count === 0) {
    bits.waiting = readByte(bits.bytes);
    bits.count = 8;
  }
  return (bits.waiting >> --bits.count) & 1;
}

/** The number whose top bit is known to be 1, and is followed by `count` more. */
function readBelowTopBit(bits: Bits<ByteReader>, count: number): number {
  if (count > 31) throw new Malformed('A number is longer than 32 bits.');
  let value = 1;
  for (let left = count; left > 0; left--) value = value * 2 + readBit(bits);
  return value;
}

/** Elias's gamma code, for 1 and up: a zero for each bit after the first, and then the number. */
export function writePositive(bits: Bits<ByteWriter>, value: number): void {
  const width = widthOf(value);
  writeBits(bits, 0, width - 1);
  writeBits(bits, value, width);
}

export function readPositive(bits: Bits<ByteReader>): number {
  let zeros = 0;
  while (readBit(bits) === 0) zeros++;
  return readBelowTopBit(bits, zeros);
}

/** Any 32-bit integer but 0: the width of its magnitude, the bits below the top one, and 1 for a minus. */
export function writeNonzero(bits: Bits<ByteWriter>, value: number): void {
  const magnitude = Math.abs(value);
  const width = widthOf(magnitude);
  writePositive(bits, width);
  writeBits(bits, (magnitude << 1) | (value >>> 31), width);
}

export function readNonzero(bits: Bits<ByteReader>): number {
  const magnitude = readBelowTopBit(bits, readPositive(bits) - 1);
  return (readBit(bits) === 1 ? -magnitude : magnitude) | 0;
}
