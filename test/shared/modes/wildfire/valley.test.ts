import { expect, test } from 'vitest';
import { hashValues } from '../../../../shared/engine/math/hash.ts';
import { distance } from '../../../../shared/engine/math/vec2.ts';
import { playBots } from '../../../../shared/engine/mode/match.ts';
import { Button } from '../../../../shared/engine/world/input.ts';
import { step } from '../../../../shared/engine/world/step.ts';
import { seconds } from '../../../../shared/engine/world/units.ts';
import { saveHash } from '../../../../shared/engine/world/world.ts';
import { Floor, floorAt } from '../../../../shared/modes/wildfire/land.ts';
import { WILDFIRE } from '../../../../shared/modes/wildfire/mode.ts';
import { standingHouses } from '../../../../shared/modes/wildfire/state.ts';
import { decidingHouses } from '../../../../shared/modes/wildfire/villages.ts';
import { windForecast } from '../../../../shared/modes/wildfire/wind.ts';
import { cellAt, Tile, tileAt } from '../../../../shared/physics/grid/tiles.ts';
import { playMatch, standStill } from '../../../bench/balance/matches.ts';
import { worldOf } from '../../../support/worlds.ts';

test.each([1, 2, 3, 4, 5, 6])('valley %i has all its parts', (seed) => {
  const world = worldOf(WILDFIRE, { seed, players: 16 });
  expect([world.width, world.height, world.tables.village.length]).toEqual([256, 256, 4]);
  expect(world.tables.house.length).toBeGreaterThanOrEqual(44);
  expect(world.tables.creature.length).toBeGreaterThan(80);
  for (const floor of [Floor.Grass, Floor.Woodland, Floor.Water, Floor.Road, Floor.Bridge, Floor.Crop]) {
    expect(world.layers.floor.cells.includes(floor)).toBe(true);
  }
  for (const { x, y } of world.tables.gnome)
    expect(tileAt(world, { x: x >> 16, y: y >> 16 })).toBe(Tile.Empty);
  for (const { id, to } of world.tables.portal) {
    expect(tileAt(world, cellAt(world, id))).toBe(Tile.Portal);
    expect(world.tables.portal.find((other) => other.id === to).to).toBe(id);
    expect(distance(cellAt(world, id), cellAt(world, to))).toBeGreaterThan(40);
  }
  const cellars = world.tables.portal.filter(({ id }) => floorAt(world, cellAt(world, id)) === Floor.Cellar);
  expect(cellars.length).toBe(4);
});

test('a tall, narrow country has room for a cellar under each village', () => {
  const map = { ...WILDFIRE.maps[0].make(1), height: 2056 };
  const world = worldOf(WILDFIRE, { map });
  const ladders = world.tables.portal.map(({ id }) => cellAt(world, id)).filter(({ y }) => y > 2044);
  expect(ladders.map(({ y }) => y)).toEqual(Array(12).fill(2048));
});

test('the seed alone decides the valley', () => {
  const [one, again, other] = [7, 7, 8].map((seed) => worldOf(WILDFIRE, { seed }));
  expect(saveHash(one)).toBe(saveHash(again));
  expect(hashValues(0, one.layers.floor.cells)).not.toBe(hashValues(0, other.layers.floor.cells));
});

test('the forecast comes true, and the wind does shift', () => {
  const { now, next, ticksLeft } = windForecast(3, 500);
  expect(windForecast(3, 500 + ticksLeft).now).toEqual(next);
  expect(next).not.toEqual(now);
});

test('lightning warns first, and its fire is the same wherever the player goes', () => {
  const heats = [0, Button.Right | Button.Down].map((buttons) => {
    const world = worldOf(WILDFIRE, { players: 1 });
    step(WILDFIRE.rules, world, [{ type: 'input', seat: 0, input: { buttons, aimX: 0, aimY: 0 } }]);
    while (world.tick < seconds(4)) step(WILDFIRE.rules, world, []);
    expect(world.tables.strike.length).toBe(3);
    expect(world.layers.flames.cells.includes(1)).toBe(false);
    while (world.tick < seconds(20)) step(WILDFIRE.rules, world, []);
    expect(world.layers.flames.cells.includes(1)).toBe(true);
    return hashValues(0, world.layers.heat.cells);
  });
  expect(heats[0]).toBe(heats[1]);
});

test('in the first 90 s a village burns when nobody acts, and four bots using spades and hoses save it', {
  tags: 'slow',
}, () => {
  const idle = { ...WILDFIRE, bots: { create: () => () => ({ buttons: 0, aimX: 0, aimY: 0 }) } };
  const [alone, helped] = [idle, WILDFIRE].map((mode) => {
    const world = worldOf(WILDFIRE, { players: 4 });
    const play = playBots(mode, world, () => 2);
    const seen = new Set();
    while (world.tick < seconds(90)) {
      play();
      for (const { name } of world.events) seen.add(name);
    }
    return { lost: world.tables.house.length - standingHouses(world).length, seen: [...seen] };
  });
  expect(alone.lost).toBeGreaterThanOrEqual(8);
  expect(helped.lost).toBeLessThanOrEqual(alone.lost / 4);
  expect(helped.seen).toEqual(expect.arrayContaining(['houseRescued', 'dug', 'splashed']));
});

test('three bots cannot save the village of a player who stands still', { tags: 'slow' }, () => {
  const { world, outcome } = playMatch(WILDFIRE, { seed: 5, seats: [standStill, 2, 2, 2] });
  expect(outcome.winners).toEqual([]);
  expect(decidingHouses(world).village.id).toBe(0);
});
