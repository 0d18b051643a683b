import {
  isWithin,
  positionOf,
  setPosition,
  setVelocity,
  toFixed,
  velocityOf,
} from '../../engine/math/fixed.ts';
import type { LineSegment, Vec2 } from '../../engine/math/vec2.ts';
import { add, addScaled, angleOf, distance, entersDisc, mix, vec } from '../../engine/math/vec2.ts';
import { teamOf } from '../../engine/mode/teams.ts';
import { all, defineKind, type EntityOf, field, remove, spawn } from '../../engine/world/entities.ts';
import { TICK_SECONDS } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { BODY, type Body, pointVelocity, sweepBody } from '../bodies/body.ts';
import { geometryOf } from '../bodies/shapes.ts';
import { earlier, type Impact, type SweepHit, sweepPoint } from '../terrain/collision.ts';
import {
  createFlight,
  type Flight,
  GRAVITY,
  loadFlight,
  MAX_SPEED_TILES_PER_S,
  type Motion,
  stepFlight,
} from './flight.ts';
import { GNOME, type Gnome } from './gnome.ts';

export const ARROW_MASS_KG = 0.1;
/** An arrow gains this fraction of the wind's speed each second. Still air does not slow it. */
const WIND_DRAG_PER_S = 0.4;
/** A seat's next arrow replaces the one that it shot this many shots ago. */
const ARROWS_PER_SEAT = 8;
const PREVIEW_DOTS = 5;
export const TICKS_PER_DOT = 3;

export const ArrowState = {
  Flying: 0,
  /** It has dropped from whatever held it, and is harmless. */
  Loose: 1,
  InGround: 2,
  InGnome: 3,
  InBody: 4,
  InLantern: 5,
} as const;

/**
 * Its position is its tip, and it points along its velocity. Stuck in something that moves, both are in that
 * thing's own space, so riding along changes no field and costs no bytes. Only a lantern's space has depth.
 */
export const ARROW = defineKind(
  'arrow',
  {
    x: field.predicted(2),
    y: field.predicted(2),
    z: field.predicted(),
    vx: field.predicted(1),
    vy: field.predicted(1),
    vz: field.predicted(),
    state: field.predicted(),
    /** The tick at which it entered this state. */
    since: field.predicted(),
    /** The id of what it is stuck in. */
    host: field.predicted(),
    burning: field.predicted(),
  },
  (arrow) => ({
    ...positionOf(arrow),
    angle: angleOf(velocityOf(arrow)),
    life: arrow.state,
    owner: archerOf(arrow),
  }),
);

export type Arrow = EntityOf<typeof ARROW>;

/** Returns the air's velocity in tiles a second. The preview asks about ticks that are still to come. */
export type Wind = (tick: number, at: Vec2) => Vec2;

/** Sweeps one tick of an arrow's path against one sort of target, as `sweepLanterns` does. */
export type ArrowTarget<T extends Impact> = (world: World, path: LineSegment, arrow: Arrow) => T | null;

export type GroundImpact = Omit<SweepHit, 'face'> & { readonly on: 'ground' };

export const archerOf = (arrow: { readonly id: number }): number => Math.floor(arrow.id / ARROWS_PER_SEAT);

export const isAirborne = ({ state }: Arrow): boolean => state <= ArrowState.Loose;

export const isRivalOf = (world: World, arrow: Arrow, seat: number): boolean =>
  teamOf(world, archerOf(arrow)) !== teamOf(world, seat);

export function countArrows(world: World, seat: number): number {
  const firstId = seat * ARROWS_PER_SEAT;
  let count = 0;
  for (const { id } of all(world, ARROW)) {
    if (id >= firstId + ARROWS_PER_SEAT) break;
    if (id >= firstId) count++;
  }
  return count;
}

export function removeArrows(world: World, filter: (arrow: Arrow) => boolean): void {
  for (const { id } of all(world, ARROW).filter(filter)) remove(world, ARROW, id);
}

/** `shot` counts this seat's shots. */
export function spawnArrow(world: World, seat: number, shot: number, launch: Motion): Arrow {
  const id = seat * ARROWS_PER_SEAT + (shot % ARROWS_PER_SEAT);
  const arrow = spawn(world, ARROW, { id, since: world.tick });
  setPosition(arrow, launch.position);
  setVelocity(arrow, launch.velocity);
  return arrow;
}

export const accelerationIn = (air: Vec2): Vec2 => addScaled(GRAVITY, air, WIND_DRAG_PER_S);

/** Flies through open air for one tick. The arrow and its preview both use it, so they agree. */
function stepInWind(flight: Flight, wind: Wind, tick: number): void {
  stepFlight(flight, accelerationIn(wind(tick, flight)));
}

/** Returns the start of the path of an arrow shot in `tick`. It is too short to give the landing away. */
export function previewDots(launch: Motion, wind: Wind, tick: number): Vec2[] {
  const preview = createFlight(launch);
  return Array.from({ length: PREVIEW_DOTS }, (_, dot) => {
    for (let i = 0; i < TICKS_PER_DOT; i++) stepInWind(preview, wind, tick + dot * TICKS_PER_DOT + i);
    return vec(preview.x, preview.y);
  });
}

/** Scratch space for the arrow that is flying. */
const flight = createFlight();

/**
 * Flies it for one tick, or as far as the ground or the first target on its way, and returns that impact.
 * A loose arrow hits only the ground. The caller decides what follows: see `stuck-arrows.ts`.
 */
export function flyArrow<T extends Impact>(
  world: World,
  arrow: Arrow,
  wind: Wind,
  targets: readonly ArrowTarget<T>[],
): T | GroundImpact | null {
  const from = positionOf(arrow);
  loadFlight(flight, arrow);
  stepInWind(flight, wind, world.tick);
  // The path ends where the arrow is stored, so that rounding cannot carry it into a pixel that was not swept.
  arrow.x = toFixed(flight.x);
  arrow.y = toFixed(flight.y);
  arrow.vx = toFixed(flight.vx);
  arrow.vy = toFixed(flight.vy);
  const path = { from, to: positionOf(arrow) };
  const ground = sweepPoint(world, from, path.to);
  let impact: T | GroundImpact | null = ground && {
    on: 'ground',
    fraction: ground.fraction,
    point: ground.point,
    inside: ground.inside,
  };
  if (arrow.state === ArrowState.Flying)
    for (const target of targets) impact = earlier<T | GroundImpact>(impact, target(world, path, arrow));
  if (impact) setPosition(arrow, impact.point);
  return impact;
}

// Targets move before arrows do. A path is shifted by its target's own step, which makes the sweep relative,
// so that a fast target cannot jump over an arrow.

/** A gnome's hit box is a belly and a head, each a little larger than it is drawn. */
const GNOME_DISCS = [
  { centre: vec(0, 0.15), radius: 0.7 },
  { centre: vec(0, -0.7), radius: 0.65 },
];
/** No arrow that is further from a target's outline can have met it within the tick. */
const NEAR_TILES = 2 * MAX_SPEED_TILES_PER_S * TICK_SECONDS;
const GNOME_REACH_TILES = 1.35;

export type GnomeImpact = Impact & { readonly on: 'gnome'; readonly gnome: Gnome };
export type BodyImpact = Impact & { readonly on: 'body'; readonly body: Body };

const isNear = (path: LineSegment, target: Gnome | Body, reach: number): boolean =>
  isWithin(target, path.to, reach + NEAR_TILES) &&
  distance(path.to, positionOf(target)) <= reach + NEAR_TILES;

/** An arrow hits the rivals of its archer, except while they are safe. */
export function gnomeTarget(isSafe: (world: World, seat: number) => boolean): ArrowTarget<GnomeImpact> {
  return (world, path, arrow) => {
    let first: GnomeImpact | null = null;
    for (const gnome of all(world, GNOME)) {
      if (
        !isNear(path, gnome, GNOME_REACH_TILES) ||
        !isRivalOf(world, arrow, gnome.id) ||
        isSafe(world, gnome.id)
      )
        continue;
      const from = addScaled(path.from, velocityOf(gnome), TICK_SECONDS);
      for (const { centre, radius } of GNOME_DISCS) {
        const fraction = entersDisc({ from, to: path.to }, add(positionOf(gnome), centre), radius);
        if (fraction !== null)
          first = earlier(first, { on: 'gnome', gnome, fraction, point: mix(from, path.to, fraction) });
      }
    }
    return first;
  };
}

/** A body is hit by its own pixels, so an arrow passes through a hole in it. */
export function bodyTarget(world: World, path: LineSegment): BodyImpact | null {
  let first: BodyImpact | null = null;
  for (const body of all(world, BODY)) {
    if (!isNear(path, body, geometryOf(body).boundingRadius)) continue;
    const from = addScaled(path.from, pointVelocity(body, path.from), TICK_SECONDS);
    const hit = sweepBody(body, from, path.to);
    first = earlier(first, hit && { on: 'body', body, fraction: hit.fraction, point: hit.inside });
  }
  return first;
}
