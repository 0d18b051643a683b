import { hashText } from '../../../math/hash.ts';
import { createRandom, pick, type Random, randomBetween, randomInt } from '../../../math/random.ts';
import { add, scale, type Vec2, vec } from '../../../math/vec2.ts';
import { only } from '../../../world/entities.ts';
import { cellOf } from '../../../world/tiles.ts';
import type { World } from '../../../world/world.ts';
import { Species } from '../herd.ts';
import { linkPortals } from '../portals.ts';
import { SEASON } from '../season.ts';
import { carveRiver, fillLandscape, layRoad } from './country.ts';
import { BEDROCK_ROWS, buildVillage, clearGreen, tryAddCreature } from './village.ts';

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
