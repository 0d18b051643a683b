// Reads a PNG as terrain. pngjs trusts its input in several ways, so the file's structure is checked first.
import { inflateSync } from 'node:zlib';
import { PNG, type PNGWithMetadata } from 'pngjs';
import {
  MAX_DRAWN_SIDE_TILES,
  MAX_PICTURE_BYTES,
  MAX_SQUARE_TILES,
  MIB,
  type Size,
} from '../../shared/engine/maps/map.ts';
import { sizeProblem } from '../../shared/engine/maps/validate.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { TILE_PIXELS } from '../../shared/engine/world/units.ts';
import {
  type Colour,
  guessAir,
  type PictureTerrain,
  terrainOf,
  tilesOf,
} from '../../shared/physics/terrain/picture.ts';

const PNG_SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');

/** Other chunks are dropped: notes may be private, and an orientation or animation would not match the mask. */
const PIXEL_CHUNKS = ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'IEND'];
const MAX_CHUNKS = 100_000;
const HEADER_BYTES = 13;
/** The number of channels for each colour type. */
const CHANNELS: Readonly<Record<number, number>> = { 0: 1, 2: 3, 3: 1, 4: 2, 6: 4 };
/** Adam7: each pass's first column and row, and its steps across and down. */
// biome-ignore format: a table
const PASSES = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];

interface Chunk {
  readonly type: string;
  readonly whole: Buffer;
  readonly data: Buffer;
}

interface Header extends Size {
  readonly depth: number;
  readonly bitsPerPixel: number;
  readonly isInterlaced: boolean;
}

interface PngTerrain extends PictureTerrain {
  readonly picture: Uint8Array;
  /** The colour that was taken as air, if the picture has no transparency. */
  readonly background?: Colour;
}

const damaged = (cause: string): BadInput => new BadInput(`The PNG is damaged: ${cause}.`);
const truncated = (): BadInput =>
  new BadInput('The PNG is truncated: the file ends before the picture does.');

function* chunksOf(file: Buffer): Generator<Chunk> {
  for (let at = PNG_SIGNATURE.length, count = 0; count < MAX_CHUNKS; count++) {
    const end = at + 12 + (at + 4 <= file.length ? file.readUInt32BE(at) : 0);
    if (end > file.length) throw truncated();
    const type = file.toString('latin1', at + 4, at + 8);
    yield { type, whole: file.subarray(at, end), data: file.subarray(at + 8, end - 4) };
    if (type === 'IEND') return;
    at = end;
  }
  throw new BadInput(`The PNG has more than the limit of ${MAX_CHUNKS} chunks.`);
}

function readHeader({ type, data }: Chunk): Header {
  if (type !== 'IHDR' || data.length !== HEADER_BYTES) throw damaged('it does not begin with a header');
  const [width, height] = [data.readUInt32BE(0), data.readUInt32BE(4)];
  const [depth, colourType, , , interlace] = data.subarray(8);
  if (width * height === 0 || ![1, 2, 4, 8, 16].includes(depth) || !CHANNELS[colourType])
    throw damaged('its header is not valid');
  if (sizeProblem(tilesOf({ width, height }), true)) {
    const [square, longest] = [MAX_SQUARE_TILES * TILE_PIXELS, MAX_DRAWN_SIDE_TILES * TILE_PIXELS];
    throw new BadInput(
      `The picture is ${width}x${height} pixels, and the limit is ${square}x${square}, or that area with sides up to ${longest}.`,
    );
  }
  return { width, height, depth, bitsPerPixel: depth * CHANNELS[colourType], isInterlaced: interlace === 1 };
}

function inflatedSize({ width, height, bitsPerPixel, isInterlaced }: Header): number {
  let size = 0;
  for (const [x, y, across, down] of isInterlaced ? PASSES : [[0, 0, 1, 1]]) {
    const [columns, rows] = [Math.ceil((width - x) / across), Math.ceil((height - y) / down)];
    if (columns > 0 && rows > 0) size += rows * (1 + Math.ceil((columns * bitsPerPixel) / 8));
  }
  return size;
}

/** pngjs inflates interlaced data without a bound, and takes stray memory for pixels that are missing. */
function checkPixelData(header: Header, chunks: readonly Chunk[]): void {
  const size = inflatedSize(header);
  const deflated = Buffer.concat(chunks.filter(({ type }) => type === 'IDAT').map(({ data }) => data));
  let inflated: Buffer;
  try {
    inflated = inflateSync(deflated, { maxOutputLength: size, chunkSize: size + 64 });
  } catch (error) {
    throw damaged(
      error instanceof RangeError ? 'it holds more pixels than its header says' : 'its pixel data is corrupt',
    );
  }
  if (inflated.length < size) throw damaged('it holds fewer pixels than its header says');
}

const bufferOf = (bytes: Uint8Array): Buffer => Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);

function headerOf(file: Buffer): Header {
  if (!file.subarray(0, PNG_SIGNATURE.length).equals(PNG_SIGNATURE)) throw damaged('its signature is wrong');
  const [first] = chunksOf(file);
  return readHeader(first);
}

/** Checks that the file is safe to decode, and returns it with only the chunks that decide its pixels. */
function sanitisePng(file: Buffer): Buffer {
  const header = headerOf(file);
  if (file.length > MAX_PICTURE_BYTES)
    throw new BadInput(`The PNG is larger than the limit of ${MAX_PICTURE_BYTES / MIB} MiB.`);
  const chunks = [...chunksOf(file)].filter(({ type }) => PIXEL_CHUNKS.includes(type));
  for (const once of ['IHDR', 'PLTE', 'tRNS']) {
    const [chunk, second] = chunks.filter(({ type }) => type === once);
    if (second || chunk?.data.length > 3 * 256) throw damaged(`its ${once} chunk is repeated or too long`);
  }
  checkPixelData(header, chunks);
  return Buffer.concat([PNG_SIGNATURE, ...chunks.map(({ whole }) => whole)]);
}

function decode(picture: Buffer): PNGWithMetadata {
  try {
    // Scaled to 8 bits, the faintest 16-bit pixels would become transparent.
    return PNG.sync.read(picture, { skipRescale: true });
  } catch {
    throw damaged('a checksum, the palette or a row is not valid');
  }
}

/**
 * Says from the header alone how much memory `readPng` takes. pngjs holds the pixels three times over, and once more
 * if they are interlaced. Finding the ground takes a byte for each.
 */
export function memoryToReadPng(bytes: Uint8Array): number {
  const header = headerOf(bufferOf(bytes));
  const bitmapBytes = header.width * header.height * 4;
  const pixelBytes = Math.max(inflatedSize(header), header.depth === 16 ? 2 * bitmapBytes : bitmapBytes);
  return (header.isInterlaced ? 4 : 3) * pixelBytes + header.width * header.height + 3 * bytes.length;
}

/** Rounds up, so that no pixel becomes transparent. A palette has 8 bits, whatever the depth of its indices. */
function scaleTo8Bits({ data, depth, palette }: PNGWithMetadata): void {
  if (palette || depth === 8) return;
  const full = 2 ** depth - 1;
  for (let at = 0; at < data.length; at++) data[at] = Math.ceil((data[at] * 255) / full);
}

export function readPng(bytes: Uint8Array): PngTerrain {
  const picture = sanitisePng(bufferOf(bytes));
  const image = decode(picture);
  scaleTo8Bits(image);
  const air = guessAir(image);
  return { ...terrainOf(image, air), picture: new Uint8Array(picture), background: air.colour };
}
