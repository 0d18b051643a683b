// Whatever a file holds, it is refused as bad input, or it gives maps that can be stored and played.

import { deflateSync, inflateSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildWorld, resolveConfig, setupOf } from '../../../server/matches/config.ts';
import { readMapFile } from '../../../server/uploads/map-file.ts';
import { writeMap } from '../../../shared/engine/maps/format.ts';
import { playBots } from '../../../shared/engine/mode/match.ts';
import { BadInput } from '../../../shared/engine/world/bad-input.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { damaged } from '../../support/fuzz.ts';
import { levelsFile } from '../../support/levels.ts';
import { chunk, hillPng, pngOf } from '../../support/png.ts';

/** For a longer search. */
const SCALE = Number(process.env.FUZZ_SCALE ?? 1);
const BYTE = fc.nat(255);
const WORD = fc.constantFrom(
  ...[
    '0',
    '1',
    '2',
    '-1',
    '0.5',
    '64',
    '256',
    '4096',
    '1e9',
    '1e999',
    'NaN',
    '',
    ' ',
    '\n',
    '\0',
    '😀',
    '|',
    '#',
    '+',
    '*',
    '!',
  ],
  ...[
    '__proto__',
    'constructor',
    '[tiles]',
    '[things]',
    '[end]',
    'rounds: 2\n',
    'radius=-1',
    ...MODES.map(({ rules }) => rules.name),
  ],
);

async function play(map) {
  const config = await resolveConfig({ modes: MODES, findMap: async () => map }, { map: 'upload' }, 2);
  const world = await buildWorld(config, setupOf(config, 1), [0, 1]);
  const playTick = playBots(config.mode, world, () => 1);
  for (let tick = 0; tick < 3; tick++) playTick();
}

async function fuzz(files, runs) {
  const seen = new Set();
  let refusals = 0;
  const property = fc.asyncProperty(files, async (file) => {
    let maps;
    try {
      maps = readMapFile(MODES, Buffer.from(file)).maps;
    } catch (error) {
      if (!(error instanceof BadInput)) throw error;
      expect(error.message).toMatch(/^\P{Cc}{10,400}$/u);
      refusals++;
      return;
    }
    const text = writeMap(maps[0]);
    if (seen.has(text)) return;
    seen.add(text);
    expect(writeMap(readMapFile(MODES, Buffer.from(text)).maps[0])).toBe(text);
    await play(maps[0]);
  });
  await fc.assert(property, { seed: 20, numRuns: runs * SCALE, endOnFailure: true });
  expect(refusals).toBeGreaterThan(0);
  expect(seen.size).toBeGreaterThan(0);
}

test('Heartlight levels', () => fuzz(damaged([...Buffer.from(levelsFile())], BYTE), 500));

test.each(MODES.filter(({ customMaps }) => customMaps).map((mode) => [mode.title, mode]))(
  'native maps of %s',
  (_, mode) => {
    // The terrain of a built-in map would take nearly every edit, so it is damaged in the next test.
    const [before, ...terrain] = writeMap(mode.maps[0].make(1)).split(/(?=\[terrain\])/);
    const files = damaged(before.split(/( |\n|=)/), WORD).map((words) => [...words, ...terrain].join(''));
    return fuzz(files, 80);
  },
);

const SMALL = { width: 96, height: 80 };

test('native terrain and pictures', () => {
  const text = writeMap(readMapFile(MODES, hillPng(SMALL)).maps[0]);
  return fuzz(
    damaged([...text], fc.constantFrom(...' #+|\n0fA=')).map((chars) => chars.join('')),
    300,
  );
});

test('PNGs', () => fuzz(damaged([...hillPng(SMALL)], BYTE), 500));

test('PNGs whose checksums are right', { tags: 'slow' }, () => {
  const file = hillPng({ ...SMALL, depth: 1, colourType: 3, solid: [1], air: [0] });
  const parts = {
    IHDR: file.subarray(16, 29),
    PLTE: [0, 0, 0, 9, 9, 9],
    tRNS: [0],
    IDAT: inflateSync(file.subarray(41, -16)),
  };
  const files = Object.entries(parts).map(([hurt, bytes]) =>
    damaged([...bytes], fc.oneof(BYTE, fc.nat(6))).map((data) => {
      const chunks = Object.entries({ ...parts, [hurt]: data });
      return pngOf(
        ...chunks.map(([type, body]) => chunk(type, type === 'IDAT' ? deflateSync(Buffer.from(body)) : body)),
      );
    }),
  );
  return fuzz(fc.oneof(...files), 500);
});
