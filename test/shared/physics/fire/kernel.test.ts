import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { cloneWorld } from '../../../../shared/engine/world/world.ts';
import { windAt } from '../../../../shared/physics/fire/air.ts';
import { defineCombustion } from '../../../../shared/physics/fire/combustion.ts';
import { scratchFolder } from '../../../support/cli.ts';
import { firstDifference } from '../../../support/compare.ts';
import { meadow } from '../../../support/meadow.ts';
import { program, ROOT, testWith } from '../../../support/needs.ts';
import { hashOfRandomFire, LOCAL_WIND, randomFire } from './random-fire.ts';
import { openReference } from './reference.ts';

const PINNED_HASH = '64f171cc';
const SIDE = fc.integer({ min: 1, max: 70 });
const run = promisify(execFile);

/** The twins also take turns in one memory, and so would show it if either wrote outside its layers. */
function expectTwins(options, { ticks, numRuns }) {
  const property = fc.property(fc.nat(), SIDE, SIDE, (seed, width, height) => {
    const [own, twin] = [{}, options].map((each) => randomFire(seed, width, height, each));
    while (own.world.tick < ticks) {
      own.tick();
      twin.tick();
      const difference = firstDifference(own.world.schema, own.world, twin.world);
      if (difference) expect.fail(`At tick ${own.world.tick}: ${difference}`);
    }
  });
  const examples = [
    [1, 1, 1],
    [2, 16, 32],
    [3, 17, 33],
    [4, 34, 18],
  ];
  fc.assert(property, { seed: 1, numRuns, examples, endOnFailure: true });
}

async function bundled(contents, options) {
  const outfile = join(scratchFolder(), 'program.js');
  await build({ stdin: { contents, resolveDir: import.meta.dirname }, bundle: true, outfile, ...options });
  return outfile;
}

describe('on random worlds, with shifting wind and edits', () => {
  test('the kernel equals the reference at every tick', { tags: 'slow' }, () => {
    expectTwins({ open: openReference }, { ticks: 420, numRuns: 12 });
  });

  test('sleeping equals a full sweep at every tick', { tags: 'slow' }, () => {
    expectTwins({ sectors: 'all' }, { ticks: 600, numRuns: 24 });
  });

  test('V8 gives the pinned hash', () => {
    expect(hashOfRandomFire()).toBe(PINNED_HASH);
  });

  for (const engine of [program('js102', 'js115', 'js128', 'js140'), program('jsc')]) {
    testWith(engine)(`${engine.name} gives the pinned hash`, { tags: 'slow' }, async () => {
      const source = "import { hashOfRandomFire } from './random-fire.ts'; print(hashOfRandomFire());";
      const { stdout } = await run(engine.path, [await bundled(source, { target: 'es2020' })]);
      expect(stdout.trim()).toBe(PINNED_HASH);
    });
  }
});

test('a local wind adds to the prevailing one in its own sector, and drives the fire there', () => {
  const land = meadow(48, 16, { wind: { x: 0.2, y: 0 }, spec: { localWind: LOCAL_WIND } });
  land.world.layers.localWind.cells.set([-127, 0], 2);
  expect(windAt(land.fire(), 20, 8)).toEqual({ x: -0.8, y: 0 });
  expect(windAt(land.fire(), 32, 8)).toEqual({ x: 0.2, y: 0 });
  land.light(26, 8);
  land.run(480);
  expect([land.isScarred(20, 8), land.isScarred(32, 8)]).toEqual([true, false]);
});

test('materials that the tables cannot hold are refused', () => {
  const listing = (keys) => ({ tiles: Object.fromEntries(keys.map((key) => [key, { cooling: 0.5 }])) });
  expect(() => defineCombustion(listing([32]))).toThrow('must be below 32, but one is 32');
  expect(() => defineCombustion(listing([...Array(15).keys()]))).toThrow('at most 14 materials');
});

describe("the kernel's memory", () => {
  const ownsBuffer = ({ cells }) => cells.byteLength === cells.buffer.byteLength;

  function burning(width, height) {
    const land = meadow(width, height);
    land.light(8, 8);
    land.run(12);
    return land;
  }

  test('takes a world in when its fire first wakes, and keeps it there', () => {
    const land = meadow(40, 40);
    land.run(12);
    expect(Object.values(land.world.layers).every(ownsBuffer)).toBe(true);
    land.light(8, 8);
    land.run(6);
    const { heat, tiles } = land.world.layers;
    const { cells } = heat;
    land.run(60);
    expect(heat.cells).toBe(cells);
    expect(tiles.cells.buffer).toBe(cells.buffer);
    expect(Object.values(cloneWorld(land.world).layers).every(ownsBuffer)).toBe(true);
  });

  test('is shared by small worlds', () => {
    const worlds = Array.from({ length: 200 }, () => burning(48, 27).world);
    expect(new Set(worlds.map(({ layers }) => layers.heat.cells.buffer)).size).toBeLessThan(10);
  });

  const burnWorlds = (count, side) =>
    bundled(
      `import { meadow } from '../../../support/meadow.ts';
      for (let made = 0; made < ${count}; made++) {
        const land = meadow(${side}, ${side});
        land.light(8, 8, 0);
        land.run(6);
      }
      console.log(process.resourceUsage().maxRSS / 1024);`,
      { platform: 'node' },
    );

  // A process has addresses for about 13,000 memories, and these worlds are too large to share one.
  test('is given back, so that 15,000 worlds can come and go', { tags: 'slow' }, async () => {
    const { stdout } = await run(process.execPath, [await burnWorlds(15_000, 150)]);
    expect(Number(stdout)).toBeLessThan(600);
  });

  const PRLIMIT = program('prlimit');
  testWith(PRLIMIT)(
    'names the cure where addresses are limited, and the cure works',
    { tags: 'slow' },
    async () => {
      const command = ['--as=4000000000', process.execPath, await burnWorlds(50, 150)];
      const { stderr } = await run(PRLIMIT.path, command).catch((error) => error);
      const [, NODE_OPTIONS] = /NODE_OPTIONS=([\w-]+)/.exec(stderr);
      const { stdout } = await run(PRLIMIT.path, command, { env: { NODE_OPTIONS } });
      expect(Number(stdout)).toBeGreaterThan(0);
    },
  );
});

test.each(['corners', 'wildfire'])(
  'a page that only predicts %s does not download the kernel',
  async (mode) => {
    const hasKernel = async (file) => {
      const entryPoints = [join(ROOT, 'shared/modes', mode, file)];
      const { metafile } = await build({ entryPoints, bundle: true, write: false, metafile: true });
      return Object.keys(metafile.inputs).some((path) => path.endsWith('kernel.generated.ts'));
    };
    expect([await hasKernel('rules.ts'), await hasKernel('mode.ts')]).toEqual([false, true]);
  },
);
