import type { Outcome } from '../../engine/mode/mode.ts';
import { all, only, SEAT } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import type { World } from '../../engine/world/world.ts';
import { FLAMES } from '../../physics/fire/state.ts';
import { MINIMAP, tilesToFire } from './minimap.ts';
import {
  HOUSE,
  HOUSE_CAUGHT,
  HouseState,
  isAlight,
  rectCentre,
  SEASON,
  standingHouses,
  Threat,
  VILLAGE,
  type Village,
} from './state.ts';
import {
  countHouses,
  decidingHouses,
  type HouseCount,
  housesForStars,
  starsFor,
  villageName,
} from './villages.ts';

const POINTS_PER_HOUSE = 100;
const POINTS_PER_CREATURE = 10;
const POINTS_PER_GREEN_PERCENT = 20;
const THREAT_TICKS = 30;
const NEAR_TILES = 48;
const AT_THE_DOOR_TILES = 27;

function updateThreat(world: World, village: Village): void {
  const tiles = tilesToFire(world, village.x, village.y, NEAR_TILES);
  const houses = standingHouses(world, village);
  for (const house of houses) {
    const burns = isAlight(world, house);
    if (burns && house.state === HouseState.Standing) {
      emit(world, HOUSE_CAUGHT, rectCentre(house), { subject: house.id, value: village.id });
    }
    house.state = burns ? HouseState.Alight : HouseState.Standing;
  }
  if (houses.some(({ state }) => state === HouseState.Alight)) village.threat = Threat.Alight;
  else if (houses.length === 0 || tiles > NEAR_TILES) village.threat = Threat.None;
  else village.threat = tiles > AT_THE_DOOR_TILES ? Threat.Near : Threat.AtTheDoor;
}

/** The crew shares one score: all that has not burnt. */
export function crewScore(world: World): number {
  const { creatures, greenPercent } = only(world, SEASON);
  return (
    standingHouses(world).length * POINTS_PER_HOUSE +
    creatures * POINTS_PER_CREATURE +
    greenPercent * POINTS_PER_GREEN_PERCENT
  );
}

const NEEDS = [FLAMES, MINIMAP, SEASON, VILLAGE, HOUSE, HOUSE_CAUGHT];

export const SCORING_LAW = defineLaw('scoring', 'shown', NEEDS, (world) => {
  const villages = all(world, VILLAGE);
  const turn = world.tick % THREAT_TICKS;
  for (let i = turn; i < villages.length; i += THREAT_TICKS) updateThreat(world, villages[i]);
  if (turn !== 0 && world.events.length === 0) return;
  const season = only(world, SEASON);
  season.greenPercent = Math.round(100 - (100 * season.burnt) / Math.max(1, season.greenAtStart));
  const score = crewScore(world);
  for (const seat of all(world, SEAT)) seat.score = score;
});

/** By the number of stars. */
const TITLES = ['The fire has won', 'Singed, but standing', 'The villages are saved!', 'A splendid rescue!'];
const STAR_WORDS = ['No star', 'One star', 'Two stars', 'Three stars'];

function reasonFor(world: World, count: HouseCount): string {
  const { village, standing, built } = count;
  const stars = starsFor(count);
  const place = village ? villageName(world, village.id) : 'The country';
  if (stars === 0)
    return `${place} was down to ${standing} of its ${built} houses, and had to keep ${housesForStars(count, 1)}.`;
  const worst = village && standing < built && all(world, VILLAGE).length > 1 ? ', the worst hit,' : '';
  return `${STAR_WORDS[stars]}: ${place}${worst} kept ${standing} of its ${built} houses.`;
}

export function outcome(world: World): Outcome | null {
  const { endsAt } = only(world, SEASON);
  if (endsAt === 0) return null;
  const count = decidingHouses(world);
  const stars = starsFor(count);
  const isLostEarly = count.village ? stars === 0 : count.standing === 0;
  if (world.tick < endsAt && !isLostEarly) return null;
  const { standing, built } = countHouses(world);
  return {
    winners: stars > 0 ? all(world, SEAT).map(({ id }) => id) : [],
    title: standing === built ? 'Not a roof lost!' : TITLES[stars],
    detail: reasonFor(world, count),
  };
}
