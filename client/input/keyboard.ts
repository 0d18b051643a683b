// Keyboard and mouse.
import { type Vec2, vec } from '../../shared/engine/math/vec2.ts';
import { notePrintedKey } from './bindings.ts';
import { type Devices, hold, holdKey, point, releaseAll } from './devices.ts';

export function isTyping(): boolean {
  return document.activeElement?.matches('input, textarea, select') ?? false;
}

export const isDialogOpen = (): boolean => document.querySelector('dialog[open]') !== null;

/** In CSS pixels from the element's top left. */
export function pointerPosition(element: Element, { clientX, clientY }: MouseEvent): Vec2 {
  const { left, top } = element.getBoundingClientRect();
  return vec(clientX - left, clientY - top);
}

export function listenToKeys(devices: Devices, signal: AbortSignal): void {
  const onDown = (event: KeyboardEvent): void => {
    notePrintedKey(event);
    // A Mac reports no key going up while Command is down. Keys with a modifier are the browser's shortcuts.
    if (event.metaKey) releaseAll(devices);
    if (event.metaKey || event.ctrlKey || event.altKey || !devices.isActive()) return;
    if (holdKey(devices, event.code)) event.preventDefault();
  };
  const onUp = (event: KeyboardEvent): void => {
    if (devices.held.has(event.code)) event.preventDefault();
    hold(devices, event.code, 0);
  };
  addEventListener('keydown', onDown, { signal });
  addEventListener('keyup', onUp, { signal });
  // A key that goes up while the page has no focus would be held for ever.
  addEventListener('blur', () => releaseAll(devices), { signal });
  document.addEventListener('visibilitychange', () => releaseAll(devices), { signal });
  addEventListener('focusin', () => devices.isActive() || releaseAll(devices), { signal });
}

/** Buttons come from mouse events, since pointer events report only the first of several. */
export function listenToMouse(devices: Devices, canvas: HTMLElement, signal: AbortSignal): void {
  const onPointer = (event: PointerEvent): void => {
    if (event.pointerType !== 'mouse') {
      devices.kind = 'touch';
    } else if (devices.isActive()) {
      devices.kind = 'keyboard';
      point(devices, pointerPosition(canvas, event));
    }
  };
  const onDown = (event: MouseEvent): void => {
    if (devices.kind !== 'touch' && devices.isActive()) holdKey(devices, `Mouse${event.button}`);
  };
  addEventListener('pointermove', onPointer, { signal });
  addEventListener('pointerdown', onPointer, { signal });
  canvas.addEventListener('mousedown', onDown, { signal });
  addEventListener('mouseup', (event) => hold(devices, `Mouse${event.button}`, 0), { signal });
  canvas.addEventListener('contextmenu', (event) => event.preventDefault(), { signal });
}
