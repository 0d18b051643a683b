// A random world with shifting wind and edits. It is also bundled, and run by each JavaScript engine.
import { createRandom, pick, randomBetween, randomInt } from '../../../../shared/engine/math/random.ts';
import { fromAngle, scale } from '../../../../shared/engine/math/vec2.ts';
import { defineLayer, setCell } from '../../../../shared/engine/world/layer.ts';
import { saveHash } from '../../../../shared/engine/world/world.ts';
import { FIRE_SPEC } from '../../../../shared/modes/wildfire/fire.ts';
import { cellsAround, Floor, setFloor } from '../../../../shared/modes/wildfire/land.ts';
import { douse } from '../../../../shared/physics/fire/flames.ts';
import { cellsOf, setTile, Tile } from '../../../../shared/physics/grid/tiles.ts';
import { meadow } from '../../../support/meadow.ts';

export const LOCAL_WIND = defineLayer('localWind', 'shown', {
  type: 'i8',
  tilesPerCell: 16,
  valuesPerCell: 2,
});

/** It catches at once, and gets as hot as anything can. */
const FIERCE = {
  cooling: 0.01,
  fuel: { ignitionDegrees: 5, ignitionSteps: 2, burnSteps: 200, degreesPerStep: 3000, embersPerStep: 0.5 },
};
const SPEC = { tiles: { ...FIRE_SPEC.tiles, [Tile.Bomb]: FIERCE }, localWind: LOCAL_WIND };
const UNLISTED = 200;
const TILE_CHOICES = [Tile.Empty, Tile.Stone, Tile.Tree, Tile.Bush, Tile.House, Tile.Bomb, UNLISTED];
const FLOOR_CHOICES = [Floor.Grass, Floor.Woodland, Floor.Crop, Floor.Water, Floor.Dug, UNLISTED];

const EDITS = [
  (land, cell) => land.light(cell.x, cell.y, 0),
  (land, cell) => douse(land.fire(), cell),
  ({ world }, cell, choice) => setTile(world, cell, TILE_CHOICES[choice % TILE_CHOICES.length]),
  ({ world }, cell, choice) => setFloor(world, cell, FLOOR_CHOICES[choice % FLOOR_CHOICES.length]),
  ({ world: { layers } }, _, choice) =>
    setCell(layers.localWind, choice % layers.localWind.cells.length, (choice % 255) - 127),
];

/** The same seed and size give the same land, wind and edits. Each call of `tick` plays one tick. */
export function randomFire(seed, width, height, options = {}) {
  const random = createRandom(seed);
  const [start, turn] = [randomBetween(random, 0, 7), randomBetween(random, -0.02, 0.02)];
  const wind = (tick) => scale(fromAngle(start + turn * tick), Math.abs(fromAngle(start + tick / 90).x));
  const land = meadow(width, height, { seed, wind, spec: SPEC, ...options });
  const anywhere = () => ({ x: randomInt(random, width), y: randomInt(random, height) });
  for (const cell of cellsOf({ x: 0, y: 0, width, height })) {
    if (randomInt(random, 6) === 0) setTile(land.world, cell, pick(random, TILE_CHOICES));
    if (randomInt(random, 3) === 0) setFloor(land.world, cell, pick(random, FLOOR_CHOICES));
  }
  land.light(width - 1, height - 1, 2);
  function tick() {
    if (randomInt(random, 8) === 0) {
      const [edit, choice] = [pick(random, EDITS), randomInt(random, 1 << 20)];
      for (const cell of cellsAround(anywhere(), randomInt(random, 3))) edit(land, cell, choice);
    }
    land.run(1);
  }
  return { world: land.world, tick };
}

export function hashOfRandomFire(options) {
  const { world, tick } = randomFire(21, 75, 53, options);
  while (world.tick < 900) tick();
  return saveHash(world);
}
