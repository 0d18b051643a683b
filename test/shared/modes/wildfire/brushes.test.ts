import { expect, test } from 'vitest';
import { createRandom, randomInt } from '../../../../shared/engine/math/random.ts';
import { distanceToSegment } from '../../../../shared/engine/math/vec2.ts';
import { loadSave, saveWorld } from '../../../../shared/engine/replay/save.ts';
import { Button, NO_INPUT } from '../../../../shared/engine/world/input.ts';
import { step } from '../../../../shared/engine/world/step.ts';
import { seconds } from '../../../../shared/engine/world/units.ts';
import { clearJournal, saveHash } from '../../../../shared/engine/world/world.ts';
import { BRUSH_RADII, Brush, PAINT_BUTTONS, paintInput } from '../../../../shared/modes/wildfire/brushes.ts';
import { Floor, floorAt } from '../../../../shared/modes/wildfire/land.ts';
import { MINIMAP_SIDE, MinimapDot } from '../../../../shared/modes/wildfire/minimap.ts';
import { WILDFIRE } from '../../../../shared/modes/wildfire/mode.ts';
import { MAX_LINES_PER_SEAT } from '../../../../shared/modes/wildfire/strokes.ts';
import { paintedWindAt } from '../../../../shared/modes/wildfire/wind.ts';
import { isBurning, isFireAsleep } from '../../../../shared/physics/fire/state.ts';
import { cellsOf, Tile, tileAt } from '../../../../shared/physics/grid/tiles.ts';
import { worldOf } from '../../../support/worlds.ts';
import { drawn, field, put } from './scene.ts';

const SIDE = 96;
const CELLS = cellsOf({ x: 0, y: 0, width: SIDE, height: SIDE });

function sandbox({ players = 1, play = 'sandbox' } = {}) {
  return worldOf(WILDFIRE, { players, options: { play }, map: drawn(put(field(SIDE, SIDE), 1, 1, 'H.O.@')) });
}

/** Plays a tick, with an input for each seat. */
function tick(world, ...inputs) {
  clearJournal(world);
  step(
    WILDFIRE.rules,
    world,
    inputs.map((input, seat) => ({ type: 'input', seat, input })),
  );
}

function paint(world, brush, size, ...points) {
  for (const [x, y] of points) tick(world, paintInput({ brush, size, x, y }));
  do tick(world, NO_INPUT);
  while (world.tables.line.length > 0);
}

const waterIn = (world) => CELLS.filter((cell) => floorAt(world, cell) === Floor.Water);

test('a stroke covers exactly the tiles within its radius, however far the brush jumps', () => {
  const random = createRandom(1);
  for (let size = 0; size < 8; size++) {
    const world = sandbox();
    const points = Array.from({ length: 4 }, () => [
      randomInt(random, SIDE),
      20 + randomInt(random, SIDE - 20),
    ]);
    points.push([5, points[3][1]], [5, 50]);
    paint(world, Brush.Water, size % 4, ...points);
    const lines = points
      .slice(1)
      .map(([x, y], at) => ({ from: { x: points[at][0], y: points[at][1] }, to: { x, y } }));
    const wrong = CELLS.filter((cell) => {
      const beyond = Math.min(...lines.map((line) => distanceToSegment(line, cell))) - BRUSH_RADII[size % 4];
      return Math.abs(beyond) > 1e-6 && beyond < 0 !== (floorAt(world, cell) === Floor.Water);
    });
    expect(wrong).toEqual([]);
  }
});

test('two touches with the brush lifted between them are not joined', () => {
  const world = sandbox();
  for (const x of [20, 60]) paint(world, Brush.Water, 0, [x, 40]);
  expect(waterIn(world)).toHaveLength(18);
});

test('fire lights, water puts out, and fuel grows on ash', () => {
  const [world, cell] = [sandbox(), { x: 50, y: 50 }];
  paint(world, Brush.Fire, 1, [50, 50]);
  expect(isBurning(world, cell)).toBe(true);
  paint(world, Brush.Water, 3, [50, 50]);
  expect(CELLS.some((each) => isBurning(world, each))).toBe(false);
  world.layers.floor.cells.fill(Floor.Ash, 70 * SIDE);
  paint(world, Brush.Forest, 2, [50, 80]);
  expect(floorAt(world, { x: 50, y: 80 })).toBe(Floor.Woodland);
  expect(CELLS.filter((each) => tileAt(world, each) === Tile.Tree).length).toBeGreaterThan(15);
});

test('a wall over a fire puts it out, and the world comes to rest', { tags: 'slow' }, () => {
  const world = sandbox();
  paint(world, Brush.Fire, 1, [50, 50]);
  paint(world, Brush.Wall, 3, [50, 50]);
  for (let left = seconds(90); left > 0 && !isFireAsleep(world); left--) tick(world, NO_INPUT);
  expect(isFireAsleep(world)).toBe(true);
  expect(world.layers.flames.cells.some(Boolean)).toBe(false);
  expect(world.layers.floor.cells).not.toContain(Floor.Ash);
});

test('a painted wind drives the fire', { tags: 'slow' }, () => {
  const meanColumnWith = (...stroke) => {
    const world = sandbox();
    paint(world, Brush.Wind, 6, ...stroke);
    paint(world, Brush.Fire, 1, [48, 48]);
    for (let left = seconds(15); left > 0; left--) tick(world, NO_INPUT);
    const burning = CELLS.filter((cell) => isBurning(world, cell));
    return burning.reduce((sum, { x }) => sum + x, 0) / burning.length;
  };
  expect(meanColumnWith([10, 48], [85, 48])).toBeGreaterThan(meanColumnWith([85, 48], [10, 48]) + 5);
});

test('a wind blows the way of its stroke, and a single touch removes it', () => {
  const world = sandbox();
  paint(world, Brush.Wind, 0, [80, 40], [20, 40]);
  expect(paintedWindAt(world, { x: 50, y: 40 })).toEqual({ x: -1, y: 0 });
  expect(paintedWindAt(world, { x: 50, y: 80 })).toEqual({ x: 0, y: 0 });
  paint(world, Brush.Wind, 0, [50, 40]);
  expect(paintedWindAt(world, { x: 50, y: 40 })).toEqual({ x: 0, y: 0 });
});

test('walls spare houses, wells and gnomes, and whoever is walled in digs their way out', () => {
  const world = sandbox();
  paint(world, Brush.Travel, 0, [40, 40]);
  paint(world, Brush.Wall, 7, [40, 40]);
  const tiles = [
    [1, 1],
    [3, 1],
    [5, 1],
    [40, 40],
    [43, 40],
  ].map(([x, y]) => tileAt(world, { x, y }));
  expect(tiles).toEqual([Tile.House, Tile.Well, Tile.Empty, Tile.Empty, Tile.Stone]);
  for (let left = 240; left > 0; left--)
    tick(world, { ...NO_INPUT, buttons: Button.Right | Button.Secondary });
  expect(world.tables.gnome[0].x / 65536).toBeGreaterThan(45);
});

test('the minimap shows what was painted', () => {
  const world = sandbox();
  paint(world, Brush.Water, 3, [48, 48]);
  for (let left = SIDE / 4; left > 0; left--) tick(world, NO_INPUT);
  expect(world.layers.minimap.cells[12 * MINIMAP_SIDE + 12]).toBe(MinimapDot.Water);
});

test('nothing is painted in a storm, off the map, or by a brush that does not exist', () => {
  const storm = sandbox({ play: 'storm' });
  paint(storm, Brush.Water, 3, [48, 48]);
  expect(waterIn(storm)).toEqual([]);
  const world = sandbox();
  const { aimX, aimY } = paintInput({ brush: Brush.Water, size: 3, x: 48, y: 48 });
  for (const aim of [
    { aimX: 48 },
    { aimX: -aimX },
    { aimY: -aimY },
    { aimX: aimX + SIDE },
    { aimY: 32767 },
  ]) {
    tick(world, { buttons: PAINT_BUTTONS, aimX, aimY, ...aim });
    expect([...world.tables.stroke, ...world.tables.line, ...waterIn(world)]).toEqual([]);
  }
});

test('sixteen wild painters share a bounded tick, and a save in mid-stroke goes on the same', () => {
  const world = sandbox({ players: 16 });
  const random = createRandom(2);
  const inputs = () =>
    world.tables.seat.map(({ id }) =>
      paintInput({ brush: 2 + (id % 5), size: 4, x: randomInt(random, SIDE), y: randomInt(random, SIDE) }),
    );
  for (let left = MAX_LINES_PER_SEAT + 20; left > 0; left--) {
    tick(world, ...inputs());
    expect(world.layers.floor.journal.size).toBeLessThan(250 + SIDE);
  }
  expect(world.tables.line.length).toBeGreaterThan(10 * MAX_LINES_PER_SEAT);
  expect(WILDFIRE.worldProblem(world)).toBeUndefined();

  const loaded = loadSave(saveWorld(WILDFIRE.rules, world), () => WILDFIRE.rules).world;
  for (let left = 20; left > 0; left--) {
    const same = inputs();
    for (const each of [world, loaded]) tick(each, ...same);
  }
  expect(saveHash(loaded)).toBe(saveHash(world));
  loaded.tables.line[0].size = 99;
  expect(WILDFIRE.worldProblem(loaded)).toBe('it has impossible brush strokes');
});

test('a wide stroke holds up nobody else’s', () => {
  const world = sandbox({ players: 2 });
  tick(
    world,
    paintInput({ brush: Brush.Wall, size: 7, x: 48, y: 48 }),
    paintInput({ brush: Brush.Water, size: 0, x: 48, y: 90 }),
  );
  tick(world, NO_INPUT, NO_INPUT);
  tick(world, NO_INPUT, NO_INPUT);
  expect(waterIn(world)).toHaveLength(9);
  expect(world.tables.line).toHaveLength(1);
});
