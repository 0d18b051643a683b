import { positionOf, setPosition, setVelocity, velocityOf } from '../math/fixed.ts';
import type { LineSegment } from '../math/segment.ts';
import { addScaled, angleOf, type Vec2 } from '../math/vec2.ts';
import { defineKind, type EntityOf, field, spawn } from '../world/entities.ts';
import type { World } from '../world/world.ts';
import { GRAVITY, type Motion, stepFlight } from './flight.ts';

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
