import { fromFixed, positionOf } from '../../math/fixed.ts';
import { addScaled, cross, dot, scale, sub, type Vec2, vec } from '../../math/vec2.ts';
import { defineKind, type EntityOf, field } from '../../world/entities.ts';

const HOOP_FIELDS = {
  x: field.shown(),
  y: field.shown(),
  /** The way through it, of unit length. */
  headingX: field.shown(),
  headingY: field.shown(),
  radius: field.shown(),
};

/** To be passed in order of id. The first is the start, and the last the finish. */
export const CHECKPOINT = defineKind('checkpoint', HOOP_FIELDS);
/** A small hoop that fires a ball along its heading. Nobody has to take it. */
export const RING = defineKind('ring', HOOP_FIELDS);

export type Hoop = EntityOf<typeof RING>;

/** More than a ball flies in a tick, so that none jumps a hoop. */
const HALF_DEPTH_TILES = 0.9;
/** A checkpoint also counts this far outside its hoop: turning back for one is no fun. */
export const CHECKPOINT_GRACE_TILES = 16;
const BOOST_TILES_PER_S = 10;
const MIN_BOOSTED_TILES_PER_S = 38;
/** The share of its sideways speed that a boosted ball keeps. */
const BOOST_DRIFT = 0.15;

export const headingOf = (hoop: Hoop): Vec2 => vec(fromFixed(hoop.headingX), fromFixed(hoop.headingY));

export function isInHoop(hoop: Hoop, point: Vec2, graceTiles = HALF_DEPTH_TILES): boolean {
  const offset = sub(point, positionOf(hoop));
  const heading = headingOf(hoop);
  return (
    Math.abs(dot(offset, heading)) <= HALF_DEPTH_TILES &&
    Math.abs(cross(offset, heading)) <= fromFixed(hoop.radius) + graceTiles
  );
}

export function boostedVelocity(ring: Hoop, velocity: Vec2): Vec2 {
  const heading = headingOf(ring);
  const along = dot(velocity, heading);
  const sideways = addScaled(velocity, heading, -along);
  return addScaled(
    scale(sideways, BOOST_DRIFT),
    heading,
    Math.max(MIN_BOOSTED_TILES_PER_S, along + BOOST_TILES_PER_S),
  );
}
