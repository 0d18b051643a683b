// The free camera: it pans, zooms and follows a player, over whatever the view would show.
import { clamp } from '../../../shared/math/scalar.ts';
import { add, distance, mix, scale, sub, type Vec2, vec } from '../../../shared/math/vec2.ts';
import { NOBODY } from '../../../shared/world/events.ts';
import { placeOn } from '../../input/keyboard.ts';
import { type Frame, poseOf } from '../../render/frame.ts';
import { toWorld, turnToWorld, visibleArea } from '../../render/kit/camera.ts';
import type { Stage } from '../../render/kit/stage.ts';

const MIN_ZOOM = 0.5;
const MAX_ZOOM = 4;
/** Following a player in a picture of the whole map would only slide the map about. */
const FOLLOWING_ZOOM = 2;
const FOLLOW_HALF_LIFE_SECONDS = 0.1;
/** Further than this is a respawn or a jump in time, and the picture cuts. */
const CUT_TILES = 12;
const WHEEL_PIXELS_PER_DOUBLING = 400;
const WHEEL_LINE_PIXELS = 33;

export interface Operator {
  readonly stage: Stage;
  readonly avatar: { readonly name: string };
  followed: number;
}

export const createOperator = (stage: Stage, avatar: Operator['avatar']): Operator => ({
  stage,
  avatar,
  followed: NOBODY,
});

export const isFree = ({ stage: { steering } }: Operator): boolean =>
  steering.centre !== null || steering.zoom !== 1;

/** NOBODY gives the camera back to the view. */
export function follow(operator: Operator, seat: number, { world }: Frame): void {
  const { stage } = operator;
  const { width, height } = visibleArea(stage);
  operator.followed = seat;
  if (seat === NOBODY) stage.steering = { centre: null, zoom: 1 };
  else if (stage.steering.zoom === 1 && width >= world.width && height >= world.height)
    stage.steering.zoom = FOLLOWING_ZOOM;
}

/** Call it before each picture. */
export function keepInSight({ stage, avatar, followed }: Operator, frame: Frame): void {
  const { steering } = stage;
  const target = poseOf(frame, avatar, followed);
  steering.isConfined = followed !== NOBODY;
  if (target) {
    const from = steering.centre && distance(steering.centre, target) < CUT_TILES ? steering.centre : target;
    steering.centre = mix(target, from, 0.5 ** (stage.elapsedSeconds / FOLLOW_HALF_LIFE_SECONDS));
  }
  const { width, height } = frame.world;
  steering.centre &&= vec(clamp(steering.centre.x, 0, width), clamp(steering.centre.y, 0, height));
}

/** Drags the picture by so many CSS pixels. */
export function pan(operator: Operator, pixels: Vec2): void {
  const { stage } = operator;
  const { camera, steering } = stage;
  if (operator.followed !== NOBODY) steering.centre = camera.centre;
  operator.followed = NOBODY;
  steering.centre = sub(
    steering.centre ?? camera.centre,
    scale(turnToWorld(stage, pixels), 1 / (camera.scale || 1)),
  );
}

/** What lies under `about` stays there, unless a player is being followed. */
export function zoom({ stage, followed }: Operator, factor: number, about?: Vec2): void {
  const { steering, camera } = stage;
  const before = steering.zoom;
  steering.zoom = clamp(before * factor, MIN_ZOOM, MAX_ZOOM);
  if (about && followed === NOBODY)
    steering.centre = mix(toWorld(stage, about), steering.centre ?? camera.centre, before / steering.zoom);
}

/** A drag pans, and a pinch or the wheel zooms. */
export function listenToGestures(operator: Operator, canvas: HTMLElement, signal: AbortSignal): void {
  const pointers = new Map<number, Vec2>();
  const onDown = (event: PointerEvent): void => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, placeOn(canvas, event));
  };
  const onMove = (event: PointerEvent): void => {
    const [from, to] = [pointers.get(event.pointerId), placeOn(canvas, event)];
    if (!from || distance(from, to) === 0) return;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, to);
    if (other) zoom(operator, distance(to, other) / (distance(from, other) || 1), scale(add(to, other), 0.5));
    if (!other || operator.followed === NOBODY) pan(operator, scale(sub(to, from), 1 / pointers.size));
  };
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PIXELS);
    zoom(operator, 2 ** (-pixels / WHEEL_PIXELS_PER_DOUBLING), placeOn(canvas, event));
  };
  canvas.addEventListener('pointerdown', onDown, { signal });
  canvas.addEventListener('pointermove', onMove, { signal });
  for (const type of ['pointerup', 'pointercancel'] as const)
    canvas.addEventListener(type, ({ pointerId }) => pointers.delete(pointerId), { signal });
  canvas.addEventListener('wheel', onWheel, { signal, passive: false });
}
