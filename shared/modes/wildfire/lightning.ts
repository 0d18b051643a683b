import { positionOf } from '../../engine/math/fixed.ts';
import { pick, type Random, randomBetween } from '../../engine/math/random.ts';
import { addScaled, distance, fromAngle, type Vec2 } from '../../engine/math/vec2.ts';
import { all, defineKind, field, only, remove, SEAT, spawn } from '../../engine/world/entities.ts';
import { defineEvent, emit } from '../../engine/world/events.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { ignite } from '../../physics/fire/flames.ts';
import { cellOf, centreOf } from '../../physics/grid/tiles.ts';
import { COMBUSTION } from './fire.ts';
import { FAINTED, faint } from './firefighters.ts';
import { cellsAround, floorAt, isGreen } from './land.ts';
import { FIREFIGHTER, rectCentre, SEASON, standingHouses, VILLAGE, type Village } from './state.ts';
import { windForecast } from './wind.ts';

interface Upwind {
  readonly tiles: number;
  readonly scatterRadians: number;
}

/** A wave strikes once at each village. With no `upwind`, it aims at the houses themselves. */
interface Wave {
  readonly bolts: number;
  readonly boltsPerPlayer: number;
  readonly upwind?: Upwind;
}

/** A storm hangs over four villages. A season has as many storms as it takes to visit them all. */
const STORM_TICKS = seconds(300);
export const VILLAGES_PER_STORM = 4;
export const WARNING_TICKS = seconds(4);
export const STRIKE_RADIUS_TILES = 2.3;
/** When each strike of a storm is announced. They take the villages in turn. */
const STRIKE_TICKS = [1, 24, 44, 62, 82, 100, 117, 133, 152, 168, 184, 200, 220, 234, 248, 262].map(seconds);
/** A wall of fire comes from upwind, then fires from the flanks and from close by, and last the roofs are struck. */
const WAVES: readonly Wave[] = [
  { bolts: 4, boltsPerPlayer: 0.5, upwind: { tiles: 36, scatterRadians: 0.6 } },
  { bolts: 1, boltsPerPlayer: 0.5, upwind: { tiles: 34, scatterRadians: 2 } },
  { bolts: 1, boltsPerPlayer: 0.5, upwind: { tiles: 22, scatterRadians: 2 } },
  { bolts: 1, boltsPerPlayer: 0.5 },
];
const BOLT_TICKS = 25;
const TRIES = 24;

/** A warning: lightning will hit this cell at tick `at`. */
export const STRIKE = defineKind('strike', { x: field.shown(), y: field.shown(), at: field.shown() });
export const STRUCK = defineEvent('struck', 'shown');

export function seasonTicks(world: World): number {
  return Math.ceil(all(world, VILLAGE).length / VILLAGES_PER_STORM) * STORM_TICKS;
}

/** Returns the village that takes the current storm's strikes number `turn`, `turn` + 4 and so on. */
export function stormVillage(world: World, turn: number): Village {
  const villages = all(world, VILLAGE);
  const first = Math.floor(world.tick / STORM_TICKS) * VILLAGES_PER_STORM;
  return villages[(first + (turn % VILLAGES_PER_STORM)) % villages.length];
}

function spotUpwind(world: World, village: Village, upwind: Upwind, random: Random): Vec2 | undefined {
  const { tiles, scatterRadians } = upwind;
  const { angle } = windForecast(world.setup.seed, world.tick + seconds(15)).now;
  for (let attempt = 0; attempt < TRIES; attempt++) {
    // Each miss, on water or ash or off the map, widens the search.
    const widening = attempt / TRIES;
    const bearing = angle + randomBetween(random, -1, 1) * (scatterRadians + Math.PI * widening);
    const spot = cellOf(
      addScaled(village, fromAngle(bearing), -tiles * randomBetween(random, 1 - widening, 1)),
    );
    if (cellsAround(spot, 1.5).every((cell) => isGreen(floorAt(world, cell)))) return spot;
  }
  return undefined;
}

function roofIn(world: World, village: Village, random: Random): Vec2 | undefined {
  const houses = standingHouses(world, village);
  return houses.length > 0 ? cellOf(rectCentre(pick(random, houses))) : undefined;
}

function scheduleStrikes(world: World, random: Random): void {
  const turn = STRIKE_TICKS.indexOf(world.tick % STORM_TICKS);
  if (turn < 0 || world.tick >= only(world, SEASON).endsAt) return;
  const { bolts, boltsPerPlayer, upwind } = WAVES[Math.floor(turn / VILLAGES_PER_STORM)];
  const village = stormVillage(world, turn);
  for (let bolt = 0; bolt < Math.floor(bolts + boltsPerPlayer * all(world, SEAT).length); bolt++) {
    const spot = upwind ? spotUpwind(world, village, upwind, random) : roofIn(world, village, random);
    if (spot) spawn(world, STRIKE, { ...spot, at: world.tick + WARNING_TICKS + bolt * BOLT_TICKS });
  }
}

const NEEDS = [...COMBUSTION.law.needs, FIREFIGHTER, VILLAGE, STRIKE, STRUCK, FAINTED];

export const LIGHTNING_LAW = defineLaw('lightning', 'shown', NEEDS, (world, random) => {
  scheduleStrikes(world, random);
  const strike = all(world, STRIKE).find(({ at }) => at <= world.tick);
  if (!strike) return;
  remove(world, STRIKE, strike.id);
  const fire = COMBUSTION.stateOf(world);
  for (const cell of cellsAround(strike, STRIKE_RADIUS_TILES)) ignite(fire, cell);
  emit(world, STRUCK, centreOf(strike), { subject: strike.at });
  for (const firefighter of all(world, FIREFIGHTER)) {
    const isHit = distance(positionOf(firefighter), centreOf(strike)) < STRIKE_RADIUS_TILES;
    if (isHit && firefighter.wakesAt === 0) faint(world, firefighter);
  }
});
