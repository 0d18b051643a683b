// Visiting the tiles on the screen, and the noise that varies their decorations.
import { hashStep } from '../../../shared/engine/math/hash.ts';
import type { Rect } from '../../../shared/engine/math/vec2.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { visibleArea } from '../../render/camera.ts';
import type { Viewport } from '../../render/viewport.ts';

/** A value from 0 to 1 that is fixed for a cell, so its decorations never move. Each salt gives another. */
export function noiseAt(x: number, y: number, salt = 0): number {
  return (hashStep(hashStep(salt, x), y) >>> 0) / 0x100000000;
}

export function pickBy<T>(noise: number, items: readonly T[]): T {
  return items[Math.floor(noise * items.length)];
}

/** The whole tiles on the screen, and `margin` more for what leans into it, within the bounds. */
export function visibleTiles(viewport: Viewport, bounds: Rect, margin: number): Rect {
  const area = visibleArea(viewport);
  const x = Math.max(bounds.x, Math.floor(area.x) - margin);
  const y = Math.max(bounds.y, Math.floor(area.y) - margin);
  const right = Math.min(bounds.x + bounds.width, Math.ceil(area.x + area.width) + margin);
  const bottom = Math.min(bounds.y + bounds.height, Math.ceil(area.y + area.height) + margin);
  return { x, y, width: Math.max(0, right - x), height: Math.max(0, bottom - y) };
}

type TileVisitor = (x: number, y: number, index: number) => void;

/** Visits from the top row down, so that what is nearer is drawn later. */
export function eachTile(world: World, area: Rect, visit: TileVisitor): void {
  for (let y = area.y; y < area.y + area.height; y++) {
    for (let x = area.x; x < area.x + area.width; x++) visit(x, y, y * world.width + x);
  }
}
