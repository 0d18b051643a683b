// Generates a map from its seed: villages with their houses, fields and cellars, joined by roads and portals.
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
import {
  add,
  addScaled,
  equals,
  fromAngle,
  inflate,
  type Rect,
  scale,
  type Vec2,
  vec,
} from '../../engine/math/vec2.ts';
import { only, spawn } from '../../engine/world/entities.ts';
import { layerOf, type World } from '../../engine/world/world.ts';
import { cellOf, cellsOf, indexAt, TILES, Tile, tileAt } from '../../physics/grid/tiles.ts';
import { cellsAround, Floor, floorAt, isGreen, linkPortals } from './land.ts';
import { carveRiver, fillLandscape, layRoad, setGround } from './landscape.ts';
import { addCreature, HOUSE, hasCreature, SEASON, Species, VILLAGE, type Village } from './state.ts';

/** Distances from a village's centre, in tiles. */
type Ring = readonly [nearest: number, furthest: number];

const GREEN_RADIUS_TILES = 15;
const SQUARE_RADIUS_TILES = 6.3;
const HOUSES = 12;
const HOUSE_TILES = 3;
const HOUSE_RING: Ring = [9, 21];
const FIELD_RING: Ring = [GREEN_RADIUS_TILES, 28];
const ANIMAL_RING: Ring = [7, 12];
const FIELDS = 3;
const ANIMALS = 10;
const TRIES = 400;
const WELL = vec(0, -2);
const HATCH = vec(3, 2);
const CELLAR = { width: 11, height: 7 };
const CRATES = [vec(0, 5), vec(0, 6), vec(1, 6), vec(5, 0), vec(10, 6)];
/** Cellars lie so far apart that none is seen from another, where the map is wide enough. */
const CELLAR_PITCH_TILES = 48;
/** The rock under the country is as deep as a cellar and its walls. */
const BEDROCK_ROWS = 12;

/** Dries the lakes and thins the woods where a village will stand. */
function clearGreen(world: World, centre: Vec2, random: Random): void {
  for (const cell of cellsAround(centre, GREEN_RADIUS_TILES)) {
    setGround(world, cell, Floor.Grass, chance(random, 0.03) ? Tile.Tree : Tile.Empty);
  }
}

function pointInRing(centre: Vec2, [from, to]: Ring, random: Random): Vec2 {
  return addScaled(centre, fromAngle(randomBetween(random, 0, TAU)), randomBetween(random, from, to));
}

function findPlot(world: World, centre: Vec2, size: Vec2, ring: Ring, random: Random): Rect | null {
  const isOpen = (cell: Vec2): boolean =>
    [Floor.Grass, Floor.Woodland].some((floor) => floor === floorAt(world, cell)) &&
    ![Tile.House, Tile.Fence].some((tile) => tile === tileAt(world, cell));
  for (let attempt = 0; attempt < TRIES; attempt++) {
    const middle = pointInRing(centre, ring, random);
    const plot = { ...cellOf(addScaled(middle, size, -0.5)), width: size.x, height: size.y };
    if (cellsOf(inflate(plot, 2)).every(isOpen)) return plot;
  }
  return null;
}

function buildHouse(world: World, village: Village, random: Random): void {
  const plot = findPlot(world, village, vec(HOUSE_TILES, HOUSE_TILES), HOUSE_RING, random);
  if (!plot) return;
  for (const cell of cellsOf(inflate(plot, 1))) setGround(world, cell, Floor.Grass);
  for (const cell of cellsOf(plot)) setGround(world, cell, Floor.Grass, Tile.House);
  spawn(world, HOUSE, { ...plot, village: village.id });
}

function sowField(world: World, village: Village, random: Random): void {
  const size = vec(7 + randomInt(random, 4), 4 + randomInt(random, 3));
  const plot = findPlot(world, village, size, FIELD_RING, random);
  if (!plot) return;
  for (const cell of cellsOf(plot)) setGround(world, cell, Floor.Crop);
  for (const cell of cellsOf({ ...plot, y: plot.y + plot.height, height: 1 })) {
    setGround(world, cell, Floor.Grass, Tile.Fence);
  }
}

function digCellar(world: World, village: Village, villages: number): void {
  const pitch = Math.min(CELLAR_PITCH_TILES, Math.floor((world.width - CELLAR_PITCH_TILES) / villages));
  const x = CELLAR_PITCH_TILES / 2 + village.id * pitch;
  const room = { ...CELLAR, x, y: only(world, SEASON).surfaceRows + 3 };
  for (const cell of cellsOf(room)) layerOf(world, TILES).cells[indexAt(world, cell)] = Tile.Empty;
  setGround(world, add(room, vec(2, 1)), Floor.Cellar, Tile.Well);
  for (const place of CRATES) setGround(world, add(room, place), Floor.Cellar, Tile.Crate);
  linkPortals(world, add(village, HATCH), add(room, vec(CELLAR.width - 3, 1)));
}

/** Puts a creature on this cell if it is open and green. */
function tryAddCreature(world: World, cell: Vec2, species: Species): boolean {
  const isFree =
    tileAt(world, cell) === Tile.Empty && isGreen(floorAt(world, cell)) && !hasCreature(world, cell);
  if (isFree) addCreature(world, cell, species);
  return isFree;
}

function buildVillage(world: World, centre: Vec2, villages: number, random: Random): void {
  const village = spawn(world, VILLAGE, { ...centre, refuge: indexAt(world, add(centre, HATCH)) });
  for (const cell of cellsAround(centre, SQUARE_RADIUS_TILES)) setGround(world, cell, Floor.Cobbles);
  setGround(world, add(centre, WELL), Floor.Cobbles, Tile.Well);
  digCellar(world, village, villages);
  for (let house = 0; house < HOUSES; house++) buildHouse(world, village, random);
  for (let field = 0; field < FIELDS; field++) sowField(world, village, random);
  for (let attempt = 0, animals = 0; attempt < TRIES && animals < ANIMALS; attempt++) {
    const cell = cellOf(pointInRing(centre, ANIMAL_RING, random));
    if (tryAddCreature(world, cell, animals % 3 === 0 ? Species.Hen : Species.Sheep)) animals++;
  }
}

/** This is the least that holds four villages, a river and their cellars. */
export const MIN_GENERATED_TILES = 256;
/** A region has two villages by two, with a river between, and one storm covers it. */
const REGION_TILES = 680;
const VILLAGE_JITTER_TILES = 7;
/** The offsets from a village's centre to its eastward and southward portals. Those that lead back lie opposite. */
const PORTALS = [
  { toward: vec(1, 0), portal: vec(5, -3) },
  { toward: vec(0, 1), portal: vec(-3, 5) },
];
const WILD: readonly Species[] = [Species.Rabbit, Species.Rabbit, Species.Fox, Species.Deer];
const WILD_PER_TILE_OF_SIDE = 0.4;

interface Site {
  /** Its place in the grid of villages. */
  readonly place: Vec2;
  readonly centre: Vec2;
}

/** The sites are listed region by region, since storms take villages four at a time. */
function chooseSites(regions: Vec2, pitch: Vec2, random: Random): Site[] {
  const jitter = (): number => randomBetween(random, -1, 1) * VILLAGE_JITTER_TILES;
  return Array.from({ length: 4 * regions.x * regions.y }, (_, i) => {
    const region = i >> 2;
    const x = 2 * (region % regions.x) + (i & 1);
    const y = 2 * Math.floor(region / regions.x) + ((i >> 1) & 1);
    const centre = cellOf(vec((x + 0.5) * pitch.x + jitter(), (y + 0.5) * pitch.y + jitter()));
    return { place: vec(x, y), centre };
  });
}

function neighbourPairs(sites: readonly Site[]): { from: Vec2; to: Vec2; portal: Vec2 }[] {
  return sites.flatMap(({ place, centre }) =>
    PORTALS.flatMap(({ toward, portal }) =>
      sites
        .filter((other) => equals(other.place, add(place, toward)))
        .map((other) => ({ from: centre, to: other.centre, portal })),
    ),
  );
}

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
  for (const { from, to, portal } of pairs) linkPortals(world, add(from, portal), add(to, scale(portal, -1)));
  for (let i = 0; i < WILD_PER_TILE_OF_SIDE * Math.sqrt(world.width * rows); i++) {
    tryAddCreature(world, vec(randomInt(random, world.width), randomInt(random, rows)), pick(random, WILD));
  }
}
