import { positionOf } from '../../engine/math/fixed.ts';
import { pick, type Random, randomBetween } from '../../engine/math/random.ts';
import { addScaled, distance, fromAngle, type Vec2 } from '../../engine/math/vec2.ts';
import { all, defineKind, field, only, remove, spawn } from '../../engine/world/entities.ts';
import { defineEvent, emit } from '../../engine/world/events.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { seconds } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { ignite } from '../../physics/fire/flames.ts';
import { cellOf, centreOf } from '../../physics/grid/tiles.ts';
import { COMBUSTION } from './fire.ts';
import { FAINTED, FaintCause, faint } from './firefighters.ts';
import { cellsAround, floorAt, isGreen } from './land.ts';
import {
  difficultyOf,
  FIREFIGHTER,
  rectCentre,
  SEASON,
  standingHouses,
  VILLAGE,
  type Village,
} from './state.ts';
import { guardsOf, STORM_TICKS } from './villages.ts';
import { windForecast } from './wind.ts';

interface Upwind {
  readonly tiles: number;
  readonly scatterRadians: number;
}

/** A wave strikes every guarded village at once, so that nobody has time to do another's work. */
interface Wave {
  /** When in the storm it is announced. */
  readonly tick: number;
  /** For a village with one guard, at each of DIFFICULTIES. */
  readonly bolts: readonly [number, number, number];
  /** Without this, it aims at the houses themselves. */
  readonly upwind?: Upwind;
}

export const WARNING_TICKS = seconds(4);
export const STRIKE_RADIUS_TILES = 2.3;
const FAR_UPWIND: Upwind = { tiles: 42, scatterRadians: 0.6 };
const FLANKS: Upwind = { tiles: 34, scatterRadians: 2 };
const CLOSE_BY: Upwind = { tiles: 22, scatterRadians: 2 };
/** A wall of fire comes from upwind. Fires from the flanks and from close by then take turns with bolts on the roofs. */
const WAVES: readonly Wave[] = [
  { tick: seconds(1), bolts: [3, 6, 7], upwind: FAR_UPWIND },
  { tick: seconds(30), bolts: [0, 1, 2], upwind: FLANKS },
  { tick: seconds(55), bolts: [1, 1, 2] },
  { tick: seconds(75), bolts: [1, 3, 4], upwind: FLANKS },
  { tick: seconds(100), bolts: [1, 2, 2] },
  { tick: seconds(125), bolts: [1, 2, 3], upwind: CLOSE_BY },
  { tick: seconds(150), bolts: [1, 2, 2] },
  { tick: seconds(175), bolts: [1, 2, 3], upwind: CLOSE_BY },
  { tick: seconds(200), bolts: [1, 2, 3] },
  { tick: seconds(225), bolts: [1, 2, 3] },
  { tick: seconds(250), bolts: [1, 2, 3] },
  { tick: seconds(275), bolts: [1, 2, 3] },
];
/** Each further guard of a village draws this fraction more bolts. */
const BOLTS_PER_EXTRA_GUARD = 0.75;
const BOLT_TICKS = 25;
const TRIES = 24;

/** A warning: lightning will hit this cell at tick `at`. */
export const STRIKE = defineKind('strike', { x: field.shown(), y: field.shown(), at: field.shown() });
export const STRUCK = defineEvent('struck', 'shown');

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

function scheduleWave(world: World, { bolts, upwind }: Wave, village: Village, random: Random): void {
  const guards = guardsOf(world, village).length;
  if (guards === 0) return;
  const count = Math.round(bolts[difficultyOf(world)] * (1 + BOLTS_PER_EXTRA_GUARD * (guards - 1)));
  for (let bolt = 0; bolt < count; bolt++) {
    const spot = upwind ? spotUpwind(world, village, upwind, random) : roofIn(world, village, random);
    if (spot) spawn(world, STRIKE, { ...spot, at: world.tick + WARNING_TICKS + bolt * BOLT_TICKS });
  }
}

function scheduleStrikes(world: World, random: Random): void {
  const wave = WAVES.find(({ tick }) => tick === world.tick % STORM_TICKS);
  if (!wave || world.tick >= only(world, SEASON).endsAt) return;
  for (const village of all(world, VILLAGE)) scheduleWave(world, wave, village, random);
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
    if (isHit && firefighter.wakesAt === 0) faint(world, firefighter, FaintCause.Lightning);
  }
});
