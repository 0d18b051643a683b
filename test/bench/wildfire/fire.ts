// What fire costs on a continent.

import { encodeSave } from '../../../server/matches/saves.ts';
import { createRandom, randomInt } from '../../../shared/engine/math/random.ts';
import { percentile } from '../../../shared/engine/math/scalar.ts';
import { step } from '../../../shared/engine/world/step.ts';
import { seconds } from '../../../shared/engine/world/units.ts';
import { clearJournal } from '../../../shared/engine/world/world.ts';
import { COMBUSTION } from '../../../shared/modes/wildfire/fire.ts';
import { cellsAround, Floor, floorAt, isGreen } from '../../../shared/modes/wildfire/land.ts';
import { WILDFIRE } from '../../../shared/modes/wildfire/mode.ts';
import { ignite } from '../../../shared/physics/fire/flames.ts';
import { TICKS_PER_FIRE_STEP } from '../../../shared/physics/fire/state.ts';
import { meadow, windOf } from '../../support/meadow.ts';
import { worldOf } from '../../support/worlds.ts';
import { cpuMs } from '../cpu.ts';

const SIDE = 2056;
const WIND = windOf(Math.PI / 4, 0.8);

const stepMs = (land, steps) => cpuMs(() => land.run(steps * TICKS_PER_FIRE_STEP)) / steps;

/** Nothing is alight, which is the cheapest that a full sweep gets. */
function fullSweepMs(side, steps) {
  const land = meadow(side, side, { wind: WIND, sectors: 'all' });
  stepMs(land, 3);
  return stepMs(land, steps);
}

/** One fire, lit in a corner of an all-green continent with nobody on it. Times are CPU ms a fire step. */
export function burnContinent() {
  const land = meadow(SIDE, SIDE, { wind: WIND });
  land.light(1, 1);
  let burningMs = 0;
  while (!land.isAsleep() && land.world.tick < seconds(3 * 3600)) burningMs += cpuMs(() => land.run(60));
  const floor = land.world.layers.floor.cells;
  return {
    minutes: land.world.tick / seconds(60),
    reachedFarCorner: land.isScarred(SIDE - 2, SIDE - 2),
    burntShare: floor.reduce((sum, cell) => sum + Number(cell === Floor.Ash), 0) / floor.length,
    isAsleep: land.isAsleep(),
    meanMs: burningMs / (land.world.tick / TICKS_PER_FIRE_STEP),
    idleMs: stepMs(land, 20_000),
    fullMs: fullSweepMs(SIDE, 20),
    full512Ms: fullSweepMs(512, 300),
  };
}

function run(world, ticks) {
  for (let tick = 0; tick < ticks; tick++) {
    clearJournal(world);
    step(WILDFIRE.rules, world, []);
  }
}

function tickMs(world, ticks) {
  // The budget is in wall-clock time, and CPU time would add V8's background threads.
  return Array.from({ length: ticks }, () => {
    const startMs = performance.now();
    run(world, 1);
    return performance.now() - startMs;
  });
}

/** The real continent, with every law: at rest, and then through the first minute of 100 fires. */
export function hundredFires() {
  const world = worldOf(WILDFIRE, { map: 'continent', players: 16, options: { play: 'sandbox' } });
  run(world, seconds(30));
  const restingTickMs = cpuMs(() => run(world, seconds(60))) / seconds(60);
  const random = createRandom(1);
  for (let fires = 0; fires < 100; ) {
    const cells = cellsAround({ x: randomInt(random, SIDE), y: randomInt(random, SIDE) }, 2.3);
    if (!cells.every((cell) => isGreen(floorAt(world, cell)))) continue;
    for (const cell of cells) ignite(COMBUSTION.stateOf(world), cell);
    fires++;
  }
  const ticks = tickMs(world, seconds(60));
  return {
    restingTickMs,
    savedMB: encodeSave(WILDFIRE.rules, world).length / 1e6,
    p99Ms: percentile(ticks, 0.99),
    burning: world.layers.flames.cells.reduce((sum, flame) => sum + Number(flame === 1), 0),
  };
}
