import { describe, expect, test } from 'vitest';
import { contains } from '../../../../shared/engine/math/vec2.ts';
import { Button } from '../../../../shared/engine/world/input.ts';
import { seconds } from '../../../../shared/engine/world/units.ts';
import { COMBUSTION } from '../../../../shared/modes/wildfire/fire.ts';
import { cellsAround, Floor, floorAt } from '../../../../shared/modes/wildfire/land.ts';
import { tilesToFire } from '../../../../shared/modes/wildfire/minimap.ts';
import { WILDFIRE } from '../../../../shared/modes/wildfire/mode.ts';
import { TANK_SPLASHES } from '../../../../shared/modes/wildfire/state.ts';
import { ignite } from '../../../../shared/physics/fire/flames.ts';
import { Flame, flameAt, isBurning } from '../../../../shared/physics/fire/state.ts';
import { cellAt, Tile, tileAt } from '../../../../shared/physics/grid/tiles.ts';
import { drawn, field, put, scene } from './scene.ts';

function light(world, x, y, radius = 1.5) {
  for (const cell of cellsAround({ x, y }, radius)) ignite(COMBUSTION.stateOf(world), cell);
}

describe('a firefighter', () => {
  test.each(['T', '#', 'H', '+'])('is stopped by %s', (obstacle) => {
    const { hold, place } = scene([`.@..${obstacle}....`]);
    hold(Button.Right, 90);
    expect(place().x).toBeGreaterThan(3.5);
    expect(place().x).toBeLessThan(4);
  });

  test('is stopped by a creature', () => {
    const { hold, place } = scene(['.@s#']);
    hold(Button.Right, 120);
    expect(place().x).toBeCloseTo(1.84, 2);
  });

  test('is quick on a road and slow in water', () => {
    const [road, grass, water] = ['=', '.', '~'].map((floor) => {
      const { hold, place } = scene([`@${floor.repeat(20)}`]);
      hold(Button.Right, 60);
      return place().x;
    });
    expect(road).toBeGreaterThan(grass + 1);
    expect(grass).toBeGreaterThan(water + 2);
  });

  test('digs a break three tiles wide, through trees too', () => {
    const { world, hold } = scene(['.........', '....T....', '.@..T....', '....b....', '.........']);
    hold(Button.Right | Button.Secondary, seconds(4));
    const column = [0, 1, 2, 3, 4].map((y) => floorAt(world, { x: 4, y }));
    expect(column).toEqual([Floor.Grass, Floor.Dug, Floor.Dug, Floor.Dug, Floor.Grass]);
    expect(tileAt(world, { x: 4, y: 2 })).toBe(Tile.Empty);
  });

  test('hoses a fire out, runs dry, and fills up at a well', () => {
    const { world, firefighter, hold } = scene(put(field(16, 7), 0, 3, 'O....@'));
    light(world, 10, 3);
    hold(Button.Primary, 1, 20, 0);
    expect(cellsAround({ x: 10, y: 3 }, 1.5).map((cell) => flameAt(world, cell))).toEqual(
      Array(9).fill(Flame.Wet),
    );
    expect(hold(Button.Primary, seconds(8), 20, 0).length).toBe(TANK_SPLASHES - 1);
    hold(Button.Left, seconds(3));
    expect(firefighter.water).toBe(TANK_SPLASHES);
  });

  test('lights a backfire at arm’s length, but anywhere in sight in the sandbox', () => {
    for (const [play, x] of [
      ['storm', 4],
      ['sandbox', 16],
    ]) {
      const { world, hold } = scene(put(field(24, 5), 1, 2, '@'), { play });
      hold(Button.Tertiary, 1, 60, 0);
      expect([4, 16].filter((column) => isBurning(world, { x: column, y: 2 }))).toEqual([x]);
    }
  });

  test('faints in the flames, and comes round in the village', () => {
    const { world, hold, place } = scene(put(field(24, 7), 1, 3, '@'));
    hold(Button.Right, seconds(2));
    light(world, 15, 3, 4);
    expect(hold(0, seconds(3))).toEqual(['fainted']);
    hold(0, seconds(4));
    expect(place()).toEqual({ x: 1.5, y: 3.5 });
  });

  test('has the far side of a portal before stepping through, and does not bounce back', () => {
    const { world, hold, place } = scene([`@.......P#${'.'.repeat(100)}P.........`]);
    const holds = (x) => WILDFIRE.rules.areasOfInterest(world, 0).some((rect) => contains(rect, { x, y: 0 }));
    expect([holds(110), holds(92)]).toEqual([true, false]);
    hold(Button.Right, 40);
    expect(place().x).toBeLessThan(6);
    expect(holds(92)).toBe(true);
    expect(hold(Button.Right, 50)).toEqual(['warped']);
    expect(place().x).toBeGreaterThan(111);
  });
});

describe('creatures', () => {
  const whereIs = (world) => cellAt(world, world.tables.creature[0].cell);

  test('wander, and the layer that clients see follows them', () => {
    const { world, hold } = scene(put(put(field(20, 20), 0, 0, '@'), 10, 10, 'r'));
    const visited = new Set();
    for (let second = 0; second < 40; second++) {
      hold(0, 60);
      const { cell } = world.tables.creature[0];
      visited.add(cell);
      expect([...world.layers.herd.cells.keys()].filter((i) => world.layers.herd.cells[i])).toEqual([cell]);
    }
    expect(visited.size).toBeGreaterThan(4);
  });

  test('flee heat', () => {
    const { world, hold } = scene(put(put(field(70, 3), 69, 0, '@'), 8, 1, 'r'));
    light(world, 3, 1, 3);
    hold(0, seconds(25));
    expect(floorAt(world, { x: 9, y: 1 }) === Floor.Ash || isBurning(world, { x: 9, y: 1 })).toBe(true);
    expect(whereIs(world).x).toBeGreaterThan(11);
  });

  test('run through a hatch to a cellar, where the fire cannot follow', () => {
    const { world, hold } = scene(['............#...', '.....s...P.@#.P.', '............#...']);
    light(world, 1, 1, 2);
    hold(0, seconds(12));
    expect(whereIs(world).x).toBeGreaterThan(12);
    light(world, 11, 0);
    hold(0, seconds(20));
    expect(world.tables.creature.length).toBe(1);
    expect([11, 13].map((x) => floorAt(world, { x, y: 0 }))).toEqual([Floor.Ash, Floor.Grass]);
  });

  test('are lost when the fire traps them', () => {
    const { world, hold } = scene(['+++++====', '+++++====', '++s++===@', '+++++====', '+++++====']);
    light(world, 2, 2, 3);
    hold(0, seconds(5));
    expect(world.tables.season[0]).toMatchObject({ creatures: 0, creaturesAtStart: 1 });
  });
});

describe('a house', () => {
  const hamlet = ['HHH..===========HH', 'HHH..====@======HH', 'HHH..============='];

  test('raises the alarm, falls as one, and costs the crew its points', () => {
    const { world, hold } = scene(hamlet);
    const before = world.tables.seat[0].score;
    light(world, 2, 1, 0);
    expect(hold(0, seconds(2))).toEqual(['houseCaught']);
    expect(tilesToFire(world, 9, 1, 20)).toBeLessThan(10);
    expect(hold(0, seconds(40))).toEqual(['houseLost']);
    expect(world.layers.tiles.cells.filter((tile) => tile === Tile.House).length).toBe(4);
    expect(world.tables.seat[0].score).toBeLessThanOrEqual(before - 100);
    expect(tilesToFire(world, 9, 1, 20)).toBe(Infinity);
  });

  test('that is hosed in time stands until the rain, and the crew wins', () => {
    const { world, hold } = scene(hamlet);
    light(world, 2, 1, 0);
    hold(0, seconds(1));
    hold(Button.Primary, 1, -28, 0);
    hold(0, seconds(299) - 2);
    expect(WILDFIRE.outcome(world)).toBeNull();
    hold(0, 1);
    expect(WILDFIRE.outcome(world)).toMatchObject({ winners: [0], title: 'Not a roof lost!' });
  });

  test('that was the last ends the match, but not a sandbox', () => {
    const outcomes = ['storm', 'sandbox'].map((play) => {
      const { world, hold } = scene(['H======@'], { play });
      light(world, 0, 0);
      hold(0, seconds(30));
      return WILDFIRE.outcome(world);
    });
    expect(outcomes).toEqual([expect.objectContaining({ winners: [] }), null]);
  });
});

test.each([
  [['H...'], 'Add a village square to start from.'],
  [['@...'], 'Add a house to save.'],
  [['H@.P'], 'This portal has no partner.'],
  [[`H@${'.'.repeat(2056)}`], 'A Wildfire map is at most 2056 tiles each way.'],
])('a faulty drawn map is told why (%#)', (picture, message) => {
  expect(WILDFIRE.customMaps.check(drawn(picture)).map((problem) => problem.message)).toEqual([message]);
});

test('a thing in a wall, or a map with neither rows nor a generator, is refused', () => {
  const map = drawn(['H@.']);
  expect(WILDFIRE.customMaps.check(map)).toEqual([]);
  expect(WILDFIRE.customMaps.check({ ...map, rows: ['H#.'] })[0].message).toBe(
    'A village must stand on open ground.',
  );
  expect(WILDFIRE.customMaps.check({ ...map, rows: [] })[0].message).toMatch(/generator/);
  expect(
    WILDFIRE.customMaps.check({ ...map, rows: [], settings: { generator: 'country' } })[0].message,
  ).toMatch(/256/);
});
