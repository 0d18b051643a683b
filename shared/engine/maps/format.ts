// Reads and writes the native map format, which docs/maps.md describes.
import { BadInput } from '../world/bad-input.ts';
import { TILE_PIXELS } from '../world/units.ts';
import {
  type GameMap,
  MAX_ENTRIES,
  MAX_THINGS,
  type MapProblem,
  type Size,
  sortedEntries,
  type Thing,
} from './map.ts';
import { type Line, linesOf, quote, type ReadMap, refuseAt, suggest, withoutMarks } from './source.ts';
import { sizeProblem } from './validate.ts';

const SIGNATURE = 'tumbledown map';
const TYPED_SIGNATURE = 'tumbledown[^\\S\\n]+map[^\\S\\n]+';
const PAIR = /^([\w-]+)\s*[:=](.*)$/s;
const VERSION = 1;

const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

function refuseLine(line: Line, cause: string): BadInput {
  return refuseAt(`Line ${line.number}`, cause);
}

function readNumber(line: Line, word: string): number {
  if (NUMBER.test(word)) return Number(word);
  throw refuseLine(line, `${quote(word)} is not a number. Write it like 12 or 3.5.`);
}

/** The bars keep a row's spaces safe from editors that trim lines. */
const writeRow = (row: string): string => `|${row}|`;

function readRow(line: Line): string {
  const { text } = line;
  if (text.length > 1 && text.startsWith('|') && text.endsWith('|')) return text.slice(1, -1);
  throw refuseLine(line, 'A row stands between two bars, like |..#..|.');
}

// Browsers and Node both have these, and the language itself does not.
declare function atob(base64: string): string;
declare function btoa(bytes: string): string;

const BYTES_PER_LINE = 90;
const BASE64 = /^[A-Za-z0-9+/]+={0,2}$/;

function writePicture(picture: Uint8Array): string[] {
  return Array.from({ length: Math.ceil(picture.length / BYTES_PER_LINE) }, (_, line) =>
    btoa(String.fromCharCode(...picture.subarray(line * BYTES_PER_LINE, (line + 1) * BYTES_PER_LINE))),
  );
}

function readPicture(lines: readonly Line[]): Uint8Array {
  const picture = new Uint8Array(lines.reduce((sum, { text }) => sum + Math.ceil(text.length * 0.75), 0));
  let length = 0;
  for (const line of lines) {
    if (line.text.length % 4 !== 0 || !BASE64.test(line.text))
      throw refuseLine(line, 'A line of the picture is base64, in whole groups of four characters.');
    const bytes = atob(line.text);
    for (let i = 0; i < bytes.length; i++) picture[length++] = bytes.charCodeAt(i);
  }
  return picture.slice(0, length);
}

// Terrain as text: a sketch with one character for each tile, and the pixels of the tiles that are partly solid.

const [AIR, SOLID, EDGE] = ' #+';
const FULL_ROW = 0xffff;
const EDGE_LINE = new RegExp(`^(\\d+)\\s+(\\d+)((?:\\s+[0-9a-f]{4}){${TILE_PIXELS}})$`, 'i');

interface TerrainText<T> {
  readonly sketch: T[];
  readonly edges: T[];
}

function tileOf(terrain: Uint16Array, index: number): Uint16Array {
  return terrain.subarray(index * TILE_PIXELS, (index + 1) * TILE_PIXELS);
}

function writeTerrain(terrain: Uint16Array, { width, height }: Size): TerrainText<string> {
  const text: TerrainText<string> = { sketch: [], edges: [] };
  for (let y = 0; y < height; y++) {
    let row = '';
    for (let x = 0; x < width; x++) {
      const tile = tileOf(terrain, y * width + x);
      if (tile.every((bits) => bits === 0)) row += AIR;
      else if (tile.every((bits) => bits === FULL_ROW)) row += SOLID;
      else {
        row += EDGE;
        text.edges.push([x, y, ...Array.from(tile, (bits) => bits.toString(16).padStart(4, '0'))].join(' '));
      }
    }
    text.sketch.push(writeRow(row));
  }
  return text;
}

/** The sketch has `height` lines. */
function readTerrain({ sketch, edges }: TerrainText<Line>, { width, height }: Size): Uint16Array {
  const terrain = new Uint16Array(width * height * TILE_PIXELS);
  const awaited = new Set<number>();
  sketch.forEach((line, y) => {
    const row = readRow(line);
    if (row.length !== width)
      throw refuseLine(line, `The map is ${width} tiles wide, and this row has ${row.length}.`);
    for (let x = 0; x < width; x++) {
      if (row[x] === SOLID) tileOf(terrain, y * width + x).fill(FULL_ROW);
      else if (row[x] === EDGE) awaited.add(y * width + x);
      else if (row[x] !== AIR)
        throw refuseLine(
          line,
          `Terrain has no character ${quote(row[x])}. Use a space, ${SOLID} or ${EDGE}.`,
        );
    }
  });
  for (const line of edges) {
    const match = EDGE_LINE.exec(line.text);
    if (!match)
      throw refuseLine(line, `An edge is x, y and ${TILE_PIXELS} groups of four hexadecimal digits.`);
    const [x, y] = [Number(match[1]), Number(match[2])];
    if (x >= width || !awaited.delete(y * width + x))
      throw refuseLine(line, `Tile ${x} ${y} is listed twice, or is no ${EDGE} in [terrain].`);
    const rows = match[3].trim().split(/\s+/);
    tileOf(terrain, y * width + x).set(rows.map((digits) => Number.parseInt(digits, 16)));
  }
  for (const index of awaited) {
    const [x, y] = [index % width, Math.floor(index / width)];
    throw refuseLine(sketch[y], `Tile ${x} ${y} is a ${EDGE}, and has no line in [edges].`);
  }
  return terrain;
}

const SECTIONS = ['settings', 'tiles', 'things', 'terrain', 'edges', 'picture', 'end'] as const;
const HEAD_KEYS = ['mode', 'name', 'author', 'size'];

type Sections = Record<'head' | (typeof SECTIONS)[number], Line[]>;

export function isNative(text: string): boolean {
  return new RegExp(`^[ \\t\\u00a0]*${TYPED_SIGNATURE}\\d`, 'im').test(withoutMarks(text));
}

function checkVersion(first: Line | undefined): void {
  const [, version] = new RegExp(`^${TYPED_SIGNATURE}(\\d{1,9})$`, 'i').exec(first?.text ?? '') ?? [];
  if (!first || !Number(version)) throw new BadInput(`A map's first line is "${SIGNATURE} ${VERSION}".`);
  if (Number(version) > VERSION)
    throw refuseLine(
      first,
      `This map is in version ${version} of the format, and this release reads ${VERSION}. Upgrade Tumbledown.`,
    );
}

/** What is before a line or after its closing bar. A legacy code page's no-break space has become U+FFFD. */
const MARGINS = /^[\s\ufffd]+|(?<=[|\]])[\s\ufffd]+$/g;

function splitSections(text: string): Sections {
  const lines = linesOf(text)
    .map(({ number, text }) => ({ number, text: text.replace(MARGINS, '') }))
    .filter(({ text }) => text !== '' && !text.startsWith('#'));
  checkVersion(lines[0]);
  const sections = new Map<string, Line[]>();
  const head: Line[] = [];
  let current = head;
  for (const line of lines.slice(1)) {
    if (sections.has('end')) throw refuseLine(line, 'Nothing may follow [end]: a file holds one map.');
    if (!line.text.startsWith('[')) {
      current.push(line);
      continue;
    }
    const typed = line.text.toLowerCase().replace(/\s+/g, '');
    const name = SECTIONS.find((known) => `[${known}]` === typed);
    if (!name)
      throw refuseLine(
        line,
        `There is no section ${quote(line.text)}.${suggest(typed.slice(1, -1), SECTIONS)}`,
      );
    if (sections.has(name)) throw refuseLine(line, `This is the second [${name}] section.`);
    current = [];
    sections.set(name, current);
  }
  if (!sections.has('end')) throw new BadInput('The file is cut short: its last line should be [end].');
  return {
    head,
    ...Object.fromEntries(SECTIONS.map((name) => [name, sections.get(name) ?? []])),
  } as Sections;
}

const isPair = ({ text }: Line): boolean => PAIR.test(text);

function readPairs(lines: readonly Line[], allowed?: readonly string[]): Record<string, string> {
  const pairs = new Map<string, string>();
  for (const line of lines) {
    const [, word, value] = PAIR.exec(line.text) ?? [];
    if (!word) throw refuseLine(line, `Expected "key: value", not ${quote(line.text)}.`);
    const key = word.toLowerCase();
    if (allowed && !allowed.includes(key))
      throw refuseLine(line, `There is no key ${quote(key)} here.${suggest(key, allowed)}`);
    if (pairs.has(key)) throw refuseLine(line, `${quote(key)} is given twice.`);
    if (pairs.size === MAX_ENTRIES) throw refuseLine(line, `A map has at most ${MAX_ENTRIES} settings.`);
    pairs.set(key, value.trim());
  }
  return Object.fromEntries(pairs);
}

function readThing(line: Line, index: number): Thing {
  if (index === MAX_THINGS) throw refuseLine(line, `A map has at most ${MAX_THINGS} things.`);
  const [kind, x, y, ...words] = line.text
    .replace(/\s+/g, ' ')
    .replace(/ ?= ?/g, '=')
    .split(' ', MAX_ENTRIES + 4);
  if (y === undefined) throw refuseLine(line, 'A thing is its kind, x and y, like "lantern 12 7.5".');
  const thing = { kind: kind.toLowerCase(), x: readNumber(line, x), y: readNumber(line, y) };
  const values = new Map<string, number>();
  for (const word of words) {
    const [, key, value] = /^([\w-]+)=(.*)$/.exec(word.toLowerCase()) ?? [];
    if (!key) throw refuseLine(line, `Expected key=number, not ${quote(word)}.`);
    if (values.has(key)) throw refuseLine(line, `${quote(key)} is given twice.`);
    values.set(key, readNumber(line, value));
  }
  return values.size > 0 ? { ...thing, values: Object.fromEntries(values) } : thing;
}

function readHead(sections: Sections): Pick<GameMap, 'mode' | 'name' | 'author' | 'width' | 'height'> {
  const { mode, name = '', author = '', size = '' } = readPairs(sections.head.filter(isPair), HEAD_KEYS);
  if (!mode) throw new BadInput('The map needs a line such as "mode: caves" before its first section.');
  // A legacy code page's × is decoded as U+FFFD.
  const [, width, height] = (/^(\d{1,9})\s*[x×\ufffd]\s*(\d{1,9})$/i.exec(size) ?? []).map(Number);
  if (width === undefined)
    throw new BadInput('The map needs a line such as "size: 20 x 12" before its first section.');
  // Checked here, before anything of that size is allocated.
  const problem = sizeProblem({ width, height }, sections.terrain.length + sections.edges.length > 0);
  if (problem) throw new BadInput(problem);
  for (const section of ['tiles', 'terrain'] as const) {
    const rows = sections[section];
    if (rows.length > 0 && rows.length !== height)
      throw refuseLine(rows[0], `The map is ${height} tiles high, and [${section}] has ${rows.length} rows.`);
  }
  return { mode: mode.toLowerCase(), name, author, width, height };
}

/** Refuses what is not the format. `checkRead` judges the map that it describes. */
export function readMap(text: string): ReadMap {
  const sections = splitSections(text);
  const { tiles, things, terrain: sketch, edges, picture } = sections;
  const head = readHead(sections);
  const map: GameMap = {
    ...head,
    rows: tiles.map(readRow),
    things: things.map(readThing),
    settings: readPairs(sections.settings),
    ...(sketch.length + edges.length > 0 && { terrain: readTerrain({ sketch, edges }, head) }),
    ...(picture.length > 0 && { picture: readPicture(picture) }),
  };
  function placeOf({ at, setting, line: number }: MapProblem): string {
    const known =
      number ?? sections.settings.find(({ text }) => PAIR.exec(text)?.[1].toLowerCase() === setting)?.number;
    if (known) return `Line ${known}`;
    if (!at) return '';
    const line = things[map.things.findIndex(({ x, y }) => x === at.x && y === at.y)] ?? tiles[at.y];
    return line ? `Line ${line.number}` : `At ${at.x} ${at.y}`;
  }
  const warnings = sections.head
    .filter((line) => !isPair(line))
    .map(({ number, text }) => ({
      message: `${quote(text)} is not "key: value", so it is ignored.`,
      line: number,
    }));
  return { map, warnings, placeOf };
}

const writePair = ([key, value]: [string, string]): string => `${key}: ${value}`.trimEnd();

function writeThing({ kind, x, y, values }: Thing): string {
  return [kind, x, y, ...sortedEntries(values).map(([key, value]) => `${key}=${value}`)].join(' ');
}

function section(name: string, lines: readonly string[] = []): string {
  return lines.length > 0 ? `[${name}]\n${lines.join('\n')}\n\n` : '';
}

/** Equal maps give equal text. */
export function writeMap(map: GameMap): string {
  const { mode, name, author, width, height } = map;
  const head = Object.entries({ mode, name, author, size: `${width} x ${height}` }).map(writePair);
  const terrain = map.terrain && writeTerrain(map.terrain, map);
  return [
    `${SIGNATURE} ${VERSION}\n${head.join('\n')}\n\n`,
    section('settings', sortedEntries(map.settings).map(writePair)),
    section('tiles', map.rows.map(writeRow)),
    section('things', map.things.map(writeThing)),
    section('terrain', terrain?.sketch),
    section('edges', terrain?.edges),
    section('picture', map.picture && writePicture(map.picture)),
    '[end]\n',
  ].join('');
}
