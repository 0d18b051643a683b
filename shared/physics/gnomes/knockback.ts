import { fromFixed, positionOf, velocityOf } from '../../engine/math/fixed.ts';
import {
  add,
  addScaled,
  distance,
  dot,
  nearestOnSegment,
  normalize,
  rotate,
  scale,
  sub,
  type Vec2,
  vec,
} from '../../engine/math/vec2.ts';
import { all } from '../../engine/world/entities.ts';
import type { World } from '../../engine/world/world.ts';
import {
  applyImpulse,
  BODY,
  type Body,
  inverseEffectiveMass,
  motionOf,
  toBodySpace,
  velocityAt,
} from '../bodies/body.ts';
import { geometryOf } from '../bodies/shapes.ts';
import { GNOME, GNOME_HALF_TILES, GNOME_MASS_KG, type Gnome, knockGnome, pushGnome } from './gnome.ts';

const GNOME_RADIUS_TILES = GNOME_HALF_TILES.y;
const RESTITUTION = 0.5;
/** An overlap of one tile is undone at this speed. */
const SEPARATION_PER_S = 8;
/** A blast throws gnomes a little upward too, or the ground would stop them at once. */
const BLAST_LIFT = vec(0, -0.7);
const BLAST_ON_BODY_KG = 0.6;

/** Returns the speed at which they met, or 0. */
function collideWithBody(gnome: Gnome, body: Body): number {
  const centre = positionOf(gnome);
  const local = toBodySpace(body, centre);
  for (const part of geometryOf(body).parts) {
    const axis = nearestOnSegment(part, local);
    const depth = part.radius + GNOME_RADIUS_TILES - distance(axis, local);
    if (depth <= 0) continue;
    const normal = rotate(normalize(sub(local, axis)), fromFixed(body.angle));
    const point = addScaled(centre, normal, -GNOME_RADIUS_TILES);
    const motion = motionOf(body);
    const closing = dot(sub(velocityAt(motion, point), velocityOf(gnome)), normal);
    const change = closing + Math.max(RESTITUTION * closing, depth * SEPARATION_PER_S);
    if (change <= 0) continue;
    const impulse = change / (1 / GNOME_MASS_KG + inverseEffectiveMass(motion, point, normal));
    pushGnome(gnome, scale(normal, impulse / GNOME_MASS_KG));
    applyImpulse(body, point, scale(normal, -impulse));
    return Math.max(0, closing);
  }
  return 0;
}

/** Bounces a gnome and the bodies that it touches off each other. Returns the speed of the hardest meeting. */
export function collideWithBodies(world: World, gnome: Gnome): number {
  let hardest = 0;
  for (const body of all(world, BODY)) {
    const reach = geometryOf(body).boundingRadius + GNOME_RADIUS_TILES;
    if (fromFixed(Math.max(Math.abs(body.x - gnome.x), Math.abs(body.y - gnome.y))) > reach) continue;
    hardest = Math.max(hardest, collideWithBody(gnome, body));
  }
  return hardest;
}

export interface Shockwave {
  readonly radiusTiles: number;
  /** At the centre. It falls to half at the rim. */
  readonly tilesPerSecond: number;
  readonly dazeTicks: number;
}

/** Throws gnomes and bodies away from a blast. Returns the gnomes. */
export function applyShockwave(
  world: World,
  centre: Vec2,
  { radiusTiles, tilesPerSecond, dazeTicks }: Shockwave,
  filter: (gnome: Gnome) => boolean,
): Gnome[] {
  const speedAt = (gap: number): number =>
    gap > radiusTiles ? 0 : tilesPerSecond * (1 - gap / radiusTiles / 2);
  const away = (thing: Vec2): Vec2 => normalize(sub(positionOf(thing), centre));
  for (const body of all(world, BODY)) {
    const speed = speedAt(Math.max(0, distance(positionOf(body), centre) - geometryOf(body).boundingRadius));
    if (speed > 0) applyImpulse(body, centre, scale(away(body), speed * BLAST_ON_BODY_KG));
  }
  const speedOf = (gnome: Gnome): number => speedAt(distance(positionOf(gnome), centre));
  const thrown = all(world, GNOME).filter((gnome) => speedOf(gnome) > 0 && filter(gnome));
  for (const gnome of thrown) {
    knockGnome(world, gnome, scale(normalize(add(away(gnome), BLAST_LIFT)), speedOf(gnome)), dazeTicks);
  }
  return thrown;
}
