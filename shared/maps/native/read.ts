import { BadInput } from '../../world/bad-input.ts';
import { MAX_ENTRIES, MAX_THINGS } from '../limits.ts';
import type { GameMap, MapProblem, Thing } from '../map.ts';
import { type Line, linesOf, quote, type ReadMap } from '../source.ts';
import { sizeProblem } from '../validate.ts';
import { readPicture } from './picture.ts';
import { readNumber, readRow, refuseLine, SIGNATURE, VERSION } from './syntax.ts';
import { readTerrain } from './terrain.ts';

const SECTIONS = ['settings', 'tiles', 'things', 'terrain', 'edges', 'picture', 'end'] as const;
const HEAD_KEYS = ['mode', 'name', 'author', 'size'];

type Sections = Record<'head' | (typeof SECTIONS)[number], Line[]>;

export function isNative(text: string): boolean {
  return new RegExp(`^[ \\t\\ufeff]*${SIGNATURE} +\\d`, 'im').test(text);
}

function checkVersion(first: Line | undefined): void {
  const [, version] = new RegExp(`^${SIGNATURE} +(\\d{1,9})$`, 'i').exec(first?.text ?? '') ?? [];
  if (!first || !Number(version)) throw new BadInput(`A map's first line is "${SIGNATURE} ${VERSION}".`);
  if (Number(version) > VERSION)
    throw refuseLine(
      first,
      `This map is in version ${version} of the format, and this release reads ${VERSION}. Upgrade Tumbledown.`,
    );
}

function splitSections(text: string): Sections {
  const lines = linesOf(text)
    .map(({ number, text }) => ({ number, text: text.trimStart() }))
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
    const name = SECTIONS.find((known) => `[${known}]` === line.text.toLowerCase());
    if (!name)
      throw refuseLine(line, `There is no section ${quote(line.text)}. Use: ${SECTIONS.join(', ')}.`);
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

function readPairs(lines: readonly Line[], allowed?: readonly string[]): Record<string, string> {
  const pairs = new Map<string, string>();
  for (const line of lines) {
    const [, word, value] = /^([\w-]+)\s*:(.*)$/s.exec(line.text) ?? [];
    if (!word) throw refuseLine(line, `Expected "key: value", not ${quote(line.text)}.`);
    const key = word.toLowerCase();
    if (allowed && !allowed.includes(key))
      throw refuseLine(line, `There is no key ${quote(key)} here. Use: ${allowed.join(', ')}.`);
    if (pairs.has(key)) throw refuseLine(line, `${quote(key)} is given twice.`);
    if (pairs.size === MAX_ENTRIES) throw refuseLine(line, `A map has at most ${MAX_ENTRIES} settings.`);
    pairs.set(key, value.trim());
  }
  return Object.fromEntries(pairs);
}

function readThing(line: Line, index: number): Thing {
  if (index === MAX_THINGS) throw refuseLine(line, `A map has at most ${MAX_THINGS} things.`);
  const [kind, x, y, ...words] = line.text.split(/\s+/, MAX_ENTRIES + 4);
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
  const { mode, name = '', author = '', size = '' } = readPairs(sections.head, HEAD_KEYS);
  if (!mode) throw new BadInput('The map needs a line such as "mode: caves" before its first section.');
  const [, width, height] = (/^(\d{1,9})\s*[x×]\s*(\d{1,9})$/i.exec(size) ?? []).map(Number);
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
  function placeOf({ at }: MapProblem): string {
    if (!at) return '';
    const line = things[map.things.findIndex(({ x, y }) => x === at.x && y === at.y)] ?? tiles[at.y];
    return line ? `Line ${line.number}` : `At ${at.x} ${at.y}`;
  }
  return { map, placeOf };
}
