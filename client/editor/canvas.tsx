// The canvas on which the draft is shown and drawn.

import type { JSX } from 'preact';
import type { GameMap } from '../../shared/engine/maps/map.ts';
import { addScaled, distance, mix, sub, type Vec2, vec } from '../../shared/engine/math/vec2.ts';
import { preventFling } from '../input/fling.ts';
import { isTyping, pointerPosition } from '../input/keyboard.ts';
import { viewIfLoaded } from '../modes/index.ts';
import { registerPicture } from '../render/physics/terrain.ts';
import { everyFrame } from '../render/renderer.ts';
import { beginFrame, createViewport, type Viewport } from '../render/viewport.ts';
import { useCanvas } from '../ui/hooks.ts';
import type { MapPreview, PreviewCamera } from '../ui/map-preview.ts';
import { createPreview, drawPreview, updatePreview } from '../ui/map-preview.ts';
import { type Editor, lookAt, notify, zoom } from './editor.ts';
import { beginGesture, type Gesture } from './model/gestures.ts';
import { currentMap, currentMode } from './model/state.ts';
import { drawOverlay, handleRadius } from './overlay.ts';

const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];
const WHEEL_PIXELS_PER_DOUBLING = 400;
/** A pinch on a touchpad comes as a wheel with Control, in much smaller steps. */
const PINCH_GAIN = 4;
const LINE_PIXELS = 30;
const DRAFT_ID = 'draft';
const MARGIN_PIXELS = 14;
/** Drawing goes on for this long after a change, since sprites still arrive and zoomed chunks are sharpened. */
const SETTLE_MS = 1500;
const IDLE_FRAME_MS = 100;

/** One pointer draws. Two fingers, the middle button or Space pan, and a pinch or the wheel zooms. */
function listenToPointers(editor: Editor, viewport: Viewport, signal: AbortSignal): void {
  const { canvas } = viewport.ctx;
  /** The pointers that are down, with their places on the screen. */
  const pointers = new Map<number, Vec2>();
  let gesture: Gesture | null = null;
  let holdsSpace = false;

  // The viewport's own camera is a frame behind when several events come within one frame.
  const onMap = (place: Vec2): Vec2 => {
    const { centre, scale } = editor.camera;
    return addScaled(centre, sub(place, vec(viewport.width / 2, viewport.height / 2)), 1 / scale);
  };
  const finish = (how: 'end' | 'cancel'): void => {
    gesture?.[how]();
    gesture = null;
    editor.update();
  };

  function onDown(event: PointerEvent): void {
    const place = pointerPosition(canvas, event);
    (document.activeElement as HTMLElement | null)?.blur();
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, place);
    // The first finger of a pinch was never meant to draw.
    if (pointers.size > 1) finish('cancel');
    if (pointers.size > 1 || editor.state.tool === 'pan' || holdsSpace || event.button === MIDDLE_BUTTON)
      return;
    const press = { at: onMap(place), reach: handleRadius(viewport), erases: event.button === RIGHT_BUTTON };
    gesture = beginGesture(editor.state, { ...press, copies: event.altKey || editor.copiesSelection });
    notify(editor, gesture.refusal ?? null);
  }

  function moveCamera(id: number, from: Vec2, to: Vec2): void {
    const other = [...pointers].find(([each]) => each !== id)?.[1];
    lookAt(editor, addScaled(editor.camera.centre, sub(from, to), (other ? 0.5 : 1) / editor.camera.scale));
    if (other && distance(from, other) > 0)
      zoom(editor, distance(to, other) / distance(from, other), onMap(mix(to, other, 0.5)));
  }

  function onMove(event: PointerEvent): void {
    const [from, to] = [pointers.get(event.pointerId), pointerPosition(canvas, event)];
    editor.pointer = event.pointerType === 'touch' ? null : onMap(to);
    editor.changes++;
    if (!from) return;
    pointers.set(event.pointerId, to);
    if (gesture) editor.update(() => gesture?.drag(onMap(to)));
    else moveCamera(event.pointerId, from, to);
  }

  function onUp({ pointerId, type }: PointerEvent): void {
    if (pointers.delete(pointerId)) finish(type === 'pointerup' ? 'end' : 'cancel');
  }

  function onWheel(event: WheelEvent): void {
    event.preventDefault();
    const pixels =
      event.deltaY * (event.deltaMode === 0 ? 1 : LINE_PIXELS) * (event.ctrlKey ? PINCH_GAIN : 1);
    lookAt(editor, addScaled(editor.camera.centre, vec(event.deltaX, 0), 1 / editor.camera.scale));
    zoom(editor, 2 ** (-pixels / WHEEL_PIXELS_PER_DOUBLING), onMap(pointerPosition(canvas, event)));
  }

  /** While a gesture lasts, no shortcut may change the map under it. */
  function onKey(event: KeyboardEvent): void {
    if (event.code === 'Space') holdsSpace = event.type === 'keydown' && !isTyping();
    if (!gesture || event.type !== 'keydown') return;
    event.stopImmediatePropagation();
    if (event.key !== 'Escape') return;
    pointers.clear();
    finish('cancel');
  }

  const onLeave = (): void => editor.update(() => Object.assign(editor, { pointer: null }));
  const onBlur = (): void => {
    holdsSpace = false;
  };
  canvas.addEventListener('pointerdown', onDown, { signal });
  canvas.addEventListener('pointermove', onMove, { signal });
  canvas.addEventListener('pointerup', onUp, { signal });
  canvas.addEventListener('pointercancel', onUp, { signal });
  canvas.addEventListener('pointerleave', onLeave, { signal });
  canvas.addEventListener('wheel', onWheel, { signal, passive: false });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
  addEventListener('keydown', onKey, { signal, capture: true });
  addEventListener('keyup', onKey, { signal });
  addEventListener('blur', onBlur, { signal });
}

function fittedCamera({ width, height, pixelRatio }: Viewport, map: GameMap): PreviewCamera {
  const scale = Math.min((width - 2 * MARGIN_PIXELS) / map.width, (height - 2 * MARGIN_PIXELS) / map.height);
  const pixels = Math.max(1, scale * pixelRatio);
  return { centre: vec(map.width / 2, map.height / 2), scale: Math.floor(pixels) / pixelRatio };
}

function startDrawing(editor: Editor, viewport: Viewport, signal: AbortSignal): void {
  let preview: MapPreview | undefined;
  /** A scene places its layers of soil when it first sees the terrain, so a new one is made when a stroke ends. */
  let sceneTerrain: GameMap['terrain'];
  const last = { signature: '', changedMs: 0, drawnMs: 0 };
  const warn = (): void => notify(editor, 'The pictures of this mode cannot be fetched. Trying again…');

  everyFrame((nowMs) => {
    const { state } = editor;
    const map = currentMap(state);
    const view = viewIfLoaded(map.mode, warn);
    if (!view) return;
    const signature = `${editor.changes} ${viewport.ctx.canvas.clientWidth} ${viewport.ctx.canvas.clientHeight}`;
    if (signature !== last.signature) Object.assign(last, { signature, changedMs: nowMs });
    else if (last.drawnMs - last.changedMs > SETTLE_MS || nowMs - last.drawnMs < IDLE_FRAME_MS) return;
    last.drawnMs = nowMs;

    beginFrame(viewport, nowMs);
    const hasNewTerrain = !state.pending && !map.picture && map.terrain !== sceneTerrain;
    if (!preview || hasNewTerrain || !updatePreview(preview, map)) {
      registerPicture(DRAFT_ID, map.picture);
      preview = createPreview(viewport, view, { mode: currentMode(state), map, id: DRAFT_ID });
      sceneTerrain = map.terrain;
    }
    editor.camera = editor.chosenCamera ?? fittedCamera(viewport, map);
    drawPreview(viewport, preview, editor.camera);
    drawOverlay(viewport, editor);
  }, signal);
}

export function EditorCanvas({ editor }: { editor: Editor }): JSX.Element {
  const [canvas] = useCanvas((element, signal) => {
    const viewport = { ...createViewport(element), isSilent: true };
    startDrawing(editor, viewport, signal);
    listenToPointers(editor, viewport, signal);
  }, editor);
  return (
    <canvas
      ref={canvas}
      onTouchMove={preventFling}
      class={`editor-canvas with-${editor.state.tool}`}
      role="img"
      aria-label="The map"
    />
  );
}
