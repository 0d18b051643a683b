import { positionOf, setVelocity, toFixed, velocityOf } from '../../engine/math/fixed.ts';
import { add, clampLength, type Vec2, vec } from '../../engine/math/vec2.ts';
import { defineKind, type EntityOf, field, findIn, spawn } from '../../engine/world/entities.ts';
import type { World } from '../../engine/world/world.ts';
import { findFreeSpot } from '../terrain/collision.ts';
import { MAX_SPEED_TILES_PER_S } from './flight.ts';

/** A gnome collides as a box that fits a gap one tile wide and two high. The hat is not part of it. */
export const GNOME_HALF_TILES: Vec2 = vec(0.375, 0.75);
export const GNOME_MASS_KG = 1;

export const Stance = {
  /** It is in the air, with no jump left. */
  Flying: 0,
  Standing: 1,
  /** It has stepped off an edge, and may still jump for a moment. */
  Dropping: 2,
  /** It is rising, with the button still held. */
  Jumping: 3,
} as const;

/** Its id is its seat, and its position is the centre of its box. */
export const GNOME = defineKind(
  'gnome',
  {
    x: field.predicted(2),
    y: field.predicted(2),
    vx: field.predicted(1),
    vy: field.predicted(1),
    stance: field.predicted(),
    stanceAt: field.predicted(),
    /** A jump that was asked for in the air is remembered until this tick. */
    jumpBy: field.predicted(),
    /** Until this tick it tumbles and ignores its input. */
    dazedUntil: field.predicted(),
    life: field.predicted(),
  },
  (gnome) => ({ ...positionOf(gnome), life: gnome.life, owner: gnome.id }),
);

export type Gnome = EntityOf<typeof GNOME>;

/** As `findSeat`: this costs less than `find`, and gnomes are looked up many times in each tick. */
export function findGnome(world: World, id: number): Gnome | undefined {
  const gnomes = world.tables.gnome as Gnome[];
  return id >= 0 && id < gnomes.length && gnomes[id].id === id ? gnomes[id] : findIn(gnomes, id);
}

/** Puts a seat's gnome, new or not, at rest in the free spot that is closest to `near`. */
export function spawnGnome(world: World, seat: number, near: Vec2): Gnome {
  const reach = Math.max(world.width, world.height);
  // On a map with no room at all, the only place outside the terrain is above it.
  const spot = findFreeSpot(world, near, GNOME_HALF_TILES, reach) ?? vec(near.x, -2 * GNOME_HALF_TILES.y);
  const life = (findGnome(world, seat)?.life ?? 0) + 1;
  return spawn(world, GNOME, {
    id: seat,
    x: toFixed(spot.x),
    y: toFixed(spot.y),
    stanceAt: world.tick,
    life,
  });
}

export function setStance(world: World, gnome: Gnome, stance: number): void {
  if (gnome.stance === stance) return;
  gnome.stance = stance;
  gnome.stanceAt = world.tick;
}

export const isDazed = (world: World, gnome: Gnome): boolean => world.tick < gnome.dazedUntil;

/** Changes its velocity, as recoil or a bungee does. A push that beats gravity lifts it off the ground. */
export function pushGnome(gnome: Gnome, change: Vec2): void {
  setVelocity(gnome, clampLength(add(velocityOf(gnome), change), MAX_SPEED_TILES_PER_S));
}

/** Throws it at this velocity, and takes away its player's control for a while. */
export function knockGnome(world: World, gnome: Gnome, velocity: Vec2, dazeTicks: number): void {
  setVelocity(gnome, clampLength(velocity, MAX_SPEED_TILES_PER_S));
  setStance(world, gnome, Stance.Flying);
  gnome.dazedUntil = world.tick + dazeTicks;
}
