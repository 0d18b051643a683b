// Writes PNGs of every kind, which pngjs's own writer cannot.
import { crc32, deflateSync } from 'node:zlib';

export function chunk(type, data = []) {
  const body = Buffer.concat([Buffer.from(type), Buffer.from(data)]);
  const whole = Buffer.alloc(body.length + 8);
  whole.writeUInt32BE(body.length - 4);
  body.copy(whole, 4);
  whole.writeUInt32BE(crc32(body), body.length + 4);
  return whole;
}

export function header({ width, height, depth = 8, colourType = 6, interlaced = false }) {
  const data = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, depth, colourType, 0, 0, Number(interlaced)]);
  data.writeUInt32BE(width);
  data.writeUInt32BE(height, 4);
  return chunk('IHDR', data);
}

export const pngOf = (...chunks) =>
  Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), ...chunks, chunk('IEND')]);

/** The pass of each pixel in an 8x8 block, as the PNG specification draws it. */
const ADAM7 = [
  '16462646',
  '77777777',
  '56565656',
  '77777777',
  '36463646',
  '77777777',
  '56565656',
  '77777777',
];

function packRow(samples, depth) {
  const row = Buffer.alloc(1 + Math.ceil((samples.length * depth) / 8));
  samples.forEach((sample, index) => {
    if (depth === 16) row.writeUInt16BE(sample, 1 + 2 * index);
    else row[1 + ((index * depth) >> 3)] |= sample << (8 - depth - ((index * depth) & 7));
  });
  return row;
}

/** `solid` and `air` are the samples of one pixel, and `extra` the chunks before the pixels. */
export function drawPng({ isSolid, solid = [90, 160, 70, 255], air = [0, 0, 0, 0], extra = [], ...format }) {
  const { width, height, depth = 8, interlaced } = format;
  const rows = [];
  for (const pass of interlaced ? '1234567' : '1') {
    for (let y = 0; y < height; y++) {
      const samples = [];
      for (let x = 0; x < width; x++)
        if (!interlaced || ADAM7[y % 8][x % 8] === pass) samples.push(...(isSolid(x, y) ? solid : air));
      if (samples.length > 0) rows.push(packRow(samples, depth));
    }
  }
  return pngOf(header(format), ...extra, chunk('IDAT', deflateSync(Buffer.concat(rows))));
}

/** A playable Archery map: level ground with a mound in the middle. */
export function hillPng({ width = 640, height = 360, ...rest } = {}) {
  const top = (x) => 0.8 * height - Math.max(0, 0.2 * height - Math.abs(x - width / 2) / 2);
  return drawPng({ width, height, isSolid: (x, y) => y >= top(x), ...rest });
}
