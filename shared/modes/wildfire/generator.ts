import { hashText } from '../../engine/math/hash.ts';
import {
  chance,
  createRandom,
  pick,
  type Random,
  randomBetween,
  randomInt,
} from '../../engine/math/random.ts';
import { TAU } from '../../engine/math/scalar.ts';
import { add, addScaled, fromAngle, type Rect, scale, type Vec2, vec } from '../../engine/math/vec2.ts';
import { only, spawn } from '../../engine/world/entities.ts';
import { layerOf, type World } from '../../engine/world/world.ts';
import { cellOf, TILES, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { cellsAround, Floor, floorAt, indexOf, inflate, isGreen, linkPortals } from './land.ts';
import { carveRiver, fillLandscape, layRoad, setGround } from './landscape.ts';
import { addCreature, cellsIn, HOUSE, hasCreature, SEASON, Species, VILLAGE, type Village } from './state.ts';

const GREEN_RADIUS_TILES = 15;
const SQUARE_RADIUS_TILES = 6.3;
const HOUSES = 12;
const HOUSE_TILES = 3;
const NEAREST_HOUSE_TILES = 9;
const FURTHEST_HOUSE_TILES = 21;
const FIELDS = 3;
const ANIMALS = 10;
const TRIES = 400;
const WELL = vec(0, -2);
const HATCH = vec(3, 2);
const CELLAR = { width: 11, height: 7 };
const CRATES = [vec(0, 5), vec(0, 6), vec(1, 6), vec(5, 0), vec(10, 6)];
/** Far enough apart that none is seen from another, where the map is wide enough. */
const CELLAR_PITCH_TILES = 48;
/** The rock under the country: a cellar's height, and walls. */
export const BEDROCK_ROWS = 12;

/** Dries the lakes and thins the woods where a village will stand. */
export function clearGreen(world: World, centre: Vec2, random: Random): void {
  for (const cell of cellsAround(centre, GREEN_RADIUS_TILES)) {
    setGround(world, cell, Floor.Grass, chance(random, 0.03) ? Tile.Tree : Tile.Empty);
  }
}

function findPlot(
  world: World,
  centre: Vec2,
  size: Vec2,
  from: number,
  to: number,
  random: Random,
): Rect | null {
  const isOpen = (cell: Vec2): boolean =>
    [Floor.Grass, Floor.Woodland].some((floor) => floor === floorAt(world, cell)) &&
    ![Tile.House, Tile.Fence].some((tile) => tile === tileAt(world, cell));
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const middle = addScaled(
      centre,
      fromAngle(randomBetween(random, 0, TAU)),
      randomBetween(random, from, to),
    );
    const plot = { ...cellOf(addScaled(middle, size, -0.5)), width: size.x, height: size.y };
    if (cellsIn(inflate(plot, 2)).every(isOpen)) return plot;
  }
  return null;
}

function buildHouse(world: World, village: Village, random: Random): void {
  const size = vec(HOUSE_TILES, HOUSE_TILES);
  const plot = findPlot(world, village, size, NEAREST_HOUSE_TILES, FURTHEST_HOUSE_TILES, random);
  if (!plot) return;
  for (const cell of cellsIn(inflate(plot, 1))) setGround(world, cell, Floor.Grass);
  for (const cell of cellsIn(plot)) setGround(world, cell, Floor.Grass, Tile.House);
  spawn(world, HOUSE, { ...plot, village: village.id });
}

function sowField(world: World, village: Village, random: Random): void {
  const size = vec(7 + randomInt(random, 4), 4 + randomInt(random, 3));
  const plot = findPlot(world, village, size, GREEN_RADIUS_TILES, FURTHEST_HOUSE_TILES + 7, random);
  if (!plot) return;
  for (const cell of cellsIn(plot)) setGround(world, cell, Floor.Crop);
  for (const cell of cellsIn({ ...plot, y: plot.y + plot.height, height: 1 })) {
    setGround(world, cell, Floor.Grass, Tile.Fence);
  }
}

function digCellar(world: World, village: Village, villages: number): void {
  const pitch = Math.min(CELLAR_PITCH_TILES, Math.floor((world.width - CELLAR_PITCH_TILES) / villages));
  const room = {
    ...CELLAR,
    x: CELLAR_PITCH_TILES / 2 + village.id * pitch,
    y: only(world, SEASON).surfaceRows + 3,
  };
  for (const cell of cellsIn(room)) layerOf(world, TILES).cells[indexOf(world, cell)] = Tile.Empty;
  setGround(world, add(room, vec(2, 1)), Floor.Cellar, Tile.Well);
  for (const place of CRATES) setGround(world, add(room, place), Floor.Cellar, Tile.Crate);
  linkPortals(world, add(village, HATCH), add(room, vec(CELLAR.width - 3, 1)));
}

/** Puts a creature on this cell if it is open and green. */
export function tryAddCreature(world: World, cell: Vec2, species: Species): boolean {
  const isFree =
    tileAt(world, cell) === Tile.Empty && isGreen(floorAt(world, cell)) && !hasCreature(world, cell);
  if (isFree) addCreature(world, cell, species);
  return isFree;
}

export function buildVillage(world: World, centre: Vec2, villages: number, random: Random): void {
  const village = spawn(world, VILLAGE, { ...centre, refuge: indexOf(world, add(centre, HATCH)) });
  for (const cell of cellsAround(centre, SQUARE_RADIUS_TILES)) setGround(world, cell, Floor.Cobbles);
  setGround(world, add(centre, WELL), Floor.Cobbles, Tile.Well);
  digCellar(world, village, villages);
  for (let house = 0; house < HOUSES; house++) buildHouse(world, village, random);
  for (let field = 0; field < FIELDS; field++) sowField(world, village, random);
  for (let attempt = 0, animals = 0; attempt < TRIES && animals < ANIMALS; attempt++) {
    const cell = cellOf(
      addScaled(centre, fromAngle(randomBetween(random, 0, TAU)), randomBetween(random, 7, 12)),
    );
    if (tryAddCreature(world, cell, animals % 3 === 0 ? Species.Hen : Species.Sheep)) animals++;
  }
}

/** The least that holds four villages, a river and their cellars. */
export const MIN_GENERATED_TILES = 256;
/** A region has two villages by two, with a river between, and one storm covers it. */
const REGION_TILES = 680;
const VILLAGE_JITTER_TILES = 7;
/** From a village's middle to its gate eastward and southward. Those that lead back lie opposite. */
const GATES = [
  { toward: vec(1, 0), gate: vec(5, -3) },
  { toward: vec(0, 1), gate: vec(-3, 5) },
];
const WILD: readonly Species[] = [Species.Rabbit, Species.Rabbit, Species.Fox, Species.Deer];
const WILD_PER_TILE_OF_SIDE = 0.4;

interface Site {
  /** In the grid of villages. */
  readonly place: Vec2;
  readonly centre: Vec2;
}

/** Region by region, since storms take villages four at a time. */
function chooseSites(regions: Vec2, pitch: Vec2, random: Random): Site[] {
  const jitter = (): number => randomBetween(random, -1, 1) * VILLAGE_JITTER_TILES;
  return Array.from({ length: 4 * regions.x * regions.y }, (_, i) => {
    const region = i >> 2;
    const place = vec(
      2 * (region % regions.x) + (i & 1),
      2 * Math.floor(region / regions.x) + ((i >> 1) & 1),
    );
    return {
      place,
      centre: cellOf(vec((place.x + 0.5) * pitch.x + jitter(), (place.y + 0.5) * pitch.y + jitter())),
    };
  });
}

function neighbourPairs(sites: readonly Site[]): { from: Vec2; to: Vec2; gate: Vec2 }[] {
  return sites.flatMap(({ place, centre }) =>
    GATES.flatMap(({ toward, gate }) =>
      sites
        .filter((other) => other.place.x === place.x + toward.x && other.place.y === place.y + toward.y)
        .map((other) => ({ from: centre, to: other.centre, gate })),
    ),
  );
}

/** Fills an empty world, from its seed alone. */
export function generate(world: World): void {
  const random = createRandom(hashText('country'), world.setup.seed);
  const rows = world.height - BEDROCK_ROWS;
  only(world, SEASON).surfaceRows = rows;
  const count = (tiles: number): number => Math.max(1, Math.round(tiles / REGION_TILES));
  const regions = vec(count(world.width), count(rows));
  const pitch = vec(world.width / (2 * regions.x), rows / (2 * regions.y));
  const sites = chooseSites(regions, pitch, random);
  const pairs = neighbourPairs(sites);

  fillLandscape(world, rows, random);
  for (let x = 1; x < 2 * regions.x; x += 2)
    carveRiver(world, vec(x * pitch.x, 0), vec(x * pitch.x, rows), random);
  for (let y = 2; y < 2 * regions.y; y += 2) {
    carveRiver(world, vec(0, y * pitch.y), vec(world.width, y * pitch.y), random);
  }
  for (const { centre } of sites) clearGreen(world, centre, random);
  for (const { from, to } of pairs) layRoad(world, from, to, random);
  for (const { centre } of sites) buildVillage(world, centre, sites.length, random);
  for (const { from, to, gate } of pairs) linkPortals(world, add(from, gate), add(to, scale(gate, -1)));
  for (let i = 0; i < WILD_PER_TILE_OF_SIDE * Math.sqrt(world.width * rows); i++) {
    tryAddCreature(world, vec(randomInt(random, world.width), randomInt(random, rows)), pick(random, WILD));
  }
}
