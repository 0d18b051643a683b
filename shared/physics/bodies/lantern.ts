import { fromFixed, positionOf, toFixed } from '../../engine/math/fixed.ts';
import {
  addScaled,
  cross,
  entersDisc,
  length,
  mix,
  normalize,
  sub,
  type Vec2,
} from '../../engine/math/vec2.ts';
import {
  add3,
  addScaled3,
  clampLength3,
  cross3,
  IDENTITY,
  length3,
  type Matrix3,
  normalize3,
  type Quaternion,
  rotated,
  rotationMatrix,
  scale3,
  sub3,
  transform,
  transformBack,
  type Vec3,
  vec3,
  ZERO3,
} from '../../engine/math/vec3.ts';
import { all, defineKind, type EntityOf, field, spawn } from '../../engine/world/entities.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { GRAVITY_TILES_PER_S2, TICK_SECONDS } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { anchorOf, type Bungee, bungeeForce3, bungeeOf, storedBungee } from './bungee.ts';

export const LANTERN_KG = 1;
/** It is a barrel with round ends, standing along its own y axis. */
export const LANTERN_RADIUS_TILES = 0.7;
export const LANTERN_HALF_HEIGHT_TILES = 0.9;
/** Where the cord is tied, in its own space. */
export const LANTERN_KNOT: Vec3 = vec3(0, -LANTERN_HALF_HEIGHT_TILES, 0);
/** About its own three axes, in kg·tiles². */
export const LANTERN_INERTIA: Vec3 = vec3(0.42, 0.3, 0.42);

const CORD = { stiffness: 60, damping: 1.5 };
const DRAG_PER_SECOND = 0.7;
const MAX_TILES_PER_S = 40;
const MAX_ANGULAR_MOMENTUM = 12;
/** How much of a hit at the very rim glances off into the depth. */
const GLANCE = 0.8;
const SUBSTEPS = 4;
const SUBSTEP_SECONDS = TICK_SECONDS / SUBSTEPS;
/** It stops once its speed, and what it would gain in a quarter of a second, are both below this. */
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

export interface LanternMotion {
  position: Vec3;
  velocity: Vec3;
  orientation: Quaternion;
  angularMomentum: Vec3;
}

const load = (x: number, y: number, z: number): Vec3 => vec3(fromFixed(x), fromFixed(y), fromFixed(z));

export function lanternMotion({ x, y, z, vx, vy, vz, qw, qx, qy, qz, lx, ly, lz }: Lantern): LanternMotion {
  return {
    position: load(x, y, z),
    velocity: load(vx, vy, vz),
    orientation: { w: qw / QUATERNION_ONE, ...scale3(vec3(qx, qy, qz), 1 / QUATERNION_ONE) },
    angularMomentum: load(lx, ly, lz),
  };
}

export function storeLantern(lantern: Lantern, motion: LanternMotion): void {
  const fixed = ({ x, y, z }: Vec3): number[] => [toFixed(x), toFixed(y), toFixed(z)];
  const { w, x, y, z } = motion.orientation;
  [lantern.x, lantern.y, lantern.z] = fixed(motion.position);
  [lantern.vx, lantern.vy, lantern.vz] = fixed(motion.velocity);
  [lantern.lx, lantern.ly, lantern.lz] = fixed(motion.angularMomentum);
  [lantern.qw, lantern.qx, lantern.qy, lantern.qz] = [w, x, y, z].map(
    (part) => Math.round(part * QUATERNION_ONE) | 0,
  );
  lantern.asleep = 0;
}

/** Hangs it at rest, with its centre `dropTiles` below the anchor. The drop must be at least 2. */
export function spawnLantern(world: World, anchor: Vec2, dropTiles: number): Lantern {
  const sag = (LANTERN_KG * GRAVITY_TILES_PER_S2) / CORD.stiffness;
  const lantern = spawn(world, LANTERN, {
    anchorX: toFixed(anchor.x),
    anchorY: toFixed(anchor.y),
    drag: toFixed(DRAG_PER_SECOND),
    ...storedBungee({ ...CORD, restTiles: dropTiles - LANTERN_HALF_HEIGHT_TILES - sag }),
  });
  const position = vec3(anchor.x, anchor.y + dropTiles, 0);
  storeLantern(lantern, { position, velocity: ZERO3, orientation: IDENTITY, angularMomentum: ZERO3 });
  return lantern;
}

/** ω = R I⁻¹ Rᵀ L */
export function spinOf(rotation: Matrix3, angularMomentum: Vec3): Vec3 {
  const { x, y, z } = transformBack(rotation, angularMomentum);
  return transform(rotation, vec3(x / LANTERN_INERTIA.x, y / LANTERN_INERTIA.y, z / LANTERN_INERTIA.z));
}

/** Gravity and the cord together: the force, and the torque r × F about the centre. */
export function loadsOn(motion: LanternMotion, cord: Bungee, anchor: Vec2): { force: Vec3; torque: Vec3 } {
  const rotation = rotationMatrix(motion.orientation);
  const lever = transform(rotation, LANTERN_KNOT);
  const knotVelocity = add3(motion.velocity, cross3(spinOf(rotation, motion.angularMomentum), lever));
  const offset = sub3(vec3(anchor.x, anchor.y, 0), add3(motion.position, lever));
  const pull = bungeeForce3(cord, offset, scale3(knotVelocity, -1));
  return { force: add3(pull, vec3(0, LANTERN_KG * GRAVITY_TILES_PER_S2, 0)), torque: cross3(lever, pull) };
}

/** Turns by the spin at the middle of the substep. With the spin at its start, a tumble would gain energy. */
function integratePosition(motion: LanternMotion): void {
  const turnBy = (at: Quaternion, duration: number): Quaternion =>
    rotated(motion.orientation, scale3(spinOf(rotationMatrix(at), motion.angularMomentum), duration));
  motion.position = addScaled3(motion.position, motion.velocity, SUBSTEP_SECONDS);
  motion.orientation = turnBy(turnBy(motion.orientation, SUBSTEP_SECONDS / 2), SUBSTEP_SECONDS);
}

function stepLantern(lantern: Lantern): void {
  const motion = lanternMotion(lantern);
  const cord = bungeeOf(lantern);
  const anchor = anchorOf(lantern);
  let unrest = 0;
  for (let substep = 0; substep <= SUBSTEPS; substep++) {
    if (substep > 0) integratePosition(motion);
    // Velocity Verlet, as for bodies in the plane.
    const duration = substep === 0 || substep === SUBSTEPS ? SUBSTEP_SECONDS / 2 : SUBSTEP_SECONDS;
    const kept = 1 - fromFixed(lantern.drag) * duration;
    const { force, torque } = loadsOn(motion, cord, anchor);
    motion.velocity = addScaled3(scale3(motion.velocity, kept), force, duration / LANTERN_KG);
    motion.angularMomentum = addScaled3(scale3(motion.angularMomentum, kept), torque, duration);
    unrest = (length3(force) + length3(torque)) / 4;
  }
  storeLantern(lantern, motion);
  const speed = length3(motion.velocity) + length3(motion.angularMomentum);
  if (Math.max(speed, unrest) < SLEEP_TILES_PER_S) lantern.asleep = 1;
}

export const LANTERN_LAW = defineLaw('lanterns', 'predicted', [], (world) => {
  for (const lantern of all(world, LANTERN)) if (!lantern.asleep) stepLantern(lantern);
});

export interface LanternHit {
  readonly lantern: Lantern;
  readonly fraction: number;
  readonly point: Vec2;
}

/** The first lantern on a straight line, or null. What looks like a hit is one, however deep it has swung. */
export function sweepLanterns(world: World, from: Vec2, to: Vec2): LanternHit | null {
  let first: LanternHit | null = null;
  for (const lantern of all(world, LANTERN)) {
    const centre = positionOf(lantern);
    if (entersDisc({ from, to }, centre, LANTERN_HALF_HEIGHT_TILES) === null) continue;
    const [, axis] = rotationMatrix(lanternMotion(lantern).orientation);
    for (const end of [-1, 1]) {
      const ball = addScaled(centre, axis, end * (LANTERN_HALF_HEIGHT_TILES - LANTERN_RADIUS_TILES));
      const fraction = entersDisc({ from, to }, ball, LANTERN_RADIUS_TILES);
      if (fraction !== null && fraction < (first?.fraction ?? 2))
        first = { lantern, fraction, point: mix(from, to, fraction) };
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
  const lever = vec3(arm.x, arm.y, (-offCentre * LANTERN_RADIUS_TILES) / 2);
  const push = scale3(normalize3(vec3(heading.x, heading.y, offCentre * GLANCE)), length(impulse));
  motion.velocity = clampLength3(addScaled3(motion.velocity, push, 1 / LANTERN_KG), MAX_TILES_PER_S);
  motion.angularMomentum = clampLength3(
    add3(motion.angularMomentum, cross3(lever, push)),
    MAX_ANGULAR_MOMENTUM,
  );
  storeLantern(lantern, motion);
}
