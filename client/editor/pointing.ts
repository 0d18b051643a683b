// Mouse, pen and fingers on the map. One draws; two fingers, the middle button or Space pan; a pinch or the wheel zooms.
import { addScaled, distance, mix, sub, type Vec2, vec } from '../../shared/math/vec2.ts';
import { isTyping, pointerPosition } from '../input/keyboard.ts';
import type { Viewport } from '../render/kit/stage.ts';
import { beginGesture, type Gesture } from './model/gestures.ts';
import { handleRadius } from './overlay.ts';
import { type Editor, lookAt, zoom } from './studio.ts';

const [MIDDLE_BUTTON, RIGHT_BUTTON] = [1, 2];
const WHEEL_PIXELS_PER_DOUBLING = 400;
/** A pinch on a touchpad comes as a wheel with Control, in much smaller steps. */
const PINCH_GAIN = 4;
const LINE_PIXELS = 30;

export function listenToPointers(editor: Editor, viewport: Viewport, signal: AbortSignal): void {
  const { canvas } = viewport.ctx;
  /** Those that are down, on the screen. */
  const pointers = new Map<number, Vec2>();
  let gesture: Gesture | null = null;
  let holdsSpace = false;

  // Not by the stage's camera, which is a picture behind when several events come in one.
  const onMap = (place: Vec2): Vec2 =>
    addScaled(
      editor.camera.centre,
      sub(place, vec(viewport.width / 2, viewport.height / 2)),
      1 / editor.camera.scale,
    );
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
    editor.notice = gesture.refusal ?? null;
    editor.update();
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

  const onLeave = (): void =>
    editor.update(() => {
      editor.pointer = null;
    });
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
