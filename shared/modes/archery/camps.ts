// Chooses two camps on bare terrain by trying shots between them. It uses no random numbers.
import type { Thing } from '../../engine/maps/map.ts';
import { add, distance, type Vec2, vec, ZERO } from '../../engine/math/vec2.ts';
import type { World } from '../../engine/world/world.ts';
import { isClearShot } from '../../physics/gnomes/bot-aim.ts';
import { BOW_HAND } from '../../physics/gnomes/bow.ts';
import { JUMP_TILES } from '../../physics/gnomes/walking.ts';
import { cheapest, knockedTo, type StandingSpot, standingSpots } from './standing-spots.ts';

/** From the flattest shot to the highest. */
export const FLIGHT_SECONDS = [0.15, 0.3, 0.5, 0.7, 0.9, 1.1, 1.25, 1.4, 1.55, 1.7, 1.85, 2, 2.2, 2.4, 2.6];

/** The camps are well within a bow's range of each other, and on one screen. */
const CAMPS_APART_TILES = 46;
/** Where that fails, each of these ranges of distance is tried in turn. */
const DISTANCES_TILES = [
  [32, 52],
  [20, 32],
  [12, 20],
  [6, 12],
];
/** It bounds the work on a map where nearly every shot is blocked. */
const PAIRS_PER_DISTANCE = 1200;
/** Pairs are made from the best spot in each square of this side, and at most so many of those. */
const SQUARE_TILES = 4;
const MAX_SQUARES = 1000;
/** One clear arc is not enough, since a gust or a step can block it. */
const GOOD_ARCS = 2;
/** Gnomes this close need no arc to reach each other. */
const MELEE_TILES = 3;
const START_OFFSETS_TILES = [0, -3, 3, -6];
const SPOTS_PER_START = 24;

/** Why the best camps that a terrain has are still not good. */
export type CampFlaw = 'precarious' | 'onTopEdge' | 'noShot';

interface Camps {
  /** Four for each tribe, the Sun's first. */
  readonly starts: readonly Thing[];
  readonly flaw: CampFlaw | null;
}

type Pair = readonly [StandingSpot, StandingSpot];

function hasShots(world: World, from: Vec2, to: Vec2, arcs: number): boolean {
  const hand = add(from, BOW_HAND);
  let missing = arcs;
  return FLIGHT_SECONDS.some(
    (duration) => isClearShot(world, () => ZERO, hand, to, duration) && --missing === 0,
  );
}

/** Whether gnomes who stand here can hit each other in calm air. */
export const canDuel = (world: World, a: Vec2, b: Vec2, arcs = 1): boolean =>
  hasShots(world, a, b, arcs) && hasShots(world, b, a, arcs);

/** A gnome that is knocked off a peak cannot climb back, so the fight must also go on from where both sides land. */
function keepsFighting(world: World, [west, east]: readonly Vec2[], arcs = GOOD_ARCS): boolean {
  if (!canDuel(world, west, east, arcs)) return false;
  const [westward, eastward] = [west, east].map((camp) =>
    [-1, 1].map((side) => knockedTo(world, camp, side)),
  );
  return westward.every((a) => eastward.every((b) => distance(a, b) < MELEE_TILES || canDuel(world, a, b)));
}

function centredPair(spots: readonly StandingSpot[]): Pair {
  const [left, right] = [spots[0].x, spots[spots.length - 1].x];
  const [middle, half] = [(left + right) / 2, Math.min(CAMPS_APART_TILES, 0.72 * (right - left)) / 2];
  const west = cheapest(spots, ({ x }) => Math.abs(x - (middle - half)));
  return [west, cheapest(spots, ({ x, y }) => Math.abs(x - (west.x + 2 * half)) + Math.abs(y - west.y) / 3)];
}

function bestOfEachSquare(world: World, spots: readonly StandingSpot[]): StandingSpot[] {
  const best = new Map<number, StandingSpot>();
  for (const spot of spots) {
    const square = Math.floor(spot.y / SQUARE_TILES) * world.width + Math.floor(spot.x / SQUARE_TILES);
    if (spot.cost < (best.get(square)?.cost ?? Infinity)) best.set(square, spot);
  }
  const dropFrom = (spot: Vec2): number =>
    Math.max(...[-1, 1].map((side) => knockedTo(world, spot, side).y)) - spot.y;
  return [...best.values()]
    .map((spot) => ({ ...spot, cost: spot.cost + Math.max(0, dropFrom(spot) - JUMP_TILES) }))
    .sort((a, b) => a.cost - b.cost)
    .slice(0, MAX_SQUARES);
}

/** The best pairs are on good ground, level with each other, far apart and near the middle of the map. */
function pairsWithin(world: World, spots: readonly StandingSpot[], [least, most]: number[]): Pair[] {
  const pairs: { pair: Pair; cost: number }[] = [];
  for (const west of spots) {
    for (const east of spots) {
      const [across, up] = [east.x - west.x, Math.abs(east.y - west.y)];
      if (across < least || across >= most || up > across) continue;
      const offCentre = Math.abs(west.x + east.x - world.width) / 2;
      const shortfall = Math.abs(across - Math.min(most, CAMPS_APART_TILES));
      pairs.push({
        pair: [west, east],
        cost: west.cost + east.cost + up / 2 + shortfall / 4 + offCentre / 20,
      });
    }
  }
  return pairs
    .sort((a, b) => a.cost - b.cost)
    .slice(0, PAIRS_PER_DISTANCE)
    .map(({ pair }) => pair);
}

function findPair(
  world: World,
  spots: readonly StandingSpot[],
  fights: (pair: Pair) => boolean,
): Pair | undefined {
  if (spots.length === 0) return undefined;
  const centred = centredPair(spots);
  if (centred[1].x - centred[0].x >= DISTANCES_TILES[DISTANCES_TILES.length - 1][0] && fights(centred))
    return centred;
  const squares = bestOfEachSquare(world, spots);
  for (const range of DISTANCES_TILES) {
    const pair = pairsWithin(world, squares, range).find(fights);
    if (pair) return pair;
  }
  return undefined;
}

/** A start that finds no good spot of its own shares the camp's centre. */
function campAround(
  spots: readonly StandingSpot[],
  centre: Vec2,
  facing: number,
  isGood: (spot: Vec2) => boolean,
): Vec2[] {
  return START_OFFSETS_TILES.map((offset) => {
    const ideal = vec(centre.x + facing * offset, centre.y);
    const costOf = (spot: StandingSpot): number => spot.cost + 3 * distance(spot, ideal);
    const near = spots.filter((spot) => distance(spot, ideal) < 8).sort((a, b) => costOf(a) - costOf(b));
    const { x, y } = near.slice(0, SPOTS_PER_START).find(isGood) ?? centre;
    return vec(x, y);
  });
}

function choosePair(world: World, spots: readonly StandingSpot[]): { pair: Pair; flaw: CampFlaw | null } {
  const [inside, onTop] = [false, true].map((wanted) =>
    spots.filter(({ isOnTopEdge }) => isOnTopEdge === wanted),
  );
  const good = findPair(world, inside, (pair) => keepsFighting(world, pair));
  if (good) return { pair: good, flaw: null };
  const hasShot = (pair: Pair): boolean => canDuel(world, ...pair);
  const precarious = findPair(world, inside, hasShot);
  if (precarious) return { pair: precarious, flaw: 'precarious' };
  const outside = findPair(world, onTop, hasShot);
  return outside ? { pair: outside, flaw: 'onTopEdge' } : { pair: centredPair(spots), flaw: 'noShot' };
}

/** Returns undefined if there is nowhere to stand. */
export function placeCamps(world: World): Camps | undefined {
  const spots = standingSpots(world);
  if (spots.length === 0) return undefined;
  const { pair, flaw } = choosePair(world, spots);
  const [west, east] = pair;
  function camp(kind: string, centre: Vec2, rival: Vec2, facing: number): Thing[] {
    const isGood = (spot: Vec2): boolean =>
      flaw ? flaw === 'noShot' || canDuel(world, spot, rival) : keepsFighting(world, [spot, rival], 1);
    return campAround(spots, centre, facing, isGood).map((at) => ({ kind, ...at }));
  }
  return { starts: [...camp('sun-start', west, east, 1), ...camp('moon-start', east, west, -1)], flaw };
}
