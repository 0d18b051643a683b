import { fromFixed, positionOf, toFixed } from '../../engine/math/fixed.ts';
import type { LineSegment, Vec2 } from '../../engine/math/vec2.ts';
import { addScaled, cross, entersDisc, length, mix, normalize, sub } from '../../engine/math/vec2.ts';
import type { Matrix3, Quaternion, Vec3 } from '../../engine/math/vec3.ts';
import * as v3 from '../../engine/math/vec3.ts';
import { all, defineKind, type EntityOf, field, spawn } from '../../engine/world/entities.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { GRAVITY_TILES_PER_S2, TICK_SECONDS } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { earlier, type Impact } from '../terrain/collision.ts';
import { anchorOf, type Bungee, bungeeForce3, bungeeOf, storedAnchor, storedBungee } from './bungee.ts';

export const LANTERN_KG = 1;
/** A lantern is a capsule that stands along its own y axis. */
export const LANTERN_RADIUS_TILES = 0.7;
export const LANTERN_HALF_HEIGHT_TILES = 0.9;
/** Where the cord is tied, in its own space. */
export const LANTERN_KNOT: Vec3 = v3.vec3(0, -LANTERN_HALF_HEIGHT_TILES, 0);
/** The moments of inertia about its own three axes, in kg·tiles². */
const LANTERN_INERTIA: Vec3 = v3.vec3(0.42, 0.3, 0.42);

const CORD = { stiffness: 60, damping: 1.5 };
const DRAG_PER_SECOND = 0.7;
const MAX_TILES_PER_S = 40;
const MAX_ANGULAR_MOMENTUM = 12;
/** The z of the direction, before normalizing, in which a hit at the very rim pushes it. */
const GLANCE = 0.8;
const SUBSTEPS = 4;
const SUBSTEP_SECONDS = TICK_SECONDS / SUBSTEPS;
/** It sleeps once its speed, and what it would gain in a quarter of a second, are both below this. */
const SLEEP_TILES_PER_S = 0.06;
const QUATERNION_ONE = 1 << 24;

/** A rigid body in three dimensions, on a bungee. z is 0 in the plane of play. */
export const LANTERN = defineKind(
  'lantern',
  {
    x: field.predicted(2),
    y: field.predicted(2),
    z: field.predicted(2),
    vx: field.predicted(1),
    vy: field.predicted(1),
    vz: field.predicted(1),
    qw: field.predicted(2),
    qx: field.predicted(2),
    qy: field.predicted(2),
    qz: field.predicted(2),
    /** Angular momentum, which unlike spin stays constant in free flight. */
    lx: field.predicted(1),
    ly: field.predicted(1),
    lz: field.predicted(1),
    anchorX: field.predicted(),
    anchorY: field.predicted(),
    rest: field.predicted(),
    stiffness: field.predicted(),
    damping: field.predicted(),
    drag: field.predicted(),
    asleep: field.predicted(),
  },
  (lantern) => positionOf(lantern),
);

export type Lantern = EntityOf<typeof LANTERN>;

interface LanternMotion {
  position: Vec3;
  velocity: Vec3;
  orientation: Quaternion;
  angularMomentum: Vec3;
}

const load = (x: number, y: number, z: number): Vec3 => v3.vec3(fromFixed(x), fromFixed(y), fromFixed(z));

export function lanternMotion({ x, y, z, vx, vy, vz, qw, qx, qy, qz, lx, ly, lz }: Lantern): LanternMotion {
  return {
    position: load(x, y, z),
    velocity: load(vx, vy, vz),
    orientation: { w: qw / QUATERNION_ONE, ...v3.scale3(v3.vec3(qx, qy, qz), 1 / QUATERNION_ONE) },
    angularMomentum: load(lx, ly, lz),
  };
}

export function storeLantern(lantern: Lantern, motion: LanternMotion): void {
  const fixed = ({ x, y, z }: Vec3): number[] => [toFixed(x), toFixed(y), toFixed(z)];
  const { w, x, y, z } = motion.orientation;
  [lantern.x, lantern.y, lantern.z] = fixed(motion.position);
  [lantern.vx, lantern.vy, lantern.vz] = fixed(motion.velocity);
  [lantern.lx, lantern.ly, lantern.lz] = fixed(motion.angularMomentum);
  const parts = [w, x, y, z].map((part) => Math.round(part * QUATERNION_ONE) | 0);
  [lantern.qw, lantern.qx, lantern.qy, lantern.qz] = parts;
  lantern.asleep = 0;
}

/** Hangs it at rest, with its centre `dropTiles` below the anchor. The drop must be at least 2. */
export function spawnLantern(world: World, anchor: Vec2, dropTiles: number): Lantern {
  const sag = (LANTERN_KG * GRAVITY_TILES_PER_S2) / CORD.stiffness;
  const lantern = spawn(world, LANTERN, {
    ...storedAnchor(anchor),
    drag: toFixed(DRAG_PER_SECOND),
    ...storedBungee({ ...CORD, restTiles: dropTiles - LANTERN_HALF_HEIGHT_TILES - sag }),
  });
  const position = v3.vec3(anchor.x, anchor.y + dropTiles, 0);
  storeLantern(lantern, {
    position,
    velocity: v3.ZERO3,
    orientation: v3.IDENTITY,
    angularMomentum: v3.ZERO3,
  });
  return lantern;
}

/** ω = R I⁻¹ Rᵀ L */
export function spinOf(rotation: Matrix3, angularMomentum: Vec3): Vec3 {
  const { x, y, z } = v3.transformBack(rotation, angularMomentum);
  return v3.transform(rotation, v3.vec3(x / LANTERN_INERTIA.x, y / LANTERN_INERTIA.y, z / LANTERN_INERTIA.z));
}

/** Returns the force of gravity and the cord together, and the torque r × F about the centre. */
function loadsOn(motion: LanternMotion, cord: Bungee, anchor: Vec2): { force: Vec3; torque: Vec3 } {
  const rotation = v3.rotationMatrix(motion.orientation);
  const lever = v3.transform(rotation, LANTERN_KNOT);
  const knotVelocity = v3.add3(motion.velocity, v3.cross3(spinOf(rotation, motion.angularMomentum), lever));
  const offset = v3.sub3(v3.vec3(anchor.x, anchor.y, 0), v3.add3(motion.position, lever));
  const pull = bungeeForce3(cord, offset, v3.scale3(knotVelocity, -1));
  return {
    force: v3.add3(pull, v3.vec3(0, LANTERN_KG * GRAVITY_TILES_PER_S2, 0)),
    torque: v3.cross3(lever, pull),
  };
}

/** Turns by the spin at the middle of the substep. With the spin at its start, a tumble would gain energy. */
function integratePosition(motion: LanternMotion): void {
  const turnBy = (at: Quaternion, duration: number): Quaternion =>
    v3.rotated(
      motion.orientation,
      v3.scale3(spinOf(v3.rotationMatrix(at), motion.angularMomentum), duration),
    );
  motion.position = v3.addScaled3(motion.position, motion.velocity, SUBSTEP_SECONDS);
  motion.orientation = turnBy(turnBy(motion.orientation, SUBSTEP_SECONDS / 2), SUBSTEP_SECONDS);
}

function stepLantern(lantern: Lantern): void {
  const motion = lanternMotion(lantern);
  const cord = bungeeOf(lantern);
  const anchor = anchorOf(lantern);
  let speedGain = 0;
  for (let substep = 0; substep <= SUBSTEPS; substep++) {
    if (substep > 0) integratePosition(motion);
    // This is velocity Verlet, as for bodies in the plane.
    const duration = substep === 0 || substep === SUBSTEPS ? SUBSTEP_SECONDS / 2 : SUBSTEP_SECONDS;
    const kept = 1 - fromFixed(lantern.drag) * duration;
    const { force, torque } = loadsOn(motion, cord, anchor);
    motion.velocity = v3.addScaled3(v3.scale3(motion.velocity, kept), force, duration / LANTERN_KG);
    motion.angularMomentum = v3.addScaled3(v3.scale3(motion.angularMomentum, kept), torque, duration);
    speedGain = (v3.length3(force) + v3.length3(torque)) / 4;
  }
  storeLantern(lantern, motion);
  const speed = v3.length3(motion.velocity) + v3.length3(motion.angularMomentum);
  if (Math.max(speed, speedGain) < SLEEP_TILES_PER_S) lantern.asleep = 1;
}

export const LANTERN_LAW = defineLaw('lanterns', 'predicted', [LANTERN], (world) => {
  for (const lantern of all(world, LANTERN)) if (!lantern.asleep) stepLantern(lantern);
});

export type LanternImpact = Impact & { readonly on: 'lantern'; readonly lantern: Lantern };

/** Returns the first lantern on a line, or null. Depth is ignored, so that what looks like a hit is one. */
export function sweepLanterns(world: World, { from, to }: LineSegment): LanternImpact | null {
  let first: LanternImpact | null = null;
  for (const lantern of all(world, LANTERN)) {
    const centre = positionOf(lantern);
    if (entersDisc({ from, to }, centre, LANTERN_HALF_HEIGHT_TILES) === null) continue;
    const [, axis] = v3.rotationMatrix(lanternMotion(lantern).orientation);
    for (const end of [-1, 1]) {
      const ball = addScaled(centre, axis, end * (LANTERN_HALF_HEIGHT_TILES - LANTERN_RADIUS_TILES));
      const fraction = entersDisc({ from, to }, ball, LANTERN_RADIUS_TILES);
      if (fraction !== null)
        first = earlier(first, { on: 'lantern', lantern, fraction, point: mix(from, to, fraction) });
    }
  }
  return first;
}

/**
 * `impulse` is in kg·tiles/s. A hit in line with the centre only pushes. The further off centre it is, the
 * further round the near side it lands, and the more it glances off, driving the lantern into the depth.
 */
export function pushLantern(lantern: Lantern, point: Vec2, impulse: Vec2): void {
  const motion = lanternMotion(lantern);
  const arm = sub(point, motion.position);
  const heading = normalize(impulse);
  const offCentre = Math.min(1, Math.abs(cross(arm, heading)) / LANTERN_RADIUS_TILES);
  const lever = v3.vec3(arm.x, arm.y, (-offCentre * LANTERN_RADIUS_TILES) / 2);
  const push = v3.scale3(v3.normalize3(v3.vec3(heading.x, heading.y, offCentre * GLANCE)), length(impulse));
  motion.velocity = v3.clampLength3(v3.addScaled3(motion.velocity, push, 1 / LANTERN_KG), MAX_TILES_PER_S);
  const angularMomentum = v3.add3(motion.angularMomentum, v3.cross3(lever, push));
  motion.angularMomentum = v3.clampLength3(angularMomentum, MAX_ANGULAR_MOMENTUM);
  storeLantern(lantern, motion);
}
