/** @module-tag slow */

import { readFileSync } from 'node:fs';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { exportsOf } from '../../../client/editor/model/exports.ts';
import { EDITABLE_MODES, newDraft } from '../../../client/editor/model/modes.ts';
import { asDraft, builderFor } from '../../../client/ui/drafts.ts';
import { readMap, writeMap } from '../../../shared/engine/maps/format.ts';
import { contentHash } from '../../../shared/engine/maps/map.ts';
import { mapProblems } from '../../../shared/engine/maps/validate.ts';
import { requireMode } from '../../../shared/engine/mode/mode.ts';
import { saveHash } from '../../../shared/engine/world/world.ts';
import { HEAVIEST } from '../../bench/maps/heaviest.ts';
import { reference, testWith } from '../../support/needs.ts';
import { hillPng } from '../../support/png.ts';
import { startServer } from '../../support/server.ts';

const LEVELS = reference('caves/LEVELS.HL');
let server;
beforeAll(async () => {
  server = await startServer();
});
afterAll(() => server.close());

const post = (body, query = '?store=false') =>
  fetch(`http://127.0.0.1:${server.port}/api/maps${query}`, {
    method: 'POST',
    headers: { 'content-type': 'application/octet-stream' },
    body,
  });

async function read(body) {
  const { files, message } = await (await post(body)).json();
  if (!files) throw new Error(message);
  return files.map((text) => readMap(text).map);
}

/** As the editor does it. */
const open = async (body) =>
  (await read(body)).map((map) => asDraft(requireMode(EDITABLE_MODES, map.mode), map));

const exported = (map, label) => exportsOf(map).find((format) => format.label === label);
const identity = (map) => [map.name, map.author, contentHash(map)];

test.each(EDITABLE_MODES)('$title: every built-in map survives export and import', async (mode) => {
  for (const builtIn of mode.maps) {
    const made = builtIn.make(1);
    const draft = asDraft(mode, made);
    expect((await read(writeMap(made))).map(identity)).toEqual([identity(made)]);
    // Writing into the map what a match would generate changes no match, unless the map was nothing but a size.
    if (made.rows.length === 0 && !made.terrain) expect(mapProblems(draft, mode)).toEqual([]);
    else if (contentHash(draft) !== contentHash(made))
      expect(saveHash(builderFor(mode)(draft))).toBe(saveHash(builderFor(mode)(made)));
    expect((await open(exported(draft, 'Tumbledown map').write())).map(identity)).toEqual([identity(draft)]);
  }
});

testWith(LEVELS)('all 70 levels survive export and import, in both formats', async () => {
  const levels = await open(readFileSync(LEVELS.path));
  expect(levels).toHaveLength(70);
  for (const level of levels) {
    expect(await open(exported(level, 'Tumbledown map').write())).toEqual([level]);
    expect(await open(exported(level, 'LEVELS.HL').write())).toEqual([{ ...level, name: 'Level 1' }]);
  }
});

test('a PNG comes with things to edit, and its picture and its terrain survive', async () => {
  const [map] = await open(hillPng());
  expect(map.things.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['sun-start', 'lantern']));
  const [native] = await open(exported(map, 'Tumbledown map').write());
  expect(native.picture.length).toBeGreaterThan(0);
  expect(writeMap(native)).toBe(writeMap(map));
  const [png] = await open(exported(map, 'PNG').write());
  expect(contentHash(png)).toBe(contentHash(map));
});

test('an unfinished map can be opened but not published, and opening stores nothing', async () => {
  const cave = newDraft(requireMode(EDITABLE_MODES, 'caves'), '');
  const doorless = { ...cave, rows: cave.rows.map((row) => row.replace('!', '.')) };
  expect(await open(writeMap(doorless))).toEqual([doorless]);
  expect((await (await post(writeMap(doorless), '')).json()).message).toMatch('no door');
  await expect(open(writeMap(cave).replace('$', 'Z'))).rejects.toThrow('Unknown character "Z"');
  expect((await post(writeMap(cave), '?store=no')).status).toBe(400);

  const before = await server.store.maps.totalBytes();
  await open(writeMap(cave));
  expect(await server.store.maps.totalBytes()).toBe(before);
  await post(writeMap(cave), '');
  expect(await server.store.maps.totalBytes()).toBeGreaterThan(before);
});

test('a cave that is no Heartlight level says why', () => {
  const [tour] = requireMode(EDITABLE_MODES, 'caves').maps;
  expect(exported(tour.make(1), 'LEVELS.HL').problem).toMatch('20 by 12');
});

test("the benchmark's heaviest maps are valid, and a step beyond them is not", () => {
  const maps = HEAVIEST.map(({ make }) => make());
  expect(new Set(maps.map(({ mode }) => mode)).size).toBe(EDITABLE_MODES.length);
  const [cave, course] = ['caves', 'swing'].map((name) => maps.find(({ mode }) => mode === name));
  const beyond = [
    { ...cave, height: cave.height + 1, rows: [cave.rows[0], ...cave.rows] },
    { ...course, things: [...course.things, { kind: 'bumper', x: 9, y: 9 }] },
  ];
  expect(beyond.map((map) => mapProblems(map, requireMode(EDITABLE_MODES, map.mode))[0].message)).toEqual([
    'A cave has at most 1000 tiles, and this has 1040.',
    'A course has at most 16 obstacles.',
  ]);
});
