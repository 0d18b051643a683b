import { positionOf, toFixed } from '../../math/fixed.ts';
import type { Vec2 } from '../../math/vec2.ts';
import { ARROW, ArrowState } from '../../physics/arrow.ts';
import { BODY, spawnBody } from '../../physics/body.ts';
import type { Shape } from '../../physics/shapes.ts';
import { all, find, remove, spawn } from '../../world/entities.ts';
import { defineLaw } from '../../world/rules.ts';
import type { World } from '../../world/world.ts';
import { PERCH } from './state.ts';

const GONE_TILES = 4;

export function addObstacle(world: World, shape: Shape, at: Vec2): void {
  const { id } = spawnBody(world, { shape, at });
  spawn(world, PERCH, { id, x: toFixed(at.x), y: toFixed(at.y) });
}

/** Nothing slows an obstacle, so without this the sky would soon be empty. */
export const RETURN_LAW = defineLaw('returns', 'predicted', [], (world) => {
  for (const perch of all(world, PERCH)) {
    const body = find(world, BODY, perch.id);
    if (!body) continue;
    const [{ x, y }, at] = [positionOf(body), positionOf(perch)];
    if (Math.max(-x, x - world.width, Math.min(0, at.y) - y, y - world.height) < GONE_TILES) continue;
    spawnBody(world, { id: body.id, shape: body.shape as Shape, at });
    const riders = all(world, ARROW).filter(
      ({ state, host }) => state === ArrowState.InBody && host === body.id,
    );
    for (const { id } of riders) remove(world, ARROW, id);
  }
});
