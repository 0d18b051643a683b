import type * as Msgpackr from 'msgpackr';
// @ts-expect-error This build compiles no code at run time, which suits a strict CSP, but it ships no types.
import * as noEval from 'msgpackr/index-no-eval';
import { Malformed } from './bytes.ts';

const { Packr } = noEval as typeof Msgpackr;
const packr = new Packr({
  useRecords: false,
  structuredClone: false,
  variableMapSize: true,
  // Otherwise `undefined` is written as an extension.
  skipValues: [undefined],
  encodeUndefinedAsNil: true,
} as Msgpackr.Options);

const MAX_DEPTH = 8;

/** The result is a view on a larger buffer, which it keeps alive: copy it before storing it. */
export function pack(value: unknown): Uint8Array {
  return packr.pack(value);
}

/** By first byte, for binary, text, arrays and maps: the size of the length, and the values per unit of it. */
// biome-ignore format: a row for each type
const SIZED: Record<number, readonly [lengthBytes: number, valuesEach: number]> = {
  196: [1, 0], 197: [2, 0], 198: [4, 0],
  217: [1, 0], 218: [2, 0], 219: [4, 0],
  220: [2, 1], 221: [4, 1],
  222: [2, 2], 223: [4, 2],
};
/** By first byte: the size of nil, the booleans and the numbers. */
// biome-ignore format: a table
const FIXED: Record<number, number> = { 192: 0, 194: 0, 195: 0, 202: 4, 203: 8, 204: 1, 205: 2, 206: 4, 208: 1, 209: 2, 210: 4 };

/** Returns where the value at `start` ends. msgpackr cannot be told to refuse extensions or deep nesting, so this does. */
function skipValue(bytes: Uint8Array, start: number, depth: number): number {
  if (start >= bytes.length) throw new Malformed('The message ends too early.');
  if (depth > MAX_DEPTH) throw new Malformed('The message is nested too deeply.');
  const first = bytes[start];
  let at = start + 1;
  if (first < 0x80 || first >= 0xe0) return at;
  if (first >= 0xa0 && first < 0xc0) return at + (first & 0x1f);
  if (first in FIXED) return at + FIXED[first];

  let values = (first & 0x0f) * (first < 0x90 ? 2 : 1);
  if (first >= 0xc0) {
    if (!(first in SIZED)) throw new Malformed('The message uses a msgpack type that is not allowed.');
    const [lengthBytes, valuesEach] = SIZED[first];
    let length = 0;
    for (let i = 0; i < lengthBytes; i++) length = length * 256 + (bytes[at++] ?? 0);
    if (valuesEach === 0) return at + length;
    values = length * valuesEach;
  }
  for (; values > 0; values--) at = skipValue(bytes, at, depth + 1);
  return at;
}

/**
 * Fills `values` from the start of a short array, and returns where it stopped. It returns -1 unless the array
 * begins with that many integers of up to 16 bits.
 */
export function readLeadingIntegers(bytes: Uint8Array, values: number[]): number {
  if (bytes[0] >> 4 !== 0x9 || (bytes[0] & 0x0f) < values.length) return -1;
  let at = 1;
  for (let index = 0; index < values.length; index++) {
    const first = bytes[at++];
    if (first < 0x80 || first >= 0xe0) values[index] = (first << 24) >> 24;
    else if (first === 0xcc) values[index] = bytes[at++];
    else if (first === 0xcd) values[index] = (bytes[at++] << 8) | bytes[at++];
    else if (first === 0xd0) values[index] = (bytes[at++] << 24) >> 24;
    else if (first === 0xd1) values[index] = ((bytes[at++] << 24) >> 16) | bytes[at++];
    else return -1;
  }
  return at;
}

/** Reads a short array of integers, or returns null. Most input packets are one, and so skip both passes of `unpack`. */
function unpackIntegers(bytes: Uint8Array): number[] | null {
  if (bytes[0] >> 4 !== 0x9) return null;
  const values: number[] = new Array(bytes[0] & 0x0f);
  return readLeadingIntegers(bytes, values) === bytes.length ? values : null;
}

/** It is safe for untrusted bytes. The result is plain data, and still has to be validated. */
export function unpack(bytes: Uint8Array): unknown {
  const integers = unpackIntegers(bytes);
  if (integers) return integers;
  if (skipValue(bytes, 0, 0) !== bytes.length) throw new Malformed('The message is not one msgpack value.');
  try {
    return packr.unpack(bytes);
  } catch {
    throw new Malformed('The message is not valid msgpack.');
  }
}
