import { BadInput } from '../../world/bad-input.ts';

/** Bytes that no encoder of ours wrote. Decoders throw this and nothing else. */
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

/** A copy of what was written, which leaves the writer empty for reuse. */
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

/** Zigzag order (0, -1, 1, -2 ...), so that a small number of either sign takes one byte. */
export function writeInt(writer: ByteWriter, value: number): void {
  writeUint(writer, (value << 1) ^ (value >> 31));
}

export function readInt(reader: ByteReader): number {
  const zigzag = readUint(reader);
  return (zigzag >>> 1) ^ -(zigzag & 1);
}

/** Reads an index, and returns the item of the list that it names. */
export function readItem<T>(reader: ByteReader, items: readonly T[]): T {
  const item = items[readUint(reader)];
  if (item === undefined) throw new Malformed('The data names something that its schema lacks.');
  return item;
}
