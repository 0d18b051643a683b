// The release's own code burns a world and saves it, and today's code goes on from there.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { expect } from 'vitest';
import { loadSave } from '../../../../shared/engine/replay/save.ts';
import { step } from '../../../../shared/engine/world/step.ts';
import { COMBUSTION as ARENA_FIRE } from '../../../../shared/modes/corners/fire.ts';
import { CORNERS } from '../../../../shared/modes/corners/mode.ts';
import { COMBUSTION } from '../../../../shared/modes/wildfire/fire.ts';
import { WILDFIRE } from '../../../../shared/modes/wildfire/mode.ts';
import { windAt } from '../../../../shared/physics/fire/air.ts';
import { Flame, flameAt, heatAt, isBurning } from '../../../../shared/physics/fire/state.ts';
import { cellsOf } from '../../../../shared/physics/grid/tiles.ts';
import { scratchFolder } from '../../../support/cli.ts';
import { testWith } from '../../../support/needs.ts';
import { checkOutRelease, RELEASE } from '../../../support/release.ts';

async function importRelease() {
  const folder = checkOutRelease(scratchFolder());
  const contents = `
    export { MODES } from './shared/modes/index.ts';
    export { COMBUSTION as wildfire } from './shared/modes/wildfire/climate.ts';
    export { COMBUSTION as corners } from './shared/modes/corners/fire.ts';
    export { saveWorld } from './shared/net/save.ts';
    export { windAt } from './shared/physics/air.ts';
    export { heatAt } from './shared/physics/field.ts';
    export { douse, ignite } from './shared/physics/fire.ts';
    export { step } from './shared/world/step.ts';
    export { worldOf } from './test/support/worlds.ts';`;
  const outfile = join(folder, 'release.mjs');
  await build({
    stdin: { contents, resolveDir: folder },
    bundle: true,
    format: 'esm',
    platform: 'node',
    outfile,
  });
  return import(pathToFileURL(outfile).href);
}

const CASES = [
  { mode: WILDFIRE, combustion: COMBUSTION, options: { play: 'sandbox' }, savedAt: 303, laterTicks: 360 },
  { mode: CORNERS, combustion: ARENA_FIRE, options: {}, savedAt: 56, laterTicks: 60 },
];

for (const { mode, combustion, options, savedAt, laterTicks } of CASES) {
  const { name } = mode.rules;
  testWith(RELEASE)(
    `a world of ${name} that the release saved goes on burning`,
    { tags: 'slow' },
    async () => {
      const release = await importRelease();
      const oldMode = release.MODES.find(({ rules }) => rules.name === name);
      const old = release.worldOf(oldMode, { options });
      const oldFire = () => release[name].fieldOf(old);
      const cells = cellsOf({ x: 0, y: 0, width: old.width, height: old.height });
      for (const cell of cells.filter(({ x, y }) => x % 24 < 12 && y % 40 < 28))
        release.ignite(oldFire(), cell);
      while (old.tick < savedAt) release.step(oldMode.rules, old, []);
      const wet = cells.find((cell) => isBurning(old, cell));
      release.douse(oldFire(), wet);

      const { world } = loadSave(release.saveWorld(oldMode.rules, old), () => mode.rules);
      expect(cells.filter((cell) => heatAt(world, cell) !== release.heatAt(old, cell))).toEqual([]);
      const [fire, field] = [combustion.stateOf(world), oldFire()];
      const windGap = ({ x, y }) =>
        Math.abs(windAt({ ...fire, wind: field.wind }, x, y).x - release.windAt(field, x, y).x);
      expect(cells.filter((cell) => windGap(cell) > 1e-9)).toEqual([]);

      for (let tick = 0; tick < laterTicks; tick++) {
        step(mode.rules, world, []);
        release.step(oldMode.rules, old, []);
        if (tick === 12) expect(flameAt(world, wet)).toBe(Flame.Wet);
      }
      const [alight, oldAlight] = [world, old].map(
        (each) => cells.filter((cell) => isBurning(each, cell)).length,
      );
      expect(oldAlight).toBeGreaterThan(5);
      expect(Math.abs(alight / oldAlight - 1)).toBeLessThan(0.15);
    },
  );
}
