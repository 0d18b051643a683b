// Turns a file of any supported kind into checked maps. The kind is told by the content, never by the name.
import { isNative, readMap } from '../../shared/engine/maps/format.ts';
import { type GameMap, MAX_TEXT_LENGTH, type MapProblem, solidPixels } from '../../shared/engine/maps/map.ts';
import type { ReadMap } from '../../shared/engine/maps/source.ts';
import { checkRead, type MapPurpose } from '../../shared/engine/maps/validate.ts';
import { type Mode, requireMode } from '../../shared/engine/mode/mode.ts';
import { BadInput } from '../../shared/engine/world/bad-input.ts';
import { colourToHex } from '../../shared/physics/terrain/picture.ts';
import { cleanText, decodeText } from '../text/text.ts';
import { memoryToReadPng, readPng } from './png.ts';

const SNIFFED_BYTES = 16;
/** A name is cut to this length before it is cleaned, which leaves room for many invisible characters. */
const MAX_RAW_TEXT_LENGTH = 16 * MAX_TEXT_LENGTH;
/** What a map's text takes while it is read or written, as a multiple of its size. */
export const TEXT_COPIES = 8;
const MAX_WARNINGS = 50;
const SAVE_AS_PNG = 'Drop it on the lobby, which converts it, or save it as a PNG.';

/** Files that people mistake for a map, by their first bytes. */
const WRONG_FORMATS: readonly (readonly [RegExp, string])[] = [
  [/^\xff\xd8\xff/, `This is a JPEG. ${SAVE_AS_PNG}`],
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
  const { background, ...ground } = readPng(bytes);
  if (solidPixels(ground.terrain) === 0)
    throw new BadInput(
      `The picture is ${background ? 'all of one colour' : 'wholly transparent'}, so it has no ground.`,
    );
  const about = { mode: mode.rules.name, name: 'Picture', author: '' };
  const map = { ...about, ...ground, rows: [], things: [], settings: {} };
  const guesses = background
    ? [
        {
          message: `The picture has no transparency, so its background, ${colourToHex(background)}, is taken as air.`,
        },
      ]
    : [];
  return { map, warnings: guesses, placeOf: () => '' };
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

const startOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, SNIFFED_BYTES));
const isPng = (bytes: Uint8Array): boolean => startOf(bytes).startsWith('\x89PNG');

export const memoryForText = (bytes: Uint8Array): number => (isPng(bytes) ? 0 : TEXT_COPIES * bytes.length);

/** Returns null for a PNG. */
function textOf(bytes: Uint8Array): string | null {
  if (isPng(bytes)) return null;
  const mistake = WRONG_FORMATS.find(([pattern]) => pattern.test(startOf(bytes)));
  if (mistake) throw new BadInput(mistake[1]);
  return decodeText(bytes);
}

/** Says how much memory it takes to decode the file's picture, without doing that. */
export function memoryForPicture(bytes: Uint8Array): number {
  const text = textOf(bytes);
  const picture = text === null ? bytes : isNative(text) && readMap(text).map.picture;
  return picture ? memoryToReadPng(picture) : 0;
}

function readAnyKind(modes: readonly Mode[], bytes: Uint8Array): ReadMap[] {
  const text = textOf(bytes);
  if (text === null) return [readBarePng(modes, bytes)];
  if (isNative(text)) return [readNative(text)];
  const formats = modes.flatMap(({ customMaps }) => customMaps?.formats ?? []);
  for (const format of formats) {
    const levels = format.read(text);
    if (levels.length > 0) return levels;
  }
  const others = formats.map(({ description }) => `, or ${description}`).join('');
  throw new BadInput(`This is not a map. Use a Tumbledown map, a PNG${others}.`);
}

const clean = (text: string, maxLength = MAX_TEXT_LENGTH): string =>
  cleanText(text.slice(0, MAX_RAW_TEXT_LENGTH), maxLength);

export interface MapFile<M = GameMap> {
  /** There is at least one. */
  readonly maps: M[];
  /** Each is fit to show. The list is left out if it is empty. */
  readonly warnings?: string[];
}

function shortList(warnings: string[]): string[] | undefined {
  if (warnings.length === 0) return undefined;
  if (warnings.length <= MAX_WARNINGS) return warnings;
  const shown = warnings.slice(0, MAX_WARNINGS - 1);
  return [...shown, `There are ${warnings.length - shown.length} more warnings.`];
}

function* nameWarnings(map: GameMap): Generator<MapProblem> {
  for (const key of ['name', 'author'] as const) {
    if (/[^\P{Cc}\t]|\ufffd/u.test(map[key]))
      yield { message: `Some letters of the ${key} could not be read. Save the file as UTF-8.` };
    if (clean(map[key], 2 * MAX_TEXT_LENGTH) !== clean(map[key]))
      yield { message: `The ${key} is cut to ${MAX_TEXT_LENGTH} characters.` };
  }
}

function checkLevel(
  modes: readonly Mode[],
  read: ReadMap,
  purpose: MapPurpose,
): ReturnType<typeof checkRead> {
  const map = { ...read.map, name: clean(read.map.name), author: clean(read.map.author) };
  const warnings = [...(read.warnings ?? []), ...nameWarnings(read.map)];
  return checkRead({ ...read, map, warnings }, requireMode(modes, clean(map.mode)), purpose);
}

/**
 * One bad level refuses the whole file, unless it `isPartial`: then the level is left out with a warning. This can take
 * seconds, so a server calls it in another process.
 */
export function readMapFile(
  modes: readonly Mode[],
  bytes: Uint8Array,
  purpose: MapPurpose = 'play',
  isPartial = false,
): MapFile {
  const good: ReturnType<typeof checkRead>[] = [];
  const refusals: BadInput[] = [];
  for (const read of readAnyKind(modes, bytes)) {
    try {
      good.push(checkLevel(modes, read, purpose));
    } catch (error) {
      if (!(error instanceof BadInput && (isPartial || read.mayBeComment))) throw error;
      refusals.push(error);
    }
  }
  if (good.length === 0) throw refusals[0];
  const leftOut = refusals.map(({ message }) => `Left out: ${message}`);
  return {
    maps: good.map(({ map }) => map),
    warnings: shortList([...leftOut, ...good.flatMap(({ warnings }) => warnings)]),
  };
}
