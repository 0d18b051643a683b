// These run the bundle, in which a worker is another file than in the source.
/** @module-tag slow */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFile, serveProcess, tumbledown } from '../../support/cli.ts';
import { LEVEL_ROWS, levelsFile } from '../../support/levels.ts';
import { ROOT } from '../../support/needs.ts';
import { drawPng } from '../../support/png.ts';

const json = async (...args) => JSON.parse((await tumbledown([...args, '--json'])).stdout);
const PICTURE = drawPng({ width: 650, height: 200, isSolid: (_x, y) => y >= 150 });

test('map check tells a file by its content, and describes it', async () => {
  const hash = expect.stringMatching(/^[0-9a-f]{16}$/);
  expect(await json('map', 'check', scratchFile(PICTURE, 'LEVELS.HL'))).toEqual({
    maps: [
      { name: 'Picture', author: '', mode: 'archery', width: 41, height: 13, hash, solidPixels: 32_500 },
    ],
  });
  const [, example] = /```text\n(.*?)```/s.exec(readFileSync(join(ROOT, 'docs/maps.md'), 'utf8'));
  const { stdout } = await tumbledown(['map', 'check', scratchFile(example, 'example.png')]);
  expect(stdout).toMatch('Mind the rock by Tumbledown: caves, 8x4 tiles');
});

test('map check names the file, the level, the line and the cause', async () => {
  const file = scratchFile(levelsFile({ first: LEVEL_ROWS.with(1, '*') }));
  expect(await tumbledown(['map', 'check', file])).toMatchObject({
    code: 2,
    stdout: '',
    stderr: `error: ${file}: Level 1, line 4: The cave has no door (!).\n`,
  });
});

test('map check gives its warnings on standard error and in the JSON', async () => {
  const file = scratchFile(levelsFile({ first: LEVEL_ROWS.with(1, '*') }));
  const warning = 'Left out: Level 1, line 4: The cave has no door (!).';
  const { code, stdout, stderr } = await tumbledown(['map', 'check', file, '--partial', '--json']);
  expect([code, stderr]).toEqual([0, `warning: ${file}: ${warning}\n`]);
  expect(JSON.parse(stdout)).toMatchObject({ maps: [{ name: 'Level 2' }], warnings: [warning] });
});

test("simulate plays a file's first level, wherever the file lies", async () => {
  const first = await json('simulate', '--bots', '1', '--map', scratchFile(levelsFile()));
  const moved = scratchFile(levelsFile({ second: LEVEL_ROWS.with(3, '@') }));
  expect(first.finished).toBe(true);
  expect((await json('simulate', '--mode', 'caves', '--bots', '1', '--map', moved)).hash).toBe(first.hash);
  expect((await tumbledown(['simulate', '--map', 'no/such.hl'])).stderr).toMatch('there is no such file');
});

test('trace reads files that were joined, with their marks and Ctrl-Z', async () => {
  const line = JSON.stringify({
    name: 'a',
    rules: 'ricochet',
    rows: ['@.', '..'],
    heading: [1, 1],
    steps: 1,
  });
  const { stdout } = await tumbledown(['trace', scratchFile(`\ufeff${line}\r\n\x1a`.repeat(2))]);
  expect(
    stdout
      .trim()
      .split('\n')
      .map((each) => JSON.parse(each).name),
  ).toEqual(['a', 'a']);
});

test('the bundled server decodes and stores an upload', async () => {
  const server = await serveProcess();
  const { maps } = await (await fetch(`${server.url}api/maps`, { method: 'POST', body: PICTURE })).json();
  expect(await (await fetch(`${server.url}api/maps/${maps[0].id}`)).text()).toMatch('[picture]');
  expect(await server.stop('SIGTERM')).toBe(0);
});
