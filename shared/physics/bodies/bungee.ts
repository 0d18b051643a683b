import { fromFixed, toFixed } from '../../engine/math/fixed.ts';
import { add, hypot, rotate, scale, sub, type Vec2, vec, ZERO } from '../../engine/math/vec2.ts';
import { dot3, length3, scale3, type Vec3, ZERO3 } from '../../engine/math/vec3.ts';
import { defineKind, type EntityOf, field, spawn } from '../../engine/world/entities.ts';
import type { World } from '../../engine/world/world.ts';
import { addImpulse, type Body, type BodyMotion, velocityAt } from './body.ts';

export interface Bungee {
  readonly restTiles: number;
  /** In kg/s², which is also N/m. */
  readonly stiffness: number;
  /** In kg/s. */
  readonly damping: number;
}

/** Returns k × stretch + c × the speed of stretching, in kg·tiles/s². A bungee pulls and never pushes. */
function tension(bungee: Bungee, spanTiles: number, partingSpeed: number): number {
  const stretch = spanTiles - bungee.restTiles;
  return stretch > 0 ? Math.max(0, bungee.stiffness * stretch + bungee.damping * partingSpeed) : 0;
}

/** Returns the force for each tile of offset, given the other end's offset and velocity as four numbers. */
export function forcePerTile(bungee: Bungee, x: number, y: number, vx: number, vy: number): number {
  const span = hypot(x, y);
  return span === 0 ? 0 : tension(bungee, span, (vx * x + vy * y) / span) / span;
}

/** Returns the force on one end, given the other end's position and velocity relative to it. */
export function bungeeForce(bungee: Bungee, offset: Vec2, velocity: Vec2): Vec2 {
  return scale(offset, forcePerTile(bungee, offset.x, offset.y, velocity.x, velocity.y));
}

export function bungeeForce3(bungee: Bungee, offset: Vec3, velocity: Vec3): Vec3 {
  const span = length3(offset);
  return span === 0 ? ZERO3 : scale3(offset, tension(bungee, span, dot3(velocity, offset) / span) / span);
}

export const FIXED_POINT = -1;

/** A permanent bungee from a body to a fixed point or to another body. */
export const TETHER = defineKind('tether', {
  body: field.predicted(),
  /** The knot is in the body's own space, so that it turns with the body. */
  knotX: field.predicted(),
  knotY: field.predicted(),
  /** A body's id, or FIXED_POINT. */
  other: field.predicted(),
  /** The anchor is in the other body's space, or else the world's. */
  anchorX: field.predicted(),
  anchorY: field.predicted(),
  rest: field.predicted(),
  stiffness: field.predicted(),
  damping: field.predicted(),
});

type Tether = EntityOf<typeof TETHER>;

interface TetherDef extends Bungee {
  readonly body: Body;
  readonly knot?: Vec2;
  readonly other?: Body;
  readonly anchor: Vec2;
}

export function spawnTether(world: World, { body, knot = ZERO, other, anchor, ...cord }: TetherDef): Tether {
  return spawn(world, TETHER, {
    body: body.id,
    knotX: toFixed(knot.x),
    knotY: toFixed(knot.y),
    other: other?.id ?? FIXED_POINT,
    ...storedAnchor(anchor),
    ...storedBungee(cord),
  });
}

type StoredBungee = Pick<Tether, 'rest' | 'stiffness' | 'damping'>;

export function storedBungee({ restTiles, stiffness, damping }: Bungee): StoredBungee {
  return { rest: toFixed(restTiles), stiffness: toFixed(stiffness), damping: toFixed(damping) };
}

export function bungeeOf({ rest, stiffness, damping }: StoredBungee): Bungee {
  return { restTiles: fromFixed(rest), stiffness: fromFixed(stiffness), damping: fromFixed(damping) };
}

export const knotOf = (tether: Tether): Vec2 => vec(fromFixed(tether.knotX), fromFixed(tether.knotY));

type StoredAnchor = Pick<Tether, 'anchorX' | 'anchorY'>;

export const storedAnchor = ({ x, y }: Vec2): StoredAnchor => ({ anchorX: toFixed(x), anchorY: toFixed(y) });
export const anchorOf = (tied: StoredAnchor): Vec2 => vec(fromFixed(tied.anchorX), fromFixed(tied.anchorY));

/** A tether with the bodies at its ends. `far` is missing at a fixed point. */
export interface Joint {
  readonly bungee: Bungee;
  readonly knot: Vec2;
  readonly anchor: Vec2;
  readonly near: BodyMotion;
  readonly far: BodyMotion | undefined;
}

export function jointOf(tether: Tether, near: BodyMotion, far: BodyMotion | undefined): Joint {
  return { bungee: bungeeOf(tether), knot: knotOf(tether), anchor: anchorOf(tether), near, far };
}

/** Most knots are at the centre, which saves a sine and a cosine. */
const worldPointOf = ({ position, angle }: BodyMotion, local: Vec2): Vec2 =>
  local.x === 0 && local.y === 0 ? position : add(position, rotate(local, angle));

/** Applies the tether's force for a time, equally and oppositely. */
export function applyTether(joint: Joint, duration: number): void {
  const { near, far } = joint;
  const knot = worldPointOf(near, joint.knot);
  const anchor = far ? worldPointOf(far, joint.anchor) : joint.anchor;
  const parting = sub(far ? velocityAt(far, anchor) : ZERO, velocityAt(near, knot));
  const force = bungeeForce(joint.bungee, sub(anchor, knot), parting);
  addImpulse(near, knot, scale(force, duration));
  if (far) addImpulse(far, anchor, scale(force, -duration));
}
