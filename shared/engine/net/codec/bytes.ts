import { BadInput } from '../../world/bad-input.ts';

/** Decoders throw this, and nothing else, for bytes that no encoder of ours wrote. */
export class Malformed extends BadInput {}

export interface ByteWriter {
  bytes: Uint8Array;
  length: number;
}

export interface ByteReader {
  readonly bytes: Uint8Array;
  offset: number;
}

export const createWriter = (): ByteWriter => ({ bytes: new Uint8Array(64), length: 0 });
export const createReader = (bytes: Uint8Array): ByteReader => ({ bytes, offset: 0 });

/** Returns a copy of what was written, and empties the writer for reuse. */
export function takeBytes(writer: ByteWriter): Uint8Array {
  const bytes = writer.bytes.slice(0, writer.length);
  writer.length = 0;
  return bytes;
}

export function writeByte(writer: ByteWriter, byte: number): void {
  if (writer.length === writer.bytes.length) {
    const larger = new Uint8Array(writer.length * 2);
    larger.set(writer.bytes);
    writer.bytes = larger;
  }
  writer.bytes[writer.length++] = byte;
}

export function readByte(reader: ByteReader): number {
  if (reader.offset >= reader.bytes.length) throw new Malformed('The data ends too early.');
  return reader.bytes[reader.offset++];
}

/** Seven bits a byte, lowest first. The top bit says that more follow. */
export function writeUint(writer: ByteWriter, value: number): void {
  let rest = value >>> 0;
  for (; rest > 0x7f; rest >>>= 7) writeByte(writer, (rest & 0x7f) | 0x80);
  writeByte(writer, rest);
}

export function readUint(reader: ByteReader): number {
  let value = 0;
  for (let shift = 0; shift < 35; shift += 7) {
    const byte = readByte(reader);
    value |= (byte & 0x7f) << shift;
    if (byte < 0x80) return value >>> 0;
  }
  throw new Malformed('A number is longer than 32 bits.');
}

/** Zigzag order (0, -1, 1, -2 ...), so that a small number of either sign has a short code. */
const toZigzag = (value: number): number => (value << 1) ^ (value >> 31);
const fromZigzag = (zigzag: number): number => (zigzag >>> 1) ^ -(zigzag & 1);

export function writeInt(writer: ByteWriter, value: number): void {
  writeUint(writer, toZigzag(value));
}

export function readInt(reader: ByteReader): number {
  return fromZigzag(readUint(reader));
}

/** Reads an index, and returns the item of the list that it names. */
export function readItem<T>(reader: ByteReader, items: readonly T[]): T {
  const item = items[readUint(reader)];
  if (item === undefined) throw new Malformed('The data names something that its schema lacks.');
  return item;
}

// Most numbers in a diff are tiny, so the rest of this file codes them in single bits, highest first.

/** Together with the seven bits that may be waiting, this many still fit V8's small integers. */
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

/** For a number that is mostly 0, which then takes one bit. It must lie within 30 bits. */
export function writeSigned(bits: Bits<ByteWriter>, value: number): void {
  writePositive(bits, toZigzag(value) + 1);
}

export function readSigned(bits: Bits<ByteReader>): number {
  return fromZigzag(readPositive(bits) - 1);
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
