// For each mode, the valid maps that give its laws and bots the most to do: the largest, full of all that moves.

import { mapProblems } from '../../../shared/engine/maps/validate.ts';
import { hashStep } from '../../../shared/engine/math/hash.ts';
import { rowsOf, thingAt } from '../../../shared/engine/mode/editor.ts';
import { requireMode } from '../../../shared/engine/mode/mode.ts';
import { MODES } from '../../../shared/modes/index.ts';
import { MAX_OBSTACLES } from '../../../shared/modes/swing/build.ts';
import { blankTerrain, box, cut, fill } from '../../../shared/physics/terrain/paint.ts';
import { everyHazard } from '../corners/match-stats.ts';

const hashedChoice = (x, y, sides) => (hashStep(hashStep(7, x), y) >>> 8) % sides;

/** As many of each kind as the mode allows. */
const everyThing = (mode, placeOf) =>
  requireMode(MODES, mode)
    .customMaps.palette.things.flatMap(({ kind, max }) =>
      Array.from({ length: max }, (_, nth) => [kind, nth]),
    )
    .map(([kind, nth], index) => thingAt(kind, ...placeOf(kind, nth, index)));

/** Every tile is partly solid, so that no collision test ends early. */
function partlySolid(width, height, ...clearings) {
  const canvas = blankTerrain(width, height);
  canvas.terrain.set(canvas.terrain.map((_, index) => (index % 16 === 15 ? 0x8181 : 0)));
  cut(canvas, ...clearings);
  return canvas;
}

function cave(fillAt, width = 40, height = 25) {
  const charAt = (x, y) =>
    y === height - 1 ? ({ 1: '*', [width - 1]: '!' }[x] ?? '.') : fillAt(x, y, height);
  return { width, height, rows: rowsOf({ width, height }, charAt) };
}

function board() {
  const size = { width: 64, height: 64 };
  const isCrate = (x, y) => Math.min(x, y, 63 - x, 63 - y) > 2 && hashedChoice(x, y, 100) < 56;
  return { ...size, rows: rowsOf(size, (x, y) => (x === 32 && y === 32 ? '@' : isCrate(x, y) ? 'o' : '.')) };
}

function arena(fillAt) {
  const [width, height] = [72, 42];
  const isLane = (x, y) => Math.min(x, width - 1 - x) < 5 || (y > 33 && y < 40);
  const charAt = (x, y) =>
    y === 40 && isLane(x, y) ? '#' : isLane(x, y) ? '.' : y === 33 ? '=' : fillAt(x, y);
  const placeOf = (kind, nth) =>
    ({
      'west-start': [0.5 + nth, 39.5],
      'east-start': [width - 0.5 - nth, 39.5],
      torch: [8.5 + 8 * nth, 34.5],
    })[kind] ?? [34.5 + nth, 36.5];
  const canvas = partlySolid(width, height, box(0, 0, width, 40));
  return { ...canvas, rows: rowsOf(canvas, charAt), things: everyThing('corners', placeOf) };
}

function withFloor(canvas) {
  fill(canvas, box(90, 60, 76, 1));
  return canvas;
}

const range = () => ({
  ...withFloor(partlySolid(256, 256, box(90, 0, 76, 60))),
  things: everyThing('archery', (kind, nth, index) =>
    kind.endsWith('start')
      ? [(kind === 'sun-start' ? 100 : 146) + 3 * nth, 58]
      : [122 + (index % 6) * 2, 44 + (index >> 2)],
  ),
});

/** The obstacles are heaped where the racers start, `apart` tiles from each other. */
function course(apart) {
  const spots = (nth) => ({
    start: [10, 30],
    finish: [245, 40],
    checkpoint: [40 + 6 * nth, 40],
    ring: [20 + 4 * nth, 45],
  });
  const markers = everyThing('swing', (kind, nth) => spots(nth)[kind] ?? []).filter(({ x }) => x);
  const heap = Array.from({ length: MAX_OBSTACLES }, (_, index) =>
    thingAt(
      ['star', 'sails', 'star', 'log', 'cloud'][index % 5],
      16 + (index % 6) * apart,
      26 + Math.floor(index / 6) * apart,
    ),
  );
  return { ...partlySolid(256, 256, box(4, 20, 248, 50)), things: [...markers, ...heap] };
}

function country(fillAt) {
  const size = { width: 256, height: 256 };
  // Houses of one tile each, as many as may be.
  const isHouse = (x, y) => x % 4 === 1 && y % 4 === 1 && x < 252 && y < 252;
  const charAt = (x, y) => (isHouse(x, y) ? 'H' : x % 2 === 0 && y % 2 === 0 ? 'w' : fillAt(x, y));
  const placeOf = (_kind, _nth, index) => [
    ((index * 37) % 128) * 2 + 0.5,
    ((index * 5 + (index >> 7)) % 128) * 2 + 0.5,
  ];
  return { ...size, rows: rowsOf(size, charAt), things: everyThing('wildfire', placeOf) };
}

const EVERYTHING = { pace: 'fast', ...everyHazard('always') };
const RACE = { style: 'race', pace: 'brisk' };
const avalanche = (x, y, height) => (y < height * 0.7 ? '@$0@ '[hashedChoice(x, y, 5)] : ' ');

const CASES = [
  ['caves', 'full of rocks', () => cave(() => '@'), RACE],
  ['caves', 'avalanche', () => cave(avalanche), RACE],
  ['caves', 'avalanche, with farsighted bots', () => cave(avalanche, 28, 16), RACE],
  ['caves', 'bombs', () => cave((x, y) => '&&@ '[hashedChoice(x, y, 4)]), RACE],
  ['ricochet', 'crates', board, { speed: 'frantic' }],
  ['corners', 'timber', () => arena(() => '='), EVERYTHING],
  ['corners', 'bombs', () => arena((x, y) => '**o=x.'[hashedChoice(x, y, 6)]), EVERYTHING],
  ['archery', 'all things', range, { wind: 'gale', length: 'long' }],
  ['swing', 'one heap', () => course(0.2), {}],
  ['swing', 'a thicket', () => course(3), {}],
  ['wildfire', 'wheat', () => country(() => 'w'), {}],
  ['wildfire', 'forest', () => country((x, y) => 'T,b'[hashedChoice(x, y, 3)]), {}],
];

export const HEAVIEST = CASES.map(([name, title, make, options]) => ({
  mode: requireMode(MODES, name),
  title,
  options,
  make() {
    const map = { mode: name, name: title, author: '', rows: [], things: [], settings: {}, ...make() };
    const [problem] = mapProblems(map, requireMode(MODES, name));
    if (problem) throw new Error(`${name}, ${title}: ${problem.message}`);
    return map;
  },
}));
