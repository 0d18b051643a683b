// How a bot gets to its goal: it runs and jumps, and takes the bungee where that leads nearer.
import { positionOf, velocityOf } from '../../../math/fixed.ts';
import { distanceToSegment } from '../../../math/segment.ts';
import { addScaled, distance, fromAngle, type Vec2, vec } from '../../../math/vec2.ts';
import { type Gnome, Stance } from '../../../physics/gnome.ts';
import { ROPE_REACH_TILES } from '../../../physics/rope.ts';
import { Button, buttonsToward } from '../../../world/input.ts';
import { cellOf } from '../../../world/tiles.ts';
import type { World } from '../../../world/world.ts';
import { isOpen } from '../ground.ts';

const THROWS = Array.from({ length: 19 }, (_, i) => fromAngle((-Math.PI * (i + 1)) / 20));
const WORTHWHILE_TILES = 2.5;
const NEAR_TILES = 0.7;
/** How far it looks along a ledge for the way down. */
const LEDGE_TILES = 10;
const BRAKING_SECONDS = 0.1;

function anchorAlong(world: World, from: Vec2, heading: Vec2): Vec2 | undefined {
  for (let reach = 1; reach < ROPE_REACH_TILES; reach += 0.7) {
    const point = addScaled(from, heading, reach);
    if (!isOpen(world, cellOf(point))) return point;
  }
  return undefined;
}

/** The hold that pulls it closest past its goal, if any is better than walking. */
export function chooseAnchor(world: World, gnome: Gnome, goal: Vec2): Vec2 | undefined {
  const from = positionOf(gnome);
  const isWalkable = from.y - goal.y < 3 && Math.abs(from.x - goal.x) < 9;
  let best: Vec2 | undefined;
  let bestGap = distance(from, goal) - WORTHWHILE_TILES;
  for (const heading of isWalkable ? [] : THROWS) {
    const to = anchorAlong(world, from, heading);
    const gap = to ? distanceToSegment({ from, to }, goal) : Infinity;
    if (gap < bestGap) [best, bestGap] = [to, gap];
  }
  return best;
}

/** The side on which the ledge under it, or over it, ends sooner. */
function wayRound(world: World, here: Vec2, rows: number, preferred: number): number {
  for (let along = 1; along <= LEDGE_TILES; along++) {
    for (const side of [preferred, -preferred]) {
      const x = here.x + side * along;
      if (isOpen(world, cellOf(vec(x, here.y + rows))) && isOpen(world, cellOf(vec(x, here.y)))) return side;
    }
  }
  return 0;
}

export function stepToward(world: World, gnome: Gnome, goal: Vec2, wasRunning: boolean): number {
  const here = positionOf(gnome);
  const gap = goal.x - here.x - velocityOf(gnome).x * BRAKING_SECONDS;
  const side = Math.abs(gap) > NEAR_TILES ? Math.sign(gap) : 0;
  const rise = here.y - goal.y;
  if (gnome.stance !== Stance.Standing) {
    const keepsRising = gnome.stance === Stance.Jumping && gnome.vy < 0;
    return buttonsToward(vec(side, 0)) | (keepsRising ? Button.Jump : 0);
  }
  if (rise < -2.5 && Math.abs(gap) < 6) return buttonsToward(vec(wayRound(world, here, 1.2, side || 1), 0));
  const jumps = (wasRunning && gnome.vx === 0 && side !== 0) || (rise > 1.5 && rise < 8 && Math.abs(gap) < 4);
  return buttonsToward(vec(side, 0)) | (jumps ? Button.Jump : 0);
}
