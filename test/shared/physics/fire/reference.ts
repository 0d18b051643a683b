// The kernel in plain TypeScript, a tile at a time. It has its own copy of every rate, and reads the mode's materials
// directly, so a slip in the kernel or in its tables shows as a difference.
import { hashStep } from '../../../../shared/engine/math/hash.ts';
import { Air, ALIGHT, Change } from '../../../../shared/physics/fire/kernel/constants.ts';
import { airIndexAt, slotAt } from '../../../../shared/physics/fire/layout.ts';

const scale = (value, fraction) => (value * fraction + 0x4000) >> 15;
const isOnMap = ({ world }, x, y) => x >= 0 && y >= 0 && x < world.width && y < world.height;

function materialAt(fire, x, y) {
  if (!isOnMap(fire, x, y)) return { wall: true };
  const index = y * fire.world.width + x;
  const tile = fire.tiles.cells[index];
  return (tile ? fire.spec.tiles[tile] : fire.spec.floor?.materials[fire.floor.cells[index]]) ?? {};
}

const heatAt = (fire, x, y) => (isOnMap(fire, x, y) ? fire.heat.cells[slotAt(fire.heat, x, y)] : 0);
const airAt = (fire, value, x, y) =>
  isOnMap(fire, x, y) ? fire.air.cells[airIndexAt(fire.air, value, x, y)] : 0;

function randomByte(key, tile) {
  let bits = (key + (tile >> 2)) | 0;
  bits = Math.imul(bits ^ (bits >>> 16), 0x7feb352d);
  bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
  bits ^= bits >>> 16;
  return (bits >>> (8 * (tile % 4))) & 0xff;
}

/** Here and below, an air cell is named by its first tile. */
function windOfCell(fire, left, top, givenX, givenY) {
  const { fround } = Math;
  const x = givenX + airAt(fire, Air.WindX, left, top) + airAt(fire, Air.WindX, left - 4, top);
  const y = givenY + airAt(fire, Air.WindY, left, top) + airAt(fire, Air.WindY, left, top - 4);
  const length = fround(Math.sqrt(fround(fround(x * x) + fround(y * y))));
  const limit = fround(800 / Math.max(800, length));
  return { x: Math.trunc(fround(x * limit)), y: Math.trunc(fround(y * limit)) };
}

function spreadHeat(fire, x, y, wind) {
  const at = (right, down) => heatAt(fire, x + right, y + down);
  const own = at(0, 0);
  const sides = at(-1, 0) + at(1, 0) + at(0, -1) + at(0, 1);
  const corners = at(-1, -1) + at(1, -1) + at(-1, 1) + at(1, 1);
  const around = 4 * sides + corners;
  const diffused = (around >> 2) + (around >> 4) + 10 * own - (own >> 2);
  const [upwindX, upwindY] = [wind.x > 0 ? -1 : 1, wind.y > 0 ? -1 : 1];
  const slant = Math.abs(wind.x) - Math.abs(wind.y);
  const brought = (upwind, strength) => (upwind - own) * ((strength * 1587) >> 8);
  const fromSide = brought(slant > 0 ? at(upwindX, 0) : at(0, upwindY), Math.abs(slant));
  const blown =
    (fromSide + brought(at(upwindX, upwindY), Math.min(Math.abs(wind.x), Math.abs(wind.y)))) >> 10;
  const mixed = Math.min(0x7fff, diffused + (blown < 0 ? blown >> 2 : blown));
  const { wall, cooling = 0.15 } = materialAt(fire, x, y);
  const retention = wall ? 0 : Math.min(0x7fff, Math.round((1 - cooling) * 0x8000));
  return Math.max(0, (scale(mixed, retention) >> 4) - 2);
}

function varied(average, variation) {
  const half = Math.ceil(average / 2);
  return Math.ceil((average + half) / 2) + ((half * variation) >> 8);
}

function burn(tile, fuel, { random, worldKey, stepKey }) {
  tile.burntSteps++;
  if (!fuel || tile.burntSteps >= varied(fuel.burnSteps, randomByte(~worldKey, tile.slot))) {
    Object.assign(tile, { burntSteps: 0, wetness: 0 });
    return Change.BurntOut;
  }
  tile.heat = Math.min(2047, tile.heat + fuel.degreesPerStep);
  const chance = Math.ceil((Math.round(fuel.embersPerStep * 0x10000) - (stepKey & 0xff)) / 256);
  return random < chance ? Change.ThrewEmber : Change.None;
}

function evaporate(tile, { random }) {
  tile.wetness = Math.max(0, tile.wetness - ((64 + tile.heat + random) >> 8));
  tile.heat = scale(tile.heat, 19661);
  return tile.wetness === 0 ? Change.Dried : Change.None;
}

function dryOut(tile, fuel, { random, worldKey }) {
  if (!fuel || tile.heat <= fuel.ignitionDegrees) return Change.None;
  const rate = Math.round((0.96 / fuel.ignitionSteps) * 0x8000);
  tile.wetness -= (scale(16 * (tile.heat - fuel.ignitionDegrees), rate) + (random >> 4)) >> 4;
  if (-tile.wetness <= varied(96, randomByte(worldKey, tile.slot))) return Change.None;
  tile.wetness = ALIGHT;
  return Change.Caught;
}

function nextTile(fire, x, y, wind, stepKey) {
  const slot = slotAt(fire.heat, x, y);
  const spread = spreadHeat(fire, x, y, wind);
  const tile = {
    slot,
    spread,
    heat: spread,
    wetness: fire.wetness.cells[slot],
    burntSteps: fire.burntSteps.cells[slot],
  };
  const { fuel } = materialAt(fire, x, y);
  const keys = { random: randomByte(stepKey, slot), worldKey: hashStep(fire.world.setup.seed, 0), stepKey };
  if (tile.wetness === ALIGHT) tile.change = burn(tile, fuel, keys);
  else if (tile.wetness > 0) tile.change = evaporate(tile, keys);
  else tile.change = dryOut(tile, fuel, keys);
  return {
    ...tile,
    isActive: spread > 0 || fire.wetness.cells[slot] > 0 || fire.wetness.cells[slot] === ALIGHT,
  };
}

const FOUR = [0, 1, 2, 3];
const pressureAt = (fire, x, y) => 4 * airAt(fire, Air.Density, x, y) + airAt(fire, Air.Warmth, x, y);
const glowOf = (warmth) => [10, 30, 90, 270, 810].filter((degrees) => warmth >= degrees).length;

function nextWind(fire, value, left, top) {
  const isAlongX = value === Air.WindX;
  const place = (along, across) => (isAlongX ? [left + along, top + across] : [left + across, top + along]);
  const push = pressureAt(fire, left, top) - pressureAt(fire, ...place(4, 0));
  const wind = 11469 * airAt(fire, value, left, top) + 430 * push;
  const open = FOUR.filter((line) =>
    FOUR.every((along) => !materialAt(fire, ...place(2 + along, line)).wall),
  );
  return Math.abs(wind) < 2 * 0x4000 ? 0 : Math.trunc((wind * open.length) / 0x10000);
}

/** Returns the cell's values in the order of `Air`. */
function nextAir(fire, left, top, warmth) {
  const own = (value) => airAt(fire, value, left, top);
  const windIn = airAt(fire, Air.WindX, left - 4, top) + airAt(fire, Air.WindY, left, top - 4);
  const inflow = windIn - own(Air.WindX) - own(Air.WindY);
  const density = Math.trunc((13107 * own(Air.Density) + 1966 * inflow - 1638 * own(Air.Warmth)) / 0x4000);
  return [density, warmth, nextWind(fire, Air.WindX, left, top), nextWind(fire, Air.WindY, left, top)];
}

function nextCell(fire, left, top, givenX, givenY, stepKey) {
  const wind = windOfCell(fire, left, top, givenX, givenY);
  const tiles = FOUR.flatMap((y) => FOUR.map((x) => nextTile(fire, left + x, top + y, wind, stepKey)));
  const warmth = tiles.reduce((sum, { spread }) => sum + spread, 0) >> 4;
  const air = nextAir(fire, left, top, warmth);
  const hasNewGlow = glowOf(warmth) !== glowOf(airAt(fire, Air.Warmth, left, top));
  const change = hasNewGlow ? Change.Glow + glowOf(warmth) : Change.None;
  return {
    left,
    top,
    tiles,
    air,
    change,
    isActive: tiles.some(({ isActive }) => isActive) || air.some((value) => value !== 0),
  };
}

function storeCell(fire, { left, top, tiles, air }) {
  for (const tile of tiles)
    for (const name of ['heat', 'wetness', 'burntSteps']) fire[name].cells[tile.slot] = tile[name];
  for (const value of FOUR) fire.air.cells[airIndexAt(fire.air, value, left, top)] = air[value];
}

/** It takes the place of `openKernel`. */
export function openReference(fire, stepKey) {
  const reference = { changes: [], stepSector };
  function stepSector(column, row, windX, windY) {
    const cells = FOUR.flatMap((y) =>
      FOUR.map((x) => nextCell(fire, 16 * column + 4 * x, 16 * row + 4 * y, windX, windY, stepKey)),
    );
    for (const cell of cells) storeCell(fire, cell);
    const tiles = cells.flatMap((cell) => cell.tiles).sort((a, b) => a.slot - b.slot);
    reference.changes = [...tiles, ...cells.map(({ change }, slot) => ({ change, slot }))]
      .filter(({ change }) => change !== Change.None)
      .map(({ change, slot }) => (change << 8) | (slot % 256));
    return cells.reduce(
      (bits, { isActive }, slot) => bits | (isActive << slot),
      reference.changes.length << 16,
    );
  }
  return reference;
}
