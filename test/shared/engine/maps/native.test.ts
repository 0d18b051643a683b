import { describe, expect, test } from 'vitest';
import { readMap, writeMap } from '../../../../shared/engine/maps/format.ts';
import { contentHash } from '../../../../shared/engine/maps/map.ts';
import { mapProblems } from '../../../../shared/engine/maps/validate.ts';
import { requireMode } from '../../../../shared/engine/mode/mode.ts';
import { MODES } from '../../../../shared/modes/index.ts';

const MAP = {
  mode: 'sample',
  name: '# Żółw: [end]',
  author: '',
  width: 3,
  height: 1,
  rows: [' # '],
  things: [{ kind: 'ring', x: 0.1 + 0.2, y: 1e-7, values: { radius: 3, degrees: -90 } }],
  settings: { rules: 'classic' },
  terrain: Uint16Array.from({ length: 48 }, (_, index) => [0, 0xffff, index][index >> 4]),
  picture: Uint8Array.of(255, 0, 1, 2),
};

const TEXT = `tumbledown map 1
mode: sample
name: # Żółw: [end]
author:
size: 3 x 1

[settings]
rules: classic

[tiles]
| # |

[things]
ring 0.30000000000000004 1e-7 degrees=-90 radius=3

[terrain]
| #+|

[edges]
2 0 0020 0021 0022 0023 0024 0025 0026 0027 0028 0029 002a 002b 002c 002d 002e 002f

[picture]
/wABAg==

[end]
`;

test('version 1 of the format is this text', () => {
  expect(writeMap(MAP)).toBe(TEXT);
  expect(readMap(TEXT).map).toEqual(MAP);
});

test('comments, indentation, line ends and the case of keys change nothing', () => {
  const edited = `# Mine\n${TEXT}`
    .replace('size: 3 x 1', 'Size : 3X1')
    .replace('[tiles]', '[Tiles]\n# A note');
  for (const lineEnd of ['\r\n', '\r', ' \t\n\n  '])
    expect(readMap(edited.replaceAll('\n', lineEnd)).map).toEqual(MAP);
});

test.each([
  ['map 1', 'map 2', 'Line 1: This map is in version 2'],
  ['\n[end]\n', '\n[end]\nmore', 'Line 26: Nothing may follow'],
  ['\n[end]\n', '', 'cut short'],
  ['author:', 'autor:', 'Line 4: There is no key "autor"'],
  ['author:', 'name: again', 'Line 4: "name" is given twice'],
  ['3 x 1', '3', '"size: 20 x 12"'],
  ['3 x 1', '999999999 x 1', 'from 1 to 1024 tiles'],
  ['3 x 1', '257 x 256', 'the area of 256 by 256'],
  ['3 x 1', '3 x 2', 'Line 11: The map is 2 tiles high, and [tiles] has 1 rows'],
  ['[things]', '[stuff]', 'Line 13: There is no section "[stuff]"'],
  ['[things]', '[tiles]', 'Line 13: This is the second [tiles]'],
  ['| # |', '| # ', 'Line 11: A row stands between two bars'],
  ['1e-7', '1,5', 'Line 14: "1,5" is not a number'],
  ['radius=3', 'radius', 'Line 14: Expected key=number'],
  ['| #+|', '|\x1b#+|', 'Line 17: Terrain has no character "<U+001B>"'],
  ['| #+|', '|+#+|', 'Line 17: Tile 0 0 is a +, and has no line'],
  ['| #+|', '| ##|', 'Line 20: Tile 2 0 is listed twice, or is no +'],
  [' 002f', '', 'Line 20: An edge is'],
  ['/wABAg==', '/wABAg=', 'Line 23: A line of the picture'],
])('%j changed to %j is refused', (from, to, cause) => {
  expect(() => readMap(TEXT.replace(from, to))).toThrow(cause);
});

test('the content hash follows what is played, and nothing else', () => {
  const things = [{ ...MAP.things[0], values: { degrees: -90, radius: 3 } }];
  expect(contentHash({ ...MAP, name: 'A', author: 'B', picture: undefined, things })).toBe(contentHash(MAP));
  const changes = [
    {},
    { mode: 'other' },
    { width: 4 },
    { height: 2 },
    { rows: ['#  '] },
    { things: [{ ...things[0], x: 0.3 }] },
    { things: [{ ...things[0], values: {} }] },
    { settings: { rules: 'columns' } },
    { terrain: MAP.terrain.with(0, 1) },
  ];
  expect(new Set(changes.map((change) => contentHash({ ...MAP, ...change }))).size).toBe(changes.length);
});

test.each(MODES.filter(({ customMaps }) => customMaps).map((mode) => [mode.title, mode]))(
  'every built-in map of %s is valid, and survives',
  (_, mode) => {
    for (const { id, make } of mode.maps) {
      const { terrain, ...map } = make(7);
      expect(mapProblems({ ...map, terrain }, mode), id).toEqual([]);
      const { terrain: terrainRead, ...read } = readMap(writeMap({ ...map, terrain })).map;
      expect(read, id).toEqual(map);
      expect(terrainRead?.join(), id).toBe(terrain?.join());
    }
  },
);

describe('validation', () => {
  const [cave, arena] = ['caves', 'archery'].map((name) => requireMode(MODES, name).maps[0].make(1));
  const lantern = { kind: 'lantern', x: 5, y: 5 };
  test.each([
    [cave, { name: 'Two\nlines' }, 'name must be one line'],
    [cave, { settings: { rules: '\x1b[2J' } }, 'rules must be one line'],
    [cave, { name: '' }, 'needs a name'],
    [cave, { width: 0 }, 'from 1 to 1024 tiles'],
    [cave, { width: cave.width + 1 }, 'tiles wide, and this row has'],
    [cave, { rows: cave.rows.slice(1) }, 'tiles high'],
    [cave, { rows: cave.rows.map((row) => row.replace('!', '.')) }, 'no door'],
    [cave, { terrain: arena.terrain }, 'Caves maps have no terrain'],
    [cave, { picture: Uint8Array.of(1) }, 'Only a map with terrain'],
    [cave, { things: [lantern] }, 'Unknown thing "lantern". Caves has: none.'],
    [arena, { terrain: undefined }, 'Archery maps need terrain'],
    [arena, { terrain: arena.terrain.slice(16) }, 'not the size of the map'],
    [arena, { rows: ['.'] }, 'Archery maps have no tiles'],
    [arena, { things: Array(9).fill(lantern) }, 'at most 8 of the kind lantern'],
    [arena, { things: [{ ...lantern, x: Number.NaN }] }, 'outside the map'],
    [arena, { things: [{ ...lantern, values: { spin: Infinity } }] }, 'value "spin"'],
  ])('finds problem %#', (map, change, cause) => {
    expect(mapProblems({ ...map, ...change }, requireMode(MODES, map.mode))[0].message).toMatch(cause);
  });
});
