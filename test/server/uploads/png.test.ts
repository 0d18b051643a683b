import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readMapFile } from '../../../server/uploads/map-file.ts';
import { readPng } from '../../../server/uploads/png.ts';
import { writeMap } from '../../../shared/engine/maps/format.ts';
import { solidPixels } from '../../../shared/engine/maps/map.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { maskBit, maskIndex } from '../../../shared/physics/terrain/mask.ts';
import { chunk, drawPng, header, hillPng, pngOf } from '../../support/png.ts';

/** No multiple of 16, or of 8, and with no symmetry. */
const SHAPE = { width: 37, height: 21, isSolid: (x, y) => (x * x + 3 * y) % 7 < 3 };
const PALETTE = [chunk('PLTE', [9, 9, 9, 0, 0, 0]), chunk('tRNS', [0])];

const KINDS = {
  RGBA: {},
  'RGBA, barely visible': { solid: [0, 0, 0, 1], air: [255, 255, 255, 0] },
  '16-bit RGBA, barely visible': { depth: 16, solid: [0, 0, 0, 1], air: [9, 9, 9, 0] },
  'grey with alpha': { colourType: 4, solid: [0, 255], air: [255, 0] },
  '16-bit grey with alpha': { colourType: 4, depth: 16, solid: [0, 256], air: [7, 0] },
  'RGB with tRNS': {
    colourType: 2,
    solid: [1, 2, 4],
    air: [1, 2, 3],
    extra: [chunk('tRNS', [0, 1, 0, 2, 0, 3])],
  },
  '16-bit RGB with tRNS': {
    colourType: 2,
    depth: 16,
    solid: [1, 2, 4],
    air: [1, 2, 3],
    extra: [chunk('tRNS', [0, 1, 0, 2, 0, 3])],
  },
  ...Object.fromEntries(
    [1, 2, 4, 8].map((depth) => [
      `${depth}-bit palette`,
      { colourType: 3, depth, solid: [1], air: [0], extra: PALETTE },
    ]),
  ),
  ...Object.fromEntries(
    [1, 2, 4, 8, 16].map((depth) => [
      `${depth}-bit grey with tRNS`,
      { colourType: 0, depth, solid: [0], air: [1], extra: [chunk('tRNS', [0, 1])] },
    ]),
  ),
};

function maskOf({ width, height, isSolid }) {
  const columns = Math.ceil(width / 16);
  const mask = new Uint16Array(columns * Math.ceil(height / 16) * 16);
  for (let y = 0; y < height; y++)
    for (let x = 0; x < width; x++) if (isSolid(x, y)) mask[maskIndex(columns, x, y)] |= maskBit(x);
  return mask;
}

test.each(Object.entries(KINDS))('%s gives the shape, interlaced or not', (_, kind) => {
  for (const shape of [SHAPE, { ...SHAPE, width: 1, height: 3 }]) {
    for (const interlaced of [false, true])
      expect(readPng(drawPng({ ...shape, ...kind, interlaced })).terrain).toEqual(maskOf(shape));
  }
});

test('a bare picture is an Archery map, with as many solid pixels as it has', () => {
  const [map] = readMapFile(MODES, drawPng({ width: 650, height: 200, isSolid: (_x, y) => y >= 150 })).maps;
  expect(map).toMatchObject({ mode: 'archery', width: 41, height: 13, things: [] });
  expect(solidPixels(map.terrain)).toBe(650 * 50);
});

const HILL = { width: 320, height: 160, isSolid: (x, y) => y >= 40 + (x >> 3) };

test.each(
  Object.entries({
    'brown on white': { colourType: 2, solid: [120, 70, 30], air: [255, 255, 255] },
    'brown on black': { colourType: 2, solid: [120, 70, 30], air: [0, 0, 0] },
    'an alpha channel that is not used': { solid: [0, 0, 0, 255], air: [90, 160, 250, 255] },
    '16 bits': { colourType: 2, depth: 16, solid: [0, 40_000, 0], air: [65_535, 65_535, 65_535] },
    '1-bit grey': { colourType: 0, depth: 1, solid: [0], air: [1] },
    '2-bit palette': {
      colourType: 3,
      depth: 2,
      solid: [1],
      air: [0],
      extra: [chunk('PLTE', [0, 0, 0, 9, 200, 9])],
    },
  }),
)('with no transparency the background is air, even if there is more ground: %s', (_, kind) => {
  const { maps, warnings } = readMapFile(MODES, drawPng({ ...HILL, ...kind }));
  expect(maps[0].terrain).toEqual(maskOf(HILL));
  expect(warnings[0]).toMatch(/no transparency, so its background, #[0-9a-f]{6}, is taken as air/);
});

test('notes inside a PNG and bytes after it are dropped', () => {
  const noted = drawPng({ ...SHAPE, extra: [chunk('tEXt', 'Comment\0Private')] });
  expect(Buffer.from(readPng(Buffer.concat([noted, Buffer.from('\r\n')])).picture)).toEqual(drawPng(SHAPE));
});

test('a picture of the largest size is read', { tags: 'slow' }, () => {
  const rows = Buffer.alloc(4096 * 513);
  for (let y = 4000; y < 4096; y++) rows.fill(255, y * 513 + 1, (y + 1) * 513);
  const format = { width: 4096, height: 4096, depth: 1, colourType: 3 };
  const [map] = readMapFile(MODES, pngOf(header(format), ...PALETTE, chunk('IDAT', deflateSync(rows)))).maps;
  expect([map.width, map.height, solidPixels(map.terrain)]).toEqual([256, 256, 4096 * 96]);
});

const zeros = (count) => chunk('IDAT', deflateSync(Buffer.alloc(count)));
const FINE = drawPng(SHAPE);
const withPicture = (picture) =>
  Buffer.from(writeMap({ ...readMapFile(MODES, hillPng({ width: 320, height: 160 })).maps[0], picture }));

test.each([
  ['all of one colour', drawPng({ ...SHAPE, isSolid: () => true, solid: [9, 9, 9, 255] })],
  ['no ground', drawPng({ ...SHAPE, isSolid: () => false })],
  ['JPEG', Buffer.from('ffd8ffe000104a464946', 'hex')],
  ['4097x4096 pixels, and the limit is 4096x4096', pngOf(header({ width: 4097, height: 4096 }))],
  ['header is not valid', pngOf(header({ width: 0, height: 5 }))],
  ['more pixels than its header says', pngOf(header({ ...SHAPE, interlaced: true }), zeros(2 ** 24))],
  ['fewer pixels than its header says', pngOf(header(SHAPE), zeros(100))],
  ['IHDR chunk is repeated', drawPng({ ...SHAPE, extra: [header({ width: 60_000, height: 60_000 })] })],
  ['checksum', FINE.with(FINE.length - 13, FINE.at(-13) ^ 1)],
  ['limit of 16 MiB', Buffer.concat([FINE, Buffer.alloc(2 ** 24)])],
  ['signature is wrong', withPicture(Buffer.from('<svg onload="">'))],
  ['more than the map', withPicture(hillPng({ width: 321, height: 160 }))],
])('refused: %s', (cause, file) => {
  expect(() => readMapFile(MODES, file)).toThrow(cause);
});

test('a PNG that is cut anywhere is called truncated', () => {
  for (let length = 8; length < FINE.length; length++)
    expect(() => readMapFile(MODES, FINE.subarray(0, length))).toThrow('truncated');
});
