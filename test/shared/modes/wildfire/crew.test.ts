import { describe, expect, test } from 'vitest';
import { positionOf } from '../../../../shared/engine/math/fixed.ts';
import { distance } from '../../../../shared/engine/math/vec2.ts';
import { playBots } from '../../../../shared/engine/mode/match.ts';
import { Button, NO_INPUT } from '../../../../shared/engine/world/input.ts';
import { step } from '../../../../shared/engine/world/step.ts';
import { seconds } from '../../../../shared/engine/world/units.ts';
import { CALL_BUTTON, CALL_TICKS } from '../../../../shared/modes/wildfire/calls.ts';
import { COMBUSTION } from '../../../../shared/modes/wildfire/fire.ts';
import { FaintCause } from '../../../../shared/modes/wildfire/firefighters.ts';
import { WILDFIRE } from '../../../../shared/modes/wildfire/mode.ts';
import { HouseState, nearestVillage } from '../../../../shared/modes/wildfire/state.ts';
import { homeOf } from '../../../../shared/modes/wildfire/villages.ts';
import { ignite } from '../../../../shared/physics/fire/flames.ts';
import { Flame } from '../../../../shared/physics/fire/state.ts';
import { worldOf } from '../../../support/worlds.ts';
import { drawn, field, put, scene } from './scene.ts';

const run = (world, ticks) => {
  for (let tick = 0; tick < ticks; tick++) step(WILDFIRE.rules, world, []);
};

function boltsByVillage(players, difficulty) {
  const world = worldOf(WILDFIRE, { players, options: { difficulty } });
  run(world, seconds(1));
  const struck = world.tables.strike.map((strike) => nearestVillage(world, strike).id);
  return [0, 1, 2, 3].map((village) => struck.filter((id) => id === village).length);
}

describe('a storm', () => {
  test('starts each seat in its own village, but a sandbox starts all together', () => {
    const starts = ['storm', 'sandbox'].map((play) => {
      const world = worldOf(WILDFIRE, { players: 5, options: { play } });
      return world.tables.gnome.map((gnome) => nearestVillage(world, positionOf(gnome)).id);
    });
    expect(starts).toEqual([
      [0, 1, 2, 3, 0],
      [0, 0, 0, 0, 0],
    ]);
  });

  test.each([
    [2, 'gentle', [3, 3, 0, 0]],
    [5, 'gentle', [5, 3, 3, 3]],
    [4, 'tricky', [6, 6, 6, 6]],
    [4, 'fierce', [7, 7, 7, 7]],
  ])('strikes the villages of %i players all at once when %s', (players, difficulty, bolts) => {
    expect(boltsByVillage(players, difficulty)).toEqual(bolts);
  });

  test('leaves each seat with its village when the rain comes', () => {
    const world = worldOf(WILDFIRE, { map: drawn(['H@:::@:::@H']) });
    world.tick = world.tables.season[0].endsAt;
    expect([0, 1, 2, 3].map((seat) => homeOf(world, seat).id)).toEqual([0, 1, 2, 0]);
  });

  test('says that lightning made a firefighter faint', () => {
    const world = worldOf(WILDFIRE, { players: 1, map: drawn(['H:::@:::']) });
    const { x, y } = world.tables.gnome[0];
    world.tables.strike.push({ id: 0, x: x >> 16, y: y >> 16, at: 1 });
    run(world, 1);
    expect(world.events.find(({ name }) => name === 'fainted').value).toBe(FaintCause.Lightning);
  });
});

describe('the outcome', () => {
  /** Two villages of twelve houses, or five if the season has two storms. The first has lost some. */
  function worldWith(lost, villages = 2) {
    const picture = ['H:'.repeat(12), `${':'.repeat(12)}@${':'.repeat(11)}`];
    const map = drawn(picture.map((row) => `${row}${':'.repeat(6)}`.repeat(villages)));
    const world = worldOf(WILDFIRE, { map });
    for (const house of world.tables.house.slice(0, lost)) house.state = HouseState.Lost;
    return world;
  }
  function atRain(world) {
    world.tick = world.tables.season[0].endsAt;
    return WILDFIRE.outcome(world);
  }

  test.each([
    [1, 'Three stars: Ferndale, the worst hit, kept 11 of its 12 houses.'],
    [2, 'Two stars: Ferndale, the worst hit, kept 10 of its 12 houses.'],
    [3, 'Two stars: Ferndale, the worst hit, kept 9 of its 12 houses.'],
    [4, 'One star: Ferndale, the worst hit, kept 8 of its 12 houses.'],
    [6, 'One star: Ferndale, the worst hit, kept 6 of its 12 houses.'],
  ])('gives stars by the worst-hit village, which lost %i', (lost, detail) => {
    const world = worldWith(lost);
    expect(WILDFIRE.outcome(world)).toBeNull();
    expect(atRain(world)).toMatchObject({ winners: [0, 1], detail });
  });

  test('is a loss as soon as one village is under half', () => {
    expect(WILDFIRE.outcome(worldWith(7))).toEqual({
      winners: [],
      title: 'The fire has won',
      detail: 'Ferndale was down to 5 of its 12 houses, and had to keep 6.',
    });
  });

  test('counts all houses together over several storms, and in a world from release 0.1.0', () => {
    const released = worldWith(12);
    released.setup.options = { play: 'storm' };
    for (const world of [worldWith(12, 5), released]) {
      expect(WILDFIRE.outcome(world)).toBeNull();
      expect(atRain(world).winners).toEqual([0, 1]);
    }
  });
});

test('a rescue goes to whoever puts out the last flame on a house', () => {
  const { world, hold } = scene(['HHH::::::', 'HHH::::@:', 'HHH::::::'], { difficulty: 'tricky' });
  for (const x of [0, 2]) ignite(COMBUSTION.stateOf(world), { x, y: 1 });
  expect(hold(Button.Primary, 8, -16, 0)).not.toContain('houseRescued');
  hold(Button.Primary, 1, -28, 0);
  expect(world.events.filter(({ name }) => name === 'houseRescued')).toMatchObject([{ seat: 0, subject: 0 }]);
  expect(hold(Button.Primary, 30, -28, 0)).not.toContain('houseRescued');
});

describe('a call', () => {
  test('marks where the caller stands, cannot be repeated at once, and runs out', () => {
    const { world, hold } = scene(['H::@:::']);
    expect(hold(CALL_BUTTON, 1)).toEqual(['called']);
    expect([...hold(0, 1), ...hold(CALL_BUTTON, 1)]).toEqual([]);
    expect(world.tables.call).toMatchObject([{ id: 0, x: 3, y: 0 }]);
    hold(0, CALL_TICKS);
    expect(world.tables.call).toEqual([]);
  });

  /** Returns how far a bot from the next village is from the caller after 8 s. */
  function tilesFromHelper({ calls, hasOwnFire }) {
    const picture = put(put(field(110, 9, ':'), 0, 4, 'H:::::::@::::::P'), 92, 4, 'P::::@::::::::::H');
    const world = worldOf(WILDFIRE, { map: drawn(put(picture, 100, 8, 'TTT')) });
    world.tables.season[0].endsAt = 0;
    if (hasOwnFire) ignite(COMBUSTION.stateOf(world), { x: 101, y: 8 });
    // With no water, the bot cannot finish its own fire first.
    world.tables.gnome[1].water = 0;
    const caller = ({ tick }) => ({ ...NO_INPUT, buttons: calls && tick > seconds(1) ? CALL_BUTTON : 0 });
    const play = playBots(WILDFIRE, world, () => 2, [caller]);
    while (world.tick < seconds(8)) play();
    return distance(...world.tables.gnome.map(positionOf));
  }

  test('brings a bot through the gate, unless it has a fire of its own', () => {
    expect(tilesFromHelper({ calls: true })).toBeLessThan(9);
    expect(tilesFromHelper({ calls: false })).toBeGreaterThan(70);
    expect(tilesFromHelper({ calls: true, hasOwnFire: true })).toBeGreaterThan(70);
  });
});

test.each([
  [{ difficulty: 'gentle' }, 21],
  [{ difficulty: 'tricky' }, 9],
  [{ play: 'sandbox' }, 9],
])('with %o a splash wets %i tiles', (options, tiles) => {
  const { world, hold } = scene(put(field(12, 7), 1, 3, '@'), options);
  hold(Button.Primary, 1, 20, 0);
  expect(world.layers.flames.cells.filter((flame) => flame === Flame.Wet).length).toBe(tiles);
});
