// Map files as people type and paste them.
import { expect, test } from 'vitest';
import { readMapFile } from '../../../server/uploads/map-file.ts';
import { writeMap } from '../../../shared/engine/maps/format.ts';
import { requireMode } from '../../../shared/engine/mode/mode.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { LEVEL_ROWS, levelsFile } from '../../support/levels.ts';
import { hillPng } from '../../support/png.ts';

const read = (text, isPartial) =>
  readMapFile(MODES, Buffer.from([text].flat().join('\n')), 'play', isPartial);
const rowsIn = (text) => read(text).maps.map(({ rows }) => rows.map((row) => row.trimEnd()));
const braced = (rows) => ['{', ...rows, '}'];
const indented = (lines, indent) => lines.map((line) => indent + line);
const FULL = LEVEL_ROWS.with(3, '..@');
/** Its first two columns are empty, which must not be taken for an indent. */
const INSET = FULL.map((row) => `  ${row.slice(0, 18)}`);

test.each(
  Object.entries({
    'indented with spaces': [indented(braced(LEVEL_ROWS), '    '), LEVEL_ROWS],
    'indented with a tab': [indented(braced(LEVEL_ROWS), '\t'), LEVEL_ROWS],
    'indented within its braces': [braced(indented(LEVEL_ROWS, '  ')), LEVEL_ROWS],
    'indented with a tab within its braces': [braced(indented(INSET, '\t')), INSET],
    'with only its braces indented': [['  {', ...LEVEL_ROWS, '  }'], LEVEL_ROWS],
    'with empty columns': [braced(INSET), INSET],
    'with empty columns, indented': [indented(braced(INSET), '   '), INSET],
    'with no-break spaces': [braced(LEVEL_ROWS).map((row) => row.replaceAll(' ', '\u00a0')), LEVEL_ROWS],
    'without braces': [LEVEL_ROWS, LEVEL_ROWS],
    'without braces, indented, in a message': [
      ['Try this!', '', ...indented(FULL, '    '), 'Have fun'],
      FULL,
    ],
  }),
)('a level %s is read, alone or after another', (_, [lines, rows]) => {
  expect(read(lines).warnings).toBeUndefined();
  expect(rowsIn(lines)).toEqual([rows]);
  expect(rowsIn([...braced(FULL), ...lines])).toEqual([FULL, rows]);
});

test('levels without braces are told apart by blank lines, comments or their height', () => {
  const text = [...FULL, '', ...LEVEL_ROWS, 'author: Ann', ...FULL, ...INSET];
  expect(rowsIn(text)).toEqual([FULL, LEVEL_ROWS, FULL, INSET]);
  expect(read(text).maps.map(({ author }) => author)).toEqual(['', '', 'Ann', '']);
});

test.each([
  [braced(FULL.with(3, '..\t@')), FULL.with(3, '..      @'), 'Level 1, line 5: A tab is read as empty cells'],
  [braced(FULL.with(3, '\t\t\t\t@')), FULL.with(3, `${' '.repeat(16)}@`), 'multiple of 4 columns'],
  [braced(['', ...FULL]), FULL, 'Level 1, line 2: The level has 12 rows without its blank lines'],
  [FULL.flatMap((row) => [row, '']), FULL, 'without its blank lines'],
  [
    ['Autor: Ann', ...braced(FULL)],
    FULL,
    'line 1: A Heartlight level has no setting "Autor", so it is ignored. Did you mean "author"?',
  ],
  [['rules: columns', ...FULL], FULL, 'no setting "rules"'],
  [[...braced(FULL), 'author: Ann'], FULL, 'line 15: No level follows this author'],
  [[...FULL.slice(1), ...braced(FULL)], FULL, 'Left out: Line 1: A level has 12 rows, and this has 11.'],
])('a guess or an omission is told: %#', (lines, rows, warning) => {
  expect(rowsIn(lines)).toEqual([rows]);
  expect(read(lines)).toMatchObject({
    maps: [{ name: 'Level 1' }],
    warnings: [expect.stringContaining(warning)],
  });
});

test('decorations and braces in comments are no levels', () => {
  const banner = ['**********', '*        *', '*        *', '**********', '==========', ' { opens a level'];
  expect(read([...banner, levelsFile()].toSpliced(4, 0, ''))).toEqual(read(levelsFile()));
});

test.each([
  [braced(FULL.with(3, '..x')), 'Level 2, line 19: Unknown character "x"'],
  [braced(FULL.slice(1)), 'Level 2, line 15: A level has 12 rows'],
  [['{', ...FULL], 'Level 2, line 15: This { is never closed'],
  [[...FULL, '}'], 'Level 2, line 27: This } has no {'],
])('a bad level refuses its file, unless the good ones are asked for: %#', (bad, cause) => {
  const lines = [...braced(FULL), ...bad, ...braced(INSET)];
  expect(() => read(lines)).toThrow(cause);
  expect(read(lines, true)).toMatchObject({
    maps: [{ name: 'Level 1' }, { name: 'Level 3' }],
    warnings: [expect.stringContaining(`Left out: ${cause}`)],
  });
});

test('a file with no good level is refused in any case, and a flood of warnings is counted', () => {
  expect(() => read(FULL.with(3, '...x'), true)).toThrow('Level 1, line 4: Unknown character "x"');
  const { warnings } = read([...Array(70).fill('{\n}'), ...braced(FULL)], true);
  expect([warnings.length, warnings.at(-1)]).toEqual([50, 'There are 21 more warnings.']);
});

const cave = (setting) =>
  `tumbledown map 1\nmode: caves\nname: A\nsize: 3 x 1\n[settings]\n${setting}\n[tiles]\n|*$!|\n[end]`;

test.each(['rules: Columns', '  RULES  :\tCOLUMNS ', 'rules=columns'])(
  '%j is the setting rules: columns',
  (line) => {
    expect(read(cave(line).replace('[settings]', '[ Settings ]'))).toEqual({
      maps: read(cave('rules: columns')).maps,
    });
  },
);

test.each([
  ['rule: columns', 'Line 6: Caves has no setting "rule", so it is ignored. Did you mean "rules"?'],
  ['gravity: low', 'Line 6: Caves has no setting "gravity", so it is ignored. Use: rules, rounds.'],
  [
    'rules: colums',
    'Line 6: The setting rules cannot be "colums", so it is classic. Did you mean "columns"?',
  ],
])('%j opens with a warning', (line, warning) => {
  expect(read(cave(line)).warnings).toEqual([warning]);
});

test("a thing's unknown and excessive values are told, and an unknown thing gets a suggestion", () => {
  const course = writeMap(requireMode(MODES, 'swing').maps[0].make(1));
  const withThing = (line) => course.replace('[things]', `[things]\n${line}`);
  expect(read(withThing('Ring 30.25 9 Degree = 30 radius=999')).warnings).toEqual([
    expect.stringMatching(/^Line \d+: The ring has no value "degree".* Did you mean "degrees"\?$/),
    expect.stringMatching(/The ring's radius is kept between 1 and \d+, and this is 999/),
  ]);
  expect(() => read(withThing('rign 30 9'))).toThrow('Did you mean "ring"?');
});

test("a mode's own warnings join those of the reading", () => {
  const archery = requireMode(MODES, 'archery');
  const customMaps = {
    ...archery.customMaps,
    warnings: ({ name }) => [{ message: name }],
  };
  expect(readMapFile([{ ...archery, customMaps }], hillPng({ air: [255, 255, 255, 255] })).warnings).toEqual([
    expect.stringMatching('#ffffff, is taken as air'),
    'Picture',
  ]);
});
