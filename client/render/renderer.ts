// Turns a frame into a picture and sounds, by its mode's view. It does not know where frames come from.
import { drawBackdrop } from './backdrop.ts';
import { drawEffects } from './effects.ts';
import type { Frame, ScreenPlayer } from './frame.ts';
import { playSound } from './spatial-audio.ts';
import type { Scene, View } from './view.ts';
import { beginFrame, resetViewport, type Viewport } from './viewport.ts';

export interface ActiveScene {
  readonly view: View;
  readonly scene: Scene;
  frame: Frame;
}

export interface Renderer {
  readonly viewport: Viewport;
  /** What was drawn last. It is absent while there is no match. */
  active?: ActiveScene;
  /** The canvas's size when the bare backdrop was drawn. A lobby draws nothing until that changes. */
  idleSize?: string;
}

/** Where one player's devices point and aim. */
export interface Pane {
  readonly viewport: Viewport;
  readonly scene: Scene;
  /** The last frame, with that player's `seat` and `input`. */
  readonly frame: Frame;
}

export function paneOf({ viewport, active }: Renderer, { seat, input }: ScreenPlayer): Pane | undefined {
  return active && { viewport, scene: active.scene, frame: { ...active.frame, seat, input } };
}

/** Without a frame, or while its view is still loading, it draws the bare backdrop. */
export function render(renderer: Renderer, frame: Frame | null, view: View | undefined, nowMs: number): void {
  const { viewport } = renderer;
  beginFrame(viewport, nowMs);
  if (!frame || !view) {
    const size = `${viewport.ctx.canvas.width} ${viewport.ctx.canvas.height}`;
    if (size !== renderer.idleSize) drawBackdrop(viewport);
    renderer.idleSize = size;
    renderer.active = undefined;
    return;
  }
  if (!renderer.active || renderer.active.frame.match !== frame.match) {
    resetViewport(viewport);
    renderer.active = { view, scene: view.createScene(viewport), frame };
    renderer.idleSize = undefined;
  }
  const { scene } = renderer.active;
  renderer.active.frame = frame;
  scene.draw(frame);
  drawEffects(viewport);
  scene.drawOver?.(frame);
  const { sounds = {} } = view;
  for (const event of frame.events)
    if (Object.hasOwn(sounds, event.name)) playSound(viewport, sounds[event.name], { at: event });
}

/** Calls `run` before each repaint of the page, until the signal aborts. */
export function everyFrame(run: (nowMs: number) => void, signal?: AbortSignal): void {
  let handle = requestAnimationFrame(function next(nowMs: number): void {
    handle = requestAnimationFrame(next);
    run(nowMs);
  });
  signal?.addEventListener('abort', () => cancelAnimationFrame(handle));
}
