// Which village each seat guards, and how the villages are faring.
import { modulo } from '../../engine/math/scalar.ts';
import { all, only, SEAT } from '../../engine/world/entities.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { minBy } from './land.ts';
import { HOUSE, HouseState, SEASON, Threat, VILLAGE, type Village } from './state.ts';

/** A storm hangs over four villages. A season has as many storms as it takes to visit them all. */
export const STORM_TICKS = seconds(300);
const VILLAGES_PER_STORM = 4;

export const stormCount = (world: World): number =>
  Math.ceil(all(world, VILLAGE).length / VILLAGES_PER_STORM);

/** Returns the village that a seat guards in the current storm, or in the last one once the rain has come. */
export function homeOf(world: World, seat: number): Village {
  const villages = all(world, VILLAGE);
  const { endsAt } = only(world, SEASON);
  const tick = endsAt > 0 ? Math.min(world.tick, endsAt - 1) : world.tick;
  const first = Math.floor(tick / STORM_TICKS) * VILLAGES_PER_STORM;
  return villages[(first + (seat % VILLAGES_PER_STORM)) % villages.length];
}

/** Returns the villages under the current storm, starting with this seat's own. */
export function stormVillages(world: World, seat = 0): Village[] {
  return [...new Set(Array.from({ length: VILLAGES_PER_STORM }, (_, turn) => homeOf(world, seat + turn)))];
}

export function guardsOf(world: World, village: Village): number[] {
  return all(world, SEAT)
    .map(({ id }) => id)
    .filter((seat) => homeOf(world, seat).id === village.id);
}

/** A guard can be left to deal with fire at the door, but not always with a burning house. */
export const needsHelp = (world: World, village: Village): boolean =>
  village.threat >= (guardsOf(world, village).length > 0 ? Threat.Alight : Threat.AtTheDoor);

const STARTS = ['Moss', 'Fern', 'Thistle', 'Acorn', 'Clover', 'Bramble', 'Hazel'];
const ENDS = ['wick', 'dale', 'ford', 'hollow', 'stead', 'bury'];

/** Seven starts and six ends share no factor, so 42 villages in a row all differ. */
export function villageName({ setup }: World, village: number): string {
  const index = setup.seed + village;
  return STARTS[modulo(index, STARTS.length)] + ENDS[modulo(index, ENDS.length)];
}

/** The houses of one village, or of the whole map if it names none. */
export interface HouseCount {
  readonly village?: Village;
  readonly standing: number;
  readonly built: number;
}

export function countHouses(world: World, village?: Village): HouseCount {
  let [standing, built] = [0, 0];
  for (const house of all(world, HOUSE)) {
    if (village && house.village !== village.id) continue;
    built++;
    if (house.state !== HouseState.Lost) standing++;
  }
  return { village, standing, built };
}

/**
 * Returns the houses that the crew is judged by, which are those of the worst-hit village. In a season of several
 * storms fires reach villages that nobody guards, so all houses count together. They also do in a world from release
 * 0.1.0, which has no difficulty, and ends on the terms that it began with.
 */
export function decidingHouses(world: World): HouseCount {
  if (stormCount(world) > 1 || !world.setup.options.difficulty) return countHouses(world);
  const counts = all(world, VILLAGE).map((village) => countHouses(world, village));
  return minBy(counts, ({ standing, built }) => (built ? standing / built : Infinity)) ?? countHouses(world);
}

/** The least fraction of the deciding houses for one, two and three stars. With no star, the crew has lost. */
const STAR_FRACTIONS = [0.5, 0.75, 0.9];
export const MAX_STARS = STAR_FRACTIONS.length;

export const housesForStars = ({ built }: HouseCount, stars: number): number =>
  Math.ceil(STAR_FRACTIONS[stars - 1] * built);

export const starsFor = (count: HouseCount): number =>
  STAR_FRACTIONS.filter((_, index) => count.standing >= housesForStars(count, index + 1)).length;
