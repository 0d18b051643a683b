import { positionOf, velocityOf } from '../math/fixed.ts';
import { entersDisc, type LineSegment } from '../math/segment.ts';
import { add, addScaled, distance, mix, type Vec2, vec } from '../math/vec2.ts';
import { all } from '../world/entities.ts';
import { TICK_SECONDS } from '../world/units.ts';
import type { World } from '../world/world.ts';
import { type Arrow, type ArrowTarget, earlier, type Impact } from './arrow.ts';
import { BODY, type Body, pointVelocity, sweepBodies } from './body.ts';
import { type SweepHit, sweepPoint } from './collision.ts';
import { MAX_SPEED_TILES_PER_S } from './flight.ts';
import { GNOME, type Gnome } from './gnome.ts';
import { type Lantern, sweepLanterns } from './lantern.ts';
import { geometryOf } from './shapes.ts';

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
