import { positionOf } from '../../../shared/math/fixed.ts';
import { clamp } from '../../../shared/math/scalar.ts';
import { add, scale, type Vec2, vec, ZERO } from '../../../shared/math/vec2.ts';
import { START } from '../../../shared/modes/archery/state.ts';
import { all } from '../../../shared/world/entities.ts';
import type { World } from '../../../shared/world/world.ts';
import { followCamera, visibleArea } from '../kit/camera.ts';
import { COLOURS } from '../kit/palette.ts';
import { safeArea, type Viewport } from '../kit/stage.ts';

/** Both camps and the arcs between them fit in this, and it is the whole width of a built-in map. */
const VIEW_TILES = vec(64, 31.5);
/** A small map is shown closer, but no closer than this. */
const SMALLEST_VIEW = 0.66;
const FEWEST_PIXELS_PER_TILE = 7;
/** What lies below the camps: a share of the picture, to clear the hints, and at least enough to clear thumbs. */
const GROUND_SHARE = 0.2;
const THUMB_PIXELS = 108;
/** It leaves the camps to follow a player who comes this close to the picture's edge. */
const MARGIN_TILES = 5;

export function updateCamera(viewport: Viewport, world: World, player: Vec2 | undefined): void {
  const starts = all(world, START).map(positionOf);
  const middle = scale(starts.reduce(add, ZERO), 1 / starts.length);
  const lowest = Math.max(...starts.map(({ y }) => y));
  const { width, height } = safeArea(viewport);
  const view = scale(VIEW_TILES, clamp(world.width / VIEW_TILES.x, SMALLEST_VIEW, 1));
  const thumbs = viewport.insets.hasThumbsInCorners ? THUMB_PIXELS : 0;
  const tallest = Math.min(viewport.height, (viewport.height - thumbs) / (1 - GROUND_SHARE));
  const fitted = Math.max(FEWEST_PIXELS_PER_TILE, Math.min(width / view.x, tallest / view.y));
  // Rounded up to whole device pixels, so that no strip is left at the sides.
  const zoom = (Math.ceil(fitted * viewport.pixelRatio) + 1e-6) / viewport.pixelRatio;
  const half = vec(width / zoom / 2, height / zoom / 2);
  const ground = Math.max(2 * half.y * GROUND_SHARE, thumbs / zoom);
  const rest = vec(middle.x, lowest + ground - half.y);
  const near = (at: number, to: number, reach: number): number => clamp(at, to - reach, to + reach);
  const target = player
    ? vec(near(rest.x, player.x, half.x - MARGIN_TILES), near(rest.y, player.y, half.y - 2))
    : rest;
  const sky = 2 * half.y;
  const bounds = { x: 0, y: -sky, width: world.width, height: Math.max(world.height, lowest + ground) + sky };
  followCamera(viewport, target, { scale: zoom, bounds, lagSeconds: 0.15 });
}

/** Shades what lies beside and below the map, like the wings of a paper theatre. */
export function drawBorder(viewport: Viewport, world: World, roof?: string): void {
  const { ctx } = viewport;
  const { x, y, width, height } = visibleArea(viewport);
  const [left, top, right, bottom] = [x - 2, y - 2, x + width + 2, y + height + 2];
  if (roof && top < 0) {
    ctx.fillStyle = roof;
    ctx.fillRect(0, top, world.width, 0.05 - top);
  }
  ctx.fillStyle = COLOURS.ink;
  if (left < 0) ctx.fillRect(left, top, -left, bottom - top);
  if (right > world.width) ctx.fillRect(world.width, top, right - world.width, bottom - top);
  if (bottom > world.height) ctx.fillRect(left, world.height, right - left, bottom - world.height);
}
