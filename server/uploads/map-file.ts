// Turns a file of any supported kind into checked maps. The kind is told by the content, never by the name.
import { isNative, readMap } from '../../shared/engine/maps/format.ts';
import { type GameMap, MAX_TEXT_LENGTH, solidPixels } from '../../shared/engine/maps/map.ts';
import type { ReadMap } from '../../shared/engine/maps/source.ts';
import { checkRead, type MapPurpose } from '../../shared/engine/maps/validate.ts';
import { type Mode, requireMode } from '../../shared/engine/mode/mode.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { cleanText, decodeText } from '../text/text.ts';
import { readPng } from './png.ts';

const SNIFFED_BYTES = 16;
/** A name is cut to this length before it is cleaned, which leaves room for many invisible characters. */
const MAX_RAW_TEXT_LENGTH = 16 * MAX_TEXT_LENGTH;
const SAVE_AS_PNG = 'Save it as a PNG with a transparent sky.';

/** Files that people mistake for a map, by their first bytes. */
const WRONG_FORMATS: readonly (readonly [RegExp, string])[] = [
  [/^\xff\xd8\xff/, `This is a JPEG, which has no transparency. ${SAVE_AS_PNG}`],
  [/^GIF8[79]a/, `This is a GIF. ${SAVE_AS_PNG}`],
  [/^RIFF.{4}WEBP/s, `This is a WebP picture. ${SAVE_AS_PNG}`],
  [/^BM.{4}\0{4}/s, `This is a BMP picture. ${SAVE_AS_PNG}`],
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the formats' first bytes
  [/^(PK\x03\x04|\x1f\x8b)/, 'This is a compressed archive. Unpack it, and use the map inside.'],
  [/^\{\\rtf/, 'This is rich text. Save it as plain text.'],
  [/^$/, 'The file is empty.'],
];

function readBarePng(modes: readonly Mode[], bytes: Uint8Array): ReadMap {
  const mode = modes.find(({ customMaps }) => customMaps?.takesPng);
  if (!mode) throw new BadInput('No mode takes png files.');
  const { pixels, ...ground } = readPng(bytes);
  const solid = solidPixels(ground.terrain);
  if (solid === 0) throw new BadInput('The picture is wholly transparent, so it has no ground.');
  if (solid === pixels)
    throw new BadInput(`The picture has no transparency, so it is all ground. ${SAVE_AS_PNG}`);
  const about = { mode: mode.rules.name, name: 'Picture', author: '' };
  return { map: { ...about, ...ground, rows: [], things: [], settings: {} }, placeOf: () => '' };
}

/** Pages will decode the map's picture, so it must pass the same checks as a bare PNG. */
function readNative(text: string): ReadMap {
  const read = readMap(text);
  if (!read.map.picture) return read;
  const { picture, width, height } = readPng(read.map.picture);
  if (width > read.map.width || height > read.map.height)
    throw new BadInput(`The picture covers ${width} by ${height} tiles, which is more than the map.`);
  return { ...read, map: { ...read.map, picture } };
}

function readAnyKind(modes: readonly Mode[], bytes: Uint8Array): ReadMap[] {
  const start = String.fromCharCode(...bytes.subarray(0, SNIFFED_BYTES));
  if (start.startsWith('\x89PNG')) return [readBarePng(modes, bytes)];
  const mistake = WRONG_FORMATS.find(([pattern]) => pattern.test(start));
  if (mistake) throw new BadInput(mistake[1]);
  const text = decodeText(bytes);
  if (isNative(text)) return [readNative(text)];
  const formats = modes.flatMap(({ customMaps }) => customMaps?.formats ?? []);
  const format = formats.find(({ matches }) => matches(text));
  if (format) return format.read(text);
  const others = formats.map(({ description }) => `, or ${description}`).join('');
  throw new BadInput(`This is not a map. Use a Tumbledown map, a PNG${others}.`);
}

const clean = (text: string): string => cleanText(text.slice(0, MAX_RAW_TEXT_LENGTH), MAX_TEXT_LENGTH);

/** Returns at least one map. It can take seconds, so a server calls it on a worker thread. */
export function readMapFile(
  modes: readonly Mode[],
  bytes: Uint8Array,
  purpose: MapPurpose = 'play',
): GameMap[] {
  return readAnyKind(modes, bytes).map(({ map, placeOf }) => {
    const cleaned = { ...map, name: clean(map.name), author: clean(map.author) };
    const mode = requireMode(modes, clean(map.mode));
    return checkRead({ map: cleaned, placeOf }, mode, purpose);
  });
}
