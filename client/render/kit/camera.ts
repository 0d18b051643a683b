import { clamp } from '../../../shared/math/scalar.ts';
import {
  add,
  distance,
  mix,
  perpendicular,
  type Rect,
  scale,
  sub,
  type Vec2,
  vec,
} from '../../../shared/math/vec2.ts';
import { type Stage, safeArea } from './stage.ts';

const SHAKE_HALF_LIFE_SECONDS = 0.06;
const MAX_SHAKE_PIXELS = 18;
/** Turning a board has to gain this much size to be worth it. */
const TURN_GAIN = 1.2;

const middleOf = ({ x, y, width, height }: Rect): Vec2 => vec(x + width / 2, y + height / 2);

/** Its scale is set outright, by someone who looks at the map as it lies and is not playing on it. */
export const isHeld = ({ steering }: Stage): boolean => steering.scale !== undefined;

/** A direction in the world, as it looks on the screen. */
export function turnToScreen({ camera }: Stage, direction: Vec2): Vec2 {
  return camera.isTurned ? perpendicular(direction) : direction;
}

export function turnToWorld({ camera }: Stage, direction: Vec2): Vec2 {
  return camera.isTurned ? vec(direction.y, -direction.x) : direction;
}

/** Both conversions leave out the shake, so that it never disturbs an aim. */
export function toScreen(stage: Stage, point: Vec2): Vec2 {
  const { centre, scale: zoom } = stage.camera;
  return add(middleOf(safeArea(stage)), scale(turnToScreen(stage, sub(point, centre)), zoom));
}

export function toWorld(stage: Stage, point: Vec2): Vec2 {
  const { centre, scale: zoom } = stage.camera;
  return add(centre, scale(turnToWorld(stage, sub(point, middleOf(safeArea(stage)))), 1 / (zoom || 1)));
}

/** The tiles that are on the screen. */
export function visibleArea(stage: Stage): Rect {
  const [a, b] = [toWorld(stage, vec(0, 0)), toWorld(stage, vec(stage.width, stage.height))];
  return {
    x: Math.min(a.x, b.x),
    y: Math.min(a.y, b.y),
    width: Math.abs(a.x - b.x),
    height: Math.abs(a.y - b.y),
  };
}

/** From here on, draw in tiles. The origin lies on a whole device pixel, so cached chunks stay sharp. */
export function inWorld(stage: Stage): void {
  const { ctx, camera, pixelRatio, pixelsPerTile } = stage;
  const origin = scale(add(toScreen(stage, vec(0, 0)), camera.jolt), pixelRatio);
  const across = turnToScreen(stage, vec(pixelsPerTile, 0));
  ctx.setTransform(across.x, across.y, -across.y, across.x, Math.round(origin.x), Math.round(origin.y));
}

function steeredCentre(stage: Stage, target: Vec2, wishedScale: number): Vec2 {
  const { centre, zoom, isConfined } = stage.steering;
  if (!centre || !isConfined) return centre ?? target;
  const { width, height } = safeArea(stage);
  const slack = turnToWorld(stage, scale(vec(width, height), Math.max(0, 1 - 1 / zoom) / wishedScale / 2));
  const near = (at: number, to: number, reach: number): number =>
    clamp(at, to - Math.abs(reach), to + Math.abs(reach));
  return vec(near(centre.x, target.x, slack.x), near(centre.y, target.y, slack.y));
}

/** Call this, `fitCamera` or `followCamera` once a picture. Each leaves the stage drawing in tiles. A scale is in CSS pixels to a tile. */
export function aimCamera(stage: Stage, target: Vec2, wishedScale: number, wishesTurn = false): void {
  const { camera, steering } = stage;
  const centre = steeredCentre(stage, target, wishedScale);
  const cssPixelsPerTile = steering.scale ?? wishedScale * steering.zoom;
  const isTurned = wishesTurn && !isHeld(stage);
  const shake = camera.shake * 0.5 ** (stage.elapsedSeconds / SHAKE_HALF_LIFE_SECONDS);
  const jolt = vec(Math.sin(stage.seconds * 97) * shake, Math.cos(stage.seconds * 71) * shake);
  Object.assign(camera, { centre, aim: target, scale: cssPixelsPerTile, isTurned, shake, jolt });
  stage.pixelsPerTile = cssPixelsPerTile * stage.pixelRatio;
  stage.upright = isTurned ? -Math.PI / 2 : 0;
  inWorld(stage);
}

/** Rounds down to whole device pixels a tile. */
function sharpScale({ pixelRatio }: Stage, cssPixelsPerTile: number): number {
  const pixels = cssPixelsPerTile * pixelRatio;
  return (pixels < 4 ? pixels : Math.floor(pixels)) / pixelRatio;
}

/** Shows the whole of an area, as large as it fits. */
export function fitCamera(stage: Stage, area: Rect, { mayTurn = false } = {}): void {
  const { width, height } = safeArea(stage);
  const straight = Math.min(width / area.width, height / area.height);
  const turned = Math.min(width / area.height, height / area.width);
  const isTurned = mayTurn && height > width && turned > straight * TURN_GAIN;
  aimCamera(stage, middleOf(area), sharpScale(stage, isTurned ? turned : straight), isTurned);
}

export interface Following {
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
export function followCamera(stage: Stage, target: Vec2, following: Following): void {
  const { bounds, lagSeconds = 0.08 } = following;
  const zoom = sharpScale(stage, following.scale);
  const { width, height } = safeArea(stage);
  const goal = bounds
    ? vec(
        keepWithin(target.x, width / zoom / 2, bounds.x, bounds.width),
        keepWithin(target.y, height / zoom / 2, bounds.y, bounds.height),
      )
    : target;
  const { aim, scale: before } = stage.camera;
  const cuts = before === 0 || lagSeconds === 0 || distance(aim, goal) * zoom > Math.max(width, height);
  aimCamera(stage, cuts ? goal : mix(goal, aim, 0.5 ** (stage.elapsedSeconds / lagSeconds)), zoom);
}

/** 2 is a knock, and 12 a blast. */
export function shake({ camera, isStill }: Stage, cssPixels: number): void {
  if (!isStill) camera.shake = clamp(cssPixels, camera.shake, MAX_SHAKE_PIXELS);
}
