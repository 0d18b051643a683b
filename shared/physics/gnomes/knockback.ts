import { fromFixed, positionOf, velocityOf } from '../../engine/math/fixed.ts';
import type { Vec2 } from '../../engine/math/vec2.ts';
import * as v2 from '../../engine/math/vec2.ts';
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
const BLAST_LIFT = v2.vec(0, -0.7);
const BLAST_ON_BODY_KG = 0.6;

/** Returns the closing speed, or 0. */
function collideWithBody(gnome: Gnome, body: Body): number {
  const centre = positionOf(gnome);
  const local = toBodySpace(body, centre);
  for (const part of geometryOf(body).parts) {
    const axis = v2.nearestOnSegment(part, local);
    const depth = part.radius + GNOME_RADIUS_TILES - v2.distance(axis, local);
    if (depth <= 0) continue;
    const normal = v2.rotate(v2.normalize(v2.sub(local, axis)), fromFixed(body.angle));
    const point = v2.addScaled(centre, normal, -GNOME_RADIUS_TILES);
    const motion = motionOf(body);
    const closing = v2.dot(v2.sub(velocityAt(motion, point), velocityOf(gnome)), normal);
    const change = closing + Math.max(RESTITUTION * closing, depth * SEPARATION_PER_S);
    if (change <= 0) continue;
    const impulse = change / (1 / GNOME_MASS_KG + inverseEffectiveMass(motion, point, normal));
    pushGnome(gnome, v2.scale(normal, impulse / GNOME_MASS_KG));
    applyImpulse(body, point, v2.scale(normal, -impulse));
    return Math.max(0, closing);
  }
  return 0;
}

/** Bounces a gnome and the bodies that it touches off each other. Returns the highest closing speed. */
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
  /** The speed that it gives at the centre. This falls to half at the rim. */
  readonly tilesPerSecond: number;
  readonly dazeTicks: number;
}

/** Throws bodies, and those of `gnomes` that are in range, away from a blast. Returns the thrown gnomes. */
export function applyShockwave(
  world: World,
  centre: Vec2,
  wave: Shockwave,
  gnomes = all(world, GNOME),
): Gnome[] {
  const speedAt = (gap: number): number =>
    gap > wave.radiusTiles ? 0 : wave.tilesPerSecond * (1 - gap / wave.radiusTiles / 2);
  const away = (thing: Vec2): Vec2 => v2.normalize(v2.sub(positionOf(thing), centre));
  for (const body of all(world, BODY)) {
    const speed = speedAt(
      Math.max(0, v2.distance(positionOf(body), centre) - geometryOf(body).boundingRadius),
    );
    if (speed > 0) applyImpulse(body, centre, v2.scale(away(body), speed * BLAST_ON_BODY_KG));
  }
  const speedOf = (gnome: Gnome): number => speedAt(v2.distance(positionOf(gnome), centre));
  const thrown = gnomes.filter((gnome) => speedOf(gnome) > 0);
  for (const gnome of thrown) {
    const heading = v2.normalize(v2.add(away(gnome), BLAST_LIFT));
    knockGnome(world, gnome, v2.scale(heading, speedOf(gnome)), wave.dazeTicks);
  }
  return thrown;
}
