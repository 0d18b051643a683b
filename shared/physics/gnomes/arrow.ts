import { positionOf, setPosition, setVelocity, velocityOf } from '../../engine/math/fixed.ts';
import {
  add,
  addScaled,
  angleOf,
  distance,
  entersDisc,
  type LineSegment,
  mix,
  type Vec2,
  vec,
} from '../../engine/math/vec2.ts';
import { all, defineKind, type EntityOf, field, spawn } from '../../engine/world/entities.ts';
import { TICK_SECONDS } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { BODY, type Body, pointVelocity, sweepBodies } from '../bodies/body.ts';
import { type Lantern, sweepLanterns } from '../bodies/lantern.ts';
import { geometryOf } from '../bodies/shapes.ts';
import { type SweepHit, sweepPoint } from '../terrain/collision.ts';
import { GRAVITY, MAX_SPEED_TILES_PER_S, type Motion, stepFlight } from './flight.ts';
import { GNOME, type Gnome } from './gnome.ts';

export const ARROW_MASS_KG = 0.1;
/** An arrow gains this share of the wind's speed each second. Still air does not slow it. */
const WIND_DRAG_PER_S = 0.4;
/** A seat's next arrow takes the place of the one this many shots ago. */
const ARROWS_PER_SEAT = 8;
const PREVIEW_DOTS = 5;
export const TICKS_PER_DOT = 3;

export const ArrowState = {
  Flying: 0,
  /** Dropped by whatever held it, and harmless. */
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

/** The air's velocity in tiles a second. The preview asks about ticks that are still to come. */
export type Wind = (tick: number, at: Vec2) => Vec2;

/** Where an arrow's path meets something. */
export interface Impact {
  readonly fraction: number;
  readonly point: Vec2;
}

/** Looks along one tick's path for one sort of target. */
export type ArrowTarget<S extends Impact> = (world: World, path: LineSegment, arrow: Arrow) => S | null;

export const archerOf = (arrow: { readonly id: number }): number => Math.floor(arrow.id / ARROWS_PER_SEAT);

export const isAirborne = ({ state }: Arrow): boolean => state <= ArrowState.Loose;

/** `shot` counts this seat's shots. */
export function spawnArrow(world: World, seat: number, shot: number, launch: Motion): Arrow {
  const arrow = spawn(world, ARROW, {
    id: seat * ARROWS_PER_SEAT + (shot % ARROWS_PER_SEAT),
    since: world.tick,
  });
  setPosition(arrow, launch.position);
  setVelocity(arrow, launch.velocity);
  return arrow;
}

export function accelerationIn(air: Vec2): Vec2 {
  return addScaled(GRAVITY, air, WIND_DRAG_PER_S);
}

/** One tick of flight through open air, for both the arrow and its preview. */
function stepInWind(motion: Motion, wind: Wind, tick: number): Motion {
  return stepFlight(motion, accelerationIn(wind(tick, motion.position)));
}

/** The start of the path of an arrow loosed in tick `tick`. It is short, so it does not give the landing away. */
export function previewDots(launch: Motion, wind: Wind, tick: number): Vec2[] {
  let motion = launch;
  return Array.from({ length: PREVIEW_DOTS }, (_, dot) => {
    for (let i = 0; i < TICKS_PER_DOT; i++) motion = stepInWind(motion, wind, tick + dot * TICKS_PER_DOT + i);
    return motion.position;
  });
}

export function earlier<S extends Impact>(first: S | null, other: S | null): S | null {
  return other && (!first || other.fraction < first.fraction) ? other : first;
}

/**
 * Flies it for one tick, or as far as the first target on its way, and reports that strike.
 * What follows is the caller's choice: see `arrow-hosts.ts` for sticking.
 */
export function flyArrow<S extends Impact>(
  world: World,
  arrow: Arrow,
  wind: Wind,
  targets: readonly ArrowTarget<S>[],
): S | null {
  const from = positionOf(arrow);
  const { position, velocity } = stepInWind(
    { position: from, velocity: velocityOf(arrow) },
    wind,
    world.tick,
  );
  // The path ends where the arrow is stored, so that rounding cannot carry it into a pixel that was not swept.
  setPosition(arrow, position);
  setVelocity(arrow, velocity);
  const path = { from, to: positionOf(arrow) };
  let impact: S | null = null;
  for (const target of targets) impact = earlier(impact, target(world, path, arrow));
  if (impact) setPosition(arrow, impact.point);
  return impact;
}

// Things move before arrows do. A path is shifted by its target's own step, which makes the sweep relative,
// so that a fast target cannot jump over an arrow.

/** To an arrow a gnome is a belly and a head, each a little larger than it is drawn. */
const GNOME_DISCS = [
  { centre: vec(0, 0.15), radius: 0.7 },
  { centre: vec(0, -0.7), radius: 0.65 },
];
/** Nothing further from a target's outline can reach it within a tick. */
const NEAR_TILES = 2 * MAX_SPEED_TILES_PER_S * TICK_SECONDS;
const GNOME_REACH_TILES = 1.35;

export type GroundImpact = SweepHit & { readonly on: 'ground' };
export type GnomeImpact = Impact & { readonly on: 'gnome'; readonly gnome: Gnome };
export type BodyImpact = Impact & { readonly on: 'body'; readonly body: Body };
export type LanternImpact = Impact & { readonly on: 'lantern'; readonly lantern: Lantern };

const isNear = (path: LineSegment, centre: Vec2, reach: number): boolean =>
  distance(path.to, centre) <= reach + NEAR_TILES;

/** Terrain and solid tiles. */
export function groundTarget(world: World, { from, to }: LineSegment): GroundImpact | null {
  const hit = sweepPoint(world, from, to);
  return hit && { ...hit, on: 'ground' };
}

export function gnomeTarget(
  canHit: (world: World, arrow: Arrow, gnome: Gnome) => boolean,
): ArrowTarget<GnomeImpact> {
  return (world, path, arrow) => {
    let first: GnomeImpact | null = null;
    for (const gnome of all(world, GNOME)) {
      if (!isNear(path, positionOf(gnome), GNOME_REACH_TILES) || !canHit(world, arrow, gnome)) continue;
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
    if (!isNear(path, positionOf(body), geometryOf(body).boundingRadius)) continue;
    const from = addScaled(path.from, pointVelocity(body, path.from), TICK_SECONDS);
    const hit = sweepBodies(world, from, path.to, (other) => other === body);
    first = earlier(first, hit && { on: 'body', body, fraction: hit.fraction, point: hit.inside });
  }
  return first;
}

export function lanternTarget(world: World, { from, to }: LineSegment): LanternImpact | null {
  const hit = sweepLanterns(world, from, to);
  return hit && { ...hit, on: 'lantern' };
}
