import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readMapFile } from '../../../server/uploads/map-file.ts';
import { writeMap } from '../../../shared/engine/maps/format.ts';
import { heartlightProblem, writeHeartlight } from '../../../shared/modes/caves/heartlight.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { LEVEL_ROWS, levelsFile } from '../../support/levels.ts';
import { reference, testWith } from '../../support/needs.ts';

const ORIGINAL = reference('caves/LEVELS.HL');
const read = (content) => readMapFile(MODES, Buffer.from(content)).maps;
const TEXT = levelsFile({ author: 'Zażółć Gęślą' });
const utf16 = (text) => Buffer.from(text, 'utf16le');

test('a level is padded to 20 by 12, and a credit is for the next level alone', () => {
  const [first, second] = read(TEXT);
  expect(first).toEqual({
    mode: 'caves',
    name: 'Level 1',
    author: 'Zażółć Gęślą',
    width: 20,
    height: 12,
    rows: LEVEL_ROWS.map((row) => row.padEnd(20)),
    things: [],
    settings: { rules: 'classic' },
  });
  expect([second.name, second.author]).toEqual(['Level 2', '']);
});

test.each(
  Object.entries({
    LF: TEXT.replaceAll('\r', ''),
    CR: TEXT.replaceAll('\n', ''),
    'CRLF converted twice': TEXT.replaceAll('\r', '\r\r'),
    'a byte order mark': `\ufeff${TEXT}`,
    'no Ctrl-Z': TEXT.slice(0, -1),
    'no last newline': TEXT.slice(0, -3),
    'Ctrl-Z on the last line': `${TEXT.slice(0, -3)}\x1a`,
    'trailing spaces': TEXT.replaceAll('\r', '   \t \r'),
    'UTF-16LE': utf16(`\ufeff${TEXT}`),
    'UTF-16BE': utf16(`\ufeff${TEXT}`).swap16(),
    'decomposed accents': TEXT.normalize('NFD'),
    'a capital in the credit': TEXT.replace('author :', 'AUTHOR:'),
  }),
)('%s gives the same levels', (_, content) => {
  expect(read(content)).toEqual(read(TEXT));
});

const legacy = (author) => Buffer.from(levelsFile({ author }), 'latin1');
const CZECH = `Žádný Żółw\r\n${levelsFile({ author: 'Kočka' })}`;

test.each(
  Object.entries({
    'Windows-1250': legacy('Za\xbf\xf3\xb3\xe6 G\xea\x9cl\xb9'),
    'ISO 8859-2': legacy('Mi\xb1sik'),
    'DOS 852': legacy('Micha\x88 W\xa2jcik'),
    'Windows-1252': legacy('Jos\xe9'),
    'UTF-16LE with no mark': utf16(TEXT),
    'UTF-16BE with no mark': utf16(TEXT).swap16(),
  }),
)('%s gives the same tiles, and a warning about the author', (_, content) => {
  const { maps, warnings } = readMapFile(MODES, content);
  expect(maps.map(({ rows }) => rows)).toEqual(read(TEXT).map(({ rows }) => rows));
  expect(warnings).toEqual([expect.stringMatching(/^Level 1, .* the author could not be read/)]);
});

test('UTF-16 with no mark gives the same tiles, though halves of its letters look like braces and line ends', () => {
  const native = writeMap({ ...read(TEXT)[0], name: 'Kočka' });
  for (const text of [CZECH, `Żółw\r\n${TEXT}`, native]) {
    for (const bytes of [utf16(text), utf16(text).swap16()])
      expect(read(bytes).map(({ rows }) => rows)).toEqual(read(text).map(({ rows }) => rows));
  }
});

test("a legacy code page's no-break spaces around a native map's rows are only spaces", () => {
  const native = writeMap({ ...read(TEXT)[0], author: '' });
  const padded = Buffer.from(native.replace(/^[|[].*$/gm, '\xa0$&\xa0'), 'latin1');
  expect(read(padded)).toEqual(read(native));
});

test('files that were joined end to end give all their levels', () => {
  const bare = `\ufeff${TEXT.slice(TEXT.indexOf('{'))}`;
  expect(read(bare + bare)).toHaveLength(4);
});

test("an author's name is cleaned and cut, as a player's is", () => {
  expect(read(levelsFile({ author: `<b>\u202e\x1b${'a'.repeat(5000)}` }))[0].author).toBe(
    `<b>${'a'.repeat(57)}`,
  );
});

const withRow = (y, row) => levelsFile({ second: LEVEL_ROWS.with(y, row) });

test.each(
  [
    [levelsFile({ first: [...LEVEL_ROWS, ''] }), 'Level 1, line 4: A level has 12 rows, and this has 13.'],
    [withRow(3, '..x'), 'Level 2, line 22: Unknown character "x" in column 3.'],
    [withRow(3, '\x07.'), 'Level 2, line 22: Unknown character "<U+0007>" in column 1.'],
    [withRow(3, '.'.repeat(21)), 'Level 2, line 22: A row has at most 20 characters, and this has 21.'],
    [withRow(3, '*'), 'Level 2, line 22: A level has one hero (*), and this has more.'],
    [withRow(1, '!'), 'Level 2, line 18: The cave has no hero (*).'],
    [withRow(1, '*'), 'Level 2, line 18: The cave has no door (!).'],
    [TEXT.replace('}\r\n', ''), 'Level 1, line 4: This { is never closed'],
    [TEXT.slice(0, -40), 'Level 2, line 18: This { is never closed'],
    [TEXT.replace('{', ''), 'Level 1, line 17: This } has no { line'],
    [TEXT.repeat(251), 'limit of 500 levels'],
    [TEXT + '\n'.repeat(500_000), 'limit of 500000 lines'],
    ['{"mode": "caves"}', 'This is not a map'],
    ['Dear diary', 'This is not a map'],
  ].map(([content, cause]) => [cause, content]),
)('refused: %s', (cause, content) => {
  expect(() => read(content)).toThrow(cause);
});

test('only a cave that fits is written as a level', () => {
  const [level] = read(TEXT);
  expect(read(writeHeartlight(read(TEXT)))).toEqual(read(TEXT));
  expect(heartlightProblem({ ...level, width: 21 })).toMatch('20 by 12');
  expect(() => writeHeartlight([{ ...level, settings: { rules: 'columns' } }])).toThrow('classic rules');
});

testWith(ORIGINAL)('the original 70 levels are read with their authors, and survive both formats', () => {
  const levels = read(readFileSync(ORIGINAL.path));
  expect(levels).toHaveLength(70);
  expect(levels.filter(({ author }) => author === 'Janusz Pelc')).toHaveLength(61);
  expect([17, 53].map((number) => levels[number - 1].author)).toEqual(['Marek Kubowicz', 'Maciej Janiec']);
  expect(read(writeHeartlight(levels))).toEqual(levels);
  expect(levels.flatMap((level) => read(writeMap(level)))).toEqual(levels);
});
