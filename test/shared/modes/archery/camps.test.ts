import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { readPng } from '../../../../server/uploads/png.ts';
import { mapWarnings } from '../../../../shared/modes/archery/build.ts';
import { ARCHERY } from '../../../../shared/modes/archery/mode.ts';
import { box } from '../../../../shared/physics/terrain/paint.ts';
import { reference, testWith } from '../../../support/needs.ts';
import { countHits, generateTerrain, TERRAIN_KINDS } from '../../../support/terrains.ts';
import { mapOf } from './range.ts';

const SLOW = { tags: 'slow' };
const warningsOf = (map) => mapWarnings(map).map(({ message }) => message);

function expectFight(map) {
  expect(warningsOf(map)).toEqual([]);
  expect(countHits(map, 10).hits).toBeGreaterThanOrEqual(10);
}

const frame = (width, height) => [
  box(0, 0, width, 3),
  box(0, height - 4, width, 4),
  box(0, 0, 2, height),
  box(width - 2, 0, 2, height),
];

test.for([
  ['a wall that no arrow clears', mapOf(80, 70, [box(0, 64, 80, 6), box(38, 0, 4, 70)])],
  ['two sealed rooms', mapOf(70, 24, [...frame(70, 24), box(31, 0, 8, 24)])],
  [
    'two peaks with a third between them',
    mapOf(70, 90, [box(0, 86, 70, 4), box(11, 12, 2, 80), box(33, 4, 4, 90), box(57, 12, 2, 80)]),
  ],
  ...TERRAIN_KINDS.flatMap((kind) => [
    [`generated ${kind}`, generateTerrain(kind, 1)],
    [`the largest ${kind}`, generateTerrain(kind, 2, true)],
  ]),
])('on %s, the camps give a fight', SLOW, ([, map]) => expectFight(map));

for (const name of ['wall.png', 'two-rooms.png']) {
  const file = reference(`inputs/${name}`);
  testWith(file)(`on ${name}, the camps give a fight`, SLOW, () => {
    const { width, height, terrain } = readPng(readFileSync(file.path));
    expectFight({ ...mapOf(width, height, []), terrain });
  });
}

test('a terrain with no room for a fight gets a warning that names the cause', () => {
  expect(warningsOf(mapOf(40, 20, [box(19, 10, 2, 10)]))).toEqual([expect.stringContaining('No two places')]);
  expect(warningsOf(mapOf(40, 20, [box(0, 0, 40, 20)]))).toEqual([expect.stringContaining('top edge')]);
});

test(
  "an author's starts are kept with a warning, and bots walk from them until they have a shot",
  SLOW,
  () => {
    const starts = [
      { kind: 'sun-start', x: 6, y: 10 },
      { kind: 'moon-start', x: 6, y: 24 },
    ];
    const twoStoreys = mapOf(60, 30, [...frame(60, 30), box(0, 12, 44, 3)], starts);
    expect(warningsOf(twoStoreys)).toEqual([expect.stringContaining('must walk or dig')]);
    expect(countHits(twoStoreys, 10).hits).toBeGreaterThanOrEqual(10);
  },
);

test.for(ARCHERY.maps)('$name gets no warning', ({ make }) => expect(warningsOf(make(1))).toEqual([]));
