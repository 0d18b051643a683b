import { deflateSync } from 'node:zlib';
import { chunk, header, pngOf } from '../support/png.ts';

/** The lower half is ground. Its first rows are noise, which by default makes the file nearly as large as it may be. */
export function largestPng({ depth = 8, side = 4096, noiseBytes = 15 * 2 ** 20, seed = 1 }) {
  const stride = 1 + (side * depth) / 2;
  const rows = Buffer.alloc(stride * side).fill(255, (stride * side) / 2);
  for (let at = rows.length / 2, state = seed, end = at + noiseBytes; at < end; at++) {
    state = Math.imul(state, 1664525) + 1013904223;
    rows[at] = state >>> 24;
  }
  for (let y = 0; y < side; y++) rows[y * stride] = 0;
  return pngOf(header({ width: side, height: side, depth }), chunk('IDAT', deflateSync(rows, { level: 1 })));
}
