import type { Thing } from '../../engine/maps/map.ts';
import { createRandom, randomBetween } from '../../engine/math/random.ts';
import { sin } from '../../engine/math/scalar.ts';
import { vec } from '../../engine/math/vec2.ts';
import { thingAt } from '../../engine/mode/editor.ts';
import type { BuiltInMap } from '../../engine/mode/mode.ts';
import {
  above,
  below,
  type Curve,
  curve,
  cut,
  ellipse,
  fill,
  mirrored,
  paintedMap,
  stroke,
  type TerrainCanvas,
  type TerrainShape,
  union,
} from '../../physics/terrain/paint.ts';

const WIDTH = 64;
const HEIGHT = 36;
const MIDDLE = WIDTH / 2;

const pair = (kind: string, x: number, y: number): Thing[] => [
  thingAt(kind, x, y),
  thingAt(kind, WIDTH - x, y),
];
/** Archers drop from height `y` to the ground. */
const camps = (y: number, ...xs: number[]): Thing[] =>
  xs.flatMap((x) => [thingAt('sun-start', x, y), thingAt('moon-start', WIDTH - x, y)]);

/** Mirrors the west half, so that both tribes get the same ground. */
function symmetric(west: Curve): Curve {
  return (x) => west(MIDDLE - Math.abs(x - MIDDLE));
}

function rough(line: Curve, tiles: number): Curve {
  return (x) => line(x) + tiles * (sin(x * 1.3) + 0.5 * sin(x * 2.9 + 1));
}

/** An island is flat on top, and tapers to a ragged point below. */
function island(centre: number, top: number, radius: number, depth: number): TerrainShape {
  return (x) => {
    const out = Math.abs(x - centre) / radius;
    if (out >= 1) return [];
    const belly = Math.sqrt(1 - out) * (0.25 + 0.75 * (1 - out));
    return [top + 0.7 * out * out * out * out, top + 0.7 + belly * (depth + 0.7 * sin(x * 2.2))];
  };
}

function toadstool(x: number, top: number, radius: number, lean: number): TerrainShape {
  const rise = radius * 0.4;
  const dome = ellipse(vec(x, top + rise), radius, rise);
  const cap: TerrainShape = (across) => dome(across).map((y) => Math.min(y, top + rise + 0.7));
  const stalk = [vec(x, top + rise), vec(x + lean * 0.3, (top + HEIGHT) / 2), vec(x + lean, HEIGHT)];
  return union(cap, stroke(stalk, radius / 5));
}

function defineMap(id: string, name: string, draw: typeof paintWildHills): BuiltInMap {
  const header = { mode: 'archery', id, name, width: WIDTH, height: HEIGHT };
  return paintedMap(header, (canvas, seed) => ({ things: draw(canvas, seed) }));
}

/** It has no things, so they are placed as for an uploaded picture. */
function paintWildHills(canvas: TerrainCanvas, seed: number): Thing[] {
  const random = createRandom(seed);
  const roll = (low: number, high: number): number => randomBetween(random, low, high);
  const [plain, summit] = [roll(28, 31), roll(15, 21)];
  const slope = (side: number): [number, number][] => [
    [MIDDLE + side * roll(6.5, 9), summit + roll(-1, 5)],
    [MIDDLE + side * roll(16, 19), plain + roll(-1, 1.5)],
    [MIDDLE + side * roll(23, 26), plain + roll(-2, 0.5)],
    [MIDDLE + side * 33, plain + roll(-4, 2)],
  ];
  const ground = curve(...slope(-1).reverse(), [MIDDLE + roll(-1.5, 1.5), summit], ...slope(1));
  fill(canvas, below(rough(ground, roll(0.03, 0.14))));
  return [];
}

export const MAPS: readonly BuiltInMap[] = [
  defineMap('hill', 'Old Hill', (canvas) => {
    const ground = curve([0, 27], [7, 29.5], [12, 29], [17, 30], [32, 20]);
    fill(canvas, below(symmetric(rough(ground, 0.06))));
    return [
      ...camps(20, 10, 6, 14, 3),
      thingAt('lantern', MIDDLE, 10),
      ...pair('lantern', 16, 12),
      ...pair('star', 25, 17.5),
      ...pair('cloud', 23, 7),
    ];
  }),
  defineMap('needle', "Needle's Eye", (canvas) => {
    const ground = curve([0, 24], [5, 25], [10, 29], [20, 30.5], [26, 27], [32, 12]);
    fill(canvas, below(symmetric(rough(ground, 0.1))));
    fill(canvas, ellipse(vec(MIDDLE, 18), 5.6, 7.5));
    const tunnel = stroke([vec(24, 21.6), vec(MIDDLE, 20), vec(40, 21.6)], 1.7);
    cut(canvas, tunnel, ellipse(vec(MIDDLE, 18.5), 2.6, 3.8));
    return [
      ...camps(20, 12, 4, 16, 8),
      thingAt('lantern', MIDDLE, 19.2),
      ...pair('lantern', 17, 8),
      ...pair('horseshoe', 23, 13),
      thingAt('log', MIDDLE, 6),
    ];
  }),
  defineMap('isles', 'Sky Isles', (canvas) => {
    const west = union(island(10, 26, 8.5, 7), island(22.5, 29, 2.6, 3), island(5, 21.5, 2.6, 1.2));
    fill(canvas, mirrored(WIDTH, west));
    const [knoll, rock] = [curve([26, 25], [MIDDLE, 19.5], [38, 25]), island(MIDDLE, 25, 6, 7)];
    fill(canvas, (x) => rock(x).map((y, edge) => (edge === 0 ? Math.min(y, knoll(x) + y - 25) : y)));
    return [
      ...camps(19, 11, 5, 14, 8.5),
      thingAt('lantern', MIDDLE, 9),
      ...pair('lantern', 20, 12),
      ...pair('hoop', 25.5, 16.5),
      ...pair('cloud', 9, 8),
    ];
  }),
  defineMap('grotto', 'Hollow Mountain', (canvas) => {
    const roof = curve(
      [0, 14],
      [6, 5],
      [13, 3],
      [15.5, 3.5],
      [17, 8],
      [18.5, 3],
      [25, 2],
      [26.5, 2.5],
      [27.7, 6],
      [29, 2.5],
      [32, 2],
    );
    fill(canvas, above(symmetric(rough(roof, 0.3))));
    const ground = curve([0, 26], [6, 30], [14, 29], [20, 31], [28, 22.5], [32, 22]);
    fill(canvas, below(symmetric(rough(ground, 0.1))));
    cut(canvas, stroke([vec(21, 29.2), vec(MIDDLE, 30), vec(43, 29.2)], 1.5));
    return [
      ...camps(22, 11, 7, 15, 4),
      thingAt('lantern', MIDDLE, 10),
      ...pair('lantern', 12, 10),
      ...pair('boulder', 23, 10),
      thingAt('star', MIDDLE, 17),
    ];
  }),
  defineMap('toadstools', 'Toadstool Wood', (canvas) => {
    const grove = union(toadstool(5, 24, 5, -1), toadstool(13.5, 26.5, 5.5, 1), toadstool(22, 28, 4, -0.6));
    fill(canvas, mirrored(WIDTH, grove), toadstool(MIDDLE, 17.5, 7.5, 0));
    return [
      ...camps(20, 13, 5, 15.5, 21.5),
      thingAt('lantern', MIDDLE, 9),
      ...pair('lantern', 27.5, 24.5),
      ...pair('log', 20, 11),
      ...pair('star', 7, 12),
    ];
  }),
  defineMap('wild', 'Wild Hills (new every time)', paintWildHills),
];
