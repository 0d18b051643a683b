import { positionOf, velocityOf } from '../../math/fixed.ts';
import { distance, vec } from '../../math/vec2.ts';
import { ARROW, type Arrow, ArrowState, archerOf } from '../../physics/arrow.ts';
import { isAreaFree } from '../../physics/collision.ts';
import { type Gnome, Stance } from '../../physics/gnome.ts';
import { all } from '../../world/entities.ts';
import { Button, buttonsToward } from '../../world/input.ts';
import type { World } from '../../world/world.ts';
import { arrowAccelerationAt, positionAfter } from '../marksmanship.ts';
import { teamOf } from '../teams.ts';
import { windOf } from './wind.ts';

const DEEPEST_DROP_TILES = 12;
const LEAP_TILES = 7;
const DANGER_TILES = 1.8;
const DANGER_SECONDS = [0.25, 0.29, 0.33, 0.37];

function hasGround(world: World, gnome: Gnome, ahead: number): boolean {
  const { x, y } = positionOf(gnome);
  return !isAreaFree(world, { x: x + ahead, y: y - 3, width: 0.1, height: 3 + DEEPEST_DROP_TILES });
}

/** The buttons that take it one way: it jumps at walls and narrow gaps, and stops at wide ones. */
export function stepToward(world: World, gnome: Gnome, side: number, wasRunning: boolean): number {
  const run = buttonsToward(vec(side, 0));
  if (gnome.stance !== Stance.Standing) {
    const overshoots =
      hasGround(world, gnome, 0) && !hasGround(world, gnome, 2 * side) && gnome.stance !== Stance.Jumping;
    return (overshoots ? buttonsToward(vec(-side, 0)) : run) | (gnome.vy < 0 ? Button.Jump : 0);
  }
  if (!hasGround(world, gnome, 1.5 * side))
    return hasGround(world, gnome, LEAP_TILES * side) ? run | Button.Jump : 0;
  return wasRunning && gnome.vx === 0 ? run | Button.Jump : run;
}

/** In the air with nowhere to go, it steers for the nearest ground. */
export function steerToSafety(world: World, gnome: Gnome): number {
  if (gnome.stance === Stance.Standing || hasGround(world, gnome, 0)) return 0;
  const way = [2, -2, 4, -4, 7, -7].find((ahead) => hasGround(world, gnome, ahead)) ?? 0;
  return buttonsToward(vec(way, 0));
}

/** A rival's arrow that is about to land on it. */
export function threatTo(world: World, gnome: Gnome): Arrow | undefined {
  const here = positionOf(gnome);
  const acceleration = arrowAccelerationAt(world, windOf(world), here);
  return all(world, ARROW).find((arrow) => {
    if (arrow.state !== ArrowState.Flying || teamOf(world, archerOf(arrow)) === teamOf(world, gnome.id))
      return false;
    const motion = { position: positionOf(arrow), velocity: velocityOf(arrow) };
    return DANGER_SECONDS.some(
      (wait) => distance(positionAfter(motion, acceleration, wait), here) < DANGER_TILES,
    );
  });
}
