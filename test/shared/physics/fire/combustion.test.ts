import { describe, expect, test } from 'vitest';
import { createRandom, randomInt } from '../../../../shared/engine/math/random.ts';
import { step } from '../../../../shared/engine/world/step.ts';
import { seconds } from '../../../../shared/engine/world/units.ts';
import { cloneWorld, saveHash } from '../../../../shared/engine/world/world.ts';
import { Floor, setFloor } from '../../../../shared/modes/wildfire/land.ts';
import { windAt } from '../../../../shared/physics/fire/air.ts';
import { douse, EMBER_RANGE_TILES, ignite } from '../../../../shared/physics/fire/flames.ts';
import { WALL } from '../../../../shared/physics/fire/materials.ts';
import { Flame, flameAt, heatAt, isBurning } from '../../../../shared/physics/fire/state.ts';
import { cellsOf, setTile, Tile, tileAt } from '../../../../shared/physics/grid/tiles.ts';
import { meadow, windOf } from '../../../support/meadow.ts';

const area = (x, y, width, height) => cellsOf({ x, y, width, height });
const scarsIn = (land, cells) => cells.filter(({ x, y }) => land.isScarred(x, y));

describe('sleeping sectors', () => {
  function twins(width, height, wind) {
    const pair = ['awake', 'all'].map((sectors) => meadow(width, height, { wind, sectors }));
    return {
      sleeper: pair[0],
      edit: (change) => pair.forEach(change),
      run(ticks) {
        for (let tick = 0; tick < ticks; tick++) {
          for (const land of pair) land.run(1);
          if (saveHash(pair[0].world) !== saveHash(pair[1].world)) expect.fail(`tick ${pair[0].world.tick}`);
        }
      },
    };
  }

  test('hash like stepping every sector, at every tick, through shifting wind, edits and partial sectors, until all sleep', {
    tags: 'slow',
  }, () => {
    const { sleeper, edit, run } = twins(54, 39, (tick) =>
      windOf(tick / 200, 0.5 + 0.5 * Math.sin(tick / 130)),
    );
    const random = createRandom(5);
    edit((land) => land.light(52, 37));
    run(60);
    expect(sleeper.world.layers.wake.cells).toContain(0);
    for (let round = 0; round < 120; round++) {
      const cell = { x: randomInt(random, 54), y: randomInt(random, 39) };
      const changes = [
        (land) => land.light(cell.x, cell.y),
        (land) => douse(land.fire(), cell),
        (land) => setTile(land.world, cell, Tile.Stone),
        (land) => setTile(land.world, cell, Tile.Tree),
        (land) => setFloor(land.world, cell, Floor.Dug),
      ];
      edit(changes[round % changes.length]);
      run(7);
    }
    for (let wait = 0; wait < 100 && !sleeper.isAsleep(); wait++) run(60);
    run(18);
    expect(sleeper.isAsleep()).toBe(true);
    expect(scarsIn(sleeper, area(0, 0, 54, 39)).length).toBeGreaterThan(1800);
  });

  test.each([
    [1, 1],
    [-1, 1],
    [1, -1],
    [-1, -1],
  ])('wake across a corner toward (%i, %i), when walls seal both sides', (dx, dy) => {
    const { sleeper, edit, run } = twins(32, 32, { x: 0.7 * dx, y: 0.7 * dy });
    const [x, y] = [dx, dy].map((toward) => (toward > 0 ? 15 : 16));
    edit((land) => {
      for (const cell of area(0, 0, 32, 32)) {
        if ((cell.x >> 4 === x >> 4) !== (cell.y >> 4 === y >> 4)) setTile(land.world, cell, Tile.Stone);
      }
      land.light(x - 3 * dx, y - 3 * dy);
    });
    run(seconds(10));
    expect(heatAt(sleeper.world, { x: x + dx, y: y + dy })).toBeGreaterThan(0);
  });
});

test('a fire lit in one corner of 256x256 tiles of wheat burns to the far one, and then the world sleeps', {
  tags: 'slow',
}, () => {
  const land = meadow(256, 256, { wind: windOf(Math.PI / 4, 0.8) });
  land.world.layers.floor.cells.fill(Floor.Crop);
  land.light(1, 1);
  while (!land.isAsleep() && land.world.tick < seconds(900)) land.run(60);
  expect(land.isAsleep()).toBe(true);
  expect(land.world.layers.floor.cells.filter((floor) => floor !== Floor.Ash).length).toBeLessThan(20);
  expect(land.isScarred(254, 254)).toBe(true);
  for (const name of ['heat', 'air', 'flames', 'glow']) {
    expect(land.world.layers[name].cells.some((value) => value !== 0)).toBe(false);
  }
});

test('a copy taken at any tick of a step goes on exactly', () => {
  const land = meadow(40, 40, { wind: windOf(1, 0.8) });
  land.light(14, 14);
  land.run(300);
  for (let phase = 0; phase < 6; phase++) {
    const copy = cloneWorld(land.world);
    land.run(61);
    for (let tick = 0; tick < 61; tick++) step(land.rules, copy, []);
    expect(saveHash(copy)).toBe(saveHash(land.world));
  }
});

describe('the shape of a burn', () => {
  /** Lights the middle, and returns how far the scar reaches in a direction. */
  function burn(wind, time) {
    const land = meadow(144, 144, { wind });
    land.light(72, 72);
    land.run(seconds(time));
    const scars = scarsIn(land, area(0, 0, 144, 144));
    return (angle) =>
      Math.max(...scars.map(({ x, y }) => (x - 72) * Math.cos(angle) + (y - 72) * Math.sin(angle)));
  }

  test('is round in a calm', () => {
    const reach = burn(windOf(0, 0), 80);
    const radii = Array.from({ length: 32 }, (_, i) => reach((i * Math.PI) / 16));
    expect(Math.min(...radii)).toBeGreaterThan(20);
    expect(Math.max(...radii) / Math.min(...radii)).toBeLessThan(1.1);
  });

  test.each([0, 22, 45, 77, 90, 120, 160, 180, 205, 225, 270, 295, 338])(
    'is long, and still creeps upwind, in a wind toward %i degrees',
    (degrees) => {
      const angle = (degrees * Math.PI) / 180;
      const reach = burn(windOf(angle, 0.75), 35);
      const span = (along) => reach(along) + reach(along + Math.PI);
      expect(span(angle) / span(angle + Math.PI / 2)).toBeGreaterThan(1.5);
      expect(reach(angle + Math.PI)).toBeGreaterThan(4);
    },
  );
});

describe('a barrier', () => {
  /** Whether a fire that burns all the land before a strip gets past it. */
  function isCrossed(tiles, lay, { strength = 1, forest = false } = {}) {
    const land = meadow(40, 24, { wind: windOf(0, strength) });
    if (forest) for (const cell of area(0, 0, 20, 24)) setTile(land.world, cell, Tile.Tree);
    for (const cell of area(20, 0, tiles, 24)) lay(land.world, cell);
    for (let y = 0; y < 24; y += 2) land.light(12, y);
    land.run(seconds(50));
    expect(scarsIn(land, area(19, 0, 1, 24)).length).toBe(24);
    return scarsIn(land, area(20 + tiles, 0, 20 - tiles, 24)).length > 0;
  }
  const floor = (kind) => (world, cell) => setFloor(world, cell, kind);

  test('of water or bare earth stops a forest fire in a gale, if it is as wide as embers fly', () => {
    expect(isCrossed(EMBER_RANGE_TILES, floor(Floor.Water), { forest: true })).toBe(false);
    expect(isCrossed(EMBER_RANGE_TILES, floor(Floor.Dug), { forest: true })).toBe(false);
  });

  test('one spade wide holds in a breeze, and not in a gale', () => {
    expect(isCrossed(3, floor(Floor.Dug), { strength: 0.3 })).toBe(false);
    expect(isCrossed(3, floor(Floor.Dug))).toBe(true);
  });

  test('of water too cold for heat to cross is still jumped by embers', () => {
    expect(isCrossed(3, floor(Floor.Water), { forest: true })).toBe(true);
    expect(isCrossed(3, floor(Floor.Water), { strength: 0.2 })).toBe(false);
  });

  test('of stone one tile thick lets through no heat, no air and no ember', () => {
    const land = meadow(40, 24, { wind: windOf(0, 1) });
    for (const cell of area(0, 0, 20, 24)) setTile(land.world, cell, Tile.Tree);
    for (const cell of area(20, 0, 1, 24)) setTile(land.world, cell, Tile.Stone);
    land.light(15, 12, 5);
    for (let second = 0; second < 15; second++) {
      land.run(60);
      expect(area(20, 0, 20, 24).filter((cell) => heatAt(land.world, cell) !== 0)).toEqual([]);
      expect(windAt(land.fire(), 25, 12)).toEqual({ x: 1, y: 0 });
    }
    expect(land.isScarred(19, 12)).toBe(true);
  });
});

test('hot air first blows outward, and then draws a draught in', () => {
  const land = meadow(48, 48);
  land.light(24, 24, 4);
  land.run(24);
  expect(windAt(land.fire(), 29, 24).x).toBeGreaterThan(0);
  land.run(seconds(4));
  expect(windAt(land.fire(), 29, 24).x).toBeLessThan(-0.02);
  expect(windAt(land.fire(), 24, 17).y).toBeGreaterThan(0.02);
});

test('water puts a flame out, and the cell will not light until it has dried', () => {
  const land = meadow(16, 16);
  const cell = { x: 8, y: 8 };
  land.light(8, 8, 0);
  land.run(30);
  expect(douse(land.fire(), cell)).toBe(true);
  expect(heatAt(land.world, cell)).toBe(0);
  land.run(seconds(30));
  expect(flameAt(land.world, cell)).toBe(Flame.Wet);
  expect(ignite(land.fire(), cell)).toBe(false);
  land.run(seconds(40));
  expect(land.isAsleep()).toBe(true);
  expect(ignite(land.fire(), cell)).toBe(true);
});

test('with no floor and other materials, fire runs along a beam in open air, and spares a far crate', () => {
  const fuel = {
    ignitionDegrees: 40,
    ignitionSteps: 8,
    burnSteps: 40,
    degreesPerStep: 260,
    embersPerStep: 0,
  };
  const spec = {
    tiles: { [Tile.Stone]: WALL, [Tile.Timber]: { fuel }, [Tile.Crate]: { fuel } },
    floor: undefined,
    burnOut: (world, cell) => setTile(world, cell, Tile.Empty),
  };
  const land = meadow(48, 27, { spec });
  const beam = area(10, 12, 14, 1);
  for (const cell of beam) setTile(land.world, cell, Tile.Timber);
  setTile(land.world, { x: 30, y: 12 }, Tile.Crate);
  land.light(10, 12);
  expect(isBurning(land.world, { x: 10, y: 11 })).toBe(false);
  land.run(seconds(25));
  expect(beam.map((cell) => tileAt(land.world, cell))).toEqual(beam.map(() => Tile.Empty));
  expect(tileAt(land.world, { x: 30, y: 12 })).toBe(Tile.Crate);
});
