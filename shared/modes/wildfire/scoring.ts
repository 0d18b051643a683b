import type { Outcome } from '../../engine/mode/mode.ts';
import { all, only, SEAT } from '../../engine/world/entities.ts';
import { emit } from '../../engine/world/events.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import type { World } from '../../engine/world/world.ts';
import { FLAMES, isBurning } from '../../physics/fire/state.ts';
import { cellsOf } from '../../physics/grid/tiles.ts';
import { MINIMAP, tilesToFire } from './minimap.ts';
import {
  HOUSE,
  HOUSE_CAUGHT,
  HouseState,
  rectCentre,
  SEASON,
  standingHouses,
  Threat,
  VILLAGE,
  type Village,
} from './state.ts';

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
    const isAlight = cellsOf(house).some((cell) => isBurning(world, cell));
    if (isAlight && house.state === HouseState.Standing) {
      emit(world, HOUSE_CAUGHT, rectCentre(house), { subject: house.id, value: village.id });
    }
    house.state = isAlight ? HouseState.Alight : HouseState.Standing;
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

/** The least fraction of the houses that earns each title. Below half, the crew has lost. */
const VERDICTS = [
  { fraction: 1, title: 'Not a roof lost!' },
  { fraction: 0.8, title: 'The villages are saved!' },
  { fraction: 0.5, title: 'Singed, but standing' },
];

export function outcome(world: World): Outcome | null {
  const { endsAt, creatures, creaturesAtStart, greenPercent } = only(world, SEASON);
  if (endsAt === 0) return null;
  const [saved, houses] = [standingHouses(world).length, all(world, HOUSE).length];
  if (world.tick < endsAt && saved > 0) return null;
  const verdict = VERDICTS.find(({ fraction }) => saved >= fraction * houses);
  return {
    winners: verdict ? all(world, SEAT).map(({ id }) => id) : [],
    title: verdict?.title ?? 'The fire has won',
    detail: `Saved: ${saved} of ${houses} houses, ${creatures} of ${creaturesAtStart} creatures and ${greenPercent}% of the land.`,
  };
}
