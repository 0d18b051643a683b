// The hint: the way that a level's recorded solution takes. It is loaded when a player first asks for it.
import type { Vec2 } from '../../../shared/engine/math/vec2.ts';
import { add, equals, mix, vec } from '../../../shared/engine/math/vec2.ts';
import { defineScratch, type World } from '../../../shared/engine/world/world.ts';
import { playStep, startPositionOf } from '../../../shared/modes/caves/position.ts';
import { recordedSteps } from '../../../shared/modes/caves/solver.ts';
import { type Cave, caveBoard, MOVES } from '../../../shared/modes/caves/state.ts';
import { centreOf } from '../../../shared/physics/grid/tiles.ts';
import { drawGoal } from '../../render/markers.ts';
import { COLOURS } from '../../render/palette.ts';
import { fillEllipse, strokeLine } from '../../render/shapes.ts';
import { ambientSeconds, type Viewport } from '../../render/viewport.ts';

const GUIDE_CELLS_PER_SECOND = 5;

/** A cell that the solution enters, and how many hearts were left before it did. */
interface Waypoint extends Vec2 {
  readonly heartsLeft: number;
}

const routeOf = defineScratch((world): Waypoint[] => {
  let position = startPositionOf(world, 1);
  const route = [{ ...(position.heroes.get(0) as Vec2), heartsLeft: position.heartsLeft }];
  for (const step of recordedSteps(world, 1) ?? []) {
    const [last, { heartsLeft }] = [route[route.length - 1], position];
    position = playStep(position, step);
    // The last step leaves the cave by its door.
    const cell = position.heroes.get(0) ?? add(last, MOVES[step.move].direction as Vec2);
    if (!equals(cell, last)) route.push({ ...cell, heartsLeft });
  }
  return route;
});

/** The solution up to one heart more than the player has, or to the door. Its last leg is the hint itself. */
export function hintedRoute(world: World, cave: Cave): { walked: Vec2[]; ahead: Vec2[] } {
  const top = vec(0, caveBoard(world, cave).area.y);
  const route = routeOf(world).filter(({ heartsLeft }) => heartsLeft >= cave.heartsLeft);
  const legStart = Math.max(0, route.findIndex(({ heartsLeft }) => heartsLeft === cave.heartsLeft) - 1);
  const places = route.map((cell) => centreOf(add(cell, top)));
  return { walked: places.slice(0, legStart + 1), ahead: places.slice(legStart) };
}

/** A dot runs along the leg, since a route that doubles back cannot be read from its line. */
export function drawRoute(viewport: Viewport, world: World, cave: Cave): void {
  const { ctx } = viewport;
  const { walked, ahead } = hintedRoute(world, cave);
  const last = ahead.length - 1;
  strokeLine(ctx, 'rgba(255, 243, 220, 0.35)', 0.1, walked);
  strokeLine(ctx, COLOURS.ink, 0.26, ahead);
  strokeLine(ctx, COLOURS.gold, 0.14, ahead);
  const along = (ambientSeconds(viewport) * GUIDE_CELLS_PER_SECOND) % (last + 2);
  const [from, to] = [Math.floor(along), Math.ceil(along)].map((index) => ahead[Math.min(index, last)]);
  fillEllipse(ctx, COLOURS.paper, mix(from, to, along % 1), 0.25);
  drawGoal(viewport, ahead[last], 0.6);
}
