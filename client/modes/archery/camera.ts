// The camera rests on both camps, and leaves them only to keep the players in view.
import { positionOf } from '../../../shared/engine/math/fixed.ts';
import { clamp } from '../../../shared/engine/math/scalar.ts';
import { add, scale, type Vec2, vec, ZERO } from '../../../shared/engine/math/vec2.ts';
import { all } from '../../../shared/engine/world/entities.ts';
import type { World } from '../../../shared/engine/world/world.ts';
import { START } from '../../../shared/modes/archery/state.ts';
import { followCamera } from '../../render/camera.ts';
import { safeArea, type Viewport } from '../../render/viewport.ts';

/** Both camps and the arcs between them fit in this, which is the whole width of a built-in map. */
const VIEW_TILES = vec(64, 31.5);
/** A small map is shown closer, but no closer than this. */
const SMALLEST_VIEW = 0.66;
/** At this size, a built-in map fits across an upright phone. */
const FEWEST_PIXELS_PER_TILE = 5.5;
/** The ground below the camps takes this much of the screen to clear the hints, and enough to clear thumbs. */
const GROUND_FRACTION = 0.2;
const THUMB_PIXELS = 124;
/** The camera leaves the camps to follow a player who comes this close to the screen's edge. */
const MARGIN_TILES = vec(5, 2);
/** Several players share one picture of a map up to this size, which is that of the built-in ones. */
const SHARED_TILES = vec(64, 36);

export const splitsScreen = (world: World, { width }: Viewport): boolean =>
  world.width > SHARED_TILES.x ||
  world.height > SHARED_TILES.y ||
  width / world.width < FEWEST_PIXELS_PER_TILE;

/** The place nearest to `rest` that is within `reach` of all these places, or else their middle. */
function nearAll(rest: number, places: readonly number[], reach: number): number {
  const [least, most] = [Math.max(...places) - reach, Math.min(...places) + reach];
  return least > most ? (least + most) / 2 : clamp(rest, least, most);
}

/** The largest scale at which these places all fit, in device pixels a tile. */
function scaleToHold(viewport: Viewport, places: readonly Vec2[]): number {
  const { width, height } = safeArea(viewport);
  const span = (axis: 'x' | 'y'): number =>
    Math.max(...places.map((at) => at[axis])) -
    Math.min(...places.map((at) => at[axis])) +
    2 * MARGIN_TILES.y;
  return Math.floor(Math.min(width / span('x'), height / span('y')) * viewport.pixelRatio);
}

/** `players` are the places that must stay in view. */
export function updateCamera(viewport: Viewport, world: World, players: readonly Vec2[]): void {
  const starts = all(world, START).map(positionOf);
  const middle = scale(starts.reduce(add, ZERO), 1 / starts.length);
  const lowest = Math.max(...starts.map(({ y }) => y));
  const { width, height } = safeArea(viewport);
  const view = scale(VIEW_TILES, clamp(world.width / VIEW_TILES.x, SMALLEST_VIEW, 1));
  const thumbs = viewport.insets.hasThumbsInCorners ? THUMB_PIXELS : 0;
  const tallest = Math.min(viewport.height, (viewport.height - thumbs) / (1 - GROUND_FRACTION));
  const fitted = Math.max(FEWEST_PIXELS_PER_TILE, Math.min(width / view.x, tallest / view.y));
  // Rounded up to whole device pixels, so that no strip is left at the sides.
  const filling = Math.ceil(fitted * viewport.pixelRatio);
  const pixels = players.length > 1 ? clamp(scaleToHold(viewport, players), 1, filling) : filling;
  const zoom = (pixels + 1e-6) / viewport.pixelRatio;
  const half = vec(width / zoom / 2, height / zoom / 2);
  const ground = Math.max(2 * half.y * GROUND_FRACTION, thumbs / zoom);
  const rest = vec(middle.x, lowest + ground - half.y);
  const along = (axis: 'x' | 'y'): number =>
    nearAll(
      rest[axis],
      players.map((at) => at[axis]),
      half[axis] - MARGIN_TILES[axis],
    );
  const target = vec(along('x'), along('y'));
  const sky = 2 * half.y;
  const bounds = { x: 0, y: -sky, width: world.width, height: Math.max(world.height, lowest + ground) + sky };
  followCamera(viewport, target, { scale: zoom, bounds, lagSeconds: 0.15 });
}
