// Aiming the camera, and converting between tiles and screen coordinates.
import { clamp } from '../../shared/engine/math/scalar.ts';
import {
  add,
  addScaled,
  distance,
  mix,
  perpendicular,
  type Rect,
  scale,
  sub,
  type Vec2,
  vec,
  ZERO,
} from '../../shared/engine/math/vec2.ts';
import { decay, deviceArea, safeArea, type Viewport } from './viewport.ts';

const SHAKE_HALF_LIFE_SECONDS = 0.06;
const MAX_SHAKE_PIXELS = 18;
/** A board is rotated only if that makes it this much larger. */
const MIN_ROTATION_GAIN = 1.2;

const middleOf = ({ x, y, width, height }: Rect): Vec2 => vec(x + width / 2, y + height / 2);

/** True in the editor and in thumbnails, which show the bare map: unrotated, and with no labels or markers. */
export const isScaleOverridden = ({ cameraOverride }: Viewport): boolean =>
  cameraOverride.scale !== undefined;

/** A direction in the world, as it looks on the screen. */
export function directionToScreen({ camera }: Viewport, direction: Vec2): Vec2 {
  return camera.isRotated ? perpendicular(direction) : direction;
}

export function directionToWorld({ camera }: Viewport, direction: Vec2): Vec2 {
  return camera.isRotated ? vec(direction.y, -direction.x) : direction;
}

/** Both conversions leave out the shake, so that it never disturbs an aim. */
export function toScreen(viewport: Viewport, point: Vec2): Vec2 {
  const { centre, scale: zoom } = viewport.camera;
  return add(middleOf(safeArea(viewport)), scale(directionToScreen(viewport, sub(point, centre)), zoom));
}

export function toWorld(viewport: Viewport, point: Vec2): Vec2 {
  const { centre, scale: zoom } = viewport.camera;
  const offset = directionToWorld(viewport, sub(point, middleOf(safeArea(viewport))));
  return addScaled(centre, offset, 1 / (zoom || 1));
}

/** A pointer's place counts from the canvas's corner, even where the viewport is only a pane of it. */
export const pointerToWorld = (viewport: Viewport, pointer: Vec2): Vec2 =>
  toWorld(viewport, sub(pointer, viewport.pane?.origin ?? ZERO));

/** The tiles that are on the screen. */
export function visibleArea(viewport: Viewport): Rect {
  const [a, b] = [toWorld(viewport, vec(0, 0)), toWorld(viewport, vec(viewport.width, viewport.height))];
  const [x, y] = [Math.min(a.x, b.x), Math.min(a.y, b.y)];
  return { x, y, width: Math.abs(a.x - b.x), height: Math.abs(a.y - b.y) };
}

/** From here on, draw in tiles. The origin lies on a whole device pixel, so cached chunks stay sharp. */
export function setWorldTransform(viewport: Viewport): void {
  const { ctx, camera, pixelRatio, pixelsPerTile } = viewport;
  const origin = scale(add(toScreen(viewport, vec(0, 0)), camera.shakeOffset), pixelRatio);
  const across = directionToScreen(viewport, vec(pixelsPerTile, 0));
  const { x, y } = deviceArea(viewport);
  ctx.setTransform(
    across.x,
    across.y,
    -across.y,
    across.x,
    x + Math.round(origin.x),
    y + Math.round(origin.y),
  );
}

function overriddenCentre(viewport: Viewport, target: Vec2, requestedScale: number): Vec2 {
  const { centre, zoom, isConfined } = viewport.cameraOverride;
  if (!centre || !isConfined) return centre ?? target;
  const { width, height } = safeArea(viewport);
  const spare = scale(vec(width, height), Math.max(0, 1 - 1 / zoom) / requestedScale / 2);
  const slack = directionToWorld(viewport, spare);
  const near = (at: number, to: number, reach: number): number =>
    clamp(at, to - Math.abs(reach), to + Math.abs(reach));
  return vec(near(centre.x, target.x, slack.x), near(centre.y, target.y, slack.y));
}

/**
 * Call this, `fitCamera` or `followCamera` once a frame. Each leaves the viewport drawing in tiles.
 * `zoom` is in CSS pixels to a tile.
 */
export function setCamera(viewport: Viewport, target: Vec2, zoom: number, rotates = false): void {
  const { camera, cameraOverride, seconds } = viewport;
  camera.centre = overriddenCentre(viewport, target, zoom);
  camera.lookAt = target;
  camera.scale = cameraOverride.scale ?? zoom * cameraOverride.zoom;
  camera.isRotated = rotates && !isScaleOverridden(viewport);
  camera.shake *= decay(viewport, SHAKE_HALF_LIFE_SECONDS);
  camera.shakeOffset = scale(vec(Math.sin(seconds * 97), Math.cos(seconds * 71)), camera.shake);
  viewport.pixelsPerTile = camera.scale * viewport.pixelRatio;
  viewport.upright = camera.isRotated ? -Math.PI / 2 : 0;
  setWorldTransform(viewport);
}

/** Rounds down to whole device pixels a tile. */
function sharpScale({ pixelRatio }: Viewport, cssPixelsPerTile: number): number {
  const pixels = cssPixelsPerTile * pixelRatio;
  return (pixels < 4 ? pixels : Math.floor(pixels)) / pixelRatio;
}

/** Shows the whole of an area, as large as it fits. */
export function fitCamera(viewport: Viewport, area: Rect, { mayRotate = false } = {}): void {
  const { width, height } = safeArea(viewport);
  const straight = Math.min(width / area.width, height / area.height);
  const rotated = Math.min(width / area.height, height / area.width);
  const isRotated = mayRotate && height > width && rotated > straight * MIN_ROTATION_GAIN;
  setCamera(viewport, middleOf(area), sharpScale(viewport, isRotated ? rotated : straight), isRotated);
}

interface FollowOptions {
  /** CSS pixels to a tile. */
  readonly scale: number;
  /** The picture stays within these tiles, and is centred on them where they are smaller. */
  readonly bounds?: Rect;
  /** How long it takes to close half of the gap. */
  readonly lagSeconds?: number;
}

function keepWithin(middle: number, half: number, start: number, size: number): number {
  return size <= 2 * half ? start + size / 2 : clamp(middle, start + half, start + size - half);
}

/** Glides after a target, and cuts to one that is more than a screen away. */
export function followCamera(viewport: Viewport, target: Vec2, options: FollowOptions): void {
  const { bounds, lagSeconds = 0.08 } = options;
  const zoom = sharpScale(viewport, options.scale);
  const { width, height } = safeArea(viewport);
  const goal = bounds
    ? vec(
        keepWithin(target.x, width / zoom / 2, bounds.x, bounds.width),
        keepWithin(target.y, height / zoom / 2, bounds.y, bounds.height),
      )
    : target;
  const { lookAt, scale: before } = viewport.camera;
  const cuts = before === 0 || distance(lookAt, goal) * zoom > Math.max(width, height);
  setCamera(viewport, cuts ? goal : mix(goal, lookAt, decay(viewport, lagSeconds)), zoom);
}

/** Use about 2 pixels for a knock, and 12 for a blast. */
export function shake({ camera, reducesMotion }: Viewport, cssPixels: number): void {
  if (!reducesMotion) camera.shake = clamp(cssPixels, camera.shake, MAX_SHAKE_PIXELS);
}
