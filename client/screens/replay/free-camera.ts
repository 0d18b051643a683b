// The free camera: it pans, zooms and follows a player, over whatever the view would show.
import { clamp } from '../../../shared/engine/math/scalar.ts';
import { distance, mix, scale, sub, type Vec2, vec } from '../../../shared/engine/math/vec2.ts';
import { NOBODY } from '../../../shared/engine/world/entities.ts';
import { pointerPosition } from '../../input/keyboard.ts';
import { directionToWorld, toWorld, visibleArea } from '../../render/camera.ts';
import { type Frame, poseOf } from '../../render/frame.ts';
import type { Viewport } from '../../render/viewport.ts';

const MIN_ZOOM = 0.5;
const MAX_ZOOM = 4;
/** If the whole map is in view, following zooms in this far, or it would only slide the map about. */
const FOLLOWING_ZOOM = 2;
const FOLLOW_HALF_LIFE_SECONDS = 0.1;
/** A move further than this is a respawn or a jump in time, so the camera cuts instead of gliding. */
const CUT_TILES = 12;
const WHEEL_PIXELS_PER_DOUBLING = 400;
const WHEEL_LINE_PIXELS = 33;

export interface FreeCamera {
  readonly viewport: Viewport;
  readonly avatar?: { readonly name: string };
  followed: number;
}

export const isFree = ({ viewport: { cameraOverride } }: FreeCamera): boolean =>
  cameraOverride.centre !== null || cameraOverride.zoom !== 1;

/** Following NOBODY gives the camera back to the view. */
export function follow(freeCamera: FreeCamera, seat: number, { world }: Frame): void {
  const { viewport } = freeCamera;
  const { width, height } = visibleArea(viewport);
  freeCamera.followed = seat;
  if (seat === NOBODY) viewport.cameraOverride = { centre: null, zoom: 1 };
  else if (viewport.cameraOverride.zoom === 1 && width >= world.width && height >= world.height)
    viewport.cameraOverride.zoom = FOLLOWING_ZOOM;
}

/** Call it before each frame is drawn. */
export function updateFreeCamera(freeCamera: FreeCamera, frame: Frame, deltaSeconds: number): void {
  const { viewport, avatar, followed } = freeCamera;
  const { width, height } = frame.world;
  const target = avatar && poseOf(frame, avatar, followed);
  let { centre } = viewport.cameraOverride;
  if (target) {
    const from = centre && distance(centre, target) < CUT_TILES ? centre : target;
    centre = mix(target, from, 0.5 ** (deltaSeconds / FOLLOW_HALF_LIFE_SECONDS));
  }
  viewport.cameraOverride.centre = centre && vec(clamp(centre.x, 0, width), clamp(centre.y, 0, height));
  viewport.cameraOverride.isConfined = followed !== NOBODY;
}

/** Drags the picture by so many CSS pixels. */
export function pan(freeCamera: FreeCamera, pixels: Vec2): void {
  const { viewport } = freeCamera;
  const { camera, cameraOverride } = viewport;
  const from = freeCamera.followed === NOBODY ? (cameraOverride.centre ?? camera.centre) : camera.centre;
  freeCamera.followed = NOBODY;
  cameraOverride.centre = sub(from, scale(directionToWorld(viewport, pixels), 1 / (camera.scale || 1)));
}

/** What lies under `about` stays there, unless a player is being followed. */
export function zoom({ viewport, followed }: FreeCamera, factor: number, about?: Vec2): void {
  const { cameraOverride, camera } = viewport;
  const [before, centre] = [cameraOverride.zoom, cameraOverride.centre ?? camera.centre];
  cameraOverride.zoom = clamp(before * factor, MIN_ZOOM, MAX_ZOOM);
  if (about && followed === NOBODY)
    cameraOverride.centre = mix(toWorld(viewport, about), centre, before / cameraOverride.zoom);
}

/** A drag pans, and a pinch or the wheel zooms. */
export function listenToGestures(freeCamera: FreeCamera, canvas: HTMLElement, signal: AbortSignal): void {
  const pointers = new Map<number, Vec2>();
  const onDown = (event: PointerEvent): void => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pointerPosition(canvas, event));
  };
  const onMove = (event: PointerEvent): void => {
    const [from, to] = [pointers.get(event.pointerId), pointerPosition(canvas, event)];
    if (!from || distance(from, to) === 0) return;
    const other = [...pointers].find(([id]) => id !== event.pointerId)?.[1];
    pointers.set(event.pointerId, to);
    if (other) zoom(freeCamera, distance(to, other) / (distance(from, other) || 1), mix(to, other, 0.5));
    if (!other || freeCamera.followed === NOBODY) pan(freeCamera, scale(sub(to, from), 1 / pointers.size));
  };
  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : WHEEL_LINE_PIXELS);
    zoom(freeCamera, 2 ** (-pixels / WHEEL_PIXELS_PER_DOUBLING), pointerPosition(canvas, event));
  };
  canvas.addEventListener('pointerdown', onDown, { signal });
  canvas.addEventListener('pointermove', onMove, { signal });
  for (const type of ['pointerup', 'pointercancel'] as const)
    canvas.addEventListener(type, ({ pointerId }) => pointers.delete(pointerId), { signal });
  canvas.addEventListener('wheel', onWheel, { signal, passive: false });
}
