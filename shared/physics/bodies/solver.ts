import { fromFixed, isWithin } from '../../engine/math/fixed.ts';
import { clamp } from '../../engine/math/scalar.ts';
import { clampFactor, length, moveBy, vec } from '../../engine/math/vec2.ts';
import { all } from '../../engine/world/entities.ts';
import { defineLaw } from '../../engine/world/rules.ts';
import { GRAVITY_TILES_PER_S2, seconds, TICK_SECONDS } from '../../engine/world/units.ts';
import type { World } from '../../engine/world/world.ts';
import { BODY, type Body, type BodyMotion, Mount, motionOf, storeMotion } from './body.ts';
import { applyTether, FIXED_POINT, type Joint, jointOf, TETHER } from './bungee.ts';
import { BUMP, canCollide, collideBodies, collideWithGround, isInOpenAir } from './contacts.ts';

// With these limits no point of a body moves over 0.3 tiles in a substep, while its thinnest part is 0.7 across.
const SUBSTEPS = 4;
const SUBSTEP_SECONDS = TICK_SECONDS / SUBSTEPS;
export const MAX_BODY_TILES_PER_S = 48;
const MAX_TIP_TILES_PER_S = 24;
const MAX_SPIN_RADIANS_PER_S = 90;

/** This is less than one tick of falling gives, so nothing falls asleep in the air. */
const SLEEP_TILES_PER_S = 0.2;
const TICKS_TO_SLEEP = seconds(1.5);
/** A sleeping body is simulated this often, and wakes if its support has gone. */
const WAKE_CHECK_TICKS = 8;

/** A body with this much open air around it is not tested against the ground while it stays near its start. */
const CLEARANCE_TILES = 0.25;
const NEAR_START_TILES = 0.24;

interface Pair {
  readonly one: BodyMotion;
  readonly other: BodyMotion;
}

/** Whether it is asleep, or floats untouched. Any impulse ends that. */
export function isAtRest(world: World, body: Body): boolean {
  if (body.vx !== 0 || body.vy !== 0 || body.spin !== 0) return false;
  return body.stillSince > 0 && world.tick - body.stillSince >= TICKS_TO_SLEEP;
}

function motionWith(motions: readonly BodyMotion[], id: number): BodyMotion | undefined {
  for (const motion of motions) if (motion.body.id === id) return motion;
  return undefined;
}

function jointsOf(world: World, motions: readonly BodyMotion[]): Joint[] {
  const joints: Joint[] = [];
  for (const tether of all(world, TETHER)) {
    const near = motionWith(motions, tether.body);
    const far = motionWith(motions, tether.other);
    if (near && (far || tether.other === FIXED_POINT)) joints.push(jointOf(tether, near, far));
  }
  return joints;
}

/** Returns the pairs that could meet in this tick, even at top speed. */
function broadPhase(motions: readonly BodyMotion[]): Pair[] {
  const pairs: Pair[] = [];
  for (let i = 0; i < motions.length; i++) {
    for (let j = i + 1; j < motions.length; j++) {
      const one = motions[i];
      const other = motions[j];
      const near =
        one.geometry.boundingRadius + other.geometry.boundingRadius + 2 * MAX_BODY_TILES_PER_S * TICK_SECONDS;
      if (Math.abs(one.position.x - other.position.x) > near) continue;
      if (Math.abs(one.position.y - other.position.y) <= near && canCollide(one, other))
        pairs.push({ one, other });
    }
  }
  return pairs;
}

/** Returns the moving bodies, and all that are tethered to or near one, so that an island wakes as a whole. */
function awakeBodies(
  world: World,
  motions: BodyMotion[],
  pairs: readonly Pair[],
  joints: readonly Joint[],
): BodyMotion[] {
  if (world.tick % WAKE_CHECK_TICKS === 0 || !motions.some(({ body }) => isAtRest(world, body)))
    return motions;
  const awake = motions.filter(({ body }) => !isAtRest(world, body));
  const links = pairs.slice();
  for (const { near, far } of joints) if (far) links.push({ one: near, other: far });
  // The list grows as it is read.
  for (const motion of awake) {
    for (const { one, other } of links) {
      const neighbour = one === motion ? other : other === motion ? one : undefined;
      if (neighbour && !awake.includes(neighbour)) awake.push(neighbour);
    }
  }
  return awake;
}

function integrateVelocities(awake: readonly BodyMotion[], joints: readonly Joint[], duration: number): void {
  for (const joint of joints) applyTether(joint, duration);
  for (const motion of awake) {
    const { mount, drag } = motion.body;
    const kept = 1 - fromFixed(drag) * duration;
    const fall = mount === Mount.Falls ? GRAVITY_TILES_PER_S2 * duration : 0;
    motion.velocity.x *= kept;
    motion.velocity.y = motion.velocity.y * kept + fall;
    motion.spin *= kept;
  }
}

function integratePosition(world: World, motion: BodyMotion, startedInOpenAir: boolean): void {
  const { position, velocity, angle, geometry } = motion;
  const { x, y } = position;
  const maxSpin = Math.min(MAX_SPIN_RADIANS_PER_S, MAX_TIP_TILES_PER_S / geometry.turnRadius);
  const kept = clampFactor(velocity.x, velocity.y, MAX_BODY_TILES_PER_S);
  velocity.x *= kept;
  velocity.y *= kept;
  motion.spin = clamp(motion.spin, -maxSpin, maxSpin);
  moveBy(position, velocity, SUBSTEP_SECONDS);
  motion.angle += motion.spin * SUBSTEP_SECONDS;
  if (startedInOpenAir && isWithin(motion.body, position, NEAR_START_TILES)) return;
  if (motion.inverseMass > 0) collideWithGround(world, motion, vec(x, y), angle);
}

/** Stores the tick's result. A sleeping body's fields do not change, so it costs no bytes. */
function finalizeBody(world: World, motion: BodyMotion, hasWeight: boolean): void {
  const { body } = motion;
  const speed = length(motion.velocity) + Math.abs(motion.spin) * motion.geometry.boundingRadius;
  const isStill = hasWeight ? speed < SLEEP_TILES_PER_S : speed === 0;
  if (isStill && isAtRest(world, body)) return;
  storeMotion(motion);
  body.stillSince = isStill ? body.stillSince || world.tick : 0;
  if (isStill && world.tick + 1 - body.stillSince >= TICKS_TO_SLEEP) body.vx = body.vy = body.spin = 0;
}

/** Velocity Verlet, with half a velocity step at each end, makes free fall exact and keeps a bungee's energy. */
function stepBodies(world: World): void {
  const bodies = all(world, BODY);
  if (world.tick % WAKE_CHECK_TICKS !== 0 && bodies.every((body) => isAtRest(world, body))) return;
  const motions = bodies.map(motionOf);
  const allPairs = broadPhase(motions);
  const allJoints = jointsOf(world, motions);
  const awake = awakeBodies(world, motions, allPairs, allJoints);
  const areAllAwake = awake === motions;
  const pairs = areAllAwake ? allPairs : allPairs.filter(({ one }) => awake.includes(one));
  const joints = areAllAwake ? allJoints : allJoints.filter(({ near }) => awake.includes(near));
  const isTethered = (motion: BodyMotion): boolean =>
    joints.some(({ near, far }) => near === motion || far === motion);

  const inOpenAir = awake.map(
    (motion) => motion.inverseMass > 0 && isInOpenAir(world, motion, CLEARANCE_TILES),
  );

  integrateVelocities(awake, joints, SUBSTEP_SECONDS / 2);
  for (let substep = 1; substep <= SUBSTEPS; substep++) {
    for (let i = 0; i < awake.length; i++) integratePosition(world, awake[i], inOpenAir[i]);
    for (const { one, other } of pairs) collideBodies(world, one, other);
    integrateVelocities(awake, joints, substep < SUBSTEPS ? SUBSTEP_SECONDS : SUBSTEP_SECONDS / 2);
  }
  for (const motion of awake)
    finalizeBody(world, motion, motion.body.mount === Mount.Falls || isTethered(motion));
}

export const BODY_LAW = defineLaw('bodies', 'predicted', [BODY, TETHER, BUMP], stepBodies);
