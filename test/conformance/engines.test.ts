import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { playBots } from '../../shared/engine/mode/match.ts';
import { sameInput } from '../../shared/engine/world/input.ts';
import { saveHash } from '../../shared/engine/world/world.ts';
import { CHROMIUM, launchBrowser } from '../support/browser.ts';
import { program, testWith } from '../support/needs.ts';
import { worldOf } from '../support/worlds.ts';
import { playerFor } from './modes.ts';
import { SCENARIOS } from './scenarios.ts';

const TICKS = 1800;
const SPIDERMONKEY = program('js102', 'js115', 'js128', 'js140');
const JAVASCRIPTCORE = program('jsc');
const folder = mkdtempSync(join(tmpdir(), 'tumbledown-engines-'));
const file = join(folder, 'replay.js');
const hashes = {};
let script;

function record({ mode, title, map, options, players }) {
  const settings = { map, options, players, seed: 7 };
  const world = worldOf(mode, settings);
  const bots = world.tables.seat.map(({ id }) => playerFor(mode, world, id, 3 - (id % 3)));
  const playTick = playBots(mode, world, undefined, bots);
  const ticks = [];
  while (world.tick < TICKS && !mode.outcome(world)) {
    const held = world.tables.seat.map((seat) => ({ ...seat }));
    ticks.push(playTick().filter(({ seat, input }) => !sameInput(input, held[seat])));
  }
  hashes[title] = saveHash(world);
  return { mode: mode.rules.name, settings, ticks };
}

beforeAll(async () => {
  const recordings = JSON.stringify(JSON.stringify(SCENARIOS.map(record)));
  const { outputFiles } = await build({
    entryPoints: [join(import.meta.dirname, 'replay-in-engine.ts')],
    bundle: true,
    write: false,
    target: 'es2020',
    globalName: 'engine',
  });
  script = `${outputFiles[0].text}; globalThis.hashes = JSON.parse(${recordings}).map(engine.replay).join(' ')`;
  writeFileSync(file, `${script}; print(hashes);`);
});

afterAll(() => rmSync(folder, { recursive: true }));

// After a deliberate change of rules, raise the mode's version and run vitest with --update.
test.each(SCENARIOS)('a recorded match of $title gives its pinned hash on Node', async ({ title, mode }) => {
  await expect(`rules ${mode.rules.version}: ${hashes[title]}\n`).toMatchFileSnapshot(`pins/${title}.txt`);
});

for (const engine of [SPIDERMONKEY, JAVASCRIPTCORE]) {
  testWith(engine)(`${engine.name} gives the same hashes`, { tags: 'slow' }, async () => {
    const { stdout } = await promisify(execFile)(engine.path, [file]);
    expect(stdout.trim().split(' ')).toEqual(Object.values(hashes));
  });
}

testWith(CHROMIUM)('Chromium gives the same hashes', { tags: 'slow' }, async () => {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.addScriptTag({ content: script });
    expect((await page.evaluate('hashes')).split(' ')).toEqual(Object.values(hashes));
  } finally {
    await browser.close();
  }
});
